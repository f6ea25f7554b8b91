"""The one way that files are written: whole, or not at all."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from solver.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    with _staged(path, content) as commit:
        commit()


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write all of the files, or leave them all as they were."""
    *earlier, last = files
    with ExitStack() as staging, ExitStack() as rollback:
        commits = {path: staging.enter_context(_staged(path, content)) for path, content in files.items()}
        for path in earlier:
            with _refusing(path):
                restore = staging.enter_context(_staged(path, path.read_bytes())) if path.exists() else path.unlink
            commits[path]()
            rollback.callback(restore)
        commits[last]()
        rollback.pop_all()


def digest_of(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def digest_on_disk(path: Path) -> bytes | None:
    """Tells later whether the file has changed, as its time does not on every file system. None if there is none."""
    with _refusing(path, "read"):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, hashlib.sha256).digest()


@contextmanager
def _staged(path: Path, content: bytes) -> Iterator[Callable[[], None]]:
    """Write the content beside its target, and give the call that moves it into place."""
    target = path.resolve()  # through a link, not over it
    temporary = target.with_name(f".svmlab-{secrets.token_hex(6)}.tmp")

    def commit() -> None:
        with _refusing(path):
            temporary.replace(target)

    with _refusing(path):
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is read-only, or not a file.")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, temporary)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            yield commit
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def _refusing(path: Path, verb: str = "write") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror if path.resolve().parent.is_dir() else f"the folder {path.parent} does not exist"
        raise InputError(f"Cannot {verb} {path}: {cause}.") from error
