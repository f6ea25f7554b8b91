"""The commands and their options."""

import argparse
import re
from pathlib import Path

from formats.numbers import parse_number
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.transforms import SCALINGS

SMALLEST_SIDE, LARGEST_SIDE = 200, 8000


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmlab")
    commands = parser.add_subparsers(dest="command", required=True)

    fit = commands.add_parser("fit", description="Solve without a window, and print a report.", allow_abbrev=False)
    fit.add_argument("file", type=Path, metavar="FILE", help="a table, or a project whose settings options override")
    fit.add_argument("--label", metavar="COL", help="the column to predict: a name, or a number from 1")
    fit.add_argument("--features", metavar="A,B", type=lambda text: text.split(","), help="the columns to learn from")
    fit.add_argument("--kernel", choices=KERNELS, help="default: linear")
    fit.add_argument("-C", type=_number, dest="c", help="the penalty on slack; inf is the hard margin (default: 1)")
    fit.add_argument("--gamma", type=_number, help="default: 1 / the sum of the columns' variances, after scaling")
    fit.add_argument("--degree", type=int, help="default: 3")
    fit.add_argument("--coef0", type=_number, help="r (default: 1, and 0 for sigmoid)")
    fit.add_argument("--no-intercept", action="store_const", const=False, dest="intercept", help="fix b = 0")
    fit.add_argument("--scale", choices=[*SCALINGS, "auto"], help="default: auto, which is standard for uneven columns")
    fit.add_argument("--test", type=Path, metavar="FILE", help="score on held-out rows")
    fit.add_argument("--json", action="store_true", help="print the report as one JSON object")
    outputs = "write a .svmlab project, a .json model or a .png figure; may be repeated"
    fit.add_argument("-o", type=Path, action="append", default=[], dest="outputs", metavar="OUT", help=outputs)
    fit.add_argument("--size", type=_size, default=(1600, 1200), metavar="WxH", help="of a figure (default: 1600x1200)")

    predict = commands.add_parser("predict", description="Print one prediction a row; NA where a feature is missing.")
    predict.add_argument("model", type=Path, metavar="MODEL", help="a project or a .json model")
    predict.add_argument("file", type=Path, metavar="FILE", help="a table or a project")
    return parser


def _number(text: str) -> float:
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[xX×](\d+)", text)
    if not match or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(f"give it like 1600x1200, with sides from {SMALLEST_SIDE} to {LARGEST_SIDE}")
    return int(match[1]), int(match[2])
