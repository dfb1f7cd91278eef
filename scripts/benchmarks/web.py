"""The game in Chromium, with no GPU. Times are the CPU's, except from a drop to the map."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser
from studies.browser import DESKTOP, PHONE, Tab, chromium, find_chromium, serving

from benchmarks.timing import Result, Skipped, duration
from bioenv.labels import labels_as_csv, read_labels
from bioenv.web.site.build import build_site

RUNS_IN_AN_HOUR = 24  # of 100 cells, at the usual pace
DOWNLOADED = """() => {
  const shown = performance.getEntriesByName("first frame")[0].startTime;
  const files = performance.getEntries().filter((e) => e.encodedBodySize && e.startTime < shown);
  return files.reduce((sum, file) => sum + file.encodedBodySize, 0);
}"""
# A drop with no pause over the zone, which would let the network learn ahead.
TIMED_DROP = """async ([from, to, map]) => {
  const pen = document.getElementById("picture").getContext("2d");
  const look = () => pen.getImageData(map.x, map.y, map.width, map.height).data;
  const send = (type, [clientX, clientY]) => document.getElementById("stage").dispatchEvent(
    new PointerEvent(type, { clientX, clientY, pointerId: 1, isPrimary: true }));
  const before = look();
  send("pointerdown", from);
  send("pointermove", to);
  const start = performance.now();
  send("pointerup", to);
  for (;;) {
    await new Promise(requestAnimationFrame);
    const seconds = (performance.now() - start) / 1000;
    const after = look();
    let [looked, changed] = [0, 0];
    for (let at = 0; at < after.length; at += 101, looked++) changed += after[at] !== before[at];
    if (changed > looked / 50 || seconds > 2) return seconds;
  }
}"""


def run() -> Iterator[Result | Skipped]:
    if not find_chromium() or sys.platform != "linux":
        yield Skipped("the game in a browser", "it needs Linux and Chromium")
        return
    with serving(build_site()) as address:
        yield from _start(address)
        with chromium() as browser:
            tab = _sandbox(browser, address, touch=False)
            yield _drops(tab)
            yield from _frames(browser, tab, "1280x720, with the map and the inside")
            yield from _memory(browser, tab)
        with chromium() as browser:
            yield from _frames(
                browser, _sandbox(browser, address, touch=True), "a phone, 1170x2250"
            )


def _page_process(browser: Browser) -> dict:
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return max((one for one in found if one["type"] == "renderer"), key=lambda one: one["cpuTime"])


def _start(address: str) -> Iterator[Result]:
    seconds, own = [], []
    for _ in range(3):
        with chromium() as browser:
            page = browser.new_page(**DESKTOP)
            # Nothing runs after the first frame, so that the count stops there.
            page.add_init_script(
                "requestAnimationFrame = () => 0; Worker = class {postMessage(){}}"
            )
            page.goto(address)
            page.wait_for_function("() => !document.getElementById('stage').hidden", polling=500)
            process = _page_process(browser)
            seconds.append(process["cpuTime"])
            thread = Path("/proc/{id}/task/{id}/schedstat".format(**process))
            own.append(int(thread.read_text().split()[0]) / 1e9)
            size = page.evaluate(DOWNLOADED) / 1e6
    yield Result("download to the first frame", "gzipped", size, "MB")
    name = "CPU time to the first frame"
    yield Result(f"{name}, the page's thread", "median of 3", median(own), "s")
    others = "the others mostly optimise WebAssembly, and the game does not wait for them"
    yield Result(f"{name}, all threads", others, median(seconds), "s")


def _sandbox(browser: Browser, address: str, touch: bool) -> Tab:
    tab = Tab(browser.new_context(**PHONE if touch else DESKTOP), touch).open(address)
    tab.drop_file("colours.csv", labels_as_csv(read_labels("example:colours")))
    tab.hear("colours.csv")
    for name in () if touch else ("show map", "show inside"):
        tab.click(name)
    tab.click("play")  # once it has met a cell, the worker is up
    tab.click("skip")
    tab.control("restart").wait_for()
    tab.click("stop")
    return tab


def _moves(tab: Tab) -> list[tuple[str, str]]:
    """Each cell, and one that lies in another zone."""
    cells = [name for name in tab.controls() if name.startswith("board ")]
    return list(zip(cells, cells[5:] + cells[:5], strict=True))


def _drops(tab: Tab) -> Result:
    seconds, area = [], tab.control("map").bounding_box()
    for move in _moves(tab)[::2]:
        tab.page.wait_for_timeout(700)
        seconds.append(tab.page.evaluate(TIMED_DROP, [*map(tab.middle_of, move), area]))
        tab.press("z")
    slowest = f"median of {len(seconds)}; the slowest {duration(max(seconds))}"
    return Result("drop to recoloured map, mlp", slowest, median(seconds) * 1e3, "ms")


def _traced(browser: Browser, tab: Tab, play: Callable[[], None]) -> tuple[list[int], list[int]]:
    """Each frame's microseconds in the game's script, and with the browser's painting."""
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=tab.page, categories=categories)
    play()
    events = [e for e in json.loads(browser.stop_tracing())["traceEvents"] if "tdur" in e]
    calls = [event for event in events if event["name"] == "FireAnimationFrame"]
    tasks = [e for e in events if e["name"] == "RunTask" and e["tid"] == calls[0]["tid"]]
    frames = [
        (task, [call for call in calls if 0 <= call["ts"] - task["ts"] < task["dur"]])
        for task in tasks
        if task["tdur"] > 200
    ]
    scripts = [sum(call["tdur"] for call in inside) for _, inside in frames if inside]
    return scripts, [task["tdur"] for task, inside in frames if inside]


def _frames(browser: Browser, tab: Tab, screen: str) -> Iterator[Result]:
    def play() -> None:
        for move in _moves(tab)[::5]:
            tab.drag(*move, steps=20)
            tab.press("z")
        tab.click("play")
        tab.page.wait_for_timeout(8000)
        tab.press("l")

    for slowed in (1, 4):
        tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        scripts, whole = (np.percentile(times, 95) / 1e3 for times in _traced(browser, tab, play))
        name = f"a frame, 95th percentile: {screen}" + ", CPU slowed 4 times" * (slowed > 1)
        measured = f"dragging and a run; {scripts:.3g} ms of it is Python and JavaScript"
        yield Result(name, measured, whole, "ms")
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _memory(browser: Browser, tab: Tab) -> Iterator[Result]:
    def megabytes() -> float:
        tab.page.evaluate("gc()")
        for worker in tab.page.workers:
            worker.evaluate("gc()")
        summary = Path(f"/proc/{_page_process(browser)['id']}/smaps_rollup").read_text()
        return int(summary.split("Anonymous:")[1].split()[0]) * 1024 / 1e6

    sizes = []
    tab.press("Space", *"++++++")
    for _ in range(RUNS_IN_AN_HOUR):
        tab.control("restart").wait_for()
        sizes.append(megabytes())
        tab.press("r")
        tab.control("skip").wait_for()
    early, late = median(sizes[2:7]), median(sizes[-5:])
    yield Result(
        "memory of the page's process", "private memory, with both Pythons", max(sizes), "MB"
    )
    measured = f"{early:.0f} MB after 500 cells, {late:.0f} MB after {RUNS_IN_AN_HOUR * 100}"
    yield Result("memory after an hour's cells", measured, late / early)
