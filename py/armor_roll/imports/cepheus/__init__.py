"""A Cepheus Engine character in the Universal Character Format.

Ines Calloway   8A7B65   Age 34
Marine (4 terms)   Cr12,000
Athletics-1, Slug Rifle-2, Zero-G-0
Cloth, Auto Rifle, Dagger
"""

import re
from collections.abc import Iterator

from armor_roll.errors import Edit, InputError
from armor_roll.imports.cepheus.gear import CARRIED, DICE, FIGURE, armor_figures, preset_named, weapon_figures
from armor_roll.imports.cepheus.headings import Entry
from armor_roll.imports.cepheus.skills import SKILL, is_known_skill, skill_with
from armor_roll.imports.report import Imported, one_line
from armor_roll.pairs import Pairs
from armor_roll.rules.cepheus.fighting.sheet import Sheet, Weapon
from armor_roll.rules.cepheus.keys import Piece
from armor_roll.rules.cepheus.presets import ARMOR
from armor_roll.scenario.typed import tidy
from armor_roll.wording import listed, signed

_LONGEST_ITEM = 1000
_MOST_SUITS = 12
_NEITHER_SKILL_NOR_GEAR = re.compile(
    r"\bage:? ?[0-9]+"
    r"|\b[km]?cr\.? ?[0-9](?:[0-9]|[,.][0-9])*"  # funds and prices
    r"|[^,;|\t()0-9]{0,40}\([0-9]+ terms?\)",  # careers
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;|\t](?![^()]{0,60}\))")


def read_cepheus(entry: Entry, rest: str, stand_in: str) -> Imported:
    """`rest` is the text that follows its UPP."""
    name = entry.name or stand_in
    if "0" in entry.upp[:3]:
        raise InputError(f"{name} has the UPP {entry.upp}. Its STR, DEX and END must each be at least 1.")
    report = Imported("aon")
    if not entry.name:
        report.guess(f"It has no name, so it is {stand_in}.")
    report.read.append(f"UPP {entry.upp}")
    skills: dict[str, int] = {}
    armor: dict[str, Pairs] = {}
    weapons: dict[str, Pairs] = {}
    for item in _items(rest):
        for gear in _without_skills(item, skills, report):
            _read_gear(gear, armor, weapons, report)
    pieces = _worn(armor, report)
    rows: list[Pairs] = []
    weapons.setdefault("Unarmed Strike", CARRIED["Unarmed Strike"])
    for weapon, keys in weapons.items():
        if len(rows) == Sheet.weapons.most:
            report.skipped.append(f"{weapon}: past the limit of {len(rows)} weapons.")
            continue
        level, why = skill_with(weapon, skills)
        report.guess(f"{weapon} is at skill {signed(level)}: {why}.")
        rows.append(keys | {"name": weapon, "skill": str(level)})
    report.read += [each["name"] for each in (*pieces, *rows)]
    return report.finish(
        Sheet, {"combatant": name, "upp": entry.upp} | Sheet.armor.join(pieces) | Sheet.weapons.join(rows)
    )


def _items(text: str) -> list[str]:
    """The skills and gear, one by one. A name that a line's end has broken in two is put together again."""
    items: list[str] = []
    text = re.sub(r"\([^()]{0,60}\)", lambda bracket: " ".join(bracket[0].split()), text)
    for line in filter(str.strip, text.splitlines()):
        first, *rest = (
            item.strip(" .*")[:_LONGEST_ITEM] for item in _SEPARATOR.split(_NEITHER_SKILL_NOR_GEAR.sub("", line))
        )
        last = items[-1] if items and first and ":" not in first else ""
        if last and (first.startswith("(") or (_is_known(f"{last} {first}") and not _is_known(last))):
            items[-1], first = f"{last} {first}"[:_LONGEST_ITEM], ""
        items += [first, *rest] if first or rest else []
    return [item for item in items if re.search(r"\w", item)]


def _is_known(item: str) -> bool:
    skill = SKILL.fullmatch(tidy(item))
    return is_known_skill(skill[1]) if skill else bool(preset_named(item))


def _without_skills(item: str, skills: dict[str, int], report: Imported) -> Iterator[str]:
    """The gear in an item, if any. A lost line break leaves some straight after a skill."""
    item = " ".join(item.split())
    if preset_named(item) and "(" in item and not re.search(r"(?i)[a-z] ?- ?[0-9]+ ", FIGURE.sub("", item.lower())):
        yield item
        return
    text = DICE.sub(_blanked, FIGURE.sub(_blanked, item.lower()[: len(item)]))
    found = list(SKILL.finditer(text))
    skills |= {each[1]: min(int(each[2]), Weapon.skill.high) for each in found}
    if found and preset_named(item) and "-" not in item and not item[found[-1].end() :]:
        report.guess(f"{one_line(item)} is a skill, not gear.")
    gear = item[found[-1].end() :] if found else item
    if re.search(r"[^\W\d_]", gear):
        yield gear.strip()


def _blanked(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _read_gear(item: str, armor: dict[str, Pairs], weapons: dict[str, Pairs], report: Imported) -> None:
    preset = preset_named(item) or ""
    own_name = one_line(re.split(r"\(|\b(?:TL|AR|[0-9]+[dD])", item)[0].rpartition(":")[2]).strip(" ,-")
    if preset in ARMOR or (not preset and own_name and "ar" in dict(FIGURE.findall(tidy(item)))):
        figures = armor_figures(item, preset)
        armor.setdefault(preset or own_name, ARMOR.get(preset, {}) | figures)
    elif preset or (own_name and "dmg" in weapon_figures(item)):
        figures = weapon_figures(item)
        weapons.setdefault(preset or own_name, CARRIED.get(preset, {"wkind": "other"}) | figures)
    else:
        report.skipped.append(f"{one_line(item)}: no weapon or armor has that name.")
        return
    if not preset:
        report.guess(f"{one_line(item)} is no preset, so it has only these figures.", needs_a_look=True)
    elif figures:
        report.guess(f"{one_line(item)}: its own figures replace the preset’s.")


def _worn(armor: dict[str, Pairs], report: Imported) -> list[Pairs]:
    """One suit is worn at a time, and Reflec may be added to it."""
    pieces = [keys | {"name": name} for name, keys in armor.items()]
    suits = sorted((each for each in pieces if each["name"] != "Reflec"), key=lambda suit: -int(suit["ar"]))
    if len(suits) > 1:
        choices = (Edit(suit["name"], _spelled_out(suit)) for suit in suits[:_MOST_SUITS])
        others = listed(suit["name"] for suit in suits[1:])
        report.guess(f"It wears {suits[0]['name']}, its best suit, and not {others}.", *choices, needs_a_look=True)
        report.skipped += [f"{suit['name']}: only one suit is worn at a time." for suit in suits[1:]]
    return suits[:1] + [each for each in pieces if each["name"] == "Reflec"]


def _spelled_out(suit: Pairs) -> Pairs:
    piece = Piece.read(suit)
    values = {name: (key, piece.value(key)) for name, key in Piece.keys.items()}
    return {f"a1.{name}": "" if value is None else key.write(value) for name, (key, value) in values.items()}
