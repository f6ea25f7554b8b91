"""--animate, --title and --note."""

import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from formats.examples import FOLDER
from formats.native.project_file import read_project
from gui.theme import LIGHT
from solver.data.generators import GENERATORS
from tests.support.animations import gif_frames, page_frames
from tests.support.driver import colour_mask

pytestmark = pytest.mark.usefixtures("qapp")
PAGE = Path("a.html")
SMALL = "--frames 4 --size 480x360"


def write_moons(count):
    points = GENERATORS["moons"].make(count, 0.3, 1)
    np.savetxt("moons.csv", np.column_stack([points.x, points.labels]), "%g", ",", header="a,b,y", comments="")


def numbers_in(text):
    return [float(Fraction(each.replace("−", "-"))) for each in re.findall(r"[αβξ] = ([^,\s]+)", text)]


def test_a_gif_loops_over_frames_that_differ_only_where_they_should(svmlab):
    write_moons(60)
    svmlab(f"fit moons.csv --kernel rbf --animate C=0.1:100 {SMALL} -o a.gif")
    frames = gif_frames("a.gif")
    assert [frame.shape for frame in frames] == [(360, 480, 3)] * 4
    boundaries = [colour_mask(frame[60:300, 60:], LIGHT.text, 40) for frame in frames]
    assert len({boundary.tobytes() for boundary in boundaries}) == 4
    assert all(np.array_equal(frame[320:], frames[0][320:]) for frame in frames)
    assert frames[0][0, 0].tolist() == [255, 255, 255]
    with Image.open("a.gif") as gif:
        assert gif.info["loop"] == 0


@pytest.mark.parametrize(
    ("options", "sweep", "option", "key"),
    [
        ("--kernel rbf", "C=0.1:100", "-C", "alpha"),
        ("--kernel rbf", "gamma=10:0.1", "--gamma", "alpha"),
        ("--kernel rbf", "nu=0.2:0.8", "--nu", "alpha"),
        ("--kernel sigmoid", "C=0.1:100", "-C", "alpha"),
        ("--task novelty", "nu=0.05:0.5", "--nu", "alpha"),
        ("--task regress --kernel rbf --label b --features a", "epsilon=0.02:0.5", "--epsilon", "coefficient"),
    ],
)
def test_every_frame_has_the_numbers_of_a_fit_at_its_setting(svmlab, options, sweep, option, key):
    write_moons(40)
    svmlab(f"fit moons.csv {options} --animate {sweep} {SMALL} -o a.html")
    frames = page_frames(PAGE)
    values = [frame["setting"].split(" = ")[1] for frame in frames]
    assert f"{values[0]}:{values[-1]}" == sweep.split("=")[1]
    for frame, value in zip(frames, values, strict=True):
        [machine] = svmlab(f"fit moons.csv {options} {option} {value} --json")["machines"]
        shown = np.array([numbers_in(frame["points"][row]["numbers"]) for row in machine["rows"]])
        assert shown == pytest.approx(np.column_stack([machine[key], machine["slack"]]), rel=1e-3, abs=1e-8)


def test_the_steps_run_from_zero_to_the_optimum(svmlab):
    svmlab(f"fit three.csv -C inf --animate steps {SMALL} -o a.html")
    first, last = page_frames(PAGE)
    assert (first["setting"], last["setting"]) == ("Step 0 of 1", "Step 1 of 1")
    assert [numbers_in(point["numbers"]) for point in first["points"].values()] == [[0, 1]] * 3
    assert [numbers_in(point["numbers"]) for point in last["points"].values()] == [[0.25, 0], [0, 0], [0.25, 0]]


def test_the_lift_moves_the_points_and_keeps_their_numbers(svmlab):
    write_moons(20)
    svmlab(f"fit moons.csv --kernel rbf --animate lift {SMALL} -o a.html")
    frames = page_frames(PAGE)
    assert [frame["setting"] for frame in frames] == ["Raised 0%", "Raised 100%", "Turned 30.0°", "Turned 60.0°"]
    assert len({tuple(point["pixel"] for point in frame["points"].values()) for frame in frames}) == 4
    assert len({frame["points"][1]["numbers"] for frame in frames}) == 1


def test_a_frame_with_no_solution_has_no_numbers(svmlab):
    svmlab(f"fit three.csv --animate nu=0.1:1 {SMALL} -o a.html")
    first, *_, last = page_frames(PAGE)
    assert first["isSolved"]
    assert (last["isSolved"], last["facts"]) == (False, "No solution: infeasible")
    assert [numbers_in(point["numbers"]) for point in last["points"].values()] == [[]] * 3


def test_under_the_vote_a_point_has_a_line_for_each_machine(svmlab):
    iris = FOLDER / "iris.csv"
    svmlab(f"fit --animate C=0.001:1 {SMALL} --hold-out 0.2 -o a.html", iris)
    points = page_frames(PAGE)[0]["points"].values()
    setosa = {point["numbers"] for point in points if "setosa" in point["heading"]}
    assert "It is held out, so it has no α." in setosa
    assert any(re.fullmatch("α.* against versicolor\nα.* against virginica", text) for text in setosa)


def test_a_page_of_200_points_and_40_frames_is_under_2_megabytes(svmlab):
    write_moons(200)
    svmlab("fit moons.csv --kernel rbf --animate gamma=0.1:100 -o a.html")
    assert [len(frame["points"]) for frame in page_frames(PAGE)] == [200] * 40
    assert PAGE.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o a.gif", "Say of what"),
        ("--animate steps", "need an output"),
        ("--frames 9 -o a.png", "need an output"),
        ("--animate degree=1:3 -o a.gif", "give steps, lift, or a sweep"),
        ("--animate C=0:1 -o a.gif", "above 0"),
        ("--animate C=1:inf -o a.gif", "finite"),
        ("--animate C=2:2 -o a.gif", "two different ends"),
        ("--animate nu=0.1:3 -o a.gif", "at most 1"),
        ("--animate gamma=1:2 -o a.gif", "has no γ"),
        ("--animate steps --task novelty -o a.gif", "needs the task Classification"),
        ("--animate steps --frames 1 -o a.gif", "from 2 to 200 frames"),
        ("--animate steps --size 5000x300 -o a.gif", "4,000 pixels a side"),
        ("--animate steps --size 4000x4000 -o a.gif", "at most 6 frames"),
        ("--animate steps --transparent -o a.gif", "cannot be --transparent"),
        ("--animate steps --lens loss -o a.gif", "does not go with --lens"),
        ("--note 3=skipped -o a.png", "no point from row 3"),
        ("--note outlier -o a.png", "like 7=outlier"),
        (f"--title {'x' * 121} -o a.png", "at most 120 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(svmlab, options, message):
    Path("a.gif").write_text("mine")
    assert message in svmlab(f"fit three.csv {options}", status=2)
    assert sorted(path.name for path in Path().iterdir()) == ["a.gif", "three.csv"]
    assert Path("a.gif").read_text() == "mine"


@pytest.mark.parametrize("command", ["fit", "tune"])
def test_too_many_points_for_a_page_are_refused_before_solving(svmlab, monkeypatch, command):
    write_moons(2001)
    monkeypatch.setattr(f"cli.{command}.load_compiled_code", lambda: pytest.fail("it went on to solve"))
    assert "at most 2,000 points" in svmlab(f"{command} moons.csv --animate C=1:10 -o a.html", status=2)


def test_an_interrupt_leaves_the_old_file(svmlab, monkeypatch):
    def interrupt(line, share):
        raise KeyboardInterrupt

    Path("a.gif").write_text("mine")
    monkeypatch.setattr("cli.animating.ProgressLine.advance", interrupt)
    svmlab(f"fit three.csv --animate C=1:10 {SMALL} -o a.gif", status=130)
    assert sorted(path.name for path in Path().iterdir()) == ["a.gif", "three.csv"]
    assert Path("a.gif").read_text() == "mine"


def test_a_title_and_notes_are_text_and_stay_with_the_project(svmlab):
    svmlab("fit three.csv -o a.svmlab --title", "<b>a&b</b>\n$x$", "--note", "2=<i>far=off")
    project = read_project(Path("a.svmlab"))
    assert (project.view.title, project.point_notes) == ("<b>a&b</b> $x$", {2: "<i>far=off"})

    def drawn(*options):
        svmlab("fit a.svmlab -o a.svg", *options)
        return {"".join(each.itertext()) for each in ElementTree.parse("a.svg").findall(".//{*}text")}

    words = {"<b>a&b</b> $x$", "<i>far=off"}
    assert words <= drawn()
    assert not words & drawn("--title", "", "--note", "2=")


def test_a_gif_has_its_title(svmlab):
    svmlab(f"fit three.csv --animate C=1:10 {SMALL} -o a.gif --title", "A title that runs far to the right of it")
    assert all(colour_mask(frame[:22, 200:300], LIGHT.text).sum() > 100 for frame in gif_frames("a.gif"))
