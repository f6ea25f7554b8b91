"""Chooses between the window and a command, and turns errors into exit statuses."""

import argparse
import gc
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from cli.streams import GuardedStream, is_closed_pipe, set_encodings
from core.about import VERSION
from solver.errors import InputError

FAILED = 2
INTERRUPTED = 130
COMMANDS = {
    "fit": "fit FILE [options]     solve without a window and print a report",
    "tune": "tune FILE [options]    cross-validate a grid of C and γ, and report the best",
    "predict": "predict MODEL FILE     print one prediction a row",
    "exercises": "exercises [options]    make a sheet of exercises, and its key",
}


def run(arguments: list[str]) -> int:
    set_encodings()
    with (
        GuardedStream(sys.stdout) as output,
        GuardedStream(sys.stderr) as messages,
        redirect_stdout(output),
        redirect_stderr(messages),
    ):
        status = _exit_status(arguments)
        output.flush()
        if output.error is None or is_closed_pipe(output.error):
            return status
        cause = output.error.strerror if isinstance(output.error, OSError) else output.error
        print(f"svmlab: Standard output could not be written. {cause}.", file=sys.stderr)
        return FAILED


def _exit_status(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments)
        return _open_window(arguments)
    except InputError as error:
        print(f"svmlab: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit as request:  # argparse's, after --help, --version or a mistake in usage
        return int(request.code or 0)


def _run_command(arguments: list[str]) -> int:
    from cli.arguments import command_parser, with_negative_values_joined
    from cli.exercises import make_exercises
    from cli.fit import fit
    from cli.predict import predict
    from cli.tune import tune

    options = command_parser().parse_args(with_negative_values_joined(arguments))
    return {"fit": fit, "tune": tune, "predict": predict, "exercises": make_exercises}[options.command](options)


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
    from gui.app.requirements import require_qt

    require_qt(on_screen=True)
    from gui.app.application import run_window

    return run_window(path)
