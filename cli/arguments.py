"""The commands and their options."""

import argparse
import re
from pathlib import Path

from core.about import MAX_SIDE, MAX_TITLE_LENGTH, MIN_SIDE
from core.animation.limits import DEFAULT_FRAMES
from core.animation.sweep import SWEPT, Sweep
from core.project import MAX_NOTE_LENGTH
from core.teaching.exercises import EXERCISE_TYPES
from core.text.document import PAPERS
from core.text.notation import one_line
from core.text.numbers import parse_number
from formats.exports import EXPORTS
from solver.errors import InputError
from solver.expressions.tree import FUNCTIONS
from solver.kernels import KERNELS
from solver.preprocessing.scaling import SCALINGS
from solver.svm.settings import all_parameters
from solver.svm.types import TASKS

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
LENS_NAMES = (
    "line",
    "loss",
    "path",
    "steps",
    "lift",
    "gram",
    "perceptron",
    "tune",
    "probe",
    "leave-out",
    "worked",
    "compare",
)
PLAYED_LENSES = ("steps", "lift")
SCORES = ("accuracy", "balanced-accuracy", "f1", "auc")
# How a negative number or a feature map can begin. No option does.
_NEGATIVE = re.compile(rf"-(?:[\d.(√πx]|pi|(?:{'|'.join(FUNCTIONS)})\()")


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmlab")
    commands = parser.add_subparsers(dest="command", required=True)

    fit = commands.add_parser("fit", description="Solve without a window, and print a report.", allow_abbrev=False)
    tune = commands.add_parser(
        "tune",
        description="Cross-validate a grid of γ and C, or with --nu of ν. "
        "-C or --gamma fixes that one, and -o writes the best model.",
        allow_abbrev=False,
    )
    for command in (fit, tune):
        _add_model_options(command)
        _add_output_options(command)
    tune.add_argument("--folds", type=int, default=5, help="default: 5")
    tune.add_argument(
        "--grid-C", type=_numbers, dest="grid_c", metavar="A,B", help="default: steps of 4, at the data's scale"
    )
    tune.add_argument("--grid-nu", type=_numbers, metavar="A,B", help="with --nu (default: up to the largest)")
    tune.add_argument("--grid-gamma", type=_numbers, metavar="A,B", help="default: steps of 4, round the automatic γ")
    tune.add_argument("--score", choices=SCORES, help="default: accuracy, but balanced for uneven or weighted classes")
    predict = commands.add_parser("predict", description="Print one prediction a row; NA where a feature is missing.")
    predict.add_argument("model", type=Path, metavar="MODEL", help="a project, or a JSON or LIBSVM model")
    predict.add_argument("file", type=Path, metavar="FILE", help="a table or a project")
    predict.add_argument("--csv", action="store_true", help="print a table: row name, prediction, decision values")
    for command in (fit, tune, predict):
        command.add_argument("--sheet", help="of a workbook: a name, or a number from 1 (default: the first table)")
        command.add_argument("--header", choices=("yes", "no"), help="whether the table has one (default: guessed)")
        command.add_argument("--encoding", metavar="NAME", help="of the text, such as cp1252 (default: guessed)")
    _add_exercise_options(
        commands.add_parser("exercises", description="Make exercises to solve by hand.", allow_abbrev=False)
    )
    return parser


def _add_exercise_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--type", choices=EXERCISE_TYPES, default="hard", help="default: hard")
    parser.add_argument("--count", type=int, default=10, help="default: 10")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same exercises (default: 1)")
    parser.add_argument("-o", type=Path, dest="sheet", metavar="SHEET", help="write the questions, as .pdf or .tex")
    parser.add_argument("--solutions", type=Path, metavar="KEY", help="write the worked solutions, as .pdf or .tex")
    parser.add_argument("--paper", choices=PAPERS, default=PAPERS[0], help="default: a4")
    parser.add_argument("--json", action="store_true", help="print the points and the answers")


def _add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table, or a project whose settings options override")
    parser.add_argument("--label", metavar="COL", help="the column to predict: a name, or a number from 1")
    parser.add_argument("--features", metavar="A,B", type=_names, help="the columns to learn from")
    parser.add_argument("--exclude", metavar="A,B", type=_names, help="leave these columns out")
    parser.add_argument("--categories", metavar="A,B", type=_names, help="treat these columns as categories")
    parser.add_argument("--numbers", metavar="A,B", type=_names, help="take these as they are, even an id or a −999")
    parser.add_argument("--gaps", choices=("fill", "skip"), help="default: skip with one or two features, else fill")
    parser.add_argument("--row-weights", metavar="COL", help="multiply each row's C by this column")
    parser.add_argument("--text", metavar="COL", help="learn from the words of this column")
    parser.add_argument("--task", choices=TASKS, help="default: classify")
    parser.add_argument("--kernel", choices=KERNELS, dest="kernel_name", help="default: linear, and rbf for novelty")
    parser.add_argument(
        "--feature-map", metavar="TEXT", help='your own φ, such as "x1, x2, x1*x2"; it selects --kernel custom'
    )
    for name, parameter in all_parameters().items():
        default = parameter.about_default or f"{parameter.default:g}"
        about = f"{parameter.symbol}: {parameter.help} (default: {default})"
        parser.add_argument(parameter.option, type=_number, dest=name, help=about.replace("%", "%%"))
    parser.add_argument("--no-intercept", action="store_const", const=False, dest="intercept", help="fix b = 0")
    parser.add_argument(
        "--scale", choices=[*SCALINGS, "auto"], help="default: auto, which standardises where the sizes call for it"
    )
    weighing = parser.add_mutually_exclusive_group()
    weighing.add_argument("--balanced", action="store_const", const=True, help="weigh each class's C by 1 / its size")
    weighing.add_argument(
        "--weight", type=_weight, action="append", dest="weights", metavar="CLASS=W", help="multiply a class's C"
    )
    testing = parser.add_mutually_exclusive_group()
    testing.add_argument("--test", type=Path, metavar="FILE", help="score on this file's rows")
    testing.add_argument("--hold-out", type=_share, metavar="SHARE", help="score on this share of each class")
    parser.add_argument("--seed", type=int, default=0, help="of --hold-out, and of the folds (default: 0)")


def _add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    outputs = f"write a file, in the format of its extension: {' '.join([*FIGURE_SUFFIXES, *EXPORTS])}; may be repeated"
    parser.add_argument("-o", type=Path, action="append", default=[], dest="outputs", metavar="OUT", help=outputs)
    parser.add_argument(
        "--force", action="store_true", help="also replace files written beside OUT: its .range or its -worksheet"
    )
    parser.add_argument(
        "--size", type=_size, metavar="WxH", help="of a figure (default: 1600x1200), or an animation (960x720)"
    )
    parser.add_argument("--title", type=_title, metavar="TEXT", help="of a figure or an animation")
    parser.add_argument(
        "--note",
        dest="point_notes",
        type=_note,
        action="append",
        default=[],
        metavar="ROW=TEXT",
        help="write that beside the point in a figure (repeatable)",
    )
    parser.add_argument("--dpi", type=int, default=192, help="gives a figure's size on paper (default: 192)")
    parser.add_argument("--theme", choices=("light", "dark"), default="light", help="of a figure")
    parser.add_argument("--transparent", action="store_true", help="leave out a figure's background")
    parser.add_argument("--no-legend", action="store_false", dest="legend", help="leave out a figure's legend")
    parser.add_argument("--caption", action="store_true", help="give the settings under a figure")
    parser.add_argument("--pair", metavar="A,B", help="the two classes whose machine a figure or a table shows")
    parser.add_argument("--paper", choices=PAPERS, default=PAPERS[0], help="of a worked solution (default: a4)")
    content = parser.add_mutually_exclusive_group()
    content.add_argument("--lens", metavar="NAME", help=f"the figure shows a lens: {', '.join(LENS_NAMES)}")
    content.add_argument("--worksheet", action="store_true", help="also write each figure with the points alone")
    parser.add_argument(
        "--animate",
        type=_animation,
        metavar="WHAT",
        help="for an OUT of .gif or .html: steps, lift, or a sweep of C, gamma, nu or epsilon, like C=0.1:100",
    )
    parser.add_argument("--frames", type=int, metavar="N", help=f"of an animation (default: {DEFAULT_FRAMES})")


def with_negative_values_joined(arguments: list[str]) -> list[str]:
    """The arguments with each negative number joined to its option, or argparse takes `-1e-3` for an option."""
    joined: list[str] = []
    for word in arguments:
        if _NEGATIVE.match(word) and joined and re.fullmatch(r"--?[A-Za-z][\w-]*", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _names(text: str) -> list[str]:
    return text.split(",")


def _number(text: str) -> float:
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _numbers(text: str) -> list[float]:
    return [_number(part) for part in text.split(",")]


def _share(text: str) -> float:
    return _number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _weight(text: str) -> tuple[str, float]:
    name, _, weight = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError("give it like cat=2")
    return name, _number(weight)


def _title(text: str) -> str:
    return _words(text, MAX_TITLE_LENGTH)


def _note(text: str) -> tuple[int, str]:
    match = re.fullmatch(r"(\d{1,15})=(.*)", text, re.DOTALL)
    if not match:
        raise argparse.ArgumentTypeError("give a row's number and its note, like 7=outlier")
    return int(match[1]), _words(match[2], MAX_NOTE_LENGTH)


def _words(text: str, max_length: int) -> str:
    if len(text) > max_length:
        raise argparse.ArgumentTypeError(f"it can have at most {max_length} characters")
    return one_line(text)


def _animation(text: str) -> Sweep | str:
    if text in PLAYED_LENSES:
        return text
    match = re.fullmatch(r"(\w+)=([^:]+):([^:]+)", text)
    if not match or match[1].lower() not in SWEPT:
        raise argparse.ArgumentTypeError("give steps, lift, or a sweep of C, gamma, nu or epsilon, like C=0.1:100")
    try:
        return Sweep(match[1].lower(), _number(match[2]), _number(match[3]))
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[xX×](\d+)", text)
    if not match or not all(MIN_SIDE <= int(side) <= MAX_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(f"give it like 1600x1200, with sides from {MIN_SIDE} to {MAX_SIDE}")
    return int(match[1]), int(match[2])
