"""The ways that a file gets damaged: by a disk, a download, or an edit by hand."""

import json
import re

from tests.support.valid_files import unzipped, zipped

TOKENS = [
    *b"0 -1 1 2 7 1e308 -1e308 1e-320 1e100 nan inf 1e999 99999999999999999999 1999999 1048576 65536 NA ?".split(),
    *b"1/0 1,234 (1) 5% \" ' { } , ; : # % \\ @data @attribute svm:row,svm:set XFD1048576 A1048576 XFD2 y x".split(),
    *(each.encode() for each in ("", " ", "\t", "\n", "\r", "\0", "²", "٣", "\ufeff", "−", "\u2028", "9" * 5000)),
]
NUMBERS = [0, 1, -1, 2, 3, 20, 0.5, -0.5, 1e-320, 1e-100, 1e-50, 1e50, 1e100, 1e308, -1e308, 2**53, 2**63, 10**400]
WORDS = ["", "y", "x1", "1", "-1", "\0", "\ud800", "$", "$\\x$", "[[w]]", "[[alpha 99]]", "a\nb", "z" * 3000]
WORDS += ["svr", "one-class", "nu-svc", "c-svc", "linear", "poly", "rbf", "sigmoid", "standard", "none", "moons"]
VALUES = [*NUMBERS, *WORDS, None, True, False, float("nan"), [], {}, [[]], [0, 1], [[1, 2], [3]], [None]]


def mutated(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.85:
        members = unzipped(data)
        name = rng.choices(list(members), [len(each) * (1 + 9 * ("sheet" in k)) for k, each in members.items()])[0]
        return zipped(members | {name: mutated(members[name], rng)})
    change = _changed_value if data.startswith(b"{") and rng.random() < 0.9 else _changed_bytes
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        data = change(data, rng)
    return data


def _changed_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    stop = start + rng.choice([1, 1, 2, 4, 30, 300])
    words = list(re.finditer(rb"[\w.-]+", data))
    lines = data.splitlines(keepends=True)
    match rng.randrange(10):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[stop:]
        case 2:
            return data[:start] + rng.randbytes(stop - start) + data[stop:]
        case 3:
            return data[:start] + data[start:stop] * rng.choice([2, 3, 100]) + data[stop:]
        case 4:
            return data[:start] + rng.choice(TOKENS) + data[start:]
        case 5:
            return b"".join(rng.sample(lines, rng.randint(0, len(lines))))
        case 6:
            return data.replace(data[start : start + 1] or b",", rng.choice(TOKENS)[:30])
        case _ if words:
            word = rng.choice(words)
            return data[: word.start()] + rng.choice(TOKENS) + data[word.end() :]
    return data


def _changed_value(data, rng):
    """Mostly to another of its type, so that the change gets past the first check."""
    parent = root = json.loads(data)
    while True:
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(value := parent[key], dict | list) and value and rng.random() < 0.85):
            break
        parent = value
    match rng.randrange(8), value:
        case 0, _ if len(parent) > 1:
            del parent[key]
        case 1, _:
            parent[key] = rng.choice(VALUES)
        case 2, _ if isinstance(parent, list):
            parent[key] = rng.choice(parent)
        case _, bool():
            parent[key] = not value
        case _, int() | float():
            parent[key] = rng.choice(NUMBERS)
        case _, str():
            parent[key] = rng.choice(WORDS)
        case _, list():
            parent[key] = rng.choice([value[::-1], value[:1], value * 2, value[:1] * len(value), []])
        case _:
            parent[key] = rng.choice(VALUES)
    return json.dumps(root).encode()
