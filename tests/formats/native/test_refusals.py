"""Each rule of a stored format refuses the file that breaks it, and says which rule that was."""

import json

import pytest

from formats.examples import example_groups
from formats.native.lessons import read_lesson
from formats.native.model_file import encode_model, read_model
from formats.native.project_file import read_project
from solver.errors import InputError
from tests.support.paths import SAMPLES


def edited(tmp_path, name, changes, content=None):
    """`changes` maps dotted keys to new values."""
    content = content or json.loads((SAMPLES / name).read_bytes())
    for path, value in changes.items():
        *parents, last = (int(key) if key.isdecimal() else key for key in path.split("."))
        holder = content
        for key in parents:
            holder = holder[key]
        holder[last] = value
    (tmp_path / name).write_text(json.dumps(content))
    return tmp_path / name


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"data.classes": ["1", "1"]}, "distinct classes"),
        ({"data.features": []}, "needs a feature"),
        ({"data.ids": [2, 1, 3]}, "must ascend"),
        ({"data.labels": [0, 1, 2]}, "from 0 to 1"),
        ({"data.x": None}, 'needs "x" or "texts"'),
        ({"data.x.0.0": 1e200}, "must stay within"),
        ({"data.x": {"starts": [0, 2, 1, 2], "columns": [0, 1], "values": [1, 1]}}, '"starts" must ascend'),
        ({"data.targets": [1, 2, 3]}, "needs its name"),
        ({"settings.kind": "svr", "settings.hard_margin": False, "settings.epsilon": 1}, "go together"),
        ({"settings.vocabulary": {"words": ["a"], "idf": [1]}}, "go together"),
        ({"view.axes": [1, 1]}, "two different"),
        ({"view.bounds": [1, 0, 0, 1]}, "of a region"),
        ({"styles": [{"slot": 0}, {"slot": 0}]}, "a different slot"),
        ({"styles": [{"slot": 0, "colour": "red"}, {"slot": 1}]}, "#0072b2"),
    ],
)
def test_a_project(changes, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_project(edited(tmp_path, "version-1.svmlab", changes))


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("version-1.json", {"machines": []}, "a machine"),
        ("version-1.json", {"machines.0.negative": "1"}, "must name two"),
        ("version-1.json", {"kernel": {"name": "rbf"}}, '"gamma" is missing'),
        ("version-2.json", {"epsilon": None}, '"epsilon" is missing'),
        ("version-2.json", {"machines.0.targets": None}, 'needs "targets"'),
    ],
)
def test_a_model(name, changes, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_model(edited(tmp_path, name, changes))


def test_machines_out_of_order(tmp_path):
    content = json.loads(encode_model(example_groups()["Data sets"][0].load().solve().model))
    with pytest.raises(InputError, match="in the order of their classes"):
        read_model(edited(tmp_path, "a.json", {"machines": content["machines"][::-1]}, content))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"steps": []}, "from 1 to 100 steps"),
        ({"steps.1.colour": 1}, 'in step 2, "colour" is not one of'),
        ({"steps.0.settings.c": 1}, '"c" is not one of C, coef0'),
        ({"steps.0.settings.scaling": "auto"}, '"scaling" must be one of'),
        ({"steps.0.settings.kernel": 1}, '"settings.kernel" must be text'),
        ({"steps.0.example": "None such"}, "no example"),
        ({"steps.0.text": "x" * 2001}, "longer than"),
        ({"steps.0.generate": {"shape": "blobs", "points": 1, "noise": 0, "seed": 0}}, "2 to 2,000 points"),
    ],
)
def test_a_lesson(changes, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_lesson(edited(tmp_path, "version-1.svmlesson", changes))


def test_a_later_step_changes_the_type_and_the_scaling_of_the_same_points(tmp_path):
    changes = {"steps.1.settings": {"kind": "nu-svc", "nu": 0.5, "scaling": "minmax"}}
    settings = read_lesson(edited(tmp_path, "version-1.svmlesson", changes)).steps[1].project.settings
    assert (settings.svm_type_name, settings["nu"], settings.pipeline.scaling.widths) == ("nu-svc", 0.5, (1.5, 1))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"data.x.0.1": 2}, "“sex” as an index"),
        ({"data.x.0.1": 0.5}, "“sex” as an index"),
        ({"data.fills_gaps": False}, "must be a number"),
        ({"data.names": ["a"]}, "wrong size"),
        ({"data.weights.0": 0}, '"weights" must be from'),
        ({"data.feature_types.colour": {}}, "by the names"),
        ({"data.feature_types.sex.categories": ["a", "a"]}, "must be distinct"),
        ({"settings.medians": None}, "go together"),
        ({"settings.medians.0": None}, "a number for each other"),
        ({"settings.indicators": None}, "needs a list"),
        ({"settings.indicators.1": ["male", "other"]}, "at most once"),
        ({"settings.scaling.offsets.1": 3}, "not scaled"),
        ({"settings.columns": [0, 1]}, "columns of numbers"),
    ],
)
def test_a_project_with_a_pipeline(changes, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_project(edited(tmp_path, "version-4-mixed.svmlab", changes))
