"""A clumsy finger on the built site. Any traceback, page error or failed start fails it.

TAPS and SEED make a long run: `TAPS=3000 SEED=7 .venv/bin/pytest tests/e2e/test_random_taps.py`
"""

import os
import random

import pytest

from tests.support import sheets, tabs
from tests.support.driving import PLATE, as_saved_by, drop_file, reload, wait_until_ready

TAPS, SEED = int(os.environ.get("TAPS", 72)), int(os.environ.get("SEED", 1))
TYPED = ("", "0", "3", "12", "-2", "x", "2d cut", "3D6", "4*", "6d cr ex [2d]", "A87", "Orc 🐗", sheets.STAT_BLOCKS)
STARTS = {
    "GURPS": ("", None),
    "Cepheus": ("#v=2&dmg=3D6&a1.ar=5&dice=66111&rules=aon", None),
    "a GURPS table": ("", lambda: tabs.fantasy_fight(2)),
    "a Cepheus table": ("", tabs.boarding_action),
}

# Dice and ids follow from the seed, and go on from where they were after a reload.
SEEDED = """window.print = () => {};
crypto.getRandomValues = (bytes) => {
  let state = +(sessionStorage.seed ?? %d);
  for (let at = 0; at < bytes.length; at++) bytes[at] = (state = (state * 48271) %% 2147483647) >> 8;
  sessionStorage.seed = state;
  return bytes;
};"""

# A kind of control is drawn first, the rarely used ones more often, or the form's many fields would get every tap.
TOUCH = """([draws, text]) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const found = scope.querySelectorAll("[data-do], summary, input:not([type=file]), select, textarea");
  const kindOf = ({ dataset }) => dataset.do + (/dialog|show/.test(dataset.do) ? dataset.with?.split(",")[0] : "");
  const kinds = Object.groupBy(
    [...found].filter((each) => each.checkVisibility() && !each.disabled && !each.readOnly),
    (each) => (each.dataset.do ? kindOf(each) : each.dataset.fold ?? each.dataset.input ?? each.type ?? "fold"),
  );
  const used = JSON.parse(sessionStorage.used ?? "{}");
  const names = Object.keys(kinds);
  const drawn = draws.slice(1).map((draw) => names[draw % names.length]);
  const [kind] = drawn.sort((a, b) => (used[a] ?? 0) - (used[b] ?? 0));
  sessionStorage.used = JSON.stringify({ ...used, [kind]: (used[kind] ?? 0) + 1 });
  const control = kinds[kind][draws[0] % kinds[kind].length];
  if (control.matches("select, textarea, input:not([type=radio], [type=checkbox])")) {
    control.value = control.options ? control.options[draws[0] % control.options.length].value : text;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  } else control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  return `${kind} ${control.dataset.with ?? control.name ?? control.textContent}`.slice(0, 120);
}"""
OPEN_FOLDS = """() => document.querySelectorAll("details").forEach((each) => (each.open ||= each.checkVisibility()))"""


def go_back(page, host):
    page.go_back(wait_until="commit")
    if not page.url.startswith(host.url):
        page.go_forward(wait_until="commit")
    wait_until_ready(page)


@pytest.mark.parametrize("start", STARTS)
def test_random_taps_never_break_the_page(visit, host, start):
    (address, table), rng = STARTS[start], random.Random(f"{start} {SEED}")
    script = SEEDED % rng.randrange(1, 2**31 - 1) + (as_saved_by(table()) if table else "")
    visit.counts_reach = False
    page, done = visit(address, script=script), []
    mishaps = {
        "reload": lambda: reload(page),
        "Back": lambda: go_back(page, host),
        "every fold, and a reload": lambda: (page.evaluate(OPEN_FOLDS), page.wait_for_timeout(100), reload(page)),
        "a link": lambda: page.evaluate("(to) => (location.hash = to)", f"{PLATE}&target=Orc&dice=1235"),
        "an export": lambda: drop_file(page, "table.json", tabs.fantasy_fight(1).do("roll").export()),
    }
    for count in range(1, TAPS + 1):
        if count % 12:
            done.append(page.evaluate(TOUCH, [[rng.randrange(10**6) for _ in range(3)], rng.choice(TYPED)]))
        else:
            done.append(list(mishaps)[count // 12 % len(mishaps)])
            mishaps[done[-1]]()
        page.wait_for_timeout(15)
        assert not visit.troubles, "\n".join((*done[-15:], visit.troubles[0]))
        assert page.get_attribute("html", "data-state") != "failed", "\n".join(done[-15:])
