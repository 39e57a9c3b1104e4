"""GURPS Character Sheet files, versions 2 to 5."""

import re

from armor_roll.errors import InputError, Pairs
from armor_roll.imports.files import KINDS, TOO_OLD
from armor_roll.imports.gcs import tree
from armor_roll.imports.gcs.armor import read_armor
from armor_roll.imports.gcs.tree import Node
from armor_roll.imports.gcs.weapons import best_defense, read_weapons
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.angle.combatant import Sheet

_NEWEST = 5
_TOLERANCES = {"diffuse": "diffuse", "homogeneous": "homogene?ous", "unliving": "unliving"}
_ENCUMBRANCE = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}  # in Basic Lifts
_POUNDS = {"lb": 1, "oz": 1 / 16, "kg": 2, "g": 1 / 500, "tn": 2000, "t": 2000}  # as the game converts them


def read_gcs(character: Node, stand_in: str) -> Imported:
    version = tree.number(character.get("version"))
    if not isinstance(character.get("attributes"), list) or character.get("type", "character") != "character":
        is_old = character.get("type") == "character" and version <= 2
        raise InputError(TOO_OLD if is_old else f"This JSON file is of another kind, not a character. {KINDS}")
    report = Imported("angle")
    if version > _NEWEST:
        report.guessed.append(f"This file is version {version:g}, and is read as if it were version {_NEWEST}.")
    try:
        stats = _name(character, stand_in, report) | _attributes(character, report)
        stats["body"] = _injury_tolerance(character, report)
        stats["dodge"] = _dodge(character, report)
        stats |= {kind: best_defense(character, kind, report) for kind in ("parry", "block")}
        return report.finish(stats, read_armor(character, report), read_weapons(character, report))
    except (AttributeError, TypeError, KeyError, OverflowError, RecursionError):
        raise InputError("This character file is damaged: its parts are not laid out as GCS writes them.") from None


def _name(character: Node, stand_in: str, report: Imported) -> Pairs:
    name = one_line((character.get("profile") or {}).get("name"))
    if not name:
        report.guessed.append("The sheet has no name.")
    return {"combatant": name or stand_in}


def _attributes(character: Node, report: Imported) -> Pairs:
    figures = {each.get("attr_id"): tree.calc(each) for each in character["attributes"]}
    if not any("value" in each for each in figures.values()):
        raise InputError(TOO_OLD)
    stats = {}
    for key in (Sheet.hp, Sheet.fp, Sheet.ht, Sheet.st):
        found = figures.get(key.name, {})
        if not found:
            report.guessed.append(f"The sheet has no {key.label}, so it is {key.default}.")
            continue
        given = int(tree.number(found.get("value")))
        value = min(max(given, key.low), key.high)
        if value != given:
            report.guessed.append(f"{key.label} {given:,} is out of range, so it is {value:,}.")
        stats[key.name] = str(value)
        report.read.append(f"{key.label} {value:,}")
        if (lost := given - int(tree.number(found.get("current", given)))) > 0:
            report.lost[key.label] = lost
            report.read.append(f"{lost:,} {key.label} already lost")
    return stats


def _injury_tolerance(character: Node, report: Imported) -> str:
    named, noted = [], []
    for trait in tree.traits(character):
        name = tree.name(trait).lower()
        if "injury tolerance" in name:
            named += [name, *(tree.name(modifier).lower() for modifier in tree.modifiers(trait))]
            noted.append(tree.notes(trait).lower())
        elif alone := re.fullmatch(r"(\w+)(?: body)?(?: \(.*\))?|body of .*\((.*)\)", name):
            # "Diffuse" is the trait, but "Diffuse Light" and "Dread (Unliving things)" are not.
            named.append(alone[1] or alone[2])
    for texts in (named, noted):
        for body, word in _TOLERANCES.items():
            if any(re.search(rf"\b{word}\b", text) for text in texts):
                if texts is noted:
                    report.guessed.append(f"The body is {body}, going by the note on Injury Tolerance.")
                report.read.append(f"{body} body")
                return body
    return "living"


def _dodge(character: Node, report: Imported) -> str:
    by_level = tree.calc(character).get("dodge")
    if not by_level:
        report.skipped.append("Dodge: the file does not hold it.")
        return ""
    carried = sum(_pounds(tree.calc(item).get("extended_weight")) for item in character.get("equipment") or ())
    lift = _pounds(tree.calc(character).get("basic_lift"))
    level = sum(carried > lifts * lift for lifts in _ENCUMBRANCE.values()) if lift else 0
    level = min(level, len(_ENCUMBRANCE) - 1, len(by_level) - 1)
    dodges = [max(min(int(tree.number(each)), 99), 0) for each in by_level]
    unburdened = f" With none it is {dodges[0]}." * bool(level)
    encumbrance = list(_ENCUMBRANCE)[level]
    report.guessed.append(f"Dodge {dodges[level]} is at {encumbrance} encumbrance, with {carried:,.0f} lb.{unburdened}")
    return str(dodges[level])


def _pounds(weight: object) -> float:
    return tree.number(weight) * _POUNDS.get(str(weight).rpartition(" ")[2], 1)
