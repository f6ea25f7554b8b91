"""How large an animation may be. The window and the command line share these."""

from solver.errors import InputError

GIF = ".gif"
PAGE = ".html"
ANIMATION_SUFFIXES = GIF, PAGE
DEFAULT_SIZE = 960, 720
DEFAULT_FRAMES = 40
MIN_FRAMES = 2
MAX_FRAMES = 200
MAX_FRAME_SIDE = 4000
# A GIF's frames are all held until its palette is known.
MAX_PIXELS = 100_000_000
# A page has the numbers of every point in every frame.
MAX_PAGE_POINTS = 2000


def check_size(size: tuple[int, int], frame_count: int) -> None:
    width, height = size
    if not MIN_FRAMES <= frame_count <= MAX_FRAMES:
        raise InputError(f"An animation has from {MIN_FRAMES} to {MAX_FRAMES} frames.")
    if max(size) > MAX_FRAME_SIDE:
        raise InputError(f"An animation has at most {MAX_FRAME_SIDE:,} pixels a side.")
    if frame_count * width * height > MAX_PIXELS:
        raise InputError(
            f"At {width} × {height} pixels, an animation has at most {MAX_PIXELS // (width * height)} frames."
        )


def check_point_count(suffix: str, count: int) -> None:
    if suffix == PAGE and count > MAX_PAGE_POINTS:
        raise InputError(
            f"A web page holds at most {MAX_PAGE_POINTS:,} points, and there are {count:,}. A GIF has no limit."
        )
