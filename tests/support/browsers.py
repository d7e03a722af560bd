"""Headless Chromium and Firefox, for the tests of pages. Neither can look a host's name up."""

import itertools
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.firefox.service import Service as FirefoxService
from support import ROOT, wait_until

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
VISITS = itertools.count()
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


class Pages:
    def visit(self, address):
        # Without a new query, an address that differs only in its fields would load nothing.
        parts = urlsplit(address.resolve().as_uri() if isinstance(address, Path) else address)
        self.get(parts._replace(query=str(next(VISITS))).geturl())

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def one(self, selector):
        wait_until(lambda: self.all(selector))
        return self.all(selector)[0]

    def texts(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((each) => each.checkVisibility())
            .map((each) => (each.innerText ?? each.textContent).trim())"""
        return self.execute_script(script, selector)

    def rows(self, table):
        """The cells of each row of the table of that class."""
        script = """return [...document.querySelectorAll(`.${arguments[0]} tbody tr`)]
            .map((row) => [...row.cells].map((cell) => cell.textContent.trim()))"""
        return self.execute_script(script, table)

    def in_sight(self, element):
        """Whether its middle is on the screen, with nothing over it."""
        script = """const {x, y, width, height} = arguments[0].getBoundingClientRect();
            const found = document.elementFromPoint(x + width / 2, y + height / 2);
            return arguments[0].contains(found);"""
        return self.execute_script(script, element)

    def press(self, *keys):
        webdriver.ActionChains(self, duration=0).send_keys(*keys).perform()

    def soon(self, read, expected):
        """Pages draw at their next frame, and Back takes a moment."""
        try:
            wait_until(lambda: read() == expected)
        except AssertionError:
            assert read() == expected

    def shows(self, selector, expected):
        self.soon(lambda: self.texts(selector), expected)


class Chromium(Pages, webdriver.Chrome):
    def open(self, address, width=1200, scheme="light"):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 600}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.visit(address)
        self.await_drawing()

    def await_drawing(self):
        """A page draws itself again, a frame after it learns its width."""
        frames = (
            "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0])))"
        )
        self.execute_async_script(frames)

    def check(self, width, scheme):
        self.await_drawing()
        assert self.get_log("browser") == [] and self.all("img") == []
        assert self.execute_script("return document.documentElement.scrollWidth") <= width
        red = self.one("body").value_of_css_property("background-color")[5:].split(",")[0]
        assert (int(red) < 128) == (scheme == "dark")
        assert self.execute_script(LEGIBILITY) == []


class Firefox(Pages, webdriver.Firefox):
    pass


def start_chromium():
    options = webdriver.ChromeOptions()
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    for flag in ("headless", "disable-gpu", "disable-background-networking", "no-proxy-server"):
        options.add_argument(f"--{flag}")
    # Or else each page starts a process, and the last one is kept.
    options.add_argument(
        "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess"
    )
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return Chromium(service=ChromeService(shutil.which("chromedriver")), options=options)


def start_firefox():
    folders = os.pathsep.join([str(ROOT / "build-geckodriver" / "bin"), os.environ["PATH"]])
    driver, program = shutil.which("geckodriver", path=folders), shutil.which("firefox-esr")
    if not driver or not program:
        pytest.skip("it needs firefox-esr, and geckodriver, which ci/test.sh gets with micromamba")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program)
    options.add_argument("--headless")
    for name, value in FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    return Firefox(service=FirefoxService(driver, log_path=os.devnull), options=options)
