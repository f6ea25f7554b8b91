"""The one way that files are written: whole, or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from solver.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()  # through a link, not over it
    temporary = target.with_name(f".svmlab-{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is read-only, or not a file.")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, temporary)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror if target.parent.is_dir() else f"the folder {path.parent} does not exist"
        raise InputError(f"Cannot write {path}: {cause}.") from error
