"""A JSON or LIBSVM model opens in the window, and what is saved from there predicts as it did."""

import json
from dataclasses import replace

import numpy as np
import pytest

from cli.run import run
from core.project import Project
from formats.examples import example_groups
from formats.exports import EXPORTS
from formats.native.model_file import encode_model
from formats.native.project_file import encode_project, read_project
from gui.lenses import LENSES
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.tfidf import Vocabulary
from solver.svm.settings import Settings
from tests.support.cases import dataset_of
from tests.support.export_cases import blobs, project_of
from tests.support.libsvm_files import lines_of, needs_libsvm, svm_predict, svm_train, write

IRIS, _, MESSAGES = (example.load() for example in example_groups()["Data sets"])
TWINS = dataset_of([[1, 2], [1, 2], [3, 0], [3, 0]], [1, -1, 1, -1])
# The class “b” lies within both others, so two of the three machines have w = 0.
NESTED = Dataset(
    np.array([[-4.0], [-3], [2], [3], [-0.5], [0.5], [-2], [-1], [5], [6]]),
    np.array([0, 0, 0, 0, 1, 1, 2, 2, 2, 2]),
    np.arange(1, 11),
    ("a", "b", "c"),
    ("x1",),
)
PROJECTS = {
    "ν, three classes": project_of(IRIS.dataset, svm_type_name="nu-svc", nu=0.3),
    "ν, three classes, RBF": project_of(IRIS.dataset, "rbf", "standard", svm_type_name="nu-svc", nu=0.3),
    "text": MESSAGES,
    "text, RBF": replace(MESSAGES, settings=replace(MESSAGES.settings, kernel_name="rbf")),
    "indefinite": project_of(blobs(), "sigmoid"),
    "novelty": project_of(blobs(), "rbf", "standard", svm_type_name="one-class"),
    "b is an interval": project_of(blobs(), c=1e-3),
    "support vectors of one class": Project(dataset_of([[1, 0], [-5, 1]], [1, -1]), Settings.of(c=9, intercept=False)),
    "a level tube": project_of(blobs(), epsilon=100.0).with_type("svr"),
    "a level tube, many features": project_of(blobs(columns=5), "rbf", epsilon=100.0).with_type("svr"),
    "w = 0": project_of(TWINS),
    "ν with w = 0": project_of(TWINS, svm_type_name="nu-svc", nu=0.5),
    "some machines have w = 0": project_of(NESTED),
}


def open_model(app, project, folder):
    model = project.solve().model
    (folder / "m.json").write_bytes(encode_model(model))
    app.window.opening.open(folder / "m.json")
    app.settle()
    assert app.document.origin.name == "m.json"
    return model


@pytest.mark.parametrize("name", PROJECTS)
def test_what_is_saved_predicts_as_the_model_did(app, name, tmp_path, capsys):
    project = PROJECTS[name]
    saved = tmp_path / "saved.svmlab"
    table = tmp_path / "points.csv"
    model = open_model(app, project, tmp_path)
    app.window.saving.save_to(saved)
    app.open(Project())
    app.window.opening.open(saved)
    app.image()
    assert encode_model(app.window.live.solution.model) == encode_model(model)
    assert not app.document.is_modified

    EXPORTS[".csv"].encode(table, project, project.solve()).write()
    printed = []
    for source in (tmp_path / "m.json", saved):
        assert run(["predict", str(source), str(table)]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    for report in ([], ["--json"]):
        assert run(["fit", str(saved), "-o", str(tmp_path / "again.json"), *report]) == 0
    assert (tmp_path / "again.json").read_bytes() == encode_model(model)


@pytest.mark.parametrize("name", ["a level tube", "w = 0", "some machines have w = 0", "support vectors of one class"])
def test_a_model_that_lacks_points_can_be_looked_at_and_exported(app, name, tmp_path):
    open_model(app, PROJECTS[name], tmp_path)
    for lens in LENSES:
        app.window.lenses.open(lens)
        app.settle()
        app.window.grab()
    if len(app.dataset) == 0:
        assert "keeps no support vectors" in app.window.notice.text.text()
    for suffix, export in EXPORTS.items():
        assert export.encode(tmp_path / f"out{suffix}", app.document.project, app.window.live.solution).content


def test_an_edited_text_model_keeps_its_vocabulary(app, tmp_path):
    open_model(app, MESSAGES, tmp_path)
    app.document.set("Change C", c=5.0)
    (tmp_path / "a.svmlab").write_bytes(encode_project(app.document.project))
    model = read_project(tmp_path / "a.svmlab").solve().model
    assert model.pipeline.vocabulary.words == MESSAGES.settings.pipeline.vocabulary.words
    assert (model.predict(MESSAGES.dataset.texts, Monitor()) == MESSAGES.dataset.labels).all()


def test_undo_brings_the_models_own_solution_back(app, tmp_path):
    model = open_model(app, PROJECTS["ν, three classes"], tmp_path)
    app.window.editor.delete(np.array([0]))
    app.settle()
    app.undo()
    app.settle()
    assert encode_model(app.window.live.solution.model) == encode_model(model)


def test_a_script_that_edits_the_settings_gets_a_fresh_solve(app, tmp_path):
    open_model(app, PROJECTS["b is an interval"], tmp_path)
    content = json.loads(encode_project(app.document.project))
    content["settings"]["C"] = 7
    (tmp_path / "a.svmlab").write_text(json.dumps(content))
    assert read_project(tmp_path / "a.svmlab").solve().model.upper_bounds == (7, 7)


def test_texts_are_rebuilt_from_their_vectors():
    texts = ["b2 aa b2 aa aa", "好瓜 好 Straße ΟΔΟΣ", "!", "aa " * 700 + "b2 " * 699]
    vocabulary = Vocabulary.fitted(texts)
    vectors = vocabulary.apply(texts)
    rebuilt = vocabulary.texts_with(vectors)
    assert rebuilt[0] == "aa aa aa b2 b2"
    assert vocabulary.apply(rebuilt).toarray() == pytest.approx(vectors.toarray(), abs=1e-13)
    with pytest.raises(InputError, match="not the tf-idf vector"):
        vocabulary.texts_with(-vectors)


@needs_libsvm
@pytest.mark.parametrize("options", ["-s 0 -t 0", "-s 1 -t 1", "-s 2", "-s 3 -t 3", "-s 4", "-s 3 -p 10"])
def test_a_libsvm_model_opens_and_is_saved_as_it_predicts(app, options, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("train.txt", lines_of(0)[::-1])
    write("new.txt", lines_of(1, count=300))
    svm_train(options, "train.txt", "m.model")
    app.window.opening.open(tmp_path / "m.model")
    app.image()
    assert app.document.origin.name == "m.model"
    assert app.window.notes.isVisible() == (options not in ("-s 1 -t 1", "-s 2"))
    app.window.saving.save_to(tmp_path / "saved.svmlab")
    app.settle()
    assert run(["predict", "saved.svmlab", "new.txt"]) == 0
    assert np.array(capsys.readouterr().out.split(), float) == pytest.approx(svm_predict("new.txt", "m.model"))
