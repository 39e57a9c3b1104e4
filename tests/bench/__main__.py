"""Prints each figure beside its target. Name sections to run only those: `python -m tests.bench odds loading`.

Scenarios are drawn with a new seed on each run, unless SEED names one.
"""

import json
import os
import random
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

from armor_roll.jobs import finish
from armor_roll.links import read_link
from armor_roll.session.roster import importing
from armor_roll.site.build import current_build
from tests.bench import costly, imports, odds, page, rivals, tables
from tests.bench import report as adoption
from tests.support import tabs
from tests.support.browsers import CHROMIUM_FLAGS, on_path
from tests.support.host import Host

RUNS = 5
SEED = int(os.environ.get("SEED") or random.randrange(10**6))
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


def report_ratio(name, ours, theirs, least):
    figure = f"{ours * 1000:,.0f} ms / {theirs * 1000:,.0f} ms = {theirs / ours:.1f}×"
    report(f"{name}, ours / icepool", figure, f"≥ {least}×", theirs / ours >= least)


def report_pause(name, timed, most=None):
    whole, pause = timed
    figure = f"{whole / 1000:.1f} s, longest pause {pause:.0f} ms"
    report(name, figure, f"≤ {most} ms" if most else "", not most or pause <= most)


def bench_odds(browser, scratch):
    for name, ours, theirs in odds.through_the_command(SEED):
        report_ratio(f"the command, {name}", ours, theirs, 10 if name == "heavy" else 5)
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
    found = page.loading(browser, current_build(), rivals.stock_page(scratch / "stock"), tabs.fantasy_fight(), RUNS)
    for name, ours, visit, most in (
        ("first visit", "ours", "first", 0.4),
        ("repeat visit", "ours", "repeat", 0.35),
        ("a shared roll's first die, first visit", "link", "first", None),
        ("a shared roll's first die, repeat visit", "link", "repeat", None),
        ("a saved fight of ten, repeat visit", "fight", "repeat", None),
    ):
        taken, stock = found[f"{ours} {visit}"], found[f"stock {visit}"]
        figure = f"{taken / 1000:.2f} s / {stock / 1000:.2f} s = {taken / stock:.2f}"
        report(f"{name}, ours / stock", figure, f"≤ {most}" if most else "", not most or taken / stock <= most)
    report("form painted", f"{found['ours paint'] / 1000:.2f} s", "≤ 1 s", found["ours paint"] <= 1000)
    sent = " / ".join(f"{found[f'{each} bytes'] / 1e6:.2f} MB" for each in ("ours", "stock"))
    report("sent before the first odds, ours / stock", sent)


def bench_page(browser, scratch):
    with Host(current_build()) as host, browser() as context:
        edit = page.edits(context, host.url)
        report("an edit to headline and chart, CPU slowed 4×", f"{edit:.0f} ms", "≤ 100 ms", edit <= 100)
        for scenario in (odds.HEAVY[0], LARGEST_PROMISED):
            name = f"all odds of {scenario.partition('dmg=')[2][:32]}"
            report_pause(name, page.heavy_odds(context, host.url, scenario))


def bench_table(browser, scratch):
    with Host(current_build()) as host:
        costs = page.table_cost(browser, host.url, tables.long_log(200, 5000), RUNS)
        for name, (none, many) in zip(("start-up", "a roll"), costs, strict=True):
            figure = f"{many:.1f} ms / {none:.1f} ms = {many / none:.2f}"
            report(f"{name}, 200 combatants and 5,000 rolls / none", figure, "≤ 1.2", many / none <= 1.2)


def bench_fight(browser, scratch):
    with Host(current_build()) as host, browser(reduced_motion="reduce") as context:
        page.give(context, host.url, tables.long_fight(30, 5000))
        report("opening 30 combatants and 5,000 events", f"{page.ready_in(context, host.url) / 1000:.2f} s")
        times, rare = page.fight_taps(context, host.url), page.rare_taps(context, host.url)
    for name, taken in zip(("a take-back there", "a roll there that must make room"), rare, strict=True):
        report(name, f"{taken:.0f} ms", "≤ 200 ms", taken <= 200)
    tap = median(each for kind in times.values() for each in kind)
    report("a tap there, CPU slowed 4×", f"{tap:.0f} ms", "≤ 100 ms", tap <= 100)
    for name, kind in times.items():
        report(f"  {name}", f"{median(kind or [0]):.0f} ms")


def bench_campaign(browser, scratch):
    first, late = tables.campaign(0), tables.campaign(150)
    with Host(current_build()) as host:
        for name, (then, now) in page.campaign_cost(browser, host.url, (first, late), RUNS).items():
            report(
                f"{name}, after 150 fights / in the first",
                f"{now:.1f} ms / {then:.1f} ms = {now / then:.2f}",
                "≤ 1.2",
                now / then <= 1.2,
            )
        for name, content in (
            ("150 fights", json.dumps(late.export()).encode()),
            ("format 2, 21,000 events in 140 fights", tables.in_format_2(21_000, 150)),
            ("format 2, 21,000 events in one fight", tables.in_format_2(21_000, 21_000)),
        ):
            with browser() as context:
                report_pause(
                    f"importing {name}, {len(content) / 1e6:.1f} MB",
                    page.importing_a_table(context, host.url, content),
                    200,
                )


def bench_report(browser, scratch):
    for name, ours, theirs in adoption.measure():
        report_ratio(name, ours, theirs, 5)
    with Host(current_build()) as host:
        for rules, keys in (("angle", "dmg=2d+1 cut&skill=14&defense=9&a1.dr=4"), ("aon", "dmg=3D6&skill=1&a1.ar=9")):
            with browser() as context:
                page.give(context, host.url, tables.ten_against_ten(rules))
                timed = page.report(context, f"{host.url}#v=2&{keys}&rules={rules}")
                report_pause(f"in the page, rules={rules}, ten against ten", timed, 100)


def bench_import(browser, scratch):
    def samples(scale):
        export = json.dumps(tables.long_fight(10 * scale, 300 * scale).export()).encode()
        return imports.samples(scale) | {"an export, merged": export}

    def take_in(content):
        tab = tabs.Tab()
        tab.take_in(finish(importing.read_all([("file", content)], tab.state))).do("merge-arrival")

    usual, large = samples(1), samples(10)
    for name in usual:
        once, tenfold = (min(seconds_of(partial(take_in, each[name])) for _ in range(7)) for each in (usual, large))
        figure = f"{tenfold * 1000:,.0f} ms / {once * 1000:,.0f} ms = {tenfold / once:.1f}"
        report(f"{name}, 10 × {len(usual[name]) / 1000:,.0f} KB / once", figure, "≤ 12", tenfold / once <= 12)
    with Host(current_build()) as host:
        for name, content in usual.items():
            with browser() as context:
                report_pause(f"{name}, in the page", page.importing(context, host.url, content), 200)


def bench_costly(browser, scratch):
    for view, scenario, seconds, megabytes in costly.worst(SEED):
        report(view, f"{seconds:.1f} s, {megabytes:.0f} MB", "≤ 5 s, 200 MB", seconds <= 5 and megabytes <= 200)
        print(f"      {scenario[:200]}")


def bench_command(browser, scratch):
    def command(*arguments, text=None):
        # With compiled files, as an installed command has them.
        compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "compiled")}
        run = partial(subprocess.run, input=text, text=True, check=True, capture_output=True, env=compiled)
        return median(seconds_of(lambda: run([sys.executable, "-m", "armor_roll", *arguments])) for _ in range(5))

    many = "\n".join((odds.EVERYDAY * 100)[:1000])
    report("roll, one scenario", f"{command('roll', odds.EVERYDAY[0]):.2f} s")
    report("roll --json, 1,000 lines", f"{command('roll', '--json', '-', text=many):.2f} s")
    report("odds --json, 1,000 lines", f"{command('odds', '--json', '-', text=many):.2f} s")
    report("report, one scenario", f"{command('report', odds.EVERYDAY[0]):.2f} s")
    for scale in (1, 10):
        file = scratch / "sheet.gcs"
        file.write_bytes(imports.samples(scale)["GCS character"])
        report(
            f"import --json, a GCS file of {file.stat().st_size / 1000:,.0f} KB",
            f"{command('import', '--json', file):.2f} s",
        )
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
    "fight": bench_fight,
    "campaign": bench_campaign,
    "report": bench_report,
    "import": bench_import,
    "costly": bench_costly,
    "command": bench_command,
}

print(f"seed {SEED}")
with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    for section in sys.argv[1:] or SECTIONS:
        print(section)
        SECTIONS[section](partial(profile, playwright), Path(scratch))
