"""Prints each figure beside its target. Name sections to run only those: `python -m tests.bench odds loading`."""

import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from armor_roll.imports import files, read_character
from armor_roll.links import read_link
from armor_roll.site.build import current_build
from tests.bench import odds, page, rivals
from tests.support import sheets
from tests.support.browsers import CHROMIUM_FLAGS, on_path
from tests.support.host import Host

RUNS = 5
LARGEST_PROMISED = "rules=angle&dmg=20d pi&shots=20&loc=random&a1.dr=13&a2.dr=5&a2.kind=flexible"

START_PYODIDE = """async () => {
  window.pyodide = await (await import("./pyodide/pyodide.mjs")).loadPyodide();
  pyodide.unpackArchive(await (await fetch("code.zip")).arrayBuffer(), "zip");
  pyodide.runPython("import json; from tests.bench.odds import *");
}"""


def report(name, figure, target="", met=True):
    print(f"  {name:<58}{figure:>34}  {target}{'' if met else '  MISSED'}", flush=True)


@contextmanager
def profile(playwright, **options):
    """A browser with a profile on disk, as people's have: a private window keeps no compiled code."""
    with tempfile.TemporaryDirectory() as folder:
        launch = playwright.chromium.launch_persistent_context
        with launch(
            folder, executable_path=on_path("chromium"), args=CHROMIUM_FLAGS, **page.PHONE, **options
        ) as context:
            yield context


def report_odds(where, everyday, heavy):
    for name, rows, least in (("everyday", everyday, 2), ("heavy", heavy, 5)):
        ours, theirs = (sum(row[column] for row in rows) for column in (1, 2))
        figure = f"{ours * 1000:,.1f} ms / {theirs * 1000:,.1f} ms = {theirs / ours:.1f}×"
        report(f"{where}, {name} in all, ours / icepool", figure, f"≥ {least}×", theirs / ours >= least)
    for scenario, ours, theirs in heavy:
        figure = f"{ours * 1000:,.0f} ms / {theirs * 1000:,.0f} ms = {theirs / ours:.1f}×"
        report(f"  {scenario.partition('dmg=')[2][:50]}", figure, "≥ 1×", theirs >= ours)


def bench_odds(browser, scratch):
    report_odds("CPython", odds.measure(odds.EVERYDAY, 9), odds.measure(odds.HEAVY, 1))
    tracemalloc.start()
    for scenario in odds.HEAVY:
        odds.ours(read_link(scenario))
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    report("CPython, peak memory of our heavy odds", f"{peak:.0f} MB", "≤ 200 MB", peak <= 200)
    with Host(rivals.odds_page(scratch / "odds")) as host, browser() as context:
        tab = context.new_page()
        tab.goto(host.url)
        tab.evaluate(START_PYODIDE)
        run = partial(tab.evaluate, "(code) => pyodide.runPython(code)")
        run("for scenario in HEAVY: ours(read_link(scenario))")
        heap = tab.evaluate("pyodide._module.HEAP8.length") / 2**20
        report_odds("Pyodide", *json.loads(run("json.dumps([measure(EVERYDAY, 9), measure(HEAVY, 1)])")))
        report("Pyodide, whole heap after our heavy odds", f"{heap:.0f} MB", "≤ 200 MB", heap <= 200)


def bench_loading(browser, scratch):
    found = page.loading(browser, {"ours": current_build(), "stock": rivals.stock_page(scratch / "stock")}, RUNS)
    ours, stock = found["ours"], found["stock"]
    for column, name, most in ((0, "first visit", 0.55), (1, "repeat visit", 0.5)):
        ratio = ours[column] / stock[column]
        figure = f"{ours[column] / 1000:.2f} s / {stock[column] / 1000:.2f} s = {ratio:.2f}"
        report(f"{name}, ours / stock", figure, f"≤ {most}", ratio <= most)
    report("form painted", f"{ours[2] / 1000:.2f} s", "≤ 1 s", ours[2] <= 1000)
    report("sent before the first odds, ours / stock", f"{ours[3] / 1e6:.2f} MB / {stock[3] / 1e6:.2f} MB")


def bench_page(browser, scratch):
    with Host(current_build()) as host, browser() as context:
        edit = page.edits(context, host.url)
        report("an edit to headline and chart, CPU slowed 4×", f"{edit:.0f} ms", "≤ 100 ms", edit <= 100)
        for scenario in (odds.HEAVY[0], LARGEST_PROMISED):
            whole, pause = page.longest_pause(context, host.url, scenario)
            report(
                f"all odds of {scenario.partition('dmg=')[2][:32]}",
                f"{whole / 1000:.1f} s, longest pause {pause:.0f} ms",
            )


def bench_table(browser, scratch):
    with Host(current_build()) as host:
        for name, (none, many) in zip(("start-up", "a roll"), page.table_cost(browser, host.url, RUNS), strict=True):
            figure = f"{many:.1f} ms / {none:.1f} ms = {many / none:.2f}"
            report(f"{name}, 200 combatants and 5,000 rolls / none", figure, "≤ 1.2", many / none <= 1.2)


def bench_import(browser, scratch):
    def seconds_per_megabyte(copies):
        knight = sheets.knight()
        gear = [
            each | {"description": f"{each['description']} {n}"} for n in range(copies) for each in knight["equipment"]
        ]
        data = json.dumps(knight | {"equipment": gear}, indent=2).encode()
        seconds = median(seconds_of(lambda: read_character(files.open_file(data))) for _ in range(3))
        report(f"a GCS file of {len(data) / 1e6:.2f} MB", f"{seconds:.2f} s")
        return seconds / len(data)

    small, _, large = map(seconds_per_megabyte, (150, 1500, 15000))
    report("time per byte, largest / smallest", f"{large / small:.2f}", "about 1", large / small < 1.5)


def bench_command(browser, scratch):
    def command(*arguments, text=None):
        run = partial(subprocess.run, input=text, text=True, check=True, capture_output=True)
        return median(seconds_of(lambda: run([sys.executable, "-m", "armor_roll", *arguments])) for _ in range(3))

    many = "\n".join(odds.EVERYDAY * 111 + odds.EVERYDAY[:1])
    report("roll, one scenario", f"{command('roll', odds.EVERYDAY[0]):.2f} s")
    report("roll --json, 1,000 lines", f"{command('roll', '--json', '-', text=many):.2f} s")
    report("odds --json, 1,000 lines", f"{command('odds', '--json', '-', text=many):.2f} s")
    report("odds --json, 20 shots of 20d", f"{command('odds', '--json', LARGEST_PROMISED):.2f} s")


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


SECTIONS = {
    "odds": bench_odds,
    "loading": bench_loading,
    "page": bench_page,
    "table": bench_table,
    "import": bench_import,
    "command": bench_command,
}

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    for section in sys.argv[1:] or SECTIONS:
        print(section)
        SECTIONS[section](partial(profile, playwright), Path(scratch))
