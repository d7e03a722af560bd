"""A history on two set-ups, in the terminal and on the dashboard."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys
from support import document, perfward

SITE = Path("../site/index.html")


def store(series, commits=range(30), column="compiler"):
    """Each series is a benchmark and a set-up, with a function from a commit's number to a cell."""
    rows = [
        f"{name},{setup},c{i},2020-01-01T{i // 60:02}:{i % 60:02}:00Z,{cell(i)},ms"
        for (name, setup), cell in series.items()
        for i in commits
        if cell(i) is not None
    ]
    Path("h.csv").write_text("\n".join([f"benchmark,{column},commit,date,value,unit", *rows]))
    perfward("import", "h.csv")


def levels(*steps):
    """100 at first, and then each step's value from its commit on."""
    return lambda i: [100, *(value for first, value in steps if i >= first)][-1]


def standings(name):
    (found,) = document("history", name)["series"]
    assert found["setups"][0].items() <= found.items()
    return found["setups"]


def open_site(browser, address=""):
    perfward("dashboard", SITE.parent)
    browser.open(f"{SITE.resolve().as_uri()}#{address}")


def test_a_regression_that_is_mended_under_one_compiler_stands_under_the_other(browser):
    store({("parse", "clang"): levels((10, 120), (20, 100)), ("parse", "gcc"): levels((10, 120))})
    gcc, clang = standings("parse")
    assert "gcc" in gcc["setup"] and (gcc["status"], gcc["since"]) == ("regressed", "c10")
    assert gcc["change"] == pytest.approx(0.2) and clang["status"] == "improved"
    open_site(browser, "status=regressed")
    assert browser.texts(".whose") == ["on gcc"]
    assert browser.texts(".others") == ["on clang: improved -16.7%"]
    browser.one("a.trend").click()
    browser.shows(".standing .badge", ["regressed", "improved"])
    browser.check(1200, "light")


def test_two_machines_are_never_added_up_and_neither_hides_the_other():
    series = {
        ("both", "arm"): levels((10, 120)),
        ("both", "x86"): levels((20, 120)),
        ("uneven", "arm"): levels((15, 105)),
        ("uneven", "x86"): levels((15, 180)),
    }
    store(series | {("vector", "x86"): levels((5, 200))}, column="machine")
    assert "vector     x86" in perfward("changes", "vector").stdout
    assert [each["change"] for each in standings("both")] == pytest.approx([0.2, 0.2])
    found = document("changes", "uneven")["changes"]
    assert [(c["setup"][:3], round(c["change"], 3)) for c in found] == [("x86", 0.8), ("arm", 0.05)]
    assert "c15     uneven     x86     +80.0%" in perfward("changes", "uneven").stdout
    row = perfward("history").stdout.splitlines()[2].split()
    assert row[:2] == ["uneven", "x86"] and row[-3:] == ["regressed", "+80.0%", "c15"]


def test_the_overview_gives_what_stands_and_the_commits_that_it_may_lie_in(browser):
    series = {
        ("twice", "gcc"): levels((10, 150), (20, 156)),
        ("nightly", "gcc"): lambda i: None if i % 10 else levels((35, 130))(i),
        ("faster", "gcc"): levels((60, 20)),
    }
    store(series | {(name, "clang"): levels() for name, _ in series}, range(65))
    open_site(browser, "sort=-Change")
    assert browser.texts(".name") == ["twice", "nightly", "faster"]
    assert browser.texts(".trend > .toned") == ["+56.0%", "+30.0%", "-80.0%"]
    assert browser.texts(".remark")[:3] == [
        "the largest of 2 changes is +50.0%, since c10",
        "and lately +4.0%, since c20",
        "since one of 10 commits up to c40",
    ]


def test_a_failure_has_its_set_up_its_first_commit_and_its_reason(browser):
    series = {
        ("broke", "gcc"): levels((20, "error"), (29, "timeout")),
        ("broke", "clang"): lambda i: 100,
        ("never", "gcc"): lambda i: "crash",
        ("never", "clang"): lambda i: "crash",
        ("turns", "gcc"): lambda i: levels((20, "error"))(i) if i <= 20 else None,
        ("turns", "clang"): lambda i: 100 if i > 20 else None,
        ("unported", "gcc"): levels(),
        ("unported", "clang"): lambda i: "error" if i < 29 else None,
    }
    store(series)
    gcc, clang = standings("broke")
    assert (gcc["status"], gcc["since"], clang["status"]) == ("failing", "c20", "steady")
    assert "timeout" in gcc["reason"]
    assert [(s["status"], s["since"]) for s in standings("never")] == [("failing", "c0")] * 2
    assert [each["status"] for each in standings("turns")] == ["steady"] * 2
    assert [each["status"] for each in standings("unported")] == ["failing", "steady"]
    assert 'since c0: its value is "crash"' in perfward("history", "never").stdout
    open_site(browser, "status=failing")
    assert browser.texts(".name") == ["broke", "never", "unported"]
    assert browser.texts(".remark")[:2] == ["since c20", 'its value is "timeout"']
    browser.all("a.trend")[1].click()
    browser.shows(".standing .badge", ["failing"] * 2)
    browser.check(1200, "light")


def test_a_link_survives_a_backfill_and_the_way_back_keeps_the_view(browser):
    series = {("parse", "gcc"): levels((40, 130)), ("other", "gcc"): levels((40, 150))}
    store(series, range(30, 60))
    open_site(browser, "filter=pars")
    browser.one("a.trend").click()
    browser.one(".change button").click()
    browser.one(".chart svg").send_keys("+")
    browser.soon(lambda: browser.texts(".readout code"), ["c40"])
    link, view = browser.current_url.partition("#")[2], browser.texts(".chart svg > text")

    store({("parse", "clang"): levels()}, range(60))
    store(series)
    browser.get("about:blank")
    open_site(browser, link)
    browser.soon(lambda: browser.texts(".readout code"), ["c40"])
    assert "gcc" in browser.one(".readout > [class^=setup]:not(.other)").text
    assert browser.texts(".chart svg > text") == view
    browser.one("#page a").send_keys(Keys.ENTER)
    browser.shows(".name", ["parse"])
    assert browser.switch_to.active_element.text.startswith("parse")

    open_site(browser, "benchmark=parse&pin=c99")
    assert "c99" in browser.one(".warning").text


def test_a_step_in_the_last_few_of_many_commits_is_in_the_picture(browser):
    store({("late", "gcc"): levels((994, 150)), ("late", "clang"): levels()}, range(1000))
    assert "▁▁█" in perfward("history", "late").stdout
    open_site(browser, "benchmark=late")
    plot, line = browser.one(".chart svg").rect, browser.one(".series.setup-0 polyline").rect
    assert plot["y"] < line["y"] and line["height"] > plot["height"] / 2
