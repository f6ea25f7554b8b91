"""Versioned JSON files: writing them, and reading them into a schema with every value checked."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from core.text.notation import one_line, shortened
from formats.native.arrays import decode_array, pieces
from solver.errors import InputError

JsonObject = dict[str, Any]

MAX_BYTES = 2_000_000_000
MAX_REASON_LENGTH = 600
# msgspec's names for the types, in words.
TYPE_WORDS = {
    "float": "a number",
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


class Header(msgspec.Struct):
    version: int


def encode(format_name: str, version: int, content: JsonObject) -> bytes:
    """The file's bytes, with one top-level key a line."""
    entries = {"format": f"svmlab-{format_name}", "version": version, **content}
    lines = (f' "{key}": {_json(value)}' for key, value in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _json(value: object) -> str:
    """As `json.dumps` writes it, but an array in pieces, and with null for a gap."""
    if isinstance(value, np.ndarray):
        return "[" + ", ".join(map(_items, pieces(value))) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(key)}: {_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _items(array: np.ndarray) -> str:
    if array.dtype.kind == "f" and (is_gap := np.isnan(array)).any():
        array = np.where(is_gap, np.array(None), array)
    return json.dumps(array.tolist(), ensure_ascii=False, allow_nan=False)[1:-1]


def read[Value](path: Path, format_name: str, newest_version: int, decode: Callable[[JsonObject], Value]) -> Value:
    """Check the file's format and version, and decode it. Any fault is an InputError that names the file."""
    opening = f"Cannot open {path.name} as an SVM Lab {format_name}"
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES // 10**9} GB.")
        # msgspec's parser would keep the window's thread waiting. A call into Python for each number lets it in.
        content = json.loads(path.read_bytes(), parse_float=lambda text: float(text))
        if not isinstance(content, dict) or content.get("format") != f"svmlab-{format_name}":
            raise InputError(f'its "format" is not "svmlab-{format_name}".')
        if (version := checked(content, Header).version) > newest_version:
            raise InputError(f"it has format version {version}, from a newer SVM Lab. Update the program to open it.")
        return decode(content)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        # The reason may quote the file, at any length.
        raise InputError(f"{opening}: {one_line(shortened(str(error), MAX_REASON_LENGTH))}") from error
    except (ValueError, RecursionError, OverflowError) as error:
        raise InputError(f"{opening}: it is damaged ({error}).") from error


def checked[Value](content: object, schema: type[Value], key: str = "") -> Value:
    """The content as the schema's type, or an InputError that names the key at fault. `key` is the content's own."""
    try:
        value = msgspec.convert(content, schema, dec_hook=decode_array)
        # JSON can spell half a character, which no file could then be written with.
        msgspec.json.encode(value, enc_hook=lambda array: None)
    except msgspec.ValidationError as error:
        raise InputError(_in_words(str(error), key)) from None
    except UnicodeEncodeError:
        raise InputError("a name or a text holds a damaged character.") from None
    return value


def _in_words(message: str, key: str) -> str:
    fault, _, path = message.partition(" - at `$")
    path = (key + path.removesuffix("`").replace("[...]", "")).removeprefix(".")
    if missing := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f'"{f"{path}.{missing[1]}".removeprefix(".")}" is missing.'
    fault = re.sub(r"`(\w+)( \| null)?`", lambda name: TYPE_WORDS.get(name[1], name[1]), fault)
    fault = fault.replace("Expected", "must be").replace(", got", ", not")
    return f'"{path}" {fault.removesuffix(".")}.'
