"""A block's labeled figures: attributes, Speed, size and defenses."""

import re
from math import floor
from typing import NamedTuple

from armor_roll.errors import Edit
from armor_roll.imports.gurps.damage import DICE
from armor_roll.imports.gurps.worksheet import Worksheet
from armor_roll.imports.report import quote
from armor_roll.imports.statblock.labels import LABELS, STAT, is_stat
from armor_roll.imports.statblock.passage import Passage

_DEFENSES = ("dodge", "parry", "block")
_REST = re.compile(
    r"(?: ?/ ?(?P<second>[0-9]{1,6}))?[*†]?(?: ?(?:lbs?\b\.?|kg\b))?(?: ?\[[^][]{0,20}\])?"
    r"(?: ?\((?P<remark>[^()]{0,120})\)(?!:))?(?: ?\[[+-]?[0-9]{1,4}\])?"
    r"(?P<more>(?:(?:,| or| ?/) ?[0-9]{1,2}[FU]? \([^()]{0,40}\)){0,6})"
)
_UNTYPED = r"(?! ?[(\[]| (?:cr|cut|imp|pi|burn|cor|tox|fat))"
_MUSCLE = re.compile(
    rf"\b(?:(?:basic )?(?:damage|dmg|thr(?:ust)?/sw(?:ing)?):? (?:thr(?:ust)?:? )?|thr(?:ust)?:? )({DICE})"
    rf"(?: thr(?:ust)?)?(?: ?/ ?(?:sw(?:ing)?:? )?|[,;]? sw(?:ing)?:? )({DICE})(?: sw(?:ing)?\b)?{_UNTYPED}",
    re.IGNORECASE,
)


class Stat(NamedTuple):
    key: str
    start: int
    text: str
    value: str
    second: str
    remark: str

    @property
    def number(self) -> float | None:
        """None for `N/A` and the like."""
        text = self.value.replace(" ", "")
        text = text.replace(",", "." if self.key == "speed" else "")
        found = re.match(r"[+-]?[0-9]+(?:\.[0-9]+)?", text)
        return float(found[0]) if found else None


def find_stats(passage: Passage) -> list[Stat]:
    """All but DR, wherever they stand. Each is marked as read."""
    stats = []
    for found in filter(is_stat, STAT.finditer(passage.flat)):
        key = LABELS[found["label"].lower()]
        is_listed = passage.section_at(found.start()) in ("traits", "skills", "gear", "notes")
        is_aside = is_listed and not passage.starts_sentence(found.start()) and key not in ("db", "sm")
        if (
            key == "dr"
            or is_aside
            or (passage.is_bracketed(found.start()) and key not in ("db", "parry", "block") and found.start())
        ):
            continue
        rest = _REST.match(passage.flat, found.end())
        assert rest
        value = found["value"]
        if key == "sm" and found["colon"] == " - ":
            value = f"-{value}"
        text = passage.flat[found.start() : rest.end()]
        stats.append(Stat(key, found.start(), text, value, rest["second"] or "", (rest["remark"] or "") + rest["more"]))
        passage.mark(found.start(), rest.end())
    return stats


def find_muscle(passage: Passage) -> dict[str, str]:
    """Thrust and swing, from `Damage 1d-1/1d+2`."""
    found = _MUSCLE.search(passage.flat)
    if not found:
        return {}
    passage.mark(*found.span())
    return {"thr": found[1], "sw": found[2]}


def read_stats(stats: list[Stat], passage: Passage, worksheet: Worksheet) -> None:
    given: dict[str, Stat] = {}
    for stat in stats:
        # In a weapon's line, "Parry 0" is a modifier.
        if stat.key in ("parry", "block") and stat.number is not None and stat.number < 3:
            continue
        is_new = given.setdefault(stat.key, stat) is stat
        differs = stat.number != given[stat.key].number and stat.key != "st"
        has_other = re.search("[0-9]", stat.remark + stat.second) and stat.key in (*_DEFENSES, "speed", "dx", "fp")
        if stat.key == "pd":
            worksheet.report.skipped.append(f"{quote(stat.text)}: Passive Defense is from an older edition.")
        elif stat.key and not is_new and differs:
            worksheet.report.skipped.append(f"{quote(stat.text)}: the first such figure is used.")
        elif has_other and not (stat.key == "fp" and stat.second):
            worksheet.report.skipped.append(f"{quote(stat.text)}: only its first figure is used.")
    _read_attributes(given, worksheet)
    _read_defenses(given, passage, worksheet)


def _read_attributes(given: dict[str, Stat], worksheet: Worksheet) -> None:
    numbers = {key: stat.number for key, stat in given.items() if stat.number is not None}
    for key in ("st", "dx", "ht"):
        if key in numbers:
            worksheet.put(key, int(numbers[key]))
        elif key == "st" and key in given:
            worksheet.put(key, 0)
        else:
            worksheet.report.guess(
                f"It has no {key.upper()}, so that is {worksheet.get(key)}.", needs_a_look=key == "ht"
            )
    for key, source in (("hp", "st"), ("fp", "ht")):
        label = key.upper()
        if key in numbers:
            # Of "HP 7/12", the lower is what is left.
            left, most = sorted((int(numbers[key]), int(given[key].second or numbers[key])))
            worksheet.put(key, most)
            worksheet.lose(label, most - left)
        elif key == "fp" and key in given:
            worksheet.put(key, 0)
        elif key == "hp" and "ht" in given and given["ht"].second:
            worksheet.put(key, int(given["ht"].second), is_read=False)
            worksheet.report.guess(
                f"HP is {worksheet.get(key)}, from {quote(given['ht'].text)}, as older editions print it."
            )
        else:
            worksheet.put(key, worksheet.get(source), is_read=False)
            worksheet.report.guess(
                f"{label} is {worksheet.get(key)}, as its {source.upper()}.", needs_a_look=not worksheet.get(source)
            )
    if "speed" in numbers:
        worksheet.put_speed(numbers["speed"])
    else:
        worksheet.put_speed((worksheet.get("dx") + worksheet.get("ht")) / 4, is_read=False)
        worksheet.report.guess(f"Speed is {worksheet.stats['speed']}, from DX and HT.")
    if "sm" in numbers:
        worksheet.put("sm", int(numbers["sm"]))


def _read_defenses(given: dict[str, Stat], passage: Passage, worksheet: Worksheet) -> None:
    plain_dodge = floor(float(worksheet.stats["speed"])) + 3 + int("combat reflexes" in passage.flat.lower())
    scores = {key: int(number) for key in _DEFENSES if key in given and (number := given[key].number) is not None}
    for key, score in scores.items():
        worksheet.put(key, score)
    if "dodge" not in given:
        worksheet.put("dodge", plain_dodge, is_read=False)
        worksheet.report.guess(f"Dodge is {worksheet.get('dodge')}, from its Speed.")
    if "parry" in scores and re.search(
        r"[0-9]F|(?i:fencing|rapier|saber|smallsword|boxing|judo|karate)", given["parry"].text
    ):
        worksheet.stats["fencing"] = "1"
        worksheet.report.read.append("a fencing parry")
    stated = re.search(r"\bDB:? ?\+?([1-9])\b|\b([1-9]) DB\b", passage.flat)
    if stated:
        around = passage.flat[max(stated.start() - 40, 0) : stated.end() + 40].lower()
        _read_shield(int(stated[1] or stated[2]), around, scores, plain_dodge, worksheet)
    elif "block" in scores:
        worksheet.report.guess("It gives no DB for a shield, so its defenses are used as they stand.")


def _read_shield(db: int, around: str, scores: dict[str, int], plain_dodge: int, worksheet: Worksheet) -> None:
    """The rules add DB when it counts, so a block's defenses must not hold it too."""
    worksheet.put("db", db)
    if not scores:
        return
    says = re.search(r"(?P<no>\b(?:not|before|without|plus|add)\b|exclud|n't)|\bincl", around)
    is_included = not says["no"] if says else scores.get("dodge", 0) >= plain_dodge + db
    readings = [
        Edit("They leave DB out", {key: worksheet.stats[key] for key in scores}),
        Edit("They include DB", {key: str(max(worksheet.get(key) - db, 0)) for key in scores}),
    ]
    if is_included:
        readings.reverse()
    worksheet.stats |= readings[0].changes
    text = "include its DB, which is taken off here" if is_included else "leave out its DB"
    worksheet.report.guess(f"Its defenses {text}. DB is added when it counts.", *readings, needs_a_look=not says)
