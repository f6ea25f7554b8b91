"""Projects and models: what is saved comes back, and what is damaged is refused."""

import json
import os
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from core.class_style import ClassStyle
from core.plot.viewport import Bounds
from core.project import Project, View
from formats.atomic import write_atomically
from formats.examples import example_groups
from formats.native import arrays
from formats.native.lessons import read_lesson
from formats.native.model_file import encode_model, read_model
from formats.native.project_file import encode_project, read_project
from solver.data.splits import split
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of
from tests.support.mixed_table import mixed_project
from tests.support.paths import SAMPLES

IRIS, _, MESSAGES = (example.load() for example in example_groups()["Data sets"])
SPARSE = dataset_of(np.eye(6, 200) / 3, [1, -1] * 3)
PROJECTS = {
    "empty": Project(),
    "text": MESSAGES,
    "mixed": mixed_project(),
    "sparse": Project(replace(SPARSE, x=csr_array(SPARSE.x)), Settings("rbf")),
    "timestamps": Project(dataset_of(1.7e9 + np.array([0.1, 1, 3, 4]), [-1, -1, 1, 1])),
    "everything": Project(
        split(IRIS.dataset.without(np.array([149])), 0.2, 1),
        Settings.of("poly", c=0.3, degree=2, coef0=0.5, columns=(3, 0), class_weights={"setosa": 2.0}).fitted_to(
            IRIS.dataset, "minmax"
        ),
        View(Bounds(0.0, 1 / 3, 2.0, 3.0), {"hulls": True}, True, False, True, (1, 3), (1.0, 2.0, 3.0, 4.0), (0, 2)),
        (ClassStyle(2), ClassStyle(0, "#123456"), ClassStyle(1)),
    ),
}


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_comes_back_whole(name, tmp_path):
    project = PROJECTS[name]
    path = tmp_path / "a.svmlab"
    path.write_bytes(encode_project(project))
    back = read_project(path)
    assert (back.view, back.styles, back.dataset.last_id) == (project.view, project.styles, project.dataset.last_id)
    assert without_words(back.settings) == without_words(project.settings)
    assert encode_project(back) == encode_project(project)
    alphas = [
        [solved.fit.alpha.tolist() for solved in train(p.dataset, p.settings).subproblems] for p in (project, back)
    ]
    assert alphas[0] == alphas[1]


@pytest.mark.parametrize("name", list(PROJECTS)[1:])
def test_a_model_comes_back_with_the_same_f(name, tmp_path):
    project = PROJECTS[name]
    path = tmp_path / "a.json"
    model = train(project.dataset, project.settings).model
    path.write_bytes(encode_model(model))
    x = project.settings.inputs(project.dataset)
    back = read_model(path)
    assert (back.pipeline.scaling, back.features, back.classes) == (
        model.pipeline.scaling,
        model.features,
        model.classes,
    )
    for one, other in zip(model.machines, back.machines, strict=True):
        assert other.values(x, Monitor()) == pytest.approx(one.values(x, Monitor()), abs=1e-13)


def test_version_1_still_opens():
    project = read_project(SAMPLES / "version-1.svmlab")
    model = read_model(SAMPLES / "version-1.json")
    assert train(project.dataset, project.settings).subproblems[0].fit.alpha == pytest.approx([1 / 4, 0, 1 / 4])
    assert model.predict(np.array([(2.1, 2), (1.9, 2)]), Monitor()).tolist() == [1, 0]


def test_version_2_still_opens():
    project = read_project(SAMPLES / "version-2.svmlab")
    model = read_model(SAMPLES / "version-2.json")
    assert train(project.dataset, project.settings).subproblems[0].fit.signed_alpha == pytest.approx([-1 / 2, 0, 1 / 2])
    assert model.predict(np.array([[4.0]]), Monitor()) == pytest.approx([4.5])


def test_version_3_still_opens_with_its_model():
    for name, rows, wanted in (
        ("version-3-nu.svmlab", np.array([(0, 0), (3, 1), (1, 5), (2, 2.4), (1.7, 0)]), [0, 1, 2, 1, 0]),
        ("version-3-text.svmlab", ["win cash", "lunch at noon"], [1, 0]),
    ):
        project = read_project(SAMPLES / name)
        assert project.standing_solution.model.predict(rows, Monitor()).tolist() == wanted


def test_project_version_4_and_model_version_3_still_open():
    rows = np.array([(30, 0, 2, 4, 2023.5, 70), (np.nan, 1, np.nan, 6, 2024, 90), (60, 1, 3, 5, 2024.5, np.nan)])
    for model in (
        read_project(SAMPLES / "version-4-mixed.svmlab").solve().model,
        read_model(SAMPLES / "version-3.json"),
    ):
        assert model.predict(rows, Monitor()) == pytest.approx([6.9042933, 6.7205253, 7.7225767])


def test_an_earlier_text_model_splits_words_as_it_did():
    vocabulary = read_project(SAMPLES / "version-3-text.svmlab").settings.pipeline.vocabulary
    assert vocabulary.apply(["win\u0316cash"]).nnz == 2


def test_a_version_1_lesson_still_opens():
    first, second = read_lesson(SAMPLES / "version-1.svmlesson").steps
    assert (first.project.dataset.x.tolist(), first.project.settings.hard_margin) == ([[3, 3], [4, 3], [1, 1]], True)
    assert (second.lens, second.lens_settings) == ("line", {"w": [1, 0], "b": -2})


def test_a_version_2_lesson_still_opens():
    first, second, third = read_lesson(SAMPLES / "version-2.svmlesson").steps
    assert (first.goal, first.success) == ((("alpha 2", ">", 0),), "It is a support vector now.")
    assert [step.project.view.hides_answer for step in (first, second, third)] == [False, True, False]
    assert (len(third.project.dataset), third.shown, third.selection) == (10, ("details",), (3,))
    assert third.project.view.bounds == Bounds(-1, 7, -2, 6)


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:1]:
            yield from places_in(value[key], (*path, key))


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("version-1.svmlab", read_project),
        ("version-1.json", read_model),
        ("version-4-mixed.svmlab", read_project),
        ("version-3.json", read_model),
        ("version-2.svmlesson", read_lesson),
    ],
)
def test_any_wrong_value_is_refused_or_harmless(name, read, tmp_path):
    text = (SAMPLES / name).read_text("utf-8")
    refusals = 0
    for *parents, key in list(places_in(json.loads(text)))[1:]:
        for wrong in (None, "x", -1, 10**400, float("nan"), [], [[1], 2], {}, True):
            content = holder = json.loads(text)
            for step in parents:
                holder = holder[step]
            holder[key] = wrong
            (tmp_path / name).write_text(json.dumps(content))
            try:
                found = read(tmp_path / name)
            except InputError:
                refusals += 1
            else:
                if read is read_lesson:
                    assert all(step.project.solve().status for step in found.steps)
                    continue
                model = train(found.dataset, found.settings).model if read is read_project else found
                assert model is None or len(model.predict(np.ones((1, len(model.features))), Monitor())) == 1
    assert refusals > (100 if read is read_lesson else 200)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": "svmlab-project", "version": 99}', "newer"),
    ],
    ids=["empty", "binary", "deep", "newer"],
)
def test_a_damaged_or_newer_file_says_so(content, cause, tmp_path):
    (tmp_path / "a.svmlab").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_project(tmp_path / "a.svmlab")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space"):
        write_atomically(tmp_path / "a", b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    write_atomically(tmp_path / "link", b"new")
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o600)


def test_arrays_that_are_handled_in_pieces_come_back_whole(tmp_path, monkeypatch):
    whole = encode_project(IRIS)
    monkeypatch.setattr(arrays, "NUMBERS_AT_ONCE", 7)
    (tmp_path / "a.svmlab").write_bytes(encode_project(IRIS))
    assert encode_project(read_project(tmp_path / "a.svmlab")) == whole


@pytest.mark.parametrize("text", [b'"setosa"', b'"species"'])
def test_half_a_character_is_refused_since_it_could_not_be_saved_again(tmp_path, text):
    (tmp_path / "a.svmlab").write_bytes(encode_project(IRIS).replace(text, rb'"\ud800"'))
    with pytest.raises(InputError, match="damaged character"):
        read_project(tmp_path / "a.svmlab")


@pytest.mark.parametrize(
    ("changes", "of_the_machine", "cause"),
    [({"classes": []}, {}, "two or more"), ({}, {"bias": 1e308}, r'"machines\[0\].bias" must be a number <= 1e\+150')],
)
def test_a_model_that_could_not_be_used_is_refused(tmp_path, changes, of_the_machine, cause):
    content = json.loads((SAMPLES / "version-1.json").read_bytes()) | changes
    content["machines"][0] |= of_the_machine
    (tmp_path / "a.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=cause):
        read_model(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"C": 1.0', '"C": "big"', '"C" must be a number, not text.'),
        ('"C": 1.0,', "", '"C" is missing.'),
        ('"snap": false,', "", '"view.snap" is missing.'),
        ('"snap": false', '"snap": 0', '"view.snap" must be true or false, not a whole number.'),
        ('"ids": [1,', '"ids": ["a",', '"data.ids" holds something that is not a number.'),
        ('"ids": [1,', '"ids": [', '"ids" has the wrong size.'),
        ('"x": [[3.0, 3.0]', '"x": [[3.0]', '"data.x" has rows that differ in length.'),
        ('"degree": 3', '"degree": 2.5', "d (degree) must be a whole number from 1 to 20, not 2.5."),
    ],
)
def test_a_refusal_names_the_key_in_plain_words(tmp_path, old, new, message):
    (tmp_path / "a.svmlab").write_text((SAMPLES / "version-1.svmlab").read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError) as refusal:
        read_project(tmp_path / "a.svmlab")
    assert str(refusal.value) == f"Cannot open a.svmlab as an SVM Lab project: {message}"


def without_words(settings):
    """Vocabularies compare by identity."""
    return replace(settings, pipeline=replace(settings.pipeline, vocabulary=None))
