"""A seeded search for the scenarios that cost each view the most. Each try runs in a child process, under caps."""

import json
import os
import random
import resource
import subprocess
import sys
import time
from bisect import bisect_left
from contextlib import redirect_stdout, suppress
from pathlib import Path

from armor_roll import cli
from armor_roll.errors import InputError
from armor_roll.jobs import finish
from armor_roll.links import read_link, write_link
from armor_roll.odds import details
from armor_roll.odds.analyst import analyst_of
from armor_roll.odds.forecast import Allowance, Forecast
from armor_roll.pairs import prefixed

MOST_SECONDS, MOST_BYTES = 20, 2**30
SEARCH_SECONDS = 8
"""For each view."""

PLACES = ("skull", "face", "neck", "torso", "groin", "arm", "hand", "leg", "foot")
SCATTERED = {"loc": "random"} | {
    name: text
    for number, place in enumerate(PLACES, 1)
    for name, text in prefixed(f"a{number}.", {"dr": str(9000 + 137 * number**2), "covers": place}).items()
}
BURST = {"shots": "100", "a1.dr": "30", "hp": "1000", "skill": "99", "defense": "12"}
ONCE_UNBOUNDED = (
    {"dmg": "10d pi", "shots": "100", "a1.dr": "5", "hp": "42274"},
    {"dmg": "7dx10000 pi", "shots": "3"} | SCATTERED,
    {"dmg": "100d pi", "loc": "random"} | BURST,
    {"dmg": "20d pi"} | BURST,
)


def _size(rng, most):
    """Evenly spread over the orders of magnitude, and often the most."""
    return most if rng.random() < 0.15 else round(most ** rng.random())


def _gurps(rng):
    times = rng.choice((1, 1, 1, 2, 7, 100, 9973))
    dice = _size(rng, 100)
    fragments = f" ex [{_size(rng, 100)}d{rng.choice(('', '', f'x{times}'))}]" if rng.random() < 0.35 else ""
    kind = rng.choice(("cr", "cut", "imp", "pi", "pi+", "fat"))
    pairs = {"dmg": f"{dice}dx{times} {kind}{fragments}", "attack": rng.choice(("ranged", "ranged", "melee"))}
    pairs |= {"shots": _size(rng, 100), "hp": _size(rng, 100_000)}
    extras = {"pellets": 3, "sm": rng.choice((5, 30)), "defense": rng.randint(5, 30), "asdice": 1, "secret": 1}
    pairs |= {name: value for name, value in extras.items() if rng.random() < (0.1 if value == 1 else 0.35)}
    if rng.random() < 0.7:
        pairs |= {"skill": rng.choice((14, 25, 40, 99)), "skillmod": rng.choice((0, 0, 99))}
    if rng.random() < 0.7:
        pairs["loc"] = rng.choice(("random", "random", "random", "area", "face"))
    if rng.random() < 0.35:
        pairs["follow"] = f"{_size(rng, 100)}dx{rng.choice((1, 1, times))} {rng.choice(('burn', 'cut', 'fat'))}"
    if rng.random() < 0.15:
        pairs["table"] = ",".join(map("{} {}".format, range(3, 19), (*PLACES, "brain", "eye", "vitals", "wing")))
    pieces = _size(rng, 60)
    for number in range(1, pieces + 1):
        piece = {"dr": min(rng.randint(0, 1 + 4 * dice * times // pieces), 10**6), "cost": 10, "gap": rng.randint(0, 1)}
        piece |= {"kind": rng.choice(("hard", "soft", "flexible")), "covers": ",".join(rng.sample(PLACES, 6))}
        pairs |= prefixed(f"a{number}.", piece)
    return pairs


def _cepheus(rng):
    pairs = {"dmg": f"{_size(rng, 100)}dx{rng.choice((1, 1, 7, 9973))}", "skill": rng.randint(0, 20), "upp": "ZYX"}
    pairs |= {"book": rng.randint(0, 1), "burst": rng.choice((1, 100)), "burstas": "damage"}
    return pairs | {"evade": rng.choice(("", "dodge")), "a1.ar": _size(rng, 1000), "effect": rng.randint(0, 1)}


def costly(rng, is_pinned=False):
    """A valid scenario from the far corners of the keys' ranges."""
    rules, pairs_of = ("aon", _cepheus) if rng.random() < 0.08 else ("angle", _gurps)
    while True:
        pairs = pairs_of(rng) | (prefixed("pin.", pairs_of(rng)) if is_pinned else {})
        with suppress(InputError):
            return str(read_link(write_link(rules, {name: str(value) for name, value in pairs.items()})))


def at_the_limit(text):
    """With the most shots whose odds are still given in full, as those cost more than any that are refused."""
    link = read_link(text)
    if link.game.name != "angle":
        return text

    def is_past(shots):
        return bool(Forecast(link.game, link.scenario.replace(shots=shots)).limit)

    shots = max(bisect_left(range(1, link.scenario.shots + 1), True, key=is_past), 1)
    return str(link._replace(scenario=link.scenario.replace(shots=shots)))


def _command(*arguments):
    def view(text):
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            assert cli.main([*arguments, text]) == 0

    return view


def _breakdown(text):
    link = read_link(text)
    finish(details.breakdowns([Forecast(link.game, link.scenario)], [None]))


def _attacks_to_drop(text):
    link = read_link(text)
    finish(analyst_of(link.game.name).attacks_to_drop(Forecast(link.game, link.scenario), None, Allowance()))


def _advice(name):
    def view(text):
        link = read_link(text)
        advisers = analyst_of(link.game.name).advisers
        finish(advisers[name if name in advisers else "matchups"](link.scenario))

    return view


VIEWS = {
    "odds --json": _command("odds", "--json"),
    "odds": _command("odds"),
    "odds, pinned": _command("odds"),
    "breakdown": _breakdown,
    "attacks to drop": _attacks_to_drop,
    "tactics": _advice("tactics"),
    "shop": _advice("shop"),
    "report": _command("report", "--json"),
}


def cost(view, text):
    """CPU seconds, start-up included, and peak megabytes. A child that a cap stops counts as having used it up."""
    command = [sys.executable, "-m", "tests.bench.costly", view]
    done = subprocess.run(command, input=text, text=True, capture_output=True, cwd=Path(__file__).parents[2])
    if done.returncode < 0 or "MemoryError" in done.stderr:
        return float(MOST_SECONDS), MOST_BYTES / 2**20
    assert done.returncode == 0, f"{view}: {done.stderr}"
    return tuple(json.loads(done.stdout))


def worst(seed):
    """For each view, the slowest scenario found and the largest: `(view, scenario, CPU seconds, peak megabytes)`."""
    rows = []
    for view in VIEWS:
        rng, tried = random.Random(f"{seed} {view}"), []
        known = [write_link("angle", pairs) for pairs in ONCE_UNBOUNDED]
        end = time.monotonic() + SEARCH_SECONDS
        while known or time.monotonic() < end:
            text = known.pop() if known else costly(rng, is_pinned=view.endswith("pinned"))
            if view.startswith("odds") and len(tried) >= len(ONCE_UNBOUNDED) and rng.random() < 0.7:
                text = at_the_limit(text)
            tried.append((view, text, *cost(view, text)))
        rows += dict.fromkeys((max(tried, key=lambda row: row[2]), max(tried, key=lambda row: row[3])))
    return rows


def _peak_megabytes():
    with suppress(OSError):  # Linux's other figure starts from the parent's
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    with suppress(ValueError, OSError):  # macOS has no such cap
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    VIEWS[sys.argv[1]](sys.stdin.read())
    print(json.dumps([time.process_time(), _peak_megabytes()]))
