"""On Linux, Qt aborts when a system library or the display is missing. This says which, before it can."""

import ctypes
import os
import sys

from solver.errors import InputError

# Each library, and the Debian package that has it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
ON_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def require_qt(on_screen: bool) -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    uses_x11 = on_screen and platform == "xcb"
    needed = ALWAYS | (ON_X11 if uses_x11 else {})
    if missing := [package for library, package in needed.items() if not _loads(library)]:
        raise InputError(
            "Qt needs system libraries that are not installed. On Debian or Ubuntu, run:\n"
            f"  sudo apt-get install {' '.join(missing)}"
        )
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise InputError("There is no display to open the window on. `svmlab fit` and `svmlab predict` need none.")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
