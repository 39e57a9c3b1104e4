"""A Cepheus Engine character in the Universal Character Format.

Ines Calloway   8A7B65   Age 34
Marine (4 terms)   Cr12,000
Athletics-1, Slug Rifle-2, Zero-G-0
Cloth, Auto Rifle, Dagger
"""

import re

from armor_roll.errors import InputError, Pairs
from armor_roll.imports.files import KINDS
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.aon.combatant import Weapon
from armor_roll.rules.aon.keys import UNSKILLED
from armor_roll.rules.aon.presets import ARMOR, WEAPONS
from armor_roll.scenario.typed import tidy
from armor_roll.wording import listed, signed

_LONGEST_LINE = 4000
_UPP = r"(?<![^\s|:,;*(\[])([0-9a-hj-np-z]{6})(?:[-–][0-9a-z])?(?![^\s|,;*)\]])"
_BEFORE_AGE = re.compile(rf"{_UPP}(?=[\s|,;*)\]]*age\b)", re.IGNORECASE)
_ANYWHERE = re.compile(_UPP, re.IGNORECASE)
_NEITHER_SKILL_NOR_GEAR = re.compile(
    r"\bage:? ?[0-9]+"
    r"|\b[km]?cr\.? ?[0-9](?:[0-9]|[,.][0-9])*"  # funds and prices
    r"|[^,;|\t()0-9]{0,40}\([0-9]+ terms?\)",  # careers
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;|\t](?![^()]{0,40}\))")
_FIGURE = re.compile(r"\b(tl|ar)[ :-]*([0-9]{1,3})\b")
# "Slug Rifle-2" and "Slug Rifle 2", alone or in the brackets of "Gun Combat (Slug Rifle)".
_SKILL = re.compile(r"([a-z][a-z' -]{0,40}?[a-z])\)?(?: ?- ?| )([0-9]{1,2})(?![0-9a-z])(?! ?(?:m|kg|rounds?)\b)")

_SKILLS: dict[str, dict[str, tuple[str, ...]]] = {
    "gun combat": {
        "archery": ("Bow", "Crossbow"),
        "energy pistol": ("Laser Pistol",),
        "energy rifle": ("Laser Carbine", "Laser Rifle"),
        "shotgun": ("Shotgun",),
        "slug pistol": ("Revolver", "Auto Pistol", "Body Pistol", "Snub Pistol"),
        "slug rifle": (
            *("Carbine", "Rifle", "Submachinegun", "Auto Rifle", "Assault Rifle"),
            *("Accelerator Rifle", "Advanced Combat Rifle", "Gauss Rifle"),
        ),
    },
    "melee combat": {
        "bludgeoning weapons": ("Cudgel",),
        "natural weapons": ("Unarmed Strike",),
        "piercing weapons": ("Dagger", "Spear", "Pike", "Bayonet", "Foil"),
        "slashing weapons": ("Sword", "Broadsword", "Halberd", "Blade", "Cutlass"),
    },
    "heavy weapons": {"heavy weapons": ("Rocket Launcher", "PGMP", "FGMP")},
    "athletics": {"athletics": ("Frag grenade at 3 m",)},
}
_SHORT_FOR = {
    "acr": "Advanced Combat Rifle",
    "smg": "Submachinegun",
    "automaticpistol": "Auto Pistol",
    "automaticrifle": "Auto Rifle",
    "fraggrenade": "Frag grenade at 3 m",
    "hevsuit": "Hostile Environment Suit",
    "hostileenvironmentvaccsuit": "Hostile Environment Suit",
}


def read_cepheus(text: str, stand_in: str) -> Imported:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise InputError(f"This is text of another kind: its lines are too long for a character. {KINDS}")
    report = Imported("aon")
    name, upp, rest = _heading(lines)
    if not name:
        report.guessed.append("The character has no name.")
    skills: dict[str, int] = {}
    gear: dict[str, str] = {}
    for item in _items(rest):
        found = _SKILL.findall(_FIGURE.sub("", tidy(item)))
        preset = _matched(item)
        if found and not (preset and "(" in item):
            skills |= {skill: min(int(level), Weapon.skill.high) for skill, level in found}
            if preset and "-" not in tidy(item):
                report.guessed.append(f"{one_line(item)} is a skill, not gear.")
        elif preset:
            gear.setdefault(preset, item)
        else:
            report.skipped.append(f"{one_line(item)}: no weapon or armor has that name.")

    armor = [preset for preset in gear if preset in ARMOR]
    carried = dict.fromkeys([*(preset for preset in gear if preset in WEAPONS), "Unarmed Strike"])
    report.read += [f"UPP {upp}", *armor, *carried]
    if len(armor) > 1:
        report.guessed.append(f"{listed(armor)} are all worn at once. Remove any that is only carried.")
    pieces = [
        ARMOR[each] | {"name": each} | _own_figures(gear[each], {"tl": "tl", "ar": "ar"}, report) for each in armor
    ]
    weapons = [
        _weapon(each, skills, report) | _own_figures(gear.get(each, ""), {"tl": "wtl"}, report) for each in carried
    ]
    return report.finish({"combatant": name or stand_in, "upp": upp}, pieces, weapons)


def _items(lines: list[str]) -> list[str]:
    """The skills and gear, one by one. A name that a line's end has broken in two is put together again."""
    items: list[str] = []
    for line in lines:
        first, *rest = (item.strip() for item in _SEPARATOR.split(_NEITHER_SKILL_NOR_GEAR.sub("", line)))
        last = items[-1] if items and first and ":" not in first else ""
        if last and _is_known(joined := f"{last} {first}") and not _is_known(last):
            items[-1], first = joined, ""
        items += [first, *rest]
    return [item for item in items if re.search(r"\w", item)]


def _is_known(item: str) -> bool:
    skill = _SKILL.fullmatch(tidy(item))
    return any(skill[1] in (cascade, *names) for cascade, names in _SKILLS.items()) if skill else bool(_matched(item))


def _own_figures(item: str, keys: dict[str, str], report: Imported) -> Pairs:
    """A TL or a rating written beside the name, as in `Combat Armor (TL 14, AR 17)`."""
    figures = {keys[label]: figure for label, figure in _FIGURE.findall(tidy(item)) if label in keys}
    if figures:
        report.guessed.append(f"{one_line(item)}: its own figures replace the preset’s.")
    return figures


def _heading(lines: list[str]) -> tuple[str, str, list[str]]:
    """The name, the UPP, and the lines that follow it."""
    headings = [(index, found) for index, line in enumerate(lines) if (found := _BEFORE_AGE.search(line))]
    # Many a name, such as Marcus, would pass for a UPP.
    headings = [each for each in headings if _looks_rolled(each[1][1])]
    if len(headings) > 1:
        raise InputError(f"There are {len(headings):,} characters here. Import one at a time.")
    for index, line in enumerate(lines[:4]):
        if not headings:
            headings = [(index, found) for found in _ANYWHERE.finditer(line) if _looks_rolled(found[1])][-1:]
    if not headings:
        raise InputError(f"No UPP stands at the top, as in “Ines Calloway 8A7B65 Age 34”. {KINDS}")
    index, found = headings[0]
    name = re.sub(r"(?i)\bupp:?\s*$", "", lines[index][: found.start()]).strip(" \t|,;:*#([")
    name = re.sub(r"(?i)^name:", "", name or (lines[index - 1] if index else ""))
    return one_line(name), found[1].upper(), [lines[index][found.end() :], *lines[index + 1 :]]


def _looks_rolled(upp: str) -> bool:
    return bool(re.fullmatch(r"(?i)[0-9a-f]{6}|.*[0-9].*", upp)) and not re.match(r"(?i)cr[0-9]{4}", upp)


def _plain(name: str) -> str:
    """A name without its count, brackets, spacing, plural or the word "armor"."""
    name = re.sub(
        r"\([^()]*\)|\b(?:tl|ar)[ -]*[0-9]+|\b[x×] ?[0-9]+|\b[0-9]+ ?[x×]?|\barmou?r\b|^an? ",
        "",
        tidy(name).rpartition(":")[2],
    )
    return re.sub(r"[^a-z]", "", name).rstrip("s")


_BY_PLAIN_NAME = {_plain(name): name for name in (*ARMOR, *WEAPONS)} | _SHORT_FOR


def _matched(item: str) -> str | None:
    return _BY_PLAIN_NAME.get(_plain(item))


def _weapon(name: str, skills: dict[str, int], report: Imported) -> Pairs:
    level, why = _skill(name, skills)
    report.guessed.append(f"{name} is at skill {signed(level)}: {why}.")
    return WEAPONS[name] | {"name": name, "skill": str(level)}


def _skill(weapon: str, skills: dict[str, int]) -> tuple[int, str]:
    for cascade, specialties in _SKILLS.items():
        for specialty, weapons in specialties.items():
            if weapon not in weapons:
                continue
            for skill in (specialty, specialty.removesuffix(" weapons"), weapon.lower(), cascade):
                if skill in skills:
                    return skills[skill], f"from {skill.title()}"
            if skills.keys() & specialties.keys():
                return 0, f"from another {cascade.title()} skill"
    return UNSKILLED, "unskilled"
