"""Uses an exported page in Chromium, with a mouse or a finger."""

import base64
import io
import json
import os
import shutil
from contextlib import contextmanager

import numpy as np
from PIL import Image
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM = shutil.which("chromium")
CHROMEDRIVER = shutil.which("chromedriver")
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
)
DESKTOP = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 360, "height": 700, "deviceScaleFactor": 2, "mobile": True}


@contextmanager
def chromium(profile):
    options = ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in (*FLAGS, f"--user-data-dir={profile}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it refuses to start as root otherwise
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with Chrome(options, ChromeService(CHROMEDRIVER)) as browser:
        yield browser


class WebPage:
    def __init__(self, browser, path, screen=DESKTOP):
        self.browser = browser
        browser.get("about:blank")
        for log in ("browser", "performance"):
            browser.get_log(log)  # which empties it
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": screen["mobile"]})
        browser.get(path.resolve().as_uri())
        self.wait_until(lambda: self["setting"].text)

    def __getitem__(self, element_id):
        return self.browser.find_element(By.ID, element_id)

    def wait_until(self, condition):
        """The limit only keeps a fault from hanging the tests."""
        WebDriverWait(self.browser, 60, poll_frequency=0.02).until(lambda _: condition())

    def run(self, script):
        return self.browser.execute_script(script)

    @property
    def errors(self):
        return self.browser.get_log("browser")

    @property
    def requested(self):
        """Every address that the browser was asked for, but for the data in the page itself."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith("data:")]

    @property
    def picture(self):
        """The present frame's pixels."""
        content = base64.b64decode(self["picture"].get_attribute("src").split(",")[1])
        return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)

    def go_to(self, frame):
        self["slider"].send_keys(Keys.HOME, *[Keys.RIGHT] * frame)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def point_at(self, pixel):
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", **self._on_screen(pixel)})

    def click(self, pixel):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, **self._on_screen(pixel)}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def tap(self, pixel):
        for kind, fingers in (("touchStart", [self._on_screen(pixel)]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def _on_screen(self, pixel):
        box = self.run("return document.getElementById('picture').getBoundingClientRect().toJSON()")
        scale = box["width"] / int(self["picture"].get_dom_attribute("width"))
        return {"x": box["left"] + scale * pixel[0], "y": box["top"] + scale * pixel[1]}
