"""`predict` on a model from svm-train gives what svm-predict does."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.datasets import dump_svmlight_file

from cli.run import run
from formats.native.project_file import decode_project, encode_project
from formats.opening import read_libsvm_project
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.training import train
from tests.support.libsvm_files import needs_libsvm, svm_predict, svm_train, write

THREE = """svm_type c_svc
kernel_type linear
nr_class 2
total_sv 2
rho 2
label 1 -1
nr_sv 1 1
SV
0.25 1:3 2:3
-0.25 1:1 2:1
"""


def write_points(name, labels, seed, count=120, width=3, zero_based=False):
    """The classes first appear in the order given, which LIBSVM keeps."""
    rng = np.random.default_rng(seed)
    groups = np.arange(count) % len(labels)
    x = rng.normal(size=(count, width)) + np.cos(np.outer(groups, 1 + np.arange(width)) + np.arange(width))
    dump_svmlight_file(x * (rng.random(x.shape) < 0.8), np.array(labels)[groups], name, zero_based=zero_based)


def assert_predicts_alike(svmlab, model="m.model"):
    ours = np.array(svmlab(f"predict {model} new.txt").split(), float)
    theirs = svm_predict("new.txt", model)
    assert ours == pytest.approx(theirs, rel=1e-9, abs=1e-9)
    project, _ = read_libsvm_project(Path(model), Monitor())
    return project


@needs_libsvm
@pytest.mark.parametrize("kernel", ["-t 0", "-t 1 -d 2 -r 0.5", "-t 1", "-t 2 -g 0.7", "-t 3 -g 0.1 -r -0.2"])
@pytest.mark.parametrize("svm_type", range(5))
@pytest.mark.parametrize("labels", [(1, -1), (0, 4), (7, -2, 30, 1, 5)])
def test_every_type_and_kernel(svmlab, svm_type, kernel, labels):
    write_points("train.txt", labels, seed=0)
    write_points("new.txt", labels, seed=1, count=600)
    # With a smaller ν there may be no margin, and LIBSVM's ν-SVC can then have reversed coefficients.
    svm_train(f"-s {svm_type} {kernel} -n 0.8", "train.txt", "m.model")
    project = assert_predicts_alike(svmlab)
    assert f"total_sv {len(project.dataset)}\n" in Path("m.model").read_text()
    assert decode_project(json.loads(encode_project(project))).standing_solution is not None


@needs_libsvm
def test_a_tied_vote_goes_to_the_first_label_of_the_file(svmlab):
    write_points("train.txt", (9, 3, 5, 1), seed=0, count=40)
    write_points("new.txt", (9, 3, 5, 1), seed=1, count=2000)
    svm_train("-t 0 -c 10", "train.txt", "m.model")
    assert_predicts_alike(svmlab)
    rows = [line.split(",") for line in svmlab("predict m.model new.txt --csv").splitlines()]
    pairs = [heading.split()[1::2] for heading in rows[0][2:]]
    votes = [[pair[float(f) <= 0] for pair, f in zip(pairs, row[2:], strict=True)] for row in rows[1:]]
    assert any(max(map(each.count, each)) == 2 for each in votes)


@needs_libsvm
@pytest.mark.parametrize("heading", ["c_svc|label 1 -1\nnr_sv 1 1\n", "c_svc|label 0 4\nnr_sv 1 1\n", "one_class|"])
@pytest.mark.parametrize("rho", [0, 2])
def test_a_point_on_the_boundary(svmlab, heading, rho):
    svm_type, labels = heading.split("|")
    vectors = "0.5 1:1\n-0.5 1:-1\n" if labels else "0.5 1:1\n0.5 1:1\n"
    Path("m.model").write_text(
        f"svm_type {svm_type}\nkernel_type linear\nnr_class 2\ntotal_sv 2\nrho {rho}\n{labels}SV\n{vectors}"
    )
    write("new.txt", [f"1 1:{rho + step}" for step in (-1, 0, 1)])
    assert list(map(float, svmlab("predict m.model new.txt").split())) == svm_predict("new.txt", "m.model").tolist()


@needs_libsvm
@pytest.mark.parametrize("kernel", [0, 2])
def test_sparse_rows_with_indices_that_the_model_lacks(svmlab, kernel):
    for name, width in (("train.txt", 3000), ("new.txt", 4000)):
        x = random_array((200, width), density=0.01, rng=width, format="csr")
        dump_svmlight_file(x, np.arange(200) % 3, name, zero_based=False)
    svm_train(f"-t {kernel} -g 0.1 -c 10", "train.txt", "m.model")
    assert not assert_predicts_alike(svmlab).dataset.has_coordinates


@needs_libsvm
@pytest.mark.parametrize(("width", "zero_based"), [(2, False), (5, False), (3, True)])
def test_fewer_indices_more_indices_and_the_index_zero(svmlab, width, zero_based):
    write_points("train.txt", (1, 2), seed=0, zero_based=zero_based)
    write_points("new.txt", (1, 2), seed=1, width=width, zero_based=zero_based)
    svm_train("-s 3", "train.txt", "any-name.txt")
    assert_predicts_alike(svmlab, "any-name.txt")


@needs_libsvm
@pytest.mark.parametrize("svm_type", [0, 1, 3])
def test_a_probability_model_predicts_by_f(svmlab, capsys, svm_type):
    write_points("train.txt", (2, 1, 3), seed=0)
    write_points("new.txt", (2, 1, 3), seed=1)
    svm_train(f"-s {svm_type} -b 1", "train.txt", "m.model")
    assert_predicts_alike(svmlab)
    assert run(["predict", "m.model", "new.txt"]) == 0
    assert "without -b 1" in capsys.readouterr().err


@needs_libsvm
def test_a_regression_with_no_support_vectors(svmlab):
    write_points("train.txt", (1, 2), seed=0)
    write_points("new.txt", (1, 2), seed=1)
    svm_train("-s 3 -p 10", "train.txt", "m.model")
    assert assert_predicts_alike(svmlab).standing_solution.status == "constant"


@needs_libsvm
@pytest.mark.parametrize(
    ("options", "bounds"), [("-c 3", (3, 3, 3)), ("-c 2 -w1 4 -w3 0.25", (8, 2, 0.5)), ("-s 3 -c 0.5", (0.5,))]
)
def test_solving_the_support_vectors_again_gives_the_same_f(svmlab, options, bounds):
    write_points("train.txt", (1, 2, 3), seed=0)
    svm_train(f"{options} -e 1e-6", "train.txt", "m.model")
    project, _ = read_libsvm_project(Path("m.model"), Monitor())
    stored = project.solve().model
    assert stored.upper_bounds == bounds
    again = train(project.dataset, project.settings).model
    values = [list(model.decision_function(project.dataset.x, Monitor())) for model in (stored, again)]
    assert np.array(values[0]) == pytest.approx(np.array(values[1]), abs=1e-4)


@needs_libsvm
def test_a_precomputed_kernel_is_refused(svmlab):
    write("kernel.txt", ["1 0:1 1:4 2:1", "-1 0:2 1:1 2:4"])
    svm_train("-t 4", "kernel.txt", "m.model")
    assert "precomputed kernel" in svmlab("predict m.model three.csv", status=2)


def test_our_own_export_comes_back_and_its_scaling_is_pointed_out(svmlab, capsys):
    svmlab("fit three.csv -C inf -o m.model")
    assert svmlab("predict m.model three.csv").split() == ["1", "1", "NA", "-1"]
    svmlab("fit three.csv --scale standard -o scaled.model")
    assert run(["predict", "scaled.model", "three.csv"]) == 0
    assert "svm-scale -r scaled.range" in capsys.readouterr().err


def test_w_in_place_of_the_support_vectors_predicts_but_has_no_points(svmlab):
    text = THREE.replace("total_sv 2", "total_sv 1").replace("nr_sv 1 1", "nr_sv 1 0")
    Path("m.model").write_text(text.partition("SV\n")[0] + "SV\n1 1:0.5 2:0.5\n")
    assert svmlab("predict m.model three.csv").split() == ["1", "1", "NA", "-1"]
    with pytest.raises(InputError, match="no points to show"):
        read_libsvm_project(Path("m.model"), Monitor())


def test_reversed_coefficients_predict_but_have_no_points(svmlab):
    Path("m.model").write_text(
        THREE.replace("label 1 -1", "label -1 1").replace("\n0.25", "\n-.25").replace("-0.25", ".25")
    )
    assert svmlab("predict m.model three.csv").split() == ["1", "1", "NA", "1"]
    with pytest.raises(InputError, match="no points to show"):
        read_libsvm_project(Path("m.model"), Monitor())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_model_saved_on_windows(svmlab, encoding):
    Path("m.model").write_text(THREE + "\n", encoding, newline="\r\n")
    assert svmlab("predict m.model three.csv").split() == ["1", "1", "NA", "-1"]


def test_a_last_line_without_its_end_is_pointed_out(svmlab, capsys):
    Path("m.model").write_text(THREE[:-5])
    assert run(["predict", "m.model", "three.csv"]) == 0
    assert "may have been cut short" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.25 1:1 2:1\n", "", "“total_sv” is 2, but the file has 1 support vector."),
        (THREE[THREE.index("SV") :], "", "ends before the line “SV”"),
        ("rho 2\n", "", "The line “rho” is missing."),
        ("rho 2\n", "rho 2\nrho 3\n", "Line 6 gives “rho” a second time."),
        ("rho 2", "rho nan", "“rho” has “nan”"),
        ("rho 2", "rho 2 1", "“rho” must have 1 value, but has 2."),
        ("rho", "bias", "Line 5 starts with “bias”"),
        ("c_svc", "svdd", "“svm_type” is “svdd”"),
        ("linear", "rbf", "The line “gamma” is missing."),
        ("linear", "rbf\ngamma -1", "γ (gamma) must be"),
        ("nr_class 2", "nr_class 1", "from 2 to 30 classes"),
        ("label 1 -1", "label 1 1", "names a class twice"),
        ("label 1 -1", "label 1 0.5", "only whole numbers"),
        ("nr_sv 1 1", "nr_sv 2 1", "add up to “total_sv”"),
        ("0.25 1:3", "0,25 1:3", "Line 9 must have 1 coefficient"),
        ("2:1\n", "2:\n", "Line 10 must have 1 coefficient"),
        ("2:1\n", "1:1\n", "Line 10 repeats an index"),
        ("0.25 1:3", "1e999 1:3", "Line 9 repeats an index, or has too large a number."),
        ("svm_type c_svc", "solver_type L2R_LR", "LIBLINEAR"),
    ],
)
def test_a_damaged_model_is_refused(svmlab, old, new, message):
    Path("m.model").write_text(THREE.replace(old, new))
    assert message in svmlab("predict m.model three.csv", status=2)


@pytest.mark.parametrize("protocol", [0, 5])
def test_a_pickle_is_refused(svmlab, protocol):
    Path("m.model").write_bytes(pickle.dumps({"w": [1.0, 2.0]}, protocol))
    assert "Pickles" in svmlab("predict m.model three.csv", status=2)


def test_a_model_is_no_table(svmlab):
    Path("m.model").write_text(THREE)
    assert "is a LIBSVM model" in svmlab("fit m.model", status=2)
