"""`svmlab.fit` gives the command line's answers, for data in any usual form."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import svmlab
from cli.arguments import FIGURE_SUFFIXES, command_parser
from cli.run import run
from formats.exports import EXPORTS
from svmlab._options import Options, SaveOptions

X = [[3, 3], [4, 3], [1, 1]]
Y = [1, 1, -1]


def passengers(count=60):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"name": [f"Person {k}" for k in range(count)], "age": rng.uniform(1, 80, count).round(1)})
    frame["port"] = rng.choice(["Cork", "Le Havre", None], count)
    frame["fare, in £"] = pd.array(rng.integers(5, 90, count), "Int64")
    frame["booked"] = pd.Timestamp("1912-01-01") + pd.to_timedelta(rng.integers(0, 99, count), "D")
    frame["fate"] = np.where(frame["age"] + 30 * rng.normal(size=count) > 40, "lost", "saved")
    frame.loc[[3, 8], ["age", "fare, in £"]] = None
    return frame


def test_the_textbook_example():
    result = svmlab.fit(X, Y, C=np.inf)
    assert (result.status, result.b) == ("optimal", pytest.approx(-2))
    assert result.alpha == pytest.approx([0.25, 0, 0.25])
    assert result.coefficient == pytest.approx([0.25, 0, -0.25])
    assert result.decision == pytest.approx([1, 1.5, -1])
    assert result.w == pytest.approx([0.5, 0.5])
    assert (result.slack.tolist(), result.support.tolist(), result.pairs.tolist()) == ([0, 0, 0], [0, 2], [[-1, 1]])
    assert result.decision_function([[0, 0]]) == pytest.approx([-2])
    assert "margin width 2.828" in repr(result)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"kernel": "rbf", "C": 10, "gamma": None}, "--kernel rbf -C 10"),
        ({"kernel": "poly", "coef0": 0.5, "degree": 2, "nu": 0.3}, "--kernel poly --coef0 0.5 --degree 2 --nu 0.3"),
        ({"weight": {"lost": 3}, "intercept": False, "gaps": "skip"}, "--weight lost=3 --no-intercept --gaps skip"),
        ({"balanced": True, "hold_out": 0.25, "seed": 4}, "--balanced --hold-out 0.25 --seed 4"),
        ({"exclude": ["booked"], "scale": "minmax"}, "--exclude booked --scale minmax"),
        ({"task": "novelty", "test": Path("t.csv")}, "--task novelty --test t.csv"),
    ],
)
def test_a_frame_is_read_as_its_file_is(options, line, capsys):
    frame = passengers()
    frame.to_csv("t.csv", index=False)
    assert run(["fit", "t.csv", "--label", "fate", "--json", *line.split()]) == 0
    expected = json.loads(capsys.readouterr().out)
    assert svmlab.fit(frame, "fate", **options).report | {"seconds": 0} == expected | {"seconds": 0}


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda x: x.astype(object),
        lambda x: x.astype(str),
        sparse.csr_matrix,
        sparse.dok_array,
        pd.DataFrame,
        lambda x: dict(zip("abc", x.T, strict=True)),
        lambda x: np.rec.fromarrays(x.T),
    ],
)
def test_every_form_of_x_gives_the_same_answer(clouds, form):
    x, y = clouds
    expected = svmlab.fit(x, y, kernel="rbf")
    result = svmlab.fit(form(x), y.tolist(), kernel="rbf")
    assert result.alpha == pytest.approx(expected.alpha, abs=1e-7)
    assert expected.predict(form(x)).tolist() == result.predict(x).tolist() == expected.predict(x).tolist()


def test_wide_sparse_rows_stay_sparse():
    x = sparse.random_array((300, 400_000), density=1e-4, rng=0, format="csr")
    y = np.arange(300) % 2
    result = svmlab.fit(x, y, C=100)
    assert result.predict(x).tolist() == y.tolist()
    assert result.decision == pytest.approx(x @ result.w + result.b)


def test_texts_are_learned_by_their_words():
    texts = ["win a free prize", "see you at lunch", "free money to win", "lunch is at noon"]
    result = svmlab.fit(texts, ["spam", "ham", "spam", "ham"], C=10)
    assert result.predict(["a free prize", "lunch with you"]).tolist() == ["spam", "ham"]


@pytest.mark.parametrize(
    "labels", [(1, -1), (0.5, 0.1), (True, False), ("Cat", "cat"), ("NA", " a\nb"), ("1.0", "1"), (2**60 + 1, 2**60)]
)
def test_predictions_are_the_caller_s_own_labels(labels):
    y = [labels[0], labels[0], labels[1]]
    predicted = svmlab.fit(X, y, C=np.inf).predict(X).tolist()
    assert [(type(each), each) for each in predicted] == [(type(each), each) for each in y]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_arrays_follow_the_rows_past_skipped_ones(gap, caplog):
    result = svmlab.fit([[3, 3], [0, gap], [4, 3], [9, 9], [1, 1]], ["b", "a", "b", gap, "a"], C=np.inf)
    assert result.alpha == pytest.approx([0.25, 0, 0, 0, 0.25])
    assert result.decision == pytest.approx([1, np.nan, 1.5, np.nan, -1], nan_ok=True)
    assert "Skipped 2 rows" in caplog.text
    assert result.predict([[5, 5], [gap, 5]]).tolist() == ["b", None]


def test_a_masked_value_is_a_gap():
    result = svmlab.fit(np.ma.masked_equal([*X, [7, 0]], 0), [*Y, -1], C=np.inf)
    assert result.alpha == pytest.approx([0.25, 0, 0.25, 0])


def test_truth_values_and_durations_are_numbers_with_or_without_gaps():
    frame = pd.DataFrame({"on": pd.array([True, False, None] * 4), "took": pd.to_timedelta(range(12), "h") * 1.5})
    result = svmlab.fit(frame, [0, 1] * 6)
    for form in (frame[:2].astype({"on": bool}), frame[:2].to_numpy()):
        assert result.decision_function(form) == pytest.approx(result.decision[:2])


def test_many_classes_have_a_column_for_each_pair(clouds):
    x, y = clouds
    result = svmlab.fit(x, y, scale="none", hold_out=0.2)
    assert result.pairs.tolist() == [[0, 1], [0, 2], [1, 2]]
    values = result.decision_function(x)
    assert values == pytest.approx(x @ result.w.T + result.b)
    assert result.w == pytest.approx(result.coefficient.T @ x)
    assert result.decision[y < 2, 0] == pytest.approx(values[y < 2, 0])
    assert np.isnan(result.decision[y == 2, 0]).all()
    assert np.isfinite(result.slack).sum(axis=0).tolist() == [80, 80, 80]


def test_regression_novelty_and_row_weights(clouds):
    x, y = clouds
    line = svmlab.fit([0, 1, 2, 3], [1, 3, 5, 7], task="regress", epsilon=0, C=100)
    assert line.predict([10, np.nan]) == pytest.approx([21, np.nan], nan_ok=True)
    novelty = svmlab.fit(x, task="novelty", nu=0.2)
    assert novelty.alpha.sum() == pytest.approx(0.2 * len(x))
    assert novelty.predict([x.mean(axis=0), [99, 99, 99]]).tolist() == [1, -1]
    weighted = svmlab.fit(x, y == 0, row_weights=np.full(len(x), 3))
    assert weighted.alpha == pytest.approx(svmlab.fit(x, y == 0, C=3).alpha)
    named = svmlab.fit(pd.DataFrame(x, columns=[*"abc"]).assign(times=3), y == 0, row_weights="times")
    assert named.alpha == pytest.approx(weighted.alpha)


def test_columns_are_matched_by_name_or_else_by_position():
    frame = passengers()
    result = svmlab.fit(frame, "fate", features=["fare, in £", "port", "age"])
    expected = result.decision
    for rows in (frame[frame.columns[::-1]], frame.drop(columns="fate").to_numpy()):
        assert result.decision_function(rows) == pytest.approx(expected)
    assert result.decision_function(frame[list(result.features)].to_numpy()) == pytest.approx(expected)
    with pytest.raises(svmlab.InputError, match="no column “age”"):
        result.predict(frame.drop(columns="age"))
    with pytest.raises(svmlab.InputError, match="X has 4 columns, but the model takes 2"):
        svmlab.fit(X, Y).predict(np.ones((2, 4)))


@pytest.mark.parametrize("suffix", [*EXPORTS, *FIGURE_SUFFIXES[:2]])
def test_it_saves_what_the_command_writes(suffix, qapp):
    Path("three.csv").write_text("a,b,y\n3,3,1\n4,3,1\n1,1,-1\n")
    Path("theirs").mkdir()
    assert run(["fit", "three.csv", "-o", f"theirs/m{suffix}", "--size", "400x300", "--no-legend"]) == 0
    svmlab.fit(pd.read_csv("three.csv"), "y").save(f"m{suffix}", size=(400, 300), legend=False)
    assert Path(f"m{suffix}").read_bytes() == Path(f"theirs/m{suffix}").read_bytes()


def test_a_figure_takes_its_options_and_a_notebook_gets_one(clouds):
    result = svmlab.fit(*clouds)
    result.save("pair.svg", pair=(2, 0), worksheet=True)
    result.save("loss.pdf", lens="loss")
    assert Path("pair-worksheet.svg").exists()
    assert Path("loss.pdf").read_bytes().startswith(b"%PDF")
    assert result._repr_png_().startswith(b"\x89PNG")


def test_titles_notes_and_animations():
    result = svmlab.fit(X, Y)
    result.save("words.svg", title="-Three", note={2: "a=b"})
    assert all(text in Path("words.svg").read_text("utf-8") for text in (">-Three<", "a=b"))
    result.save("sweep.gif", animate="C=0.01:1", frames=3, size=(400, 300))
    assert Path("sweep.gif").read_bytes().startswith(b"GIF89a")


def test_without_a_model_there_is_a_status_and_a_reason():
    result = svmlab.fit([0, 1, 2], [1, -1, 1], C=np.inf)
    assert result.status == "not-separable"
    assert np.isnan([*result.alpha, result.b]).all()
    for use in (lambda: result.predict([1]), lambda: result.save("m.json")):
        with pytest.raises(svmlab.InputError, match=result.reason):
            use()
    result.save("m.svmlab")
    assert [path.name for path in Path().glob("m.*")] == ["m.svmlab"]


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"C": -1}, "-C -1"),
        ({"kernel": "gauss"}, "--kernel gauss"),
        ({"nu": 0.9}, "--nu 0.9"),
        ({"epsilon": 1}, "--epsilon 1"),
        ({"weight": {7: 2}}, "--weight 7=2"),
        ({"feature_map": "x1+"}, "--feature-map=x1+"),
    ],
)
def test_an_error_has_the_command_line_s_message(options, line, capsys):
    Path("three.csv").write_text("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")
    assert run(["fit", "three.csv", *line.split()]) == 2
    with pytest.raises(svmlab.InputError) as caught:
        svmlab.fit(X, Y, **options)
    assert capsys.readouterr().err.endswith(f": {caught.value}\n")


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X, [1, 1], "X has 3 rows, but y has 2"),
        (X, None, "Give y"),
        (X, X, "one value for each row"),
        (X, "y", "only those of a DataFrame"),
        (X, [0.1, 0.2, 0.3], "looks like a quantity"),
        ([[1, 2], [3]], [0, 1], "differ in length"),
        ({"a": [1, 2], "b": [3]}, [0, 1], "differ in length"),
        ([], [], "a row for each point"),
        ("points.csv", Y, "a row for each point"),
        (np.array(X) * 1j, Y, "complex"),
        (["a", "\ud800", "a"], Y, "not valid Unicode"),
        (passengers(), "class", "no column “class”"),
        (passengers(), passengers()["fate"], "also the column “fate”"),
        (np.broadcast_to(0.0, (900_000, 100_000)), Y, "more than 50,000,000 values"),
    ],
)
def test_bad_data_is_refused(x, y, message):
    with pytest.raises(svmlab.InputError, match=message):
        svmlab.fit(x, y)


def test_the_keywords_are_the_command_line_s_options():
    with pytest.raises(TypeError, match="no option 'c'"):
        svmlab.fit(X, Y, c=1)
    theirs = set(vars(command_parser().parse_args(["fit", "X"])))
    of_files = {"command", "file", "label", "row_weights", "sheet", "header", "encoding", "json", "outputs"}
    renamed = {"kernel": "kernel_name", "C": "c", "weight": "weights", "note": "point_notes"}
    ours = {renamed.get(name, name) for name in (*Options.__annotations__, *SaveOptions.__annotations__)}
    assert ours == theirs - of_files


def test_a_result_can_pass_between_processes():
    assert pickle.loads(pickle.dumps(svmlab.fit(X, Y))).predict(X).tolist() == Y
