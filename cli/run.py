"""Chooses between the window and a command, and turns errors into exit statuses."""

import argparse
import gc
import io
import os
import sys
from pathlib import Path

from formats.about import VERSION
from solver.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130
COMMANDS = {
    "fit": "fit FILE [options]     solve without a window and print a report",
    "tune": "tune FILE [options]    cross-validate a grid of C and γ, and report the best",
    "predict": "predict MODEL FILE     print one prediction a row",
}


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run_command(arguments) if arguments and arguments[0] in COMMANDS else _open_window(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"svmlab: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has all it wants, as with `| head`. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run_command(arguments: list[str]) -> int:
    from cli.arguments import command_parser, with_negative_values_joined
    from cli.fit import fit
    from cli.predict import predict
    from cli.tune import tune

    options = command_parser().parse_args(with_negative_values_joined(arguments))
    return {"fit": fit, "tune": tune, "predict": predict}[options.command](options)


def _open_window(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="svmlab",
        description="Open the SVM Lab window.",
        epilog="commands (each has its own --help):\n" + "\n".join(f"  svmlab {line}" for line in COMMANDS.values()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table, project, model or lesson to open")
    parser.add_argument("--version", action="version", version=f"SVM Lab {VERSION}")
    path = parser.parse_args(arguments).file
    if path and not path.exists():
        raise InputError(f"{path} is neither a file nor a command ({', '.join(COMMANDS)}).")

    # Collecting during the imports takes a fifth of the launch. The window then runs the collector itself.
    gc.disable()
    from gui.requirements import require_qt

    require_qt(on_screen=True)
    from gui.application import run_window

    return run_window(path)
