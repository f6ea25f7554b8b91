"""The attributes that an ARFF file declares, in Weka's spelling or KEEL's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from formats.tables.cells import is_number
from formats.tables.infer.guessing import is_label_name
from formats.tables.infer.labels import class_key, class_name
from solver.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}%]++")
_VALUE_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,%]*+)\s*+(?:%.*)?")


@dataclass(frozen=True)
class Attribute:
    """`values` are those of a nominal attribute, and `date_order` is such as dmy."""

    name: str
    is_numeric: bool
    values: tuple[str, ...] = ()
    date_order: str = ""

    @property
    def omitted_value(self) -> str:
        """What a sparse row means by leaving the attribute out."""
        return "0" if self.is_numeric else next(iter(self.values), "")

    @property
    def fits_a_matrix(self) -> bool:
        return self.omitted_value == "0" and all(map(is_number, self.values))

    def checked(self, value: str) -> str:
        """The value, or a gap if it is not among those declared."""
        is_known = not self.values or value in self.values or class_key(class_name(value)) in self._keys
        return value if is_known else ""

    @cached_property
    def _keys(self) -> set[str]:
        return {class_key(class_name(value)) for value in self.values}


def read_header(lines: Iterator[str]) -> tuple[list[Attribute], int | None]:
    """The attributes and the index of the class, if one stands out. This consumes the lines up to `@data`."""
    attributes: list[Attribute] = []
    outputs: list[str] = []
    for line in lines:
        keyword = line.split()[0].lower()
        if keyword == "@data" and attributes:
            return attributes, _class_index(attributes, outputs)
        if keyword == "@attribute":
            attributes.append(_attribute(line))
        elif keyword in ("@output", "@outputs"):
            outputs = spaced_values(line)[1:]
    raise InputError("The ARFF file is incomplete: it needs @attribute lines, and then @data.")


def spaced_values(text: str) -> list[str]:
    """The values that spaces or commas divide, up to any comment."""
    return [_unquoted(value) for value in _VALUE.findall(text) if not value.startswith("%")]


def comma_values(text: str) -> list[str]:
    """The values that commas divide, even empty ones or those with spaces and no quotes."""
    if "'" in text or '"' in text or "%" in text:
        return [_unquoted(value.strip()) for value in _VALUE_BETWEEN_COMMAS.findall(text)]
    return [value.strip() for value in text.split(",")]


def _attribute(line: str) -> Attribute:
    match = _ATTRIBUTE.fullmatch(line)
    name, declared_type = (_unquoted(match[1]), match[2]) if match else ("", "")
    if declared_type.startswith("{") and "}" in declared_type:
        listed = declared_type[1 : declared_type.rindex("}")]
        return Attribute(name, False, tuple(comma_values(listed) if "," in listed else spaced_values(listed)))
    if not declared_type.lower().startswith(("numeric", "real", "integer", "string", "date")):
        raise InputError(f"“{line:.60}” does not declare a numeric, nominal, string or date attribute.")
    if declared_type.lower().startswith("date"):
        return Attribute(name, False, date_order="".join(dict.fromkeys(re.findall("[yMd]", declared_type[4:]))).lower())
    return Attribute(name, not declared_type.lower().startswith("string"))


def _class_index(attributes: list[Attribute], outputs: list[str]) -> int | None:
    declared = [index for index, attribute in enumerate(attributes) if attribute.name in outputs]
    nominal = [index for index, attribute in enumerate(attributes) if attribute.values]
    named = [index for index in reversed(nominal) if is_label_name(attributes[index].name)]
    last = [index for index in nominal if index == len(attributes) - 1]
    return next(iter(declared + named + last), None)


def _unquoted(value: str) -> str:
    if len(value) < 2 or value[0] not in "'\"" or value[-1] != value[0]:
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1]).strip()
