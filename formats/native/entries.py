"""The parameters of kernels and SVM types, as projects, models and lessons store them."""

from collections.abc import Iterable, Mapping
from typing import Any

from formats.native.arrays import Number
from formats.native.stored import JsonObject, checked
from solver.errors import InputError
from solver.parameters import Parameter
from solver.svm.settings import has_one_default


def encode_parameters(parameters: Iterable[Parameter[Any]], values: Mapping[str, float]) -> JsonObject:
    """Each parameter's value by its key. One that is left to the kernel's own default is null."""
    return {
        each.key: each.value_in(values) if each.name in values or has_one_default(each.name) else None
        for each in parameters
    }


def decode_parameters(parameters: Iterable[Parameter[Any]], content: JsonObject) -> dict[str, float]:
    """The values that the object has for those parameters, by name."""
    number: Any = Number
    given = [each for each in parameters if content.get(each.key) is not None]
    return {each.name: checked(content[each.key], number, each.key) for each in given}


def require_parameters(parameters: Iterable[Parameter[Any]], content: JsonObject) -> None:
    """Refuse an object that lacks one. It may lack others, which a later kernel or SVM type has brought."""
    for each in parameters:
        if content.get(each.key) is None and has_one_default(each.name):
            raise InputError(f'"{each.key}" is missing.')
