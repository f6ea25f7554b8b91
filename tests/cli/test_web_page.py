"""An exported page, used in Chromium."""

import csv
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from core.class_style import ClassStyle
from core.text.notation import one_line
from gui.theme import LIGHT
from tests.support.animations import page_frames
from tests.support.browser import CHROMEDRIVER, CHROMIUM, DESKTOP, PHONE, WebPage, chromium
from tests.support.driver import colour_near

pytestmark = [
    pytest.mark.skipif(not (CHROMIUM and CHROMEDRIVER), reason="Chromium or its driver is not installed"),
    pytest.mark.usefixtures("qapp"),
]
PAGE = Path("a.html")
# At C = 0.1, the first point has α = C. From C = 1/4 it has the hard margin's α.
SWEEP = "--animate C=0.1:10 --frames 3 -o a.html"
AWKWARD = [
    ("</script><script>document.title='run'</script>", "<!--<script>"),
    ("<img src=x onerror=alert(1)>", "a&amp;b \"'"),
    ("$title ${data} \\u003c", "好瓜 🍉"),
    ("שלום", "W" * 100),
]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def pixel_of(point):
    return page_frames(PAGE)[0]["points"][point]["pixel"]


def test_pointing_gives_the_numbers_of_the_frame_on_show(svmlab, browser):
    svmlab(f"fit three.csv {SWEEP}")
    page = WebPage(browser, PAGE)
    for point, label in ((1, 1), (2, 1), (4, 0)):
        assert colour_near(page.picture, pixel_of(point), LIGHT.class_colour(ClassStyle(label)), 2)
    first_picture = page.picture
    assert (page["setting"].text, page["card"].text) == ("C = 0.1", "")
    page.point_at(pixel_of(1))
    assert "α = 1/10," in page["card"].text
    page.point_at((5, 5))
    assert page["card"].text == ""

    page.click(pixel_of(1))
    page.point_at((5, 5))
    page.go_to(2)
    assert page["setting"].text == "C = 10"
    assert "α = 1/4,  ξ = 0" in page["card"].text
    assert (page.picture != first_picture).any()
    assert page.run("return document.getElementById('picture').decode().then(() => true)")
    assert (page.errors, page.requested) == ([], [PAGE.resolve().as_uri()])


def test_it_plays_and_stops_and_takes_keys(svmlab, browser):
    svmlab(f"fit three.csv {SWEEP}")
    page = WebPage(browser, PAGE)
    page["play"].click()
    page.wait_until(lambda: page["setting"].text == "C = 10")
    assert page["play"].text == "Pause"
    page.press(Keys.SPACE)
    assert page["play"].text == "Play"
    page["plot"].send_keys(Keys.RIGHT)
    assert page["card"].text.startswith("#4")
    page.press(Keys.RIGHT)
    assert page["card"].text.startswith("#1")
    page.press(Keys.ESCAPE)
    assert page["card"].text == ""


def test_on_a_phone_it_fits_and_a_tap_near_a_point_chooses_it(svmlab, browser):
    svmlab(f"fit three.csv {SWEEP}")
    page = WebPage(browser, PAGE, PHONE)
    x, y = pixel_of(4)
    page.tap((x + 30, y))
    page.wait_until(lambda: page["card"].text)
    assert page["card"].text.startswith("#4")
    assert page["picture"].rect["width"] == PHONE["width"]
    assert page["card"].rect["y"] + page["card"].rect["height"] < PHONE["height"]
    assert page["card"].rect["y"] > page["slider"].rect["y"]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("names", AWKWARD, ids=["script", "markup", "template", "layout"])
def test_awkward_names_stay_text(svmlab, browser, names, screen):
    with Path("names.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("a", "b", "y"), (3, 3, names[0]), (4, 3, names[0]), (1, 1, names[1])])
    title = one_line(" ".join(names))
    svmlab(f"fit names.csv --label y {SWEEP} --title", title, "--note", f"1={names[1]}")
    page = WebPage(browser, PAGE, screen)
    page.click(pixel_of(1))
    assert page["card"].text.splitlines()[0] == f"#1  ·  {names[0]}  ·  {names[1]}"
    assert browser.title == page.run("return document.querySelector('h1').textContent") == title
    assert page.run("return [document.scripts.length, document.images.length]") == [3, 1]
    assert page.run("return document.documentElement.scrollWidth") <= screen["width"]
    assert (page.errors, page.requested) == ([], [PAGE.resolve().as_uri()])
