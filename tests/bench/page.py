"""Timing the built page: loading, an edit, a roll, and both with a large table."""

import json
from statistics import median

from armor_roll.fight.table import Table
from armor_roll.rules.conduct import Wound
from tests.support.host import Host, Line
from tests.support.shelf import MemoryShelf

PHONE = {"viewport": {"width": 390, "height": 844}}

WATCH = """new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-state"] })"""

# Until the headline and the chart are both current, and the browser has laid them out.
EDIT = """async (dr) => {
  const field = document.querySelector("#angle [name='a1.dr']"), chart = document.getElementById("chart");
  const start = performance.now();
  field.value = dr;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => new MutationObserver((_, watcher) => {
    if (!chart.hasAttribute("aria-busy")) watcher.disconnect(), done();
  }).observe(chart, { attributes: true }));
  document.body.offsetHeight;
  return performance.now() - start;
}"""

ROLL = """() => {
  const start = performance.now();
  document.querySelector("[data-testid=roll]").click();
  document.querySelector("[data-testid=result]").offsetHeight;
  return performance.now() - start;
}"""

LONGEST_PAUSE = """async (scenario) => {
  let longest = 0, last = performance.now();
  const start = last, timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 5);
  location.hash = scenario;
  do await new Promise((done) => setTimeout(done, 50));
  while (document.querySelector("#odds [aria-busy]"));
  clearInterval(timer);
  return [performance.now() - start, longest];
}"""


def visit(context, url):
    """A new tab, with the milliseconds from navigation to its first odds."""
    page = context.new_page()
    page.add_init_script(WATCH)
    page.goto(url, wait_until="commit")
    page.wait_for_selector("html[data-state=ready]", state="attached", timeout=120_000)
    return page, page.evaluate("readyAt")


def loading(browser, folders, runs):
    """For each site, the medians of a first visit, a repeat visit, first paint, and the bytes of a first visit."""
    samples = {name: [] for name in folders}
    for run in range(runs + 1):
        for name, folder in folders.items():
            # Run 0 only lets the host compress the files.
            with Host(folder, Line(9, 0.06) if run else None) as host, browser() as context:
                page, first = visit(context, host.url)
                sent = host.bytes_sent
                page.wait_for_timeout(1500)
                paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
                page.close()
                samples[name].append((first, visit(context, host.url)[1], paint, sent))
    return {name: [median(column) for column in zip(*rows[1:], strict=True)] for name, rows in samples.items()}


def edits(context, url):
    page, _ = visit(context, f"{url}#rules=angle&dmg=2d+1 cut&skill=13&defense=9&a1.dr=4&a2.dr=2&a2.kind=flexible")
    page.wait_for_timeout(1000)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    times = []
    for dr in [*range(1, 12), *range(10, 0, -1)]:
        times.append(page.evaluate(EDIT, str(dr)))
        page.wait_for_timeout(300)
    return median(times)


def longest_pause(context, url, scenario):
    """The milliseconds that heavy odds take, and the longest that the page goes without answering meanwhile."""
    page, _ = visit(context, url)
    page.wait_for_timeout(1000)
    return page.evaluate(LONGEST_PAUSE, scenario)


def large_table():
    table = Table(MemoryShelf())
    sheet = {"hp": "12", "dodge": "9"}
    for n in range(1, 7):
        sheet |= {f"a{n}.dr": str(n), f"a{n}.name": f"Piece {n}", f"w{n}.name": f"Weapon {n}", f"w{n}.dmg": "2d cut"}
    ids = [table.add("angle", sheet | {"combatant": f"Orc {n}"}).id for n in range(200)]
    for n in range(5000):
        link = f"v=1&rules=angle&dmg=2d+1%20cut&attacker=Orc%201&target=Orc%20{n % 200}&a1.dr=6&a2.dr=2&dice=1235"
        roll = table.log.add(link, f"Orc 1’s blow goes through Orc {n % 200}’s armor: 4 injury to the torso.")
        if n % 17 == 0:
            table.apply(roll, ids[n % 200], Wound({"HP": 4}))
    return table.shelf.texts


def table_cost(browser, url, runs):
    """Start-up and a roll, in milliseconds, with no table and with a large one."""
    with browser(reduced_motion="reduce") as empty, browser(reduced_motion="reduce") as full:
        for context, records in ((empty, {}), (full, large_table())):
            page, _ = visit(context, url)
            fill = "(text) => Object.entries(JSON.parse(text)).forEach(([k, v]) => localStorage['armor-roll/' + k] = v)"
            page.evaluate(fill, json.dumps(records))
            page.wait_for_timeout(1500)
            page.close()
        starts, rolls = ([], []), ([], [])
        for _ in range(runs):
            for index, context in enumerate((empty, full)):
                page, start = visit(context, f"{url}#rules=angle&dmg=3d cut&attacker=Orc 1&target=Orc 2&a1.dr=2")
                starts[index].append(start)
                page.wait_for_timeout(1500)
                for _ in range(15):
                    rolls[index].append(page.evaluate(ROLL))
                    page.wait_for_timeout(40)
                page.close()
    return [median(each) for each in starts], [median(each) for each in rolls]
