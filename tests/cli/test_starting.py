"""The standard streams, and the threads of BLAS."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import main
from cli.run import run
from tests.support.paths import ROOT

FIT = ["fit", "points.csv"]
CLASSES = ["Adélie", "α🐧"]
NO_SPACE = "svmlab: Standard output could not be written. No space left on device.\n"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full, or a limit on file size")
buffered_or_not = pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])


@pytest.fixture(autouse=True)
def points(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    Path("points.csv").write_text("x1,x2,y\n3,3,Adélie\n4,3,Adélie\n1,1,α🐧\n0,1,α🐧\n", "utf-8")


def launch(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, before=None, **environment):
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=stderr, preexec_fn=before, env=os.environ | environment)


class FailingStream(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@on_linux
@buffered_or_not
@pytest.mark.parametrize("arguments", [FIT, ["--version"], ["--help"], ["fit", "--help"]], ids=" ".join)
def test_a_full_disk_is_named(arguments, unbuffered):
    with Path("/dev/full").open("wb") as full:
        done = launch(arguments, stdout=full, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr.decode()) == (2, NO_SPACE)


@on_linux
@buffered_or_not
def test_a_disk_that_fills_up_halfway_is_noticed(unbuffered):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    with Path("help.txt").open("wb") as file:
        done = launch(
            ["--help"], stdout=file, before=limit_file_size, PYTHONUNBUFFERED=unbuffered, PYTHONDONTWRITEBYTECODE="1"
        )
    assert done.returncode == 2
    assert b"Standard output could not be written" in done.stderr


@on_linux
@pytest.mark.parametrize("arguments", [["--version"], ["missing.csv"]], ids=" ".join)
def test_the_status_survives_when_the_message_cannot_be_written(arguments):
    with Path("/dev/full").open("wb") as full:
        assert launch(arguments, stdout=full, stderr=full).returncode == 2


@buffered_or_not
@pytest.mark.parametrize("arguments", [FIT, ["--help"]], ids=" ".join)
def test_a_closed_pipe_is_quiet(arguments, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = launch(arguments, stdout=pipe, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_pipe_does_not_hide_that_there_is_no_model(monkeypatch):
    Path("xor.csv").write_text("x1,x2,y\n-1,1,1\n1,-1,1\n1,1,-1\n-1,-1,-1\n")
    monkeypatch.setattr(sys, "stdout", FailingStream(errno.EPIPE))
    assert run(["fit", "xor.csv", "-C", "inf"]) == 1


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_einval_means_a_closed_pipe_only_on_windows(platform, status, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "stdout", FailingStream(errno.EINVAL))
        assert run(["--version"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE, errno.ENOSPC])
def test_other_errors_are_not_taken_for_the_outputs(number, monkeypatch):
    def fail(options):
        raise OSError(number, "from elsewhere")

    monkeypatch.setattr("cli.fit.fit", fail)
    with pytest.raises(OSError, match="from elsewhere"):
        run(FIT)


def test_output_with_nowhere_to_go_is_an_error(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert run(FIT) == 2
    assert "It is closed" in capsys.readouterr().err


def test_messages_with_nowhere_to_go_stay_out_of_the_output(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert run(["missing.csv"]) == 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-16"])
def test_json_is_valid_in_the_encoding_asked_for(encoding):
    done = launch([*FIT, "--json"], PYTHONIOENCODING=encoding)
    assert json.loads(done.stdout.decode(encoding))["classes"] == CLASSES


def test_messages_are_in_the_encoding_asked_for():
    assert b"Ad\xe9lie" in launch(["Adélie"], PYTHONIOENCODING="cp1252").stderr


def test_the_error_handler_asked_for_is_used():
    assert b"Ad?lie" in launch([*FIT, "--json"], PYTHONIOENCODING="ascii:replace").stdout
    done = launch(FIT, PYTHONIOENCODING="ascii:strict")
    assert done.returncode == 2
    assert done.stderr.startswith(b"svmlab: Standard output could not be written. 'ascii' codec")


@pytest.mark.parametrize(("is_terminal", "encoding"), [(False, "utf-8"), (True, "cp1252")])
def test_by_default_only_a_terminal_keeps_its_encoding(is_terminal, encoding, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", stream)
    assert run(FIT) == 0
    assert "Adélie".encode(encoding) in stream.buffer.getvalue()


@pytest.mark.parametrize(
    ("given", "added"),
    [
        ({}, ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]),
        ({"MKL_NUM_THREADS": ""}, ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]),
        ({"MKL_NUM_THREADS": "4"}, ["OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]),
        ({"VECLIB_MAXIMUM_THREADS": "4"}, ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]),
        ({"OMP_NUM_THREADS": "4"}, ["VECLIB_MAXIMUM_THREADS"]),
    ],
)
def test_each_blas_gets_one_thread_unless_the_user_chose(given, added, monkeypatch):
    environment = dict(given)
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment)
        patch.setattr(sys, "argv", ["svmlab", "--version"])
        main.main()
    assert environment == given | dict.fromkeys(added, "1")
