"""Folded stacks and saved profiles: what is read, and the flame graphs in headless Chromium."""

import json
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import NASTY, document, perfward

SCREENS = pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (360, "dark")])
BEFORE = "main;parse;std::map<int, int>::find 30\nmain;render 50\nmain;gone 20\n"
AFTER = "main;parse;std::map<int, int>::find 90\nmain;render 50\nmain;fresh 10\n"

# Two seconds: parse under one tag, and then another function under another, which also sleeps.
SAVED = {
    "schema": "perfward.profile/1",
    "title": NASTY,
    "event": "cpu-clock",
    "rate_hz": 1000,
    "samples": 1000,
    "duration_ns": 2e9,
    "slot_ns": 1e9,
    "contexts": [
        {"tags": ["endpoint=/a"], "regions": []},
        {"tags": [f"endpoint={NASTY}"], "regions": ["solve"]},
    ],
    "names": ["main", "parse", NASTY, "a.c"],
    "frames": [[0, None, 3, 1, 0], [1, None, 3, 12, 1], [2, None, None, 0, 0]],
    "calls": [[0, 0], [1, 1], [1, 2]],
    "costs": [[2, 0, 0, 0, 750e6], [3, 1, 1, 0, 250e6], [3, 1, 1, 3, 400e6]],
}


def save(name, content):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


def selves(profile):
    return {row["function"]: row["self"] for row in profile["on_cpu"] if row["self"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_folded_files_are_read_as_people_save_them(encoding):
    text = "# a comment\r\nmain;é 2 1.5\r\n\r\nnot a stack\r\nmain;a b\t2e1 \r\nmain;a b 1"
    Path("f").write_bytes(text.encode(encoding))
    profile = document("profile", "f")
    assert selves(profile) == {"é 2": 1.5, "a b": 21}
    assert "line 4" in profile["notes"][0] and profile["samples"] is None


def test_two_profiles_are_compared_and_fold_into_one_file():
    shown = perfward("profile", save("a", BEFORE), save("b", AFTER), "--folded", "both").stdout
    rows = [line.split()[:3] for line in shown.splitlines() if line.strip()[:1] in ("+", "-")]
    assert rows == [["+60", "30", "90"], ["-20", "20", "0"], ["+10", "0", "10"]]
    assert "main;gone 20 0\n" in Path("both").read_text()
    pair = document("profile", "both")
    assert selves(pair["base"]) == selves(document("profile", "a"))
    assert selves(document("profile", save("pair", pair))["head"]) == selves(pair["head"])
    assert "alone" in perfward("profile", "both", "a", status=2).stderr


def test_names_stay_text():
    save("p", {**SAVED, "names": ["main", "a;b\nc\x1b[2J", NASTY, "a.c"]})
    done = perfward("profile", "p", "--folded", "-")
    assert [line.count(";") for line in done.stdout.splitlines()] == [1, 1]
    assert "\x1b" not in done.stdout + done.stderr
    Path("f").write_bytes(b"main;caf\xe9 1\n")
    assert len(selves(document("profile", "f"))) == 1


def test_waits_keep_their_kind_in_folded_stacks():
    perfward("profile", save("p", SAVED), "--folded-off-cpu", "off")
    (row,) = document("profile", "off")["off_cpu"]
    assert (row["kind"], row["self"]) == ("sleep", 400)


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("", (), "holds no stacks"),
        ("Dear reader,\nthis is prose.\n", (), "line 1"),
        ("main -3\nmain nan\n", (), "not a profile"),
        ({"schema": "perfward.report/1"}, (), "not a profile"),
        ({**SAVED, "schema": "perfward.profile/2"}, (), "newer perfward"),
        ({**SAVED, "calls": [[0, 0], [2, 1]]}, (), "calls[1]"),
        ({**SAVED, "costs": [[9, 0, 0, 0, 1]]}, (), "costs[0]"),
        (json.dumps(SAVED)[:90], (), "not valid JSON"),
        (BEFORE, ("--from", "1s"), "has no times"),
        (BEFORE, ("--rate", "99"), "does nothing"),
        (BEFORE, ("--folded", "./p"), "would replace"),
    ],
)
def test_a_bad_file_is_refused(content, flags, message):
    assert message in perfward("profile", save("p", content), *flags, status=2).stderr


def boxes(browser):
    return {box.text: box for box in browser.all(".flame-box")}


def press(browser, label):
    next(button for button in browser.all("button") if button.text == label).click()


@SCREENS
def test_a_flame_graph_zooms_searches_and_filters(browser, width, scheme):
    perfward("profile", save("p", SAVED), "--html", "p.html")
    browser.open(Path("p.html"), width, scheme)
    found = boxes(browser)
    whole = found["all"].rect["width"]
    assert browser.texts("h1") == [NASTY] and set(found) == {"all", "main", "parse", NASTY}
    assert found["parse"].rect["width"] == pytest.approx(0.75 * whole, abs=2)
    found["parse"].click()
    assert boxes(browser)["parse"].rect["width"] == whole and NASTY not in boxes(browser)
    assert "a.c:12, inlined\n750 ms (75.0%)" in browser.one(".flame-readout").text
    boxes(browser)["all"].click()

    browser.one("input").send_keys("PARS")
    assert browser.texts(".found") == ["parse"]
    assert "Matches: 1, with 75.0%" in browser.one(".flame-summary").text
    endpoint, region = (Select(menu) for menu in browser.all("select"))
    endpoint.select_by_index(1)
    assert set(boxes(browser)) == {"all", "main", "parse"}
    endpoint.select_by_index(0)
    region.select_by_value("solve")
    assert set(boxes(browser)) == {"all", "main", NASTY}
    press(browser, "Off the CPU")
    assert "[sleep]" in boxes(browser) and "400 ms off" in browser.one(".flame-summary").text
    browser.check(width, scheme)


def test_keys_walk_the_graph_visit_each_match_and_undo(browser):
    find = "ns::Table<std::pair<int, int>, (anonymous namespace)::Less<int> >::find"
    stacks = f"main;parse;{find} 9000\nmain;render;{find} 1\nmain;render 999\n"
    perfward("profile", save("p", stacks), "--html", "p.html")
    browser.open(Path("p.html"))
    readout = ".flame-readout .name"
    browser.one(".flame-graphs").send_keys(Keys.DOWN * 3)
    assert browser.texts(readout) == browser.texts(".pointed") == ["ns::Table<>::find"]
    box, graph = browser.one(".flame-readout").rect, browser.one(".flame-graphs").rect
    assert box["y"] + box["height"] <= graph["y"] and find in browser.one(".flame-readout").text
    browser.press(Keys.UP, Keys.RIGHT, Keys.ENTER)
    assert browser.texts(".flame-box:not(.above)") == ["render", ""]
    browser.press(Keys.ESCAPE)
    browser.shows(".above", [])

    browser.press("/", "less")
    assert "No function matches" in browser.one(".flame-summary").text
    browser.press(Keys.ESCAPE, "find", Keys.ENTER)
    assert browser.texts(".above") == ["all", "main", "parse"]
    browser.press(Keys.ENTER)
    assert browser.texts(".above") == ["all", "main", "render"]
    shown = browser.one(".flame-summary").text
    assert "Match 2 of 2, with 90.0%" in shown
    browser.soon(lambda: browser.execute_script("return Address.pending"), 0)
    browser.open(browser.current_url)
    assert browser.texts(".flame-summary") == [shown]
    browser.press(Keys.ESCAPE)
    assert browser.texts(".above") == [] and browser.texts(".found") == ["ns::Table<>::find", ""]


def test_a_click_in_the_table_finds_one_function_and_escape_ends(browser):
    perfward("profile", save("p", "main;hash 6\nmain;hash_table_grow 4\n"), "--html", "p.html")
    browser.open(Path("p.html"))
    press(browser, "hash")
    assert browser.texts(".found") == ["hash"]
    assert "Matches: 1, with 60.0%" in browser.one(".flame-summary").text
    search = browser.one("input")
    search.send_keys(Keys.ENTER)
    for zoomed in (["all", "main"], [], []):
        search.send_keys(Keys.ESCAPE)
        browser.await_drawing()
        assert (search.get_property("value"), browser.texts(".above")) == ("", zoomed)


def test_a_match_is_brought_into_sight(browser):
    deep = ";".join(f"f{i}" for i in range(80))
    stacks = f"main;{deep};needle 500\nmain;other;needle 400\nmain;rest 100\nmain;a;speck 0.01\n"
    perfward("profile", save("p", stacks), "--html", "p.html")
    browser.open(Path("p.html"))
    search = browser.one("input")
    for text in ("needle", "speck"):
        browser.execute_script("scrollTo(0, 0); arguments[0].select()", search)
        search.send_keys(Keys.ESCAPE, "rest", Keys.ENTER, Keys.ESCAPE, text)
        assert browser.texts(".above") == [] and browser.in_sight(search)
        assert browser.in_sight(browser.one(".found.pointed"))
    search.send_keys(Keys.ESCAPE, "other", Keys.ENTER, Keys.ESCAPE, "needle")
    assert "2, with 90.0% in all. 1 is outside this zoom." in browser.one(".flame-summary").text


def test_functions_that_differ_only_in_their_arguments_are_told_apart(browser):
    def push(item):
        return f"std::vector<{item}, std::allocator<{item}> >::push_back"

    names = ["kernel<4>", "kernel<1>", "ns::f", "ns::(anonymous namespace)::f"]
    base = "".join(f"main;{name} 1\n" for name in (*names, push("an_item_with_a_long_name")))
    head = f"main;{push('another_item_with_a_long_name')} 1\n"
    shown = perfward("profile", save("a", base), save("b", head), "--html", "p.html").stdout
    names += [
        f"std::vector<{word}_item_with_a_long_name, std::allocator<> >::push_back"
        for word in ("an", "another")
    ]
    browser.open(Path("p.html"), 360)
    assert sorted(browser.texts(".functions .name")) == sorted(names)
    assert "std::vector<another_item" in shown and "std::vector<an_item" in shown
    browser.check(360, "light")


def test_a_wait_is_its_own_time_in_the_table_and_the_readout_alike(browser):
    waits = {
        **SAVED,
        "names": ["main", "nap", "nanosleep", "a.c"],
        "frames": [[0, None, 3, 1, 0], [1, None, 3, 12, 0], [2, None, None, 0, 2]],
        "calls": [[0, 0], [1, 1], [2, 2]],
        "costs": [[3, 0, 0, 3, 400e6], [2, 0, 0, 2, 100e6]],
    }
    perfward("profile", save("p", waits), "--html", "p.html")
    browser.open(Path("p.html"))
    assert [row[::2] for row in browser.rows("functions")] == [
        ["400 ms", "sleep"],
        ["100 ms", "lock"],
    ]
    figures = ".flame-readout div:nth-child(2)"
    browser.one(".flame-graphs").send_keys(Keys.DOWN * 2)
    assert browser.one(figures).text.endswith("itself 100 ms (lock) and 400 ms (sleep)")
    browser.press(Keys.DOWN)
    assert browser.texts(figures) == ["400 ms (80.0%), of which itself 0 ns"]


def test_a_drag_chooses_a_range_of_time(browser):
    perfward("profile", save("p", SAVED), "--html", "p.html")
    browser.open(Path("p.html"))
    strip = browser.one(".flame-strip")
    mouse = webdriver.ActionChains(browser, duration=0)
    mouse.move_to_element_with_offset(strip, 20, 0).click_and_hold().move_by_offset(300, 0)
    mouse.release().perform()
    assert set(boxes(browser)) == {"all", "main", NASTY}
    strip.click()
    assert "parse" in boxes(browser)
    strip.send_keys("+", Keys.LEFT * 3)
    assert set(boxes(browser)) == {"all", "main", "parse"}


@SCREENS
def test_two_profiles_give_a_difference_and_stand_side_by_side(browser, width, scheme):
    perfward("profile", save("a", BEFORE), save("b", AFTER), "--html", "p.html")
    browser.open(Path("p.html"), width, scheme)

    def redness(name):
        colour = boxes(browser)[name].value_of_css_property("background-color")
        red, _, blue = map(float, colour.removeprefix("color(srgb").rstrip(")").split())
        return red - blue

    assert redness("parse") > 0.2 > abs(redness("render")) and redness("gone") < -0.2
    assert browser.texts(".functions .toned") == ["+60", "-20", "+10"]
    press(browser, "Side by side")
    base, head = (box.rect["width"] for box in browser.all(".flame-box") if box.text == "parse")
    assert head == pytest.approx(3 * base, abs=4)
    press(browser, "Shares")
    assert browser.texts(".functions .toned")[0] == "+30.0%"
    browser.check(width, scheme)
