"""Scenarios for Hypothesis, drawn from the keys' own declarations so that a new key is covered at once."""

from hypothesis import assume
from hypothesis import strategies as st

from armor_roll.errors import InputError
from armor_roll.links import Link
from armor_roll.rules import NAMES, rule_set
from armor_roll.rules.angle.notation import TYPES
from armor_roll.scenario.keys import Amount, Choice, Name, Several, Switch, Whole

USUAL = {"shots": (1, 3), "dr": (0, 12), "ar": (0, 20), "laser": (0, 20), "hp": (1, 30), "tl": (5, 12), "wtl": (5, 12)}
SKILLS = {"skill": (3, 22), "defense": (3, 14)}


def damage(rules, most_dice):
    tails = st.sampled_from(["", "+1", "-3", "x2", "+1x3-4"])
    formula = st.builds("{}d{}".format, st.integers(1, most_dice), tails)
    if rules == "aon":
        return formula
    divisors = st.sampled_from(["", "", "(2)", "(0.5)", "(inf)", "(4)", "(0.15)"])
    kinds = st.sampled_from([*TYPES, "burn tbb", "cr dkb", "cr ex [2dx2]", "cut inc [1d(0.2) cut]"])
    return st.builds("{}{} {}".format, formula | st.integers(0, 40).map(str), divisors, kinds)


def values(key):
    match key:
        case Whole():
            ranges = USUAL | (SKILLS if key.default is None else {})
            return st.integers(*ranges.get(key.name, (max(key.low, -3), min(key.high, 6)))).map(str)
        case Switch():
            return st.sampled_from("01")
        case Choice():
            return st.sampled_from(list(key.choices))
        case Several():
            return st.lists(st.sampled_from(key.choices), min_size=1).map(",".join)
        case Amount():
            return st.decimals(0, 10**6, places=3).map(str)
        case Name():
            return st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=20)
    return st.sampled_from(["777", "8A7B65"] if key.name == "upp" else ["123", "700"])


def pairs(kind):
    keys = {name: key for name, key in kind.keys.items() if name != "dmg"}
    return st.fixed_dictionaries(
        {name: values(key) for name, key in keys.items() if key.required},
        optional={name: values(key) for name, key in keys.items() if not key.required},
    )


@st.composite
def links(draw, most_dice=5, **fixed):
    rules = rule_set(draw(st.sampled_from(NAMES)))
    armor = rules.scenario.lists["a"]
    chosen = draw(pairs(rules.scenario)) | {"dmg": draw(damage(rules.name, most_dice))}
    chosen |= armor.join(draw(st.lists(pairs(armor.row), max_size=3)))
    chosen |= {name: text for name, text in fixed.items() if name in rules.scenario.keys}
    try:
        return Link(rules, rules.scenario.read(chosen))
    except InputError as error:
        # Keys that do not go together are left out.
        at_fault = {problem.key for problem in error.problems}
        assume(at_fault <= {"aim", "range", "now"})
        return Link(rules, rules.scenario.read(chosen | dict.fromkeys(at_fault, "")))
