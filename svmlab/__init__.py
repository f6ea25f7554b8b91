"""SVM Lab from Python: `fit` solves, and `show` opens the window. Both run the program as a child process."""

from importlib import import_module
from typing import TYPE_CHECKING

from svmlab._launcher import launch, limit_blas_threads

__all__ = ["Comparison", "InputError", "Points", "Result", "Window", "fit", "launch", "limit_blas_threads", "show"]

if TYPE_CHECKING:
    from svmlab._calls import fit, show
    from svmlab._messages import Comparison, InputError
    from svmlab._result import Result
    from svmlab._window import Points, Window
else:
    # These load NumPy, which must wait until the launcher has limited BLAS.
    _MODULES = {
        "fit": "_calls",
        "show": "_calls",
        "Comparison": "_messages",
        "InputError": "_messages",
        "Result": "_result",
        "Points": "_window",
        "Window": "_window",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'svmlab' has no attribute {name!r}")
        return getattr(import_module(f"svmlab.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
