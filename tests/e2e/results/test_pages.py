"""The HTML report and the dashboard, in headless Chromium."""

import csv
import random
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import NASTY, perfward

LONG_UNIT = "kilofrobnications per fortnight"


def check_every_screen(browser, address, selector):
    for width, scheme in ((360, "dark"), (900, "light"), (1600, "dark")):
        browser.open(address, width, scheme)
        browser.one(selector)
        browser.check(width, scheme)


def write_results(name, rows, columns=("benchmark", "value", "unit")):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([columns, *rows])
    return name


@pytest.fixture
def report_page():
    dice = random.Random(1)
    base = {NASTY: 100, "sort/1": 100, "sort/2": 100, "noisy": 100, "gone": 1}
    head = {NASTY: 150, "sort/1": 100, "sort/2": 70, "noisy": 101, "fresh /*DATA*/ <!--": 1}
    for file, costs in (("base.csv", base), ("head.csv", head)):
        rows = [
            (name, "time", cost * dice.gauss(1, 0.1 if name == "noisy" else 0.001), "us")
            for name, cost in costs.items()
            for _ in range(12)
        ]
        rows += [(NASTY, "odd", 1234567 + i, LONG_UNIT) for i in range(12)]
        write_results(file, rows, ("benchmark", "metric", "value", "unit"))
    perfward("compare", "--files", "base.csv", "head.csv", "--html", "r.html", status=1)
    return Path("r.html").resolve()


def test_the_report_plots_changes_against_the_threshold(browser, report_page):
    check_every_screen(browser, report_page, ".changes .dot")
    assert browser.texts("h1") == ["Regression"] and "--budget" in browser.one(".advice").text
    band = browser.one(".changes .limit").rect
    top, bottom = band["y"], band["y"] + band["height"]
    worse, steady, better = (
        browser.one(f".changes .{verdict} .dot").rect["y"]
        for verdict in ("regressed", "unchanged", "improved")
    )
    assert worse < top < steady < bottom < better
    noise = browser.one(".changes .inconclusive .line").rect
    assert noise["height"] > band["height"]
    assert len(browser.all(".regressed .distributions .cloud")) == 24

    browser.one(".changes svg").send_keys(Keys.RIGHT * 3, Keys.ENTER)
    assert browser.texts("[open] > .result .name") == [NASTY, "sort/2"]
    assert browser.switch_to.active_element.text.startswith("sort/2")


def test_the_report_sorts_and_filters_and_its_address_holds_that(browser, report_page):
    names = ".result .name"
    browser.open(report_page)
    browser.press("/", "sort/[12]")
    assert browser.texts(names) == ["sort/2", "sort/1"]
    browser.one("[name=sort][value=Change]").send_keys(Keys.ENTER)
    assert browser.texts(names) == ["sort/1", "sort/2"]
    browser.one("summary.result").send_keys(Keys.ENTER)
    browser.one("[name=verdict][value=unchanged]").send_keys(Keys.SPACE)
    browser.open(browser.current_url)
    assert browser.texts(names) == browser.texts(f"[open] > {names}") == ["sort/1"]
    browser.one("input").send_keys(Keys.ESCAPE)
    browser.one("[name=verdict][value=regressed]").click()
    assert browser.texts(names) == [NASTY, "sort/1"]
    browser.back()
    browser.shows(names, ["sort/1"])
    browser.back()
    browser.soon(lambda: browser.one("input").get_property("value"), "sort/[12]")


def test_the_report_sorts_the_worst_first_whichever_way_is_better(browser):
    costs = {"slower": (110, "lower"), "fewer": (70, "higher"), "more": (200, "higher")}
    for file in ("base.csv", "head.csv"):
        rows = [
            (name, (value if file == "head.csv" else 100) + i / 100, unit, better)
            for name, (value, better) in {**costs, "faster": (90, "lower")}.items()
            for unit in ["ns" if better == "lower" else "items/s"]
            for i in range(8)
        ]
        write_results(file, rows, ("benchmark", "value", "unit", "better"))
    perfward("compare", "--files", "base.csv", "head.csv", "--html", "r.html", status=1)
    browser.open(Path("r.html"))
    browser.one("[name=sort][value=Change]").click()
    names = [title.partition(":")[0] for title in browser.texts(".result .name")]
    assert names == ["fewer", "slower", "faster", "more"]
    assert "It decides nothing" in browser.one(".geomean").text
    assert "`" not in browser.one("#page").text


def test_the_report_of_a_failure_shows_the_log(browser, priced):
    priced.add_priced_project(build="echo '<b>oops</b>'; false")
    perfward("compare", "--html", "../r.html", status=3)
    browser.open(Path("../r.html"))
    assert "<b>oops</b>" in browser.one("pre").text
    browser.check(1200, "light")


@pytest.fixture
def site(priced):
    priced.git("remote", "add", "origin", "https://user:secret@example.invalid/team/app.git")
    commits = [priced.commit(f"{NASTY} {i}") for i in range(40)]
    dice = random.Random(1)
    levels = {"a steady one": (100, 100), "better": (100, 80), NASTY: (100, 130)}
    rows = [
        (name, commit, "time", pair[i >= 25] + dice.gauss(0, 0.5), "us", "small")
        for name, pair in levels.items()
        for i, commit in enumerate(commits)
        for _ in range(3)
    ]
    rows += [
        ("better", commit, "odd", value + dice.random(), LONG_UNIT, machine)
        for machine, value, first in (("small", 1234567, 0), ("large", 2345678, 30))
        for commit in commits[first:]
    ]
    columns = ("benchmark", "commit", "metric", "value", "unit", "machine")
    perfward("import", write_results("../h.csv", rows, columns))
    perfward("dashboard", "../site/app")
    return commits


def test_the_dashboard_sorts_filters_and_zooms(browser, site):
    check_every_screen(browser, Path("../site/app/index.html"), ".trend")
    assert browser.texts(".name") == [NASTY, "better", "a steady one", "better: odd"]
    Select(browser.one("select")).select_by_value("time")
    browser.one("[name=sort][value=Change]").click()
    assert browser.texts(".name") == [NASTY, "a steady one", "better"]
    browser.one("button.improved").click()
    assert browser.texts(".name") == ["better"]
    browser.one("button.improved").click()
    browser.one("input").send_keys("SCRIPT")
    assert browser.texts(".name") == [NASTY]

    browser.one("a.trend").click()
    link = browser.one(".change a").get_attribute("href")
    assert link == f"https://example.invalid/team/app/commit/{site[25]}"
    assert browser.texts("h1") == [NASTY]
    assert 29 < float(browser.one(".change .toned").text[:-1]) < 31

    def commits_shown():
        script = "return document.querySelector('.series polyline').points.length"
        return browser.execute_script(script)

    assert commits_shown() == 40
    browser.one("[aria-label='Zoom in']").click()
    assert 19 <= commits_shown() <= 22
    browser.one("[aria-label='Show all']").click()
    drag = webdriver.ActionChains(browser).click_and_hold(browser.one(".chart svg"))
    drag.move_by_offset(150, 0).release().perform()
    assert commits_shown() < 12
    assert NASTY in browser.one(".readout").text
    browser.back()
    browser.soon(commits_shown, 40)
    browser.back()
    browser.back()
    browser.back()
    browser.shows(".name", [NASTY])


def test_a_typed_address_needs_no_unit(browser, site):
    page = Path("../site/app/index.html").resolve().as_uri()
    browser.open(f"{page}#benchmark=better&metric=odd")
    browser.shows("h1", ["better: odd"])
    browser.open(f"{page}#benchmark=absent")
    browser.shows(".warning", ["This dashboard has no series of absent."])


def test_a_pin_holds_across_metrics_and_tells_machines_apart(browser, site):
    page = Path("../site/app/index.html").resolve().as_uri()
    browser.open(f"{page}#benchmark=better&metric=time&unit=ns")
    browser.one(".chart svg").send_keys(Keys.LEFT * 2)
    webdriver.ActionChains(browser, duration=0).move_to_element(browser.one(".chart")).perform()
    assert browser.one(".readout a").get_attribute("href").endswith(site[37])
    browser.all("[name=metric]")[1].send_keys(Keys.ENTER)
    browser.shows("h1", ["better: odd"])
    assert browser.switch_to.active_element.text == "odd"
    browser.soon(lambda: browser.texts(".readout code"), [site[37][:10]])
    values = dict(
        zip(
            browser.texts(".readout .toned"),
            browser.texts(".readout > [class^=setup]"),
            strict=True,
        )
    )
    assert "small" in values[f"1235000 {LONG_UNIT}"] and "large" in values[f"2346000 {LONG_UNIT}"]
    assert browser.texts(".break text") == ["set-up 2"] and len(browser.all(".series")) == 2
    browser.soon(lambda: "odd" in browser.current_url, True)
    check_every_screen(browser, browser.current_url, ".readout a")


def test_the_dashboard_works_from_a_subfolder_of_a_static_host(browser, site):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path.partition("?")[0])

    handler = partial(Handler, directory=Path("../site").resolve())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        place = f"http://127.0.0.1:{server.server_port}/app/"
        browser.open(place)
        row = browser.one("a.trend.improved")
        assert asked == ["/app/"]
        row.click()
        assert browser.one(".change.improved .toned").text.startswith("-")
        server.shutdown()
    assert "secret" not in Path("../site/app/index.html").read_text()


def test_one_result_is_a_dot_and_neither_that_nor_a_failure_is_steady(browser, priced):
    perfward("run")
    perfward("dashboard", "../site")
    browser.open(Path("../site/index.html"))
    assert len(browser.all(".trend .dot")) == 2 and browser.all(".trend polyline") == []
    assert browser.texts(".trend .badge") == ["new"] * 2
    priced.write("costs.csv", "nonsense")
    priced.commit("Broken")
    perfward("compare", status=3)
    perfward("dashboard", "../site")
    browser.open(Path("../site/index.html"))
    assert browser.texts(".trend .badge") == ["failing"] * 2


def test_the_dashboard_replaces_only_its_own_site_and_an_open_tab_stays_right(browser, site):
    browser.open(Path("../site/app/index.html"))
    Path("../site/app/data/1.js").write_text("mine")
    perfward("dashboard", "../site/app", "--filter", "better")
    assert len(list(Path("../site/app/data").iterdir())) == 5
    browser.one("a.trend.improved").click()
    assert browser.one(".change.improved .toned").text.startswith("-")
    browser.back()
    browser.one("a.trend.regressed").click()
    assert "reload this page" in browser.one("#page a + p").text
    browser.get_log("browser")
    Path("../site/index.html").write_text("mine")
    assert "--force" in perfward("dashboard", "../site", status=2).stderr
