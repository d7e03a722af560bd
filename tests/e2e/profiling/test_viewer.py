"""The viewer of timelines, in headless Chromium."""

import base64
import struct
from pathlib import Path

import pytest
from eventlogs import MVAR, SECRET, story, turns, write
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from support import NASTY, compile_program, document, perfward

RUNNING, GC, BLOCKED, IDLE = "2e9e63", "e8761e", "c5cdd9", "eef1f5"
# Where timeline_draw.js puts things on a wide page.
LEFT, RIGHT, PITCH, MIDDLE = 170, 10, 27, 9


class Viewer:
    def __init__(self, browser, *words, **screen):
        perfward("trace", *words, "--html", "t.html")
        self.browser = browser
        self.soon, self.press = browser.soon, browser.press
        browser.open(Path("t.html"), **screen)

    def x(self, part):
        return round(LEFT + part * (self.browser.one("canvas").rect["width"] - LEFT - RIGHT))

    def point(self, actions, selector, part, y):
        box = self.browser.one(selector).rect
        actions.w3c_actions.pointer_action.move_to_location(box["x"] + self.x(part), box["y"] + y)
        actions.w3c_actions.key_action.pause()
        return actions

    def actions(self):
        return ActionChains(self.browser, duration=0)

    def hover(self, part, lane, y=MIDDLE):
        self.point(self.actions(), ".lanes canvas", part, lane * PITCH + y).perform()
        return self.browser.texts(".tip div")

    def drag(self, selector, start, end):
        actions = self.point(self.actions(), selector, start, 12).click_and_hold()
        self.point(actions, selector, end, 12).release().perform()

    def column(self, part, top, height):
        script = """const copy = new OffscreenCanvas(1, arguments[3]).getContext("2d");
            copy.drawImage(arguments[0], -arguments[1], -arguments[2]);
            return [...copy.getImageData(0, 0, 1, arguments[3]).data];"""
        canvas = self.browser.one(".lanes canvas")
        pixels = bytes(self.browser.execute_script(script, canvas, self.x(part), top, height))
        return [pixels[i : i + 3].hex() for i in range(0, len(pixels), 4)]

    def colour(self, part, lane):
        return self.column(part, lane * PITCH + MIDDLE, 1)[0]

    def interval(self):
        script = "return [...document.querySelectorAll('.interval')].map((b) => b.innerText)"
        return " ".join(self.browser.execute_script(script))

    def ms(self):
        return [round(float(word)) for word in self.interval().split() if word[0].isdigit()]

    def found(self, text):
        """What the events are that a search finds."""
        self.browser.one("[name=find]").send_keys(Keys.ESCAPE, text)
        return [what for _, _, what in self.browser.rows("events")]

    def figures(self, table="totals"):
        return {name: cells for name, *cells in self.browser.rows(table)}


def crowd(count):
    """Each thread runs once, leaves a mark and is blocked."""
    events = []
    for i in range(1, count + 1):
        events += [(i, "run", i), (i + 0.5, "marker", f"step {i}"), (i + 0.9, "stop", i, MVAR, 0)]
    return write("a.eventlog", {0: events})


@pytest.fixture
def viewer(browser):
    yield Viewer(browser, write("a.eventlog", story()))
    browser.check(1200, "light")


def test_lanes_are_by_capability_or_by_thread(viewer):
    colours = [viewer.colour(part, lane) for part in (0.2, 0.43, 0.55) for lane in (0, 1)]
    assert colours == [RUNNING, RUNNING, GC, GC, RUNNING, IDLE]
    assert viewer.hover(0.2, 1) == [
        "running, until: MVar",
        "halfway (2) on capability 1",
        "20.0 ms, from 10.000000 ms",
    ]
    assert viewer.hover(0.11, 1, y=4)[0] == "spark stolen: from capability 0"
    viewer.browser.one("[name=lanes][value=thread]").click()
    viewer.soon(lambda: viewer.colour(0.55, 1), BLOCKED)
    assert viewer.hover(0.55, 1)[0] == "blocked: MVar"
    viewer.browser.one("[name=filter]").send_keys("half")
    viewer.soon(lambda: viewer.colour(0.55, 0), BLOCKED)


def test_the_mouse_and_the_keys_zoom_and_pan(viewer):
    viewer.press("+")
    viewer.soon(viewer.ms, [25, 75])
    viewer.press(Keys.ARROW_RIGHT)
    viewer.soon(viewer.ms, [35, 85])
    viewer.drag(".lanes canvas", 0.3, 0.5)
    viewer.soon(viewer.ms, [25, 75])
    assert viewer.colour(0.36, 0) == GC
    viewer.press("0")
    box = viewer.browser.one(".lanes canvas").rect
    origin = ScrollOrigin.from_viewport(int(box["x"]) + viewer.x(0.8), int(box["y"]) + 12)
    viewer.actions().scroll_from_origin(origin, 0, -300).perform()
    viewer.soon(viewer.ms, [40, 90])
    viewer.browser.back()
    viewer.soon(viewer.ms, [0, 100])


def test_the_readout_follows_the_view_under_a_resting_pointer(viewer):
    assert viewer.hover(0.55, 1)[0] == "idle"
    viewer.press("t")
    viewer.soon(lambda: viewer.browser.texts(".tip div")[:1], ["blocked: MVar"])
    viewer.press("+", Keys.RIGHT * 3)
    viewer.soon(lambda: viewer.browser.texts(".tip div")[:1], ["running, until: finished"])


def test_two_fingers_zoom_on_a_phone(browser):
    viewer = Viewer(browser, write("a.eventlog", story()), width=360)
    box = browser.one(".lanes canvas").rect
    middle, y = box["x"] + box["width"] / 2, box["y"] + 30
    for kind, reaches in (("Start", (-40, 40)), ("Move", (-80, 80)), ("End", ())):
        points = [{"x": middle + reach, "y": y, "id": i} for i, reach in enumerate(reaches)]
        touch = {"type": f"touch{kind}", "touchPoints": points}
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
    viewer.soon(viewer.ms, [25, 75])


def test_every_event_can_be_found_and_visited(browser):
    viewer = Viewer(browser, write("a.eventlog", turns(300)), "--from", "600us")
    status = ".events [role=status]"
    browser.one(".events summary").send_keys(Keys.ENTER)
    browser.one("[name=find]").send_keys("running*capability 1")
    assert browser.texts(status) == ["151 to 250 of 300"]
    browser.all(".events .switch button")[-1].click()
    when, who, _ = browser.rows("events")[-1]
    assert (when, who) == ("3.00 us, from 1.196000 ms", "thread 2 on capability 1")
    browser.all(".events td button")[0].send_keys(Keys.ENTER)
    assert viewer.interval() == "In view: 797.000 us to 806.000 us"
    assert browser.texts(status) == ["201 to 300 of 300"]


def test_every_record_is_listed_but_the_environment_is_not_shown(browser):
    log = story()
    log[None] += [(1, "census", 8, 1, 2, 3), (2, "sample", 0, 2048, NASTY + "\0"), (3, "pruned", 5)]
    Viewer(browser, write("a.eventlog", log), "--save", "a.trace")
    browser.one(".events summary").click()
    rows = browser.rows("events")
    times = {when.split()[-2] for when, _, _ in rows}
    assert all(f"{ms:.6f}" in times for each in log.values() for ms, *_ in each if ms)
    assert {what for _, _, what in rows} >= {
        "census: block size 8, active segments 1, filled segments 2, live blocks 3",
        f"sample: 2.00 KiB of {NASTY}",
        "arguments: ./story +RTS -l",
        "environment: not shown",
        "pruned",
        "future",
    }
    assert ["at 10.000000 ms", "halfway (2) on capability 0", "label: halfway"] in rows
    assert SECRET not in Path("t.html").read_text()
    Viewer(browser, "a.trace")
    browser.one(".events summary").click()
    assert browser.rows("events") == rows


def test_a_search_takes_a_number_with_its_word_or_its_unit(browser):
    sizes = ((0, 1024), (0, 972 * 1024), (1, 9728), (10, 1 << 20), (0, 1024 * 197.2))
    events = [(i + 1, "statistics", 0, age, int(size)) for i, (age, size) in enumerate(sizes)]
    viewer = Viewer(browser, write("a.eventlog", {1: events}))
    browser.one(".events summary").click()
    row = "collection: generation 0, 972 KiB copied"
    assert viewer.found("generation 1") == ["collection: generation 1, 9.50 KiB copied"]
    for text in ("972 KiB", "copied 972 kib", row, "at 2.000000 ms"):
        assert viewer.found(text) == [row]
    assert viewer.found("50 KiB") == viewer.found("([") == []
    assert len(viewer.found("capability 1 generation 0")) == 3


def test_an_event_of_a_later_page_is_brought_into_sight(browser):
    viewer = Viewer(browser, crowd(100))
    browser.one(".events summary").click()
    pane = browser.one(".events .scrolls")
    browser.execute_script("arguments[0].scrollTop = 1e6", pane)
    browser.all(".events .switch button")[2].click()
    assert pane.get_property("scrollTop") == 0 and browser.rows("events")[0][2] == "mark: step 34"
    # Lanes by capability have no place for a wait.
    assert viewer.found("blocked thread 90") == ["blocked: MVar"]
    browser.one(".events td button").click()
    assert browser.texts("[aria-pressed=true]") == ["By thread"]
    lanes = browser.one(".lanes")
    assert lanes.get_property("scrollTop") + lanes.rect["height"] / 2 == pytest.approx(
        89.5 * PITCH, abs=2
    )
    assert browser.in_sight(lanes) and browser.in_sight(browser.one("canvas.profile"))
    assert len(browser.all(".visited")) == 1
    viewer.press(Keys.ESCAPE)
    assert browser.all(".visited") == []


def test_what_does_not_fit_is_counted(browser):
    Viewer(browser, crowd(1200), "--lanes", "thread")
    assert len(browser.all(".mark")) == 12
    more = browser.one(".bookmarks .more")
    assert more.text == "Show more of the 1,200 marks"
    more.click()
    more.click()
    assert (browser.texts(".mark")[-1], more.text) == ("step 1200", "Show fewer")
    browser.execute_script("""HTMLAnchorElement.prototype.click = () => {};
        HTMLCanvasElement.prototype.toDataURL = () => "";
        document.querySelector(".lanes").scrollTop = 1e6;""")
    browser.one("#save-image").click()
    assert "lanes 89 to 1,200 of 1,200" in browser.one(".caution[role=status]").text


def test_the_heap_has_a_key_and_a_wide_table_says_that_it_scrolls(browser):
    log = story()
    log[0].append((48, "live", 0, 1024))
    Viewer(browser, write("a.eventlog", log), width=360)
    assert {"heap size", "live data"} < set(browser.texts(".legend span"))
    browser.shows(".sparks .scroll-hint", ["Scroll sideways for more ↔"])
    assert browser.texts(".totals .scroll-hint") == []
    browser.execute_script("arguments[0].scrollLeft = 1e4", browser.one(".sparks .more-right"))
    browser.one(".sparks .more-left:not(.more-right)")
    browser.one(".events summary").click()
    browser.check(360, "light")


def test_a_double_click_keeps_the_selection_and_a_click_drops_it(viewer):
    viewer.drag("canvas.profile", 0.55, 0.65)
    viewer.point(viewer.actions(), "canvas.profile", 0.2, 60).double_click().perform()
    viewer.soon(lambda: (viewer.interval()[:8], viewer.ms()), ("Selected", [55, 65]))
    viewer.point(viewer.actions(), "canvas.profile", 0.9, 60).click().perform()
    viewer.soon(viewer.ms, [0, 100])
    viewer.browser.one(".bookmark button").click()
    viewer.soon(viewer.ms, [55, 65])


def test_the_view_is_saved_as_an_image(viewer):
    viewer.press("+")
    script = """const done = arguments[0];
        HTMLAnchorElement.prototype.click = async function () {
            const image = Object.assign(new Image(), {src: this.href});
            await image.decode();
            const column = new OffscreenCanvas(1, image.height).getContext("2d");
            column.drawImage(image, -X, 0);
            done([this.download, this.href, [...column.getImageData(0, 0, 1, image.height).data]]);
        };
        document.getElementById("save-image").click();""".replace("-X", f"-{viewer.x(0.4)}")
    name, address, pixels = viewer.browser.execute_async_script(script)
    png = base64.b64decode(address.partition(",")[2])
    assert name == "timeline.png" and png[1:4] == b"PNG"
    assert struct.unpack(">I", png[16:20]) == (viewer.browser.one("canvas").rect["width"],)
    # At 45 ms, which is in the GC, and is there only in the zoomed view.
    assert bytes(pixels).hex().count(GC + "ff") > 20 and RUNNING not in bytes(pixels).hex()


def test_a_selection_is_summed_up(viewer):
    assert viewer.figures()["utilisation"] == ["1.35 CPUs (45.0%)"]
    assert viewer.figures()["GC time"] == ["10.0 ms (10.0%)"]
    # One spark has the 86 ms that thread 1 runs from then on, and one the 44 ms of thread 2.
    assert viewer.figures("sizes")["under 100 ms"] == ["2", "130 ms"]
    viewer.drag("canvas.profile", 0.55, 0.65)
    viewer.soon(lambda: (viewer.interval()[:8], viewer.ms()), ("Selected", [55, 65]))
    figures = viewer.figures()
    assert figures["utilisation"] == ["1.00 CPUs (33.3%)"] and figures["GC pauses"] == ["0"]
    assert viewer.figures("waits")["MVar"] == [*figures["time"], "1"]
    assert viewer.figures("threads")["halfway (2)"][:3] == ["0", "0", *figures["blocked time"]]
    viewer.press("z", Keys.ESCAPE)
    viewer.soon(lambda: (viewer.interval()[:7], viewer.ms()), ("In view", [55, 65]))


def test_bookmarks_restore_their_views_and_outlast_a_reload(viewer):
    browser = viewer.browser
    viewer.press("+", "t", "[")
    browser.one("#bookmark-name").send_keys(NASTY, Keys.ENTER)
    browser.one("[aria-label='Show all']").send_keys(Keys.ENTER, Keys.ESCAPE, "t")
    browser.one("#bookmark-name").send_keys(NASTY)
    viewer.point(viewer.actions(), ".lanes canvas", 0.9, 12).double_click().perform()
    browser.refresh()
    assert browser.texts(".bookmarks button") == ["halfway", NASTY, "×", f"{NASTY} 2", "×"]
    assert viewer.ms() == [0, 100]
    browser.one(".bookmark button").click()
    viewer.soon(lambda: (viewer.interval()[:8], viewer.ms()), ("Selected", [50, 75]))
    assert browser.texts("[aria-pressed=true]") == ["By thread"]
    viewer.press(Keys.ESCAPE)
    viewer.soon(viewer.ms, [25, 75])
    browser.all(".bookmark button")[1].click()
    browser.back()
    viewer.soon(viewer.ms, [50, 75])
    assert browser.texts(".bookmarks button") == ["halfway", f"{NASTY} 2", "×"]


def test_a_bookmark_with_no_view_is_centred(viewer):
    viewer.browser.open(Path("t.html").resolve().as_uri() + "#mark=30000000%3Aa%3Ab")
    assert viewer.browser.texts(".bookmark button") == ["a:b", "×"]
    viewer.browser.one(".bookmark button").click()
    viewer.soon(lambda: round(sum(viewer.ms()) / 10), 6)


def test_spans_narrower_than_pixels_show_their_share(browser):
    viewer = Viewer(browser, write("a.eventlog", turns(25_000)))
    assert viewer.column(0.5, 7, 20) == [IDLE] * 5 + [RUNNING] * 15
    assert viewer.figures()["utilisation"] == ["1.50 CPUs (75.0%)"]
    viewer = Viewer(browser, "a.eventlog", "--from", "40ms", "--to", "40.004ms")
    assert [viewer.colour(part, 0) for part in (0.7, 0.8)] == [RUNNING, IDLE]


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (360, "dark")])
def test_two_traces_share_an_axis_and_keep_text_as_text(browser, width, scheme):
    files = write("a.eventlog", story(NASTY + " /*DATA*/ <!--")), write("b.eventlog", turns(5))
    viewer = Viewer(browser, *files, width=width, scheme=scheme)
    assert browser.texts(".trace h2") == ["a.eventlog: ./story +RTS -l", "b.eventlog"]
    upper, lower = (each.rect for each in browser.all("canvas.profile"))
    assert upper["y"] < lower["y"] and (upper["x"], upper["width"]) == (lower["x"], lower["width"])
    assert NASTY in browser.one(".summary").text
    viewer.press("+")
    viewer.soon(viewer.ms, [25, 75, 25, 75])
    browser.check(width, scheme)


def test_regions_lie_under_their_thread(browser):
    source = """#include <perfward.h>
        #include <unistd.h>
        int main(void) { pw_region_begin("a"); pw_region_begin("b"); usleep(100000);
                         pw_mark("x"); pw_region_end("a"); pw_region_end("b"); }"""
    Path("r.c").write_text(source)
    program = compile_program(Path("r").resolve(), "r.c")
    perfward("trace", "--save", "r.trace", "--", program)
    (trace,) = document("trace", "r.trace")["traces"]
    end = trace["marks"][0]["at_ns"]
    span = ("--from", f"{end - 90_000_000}ns", "--to", f"{end}ns")
    viewer = Viewer(browser, "r.trace", "--lanes", "thread", *span)
    assert [viewer.hover(0.5, 1, y)[0] for y in (8, 24)] == ["region: a", "region: b"]
