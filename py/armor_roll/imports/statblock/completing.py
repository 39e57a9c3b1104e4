"""What one part of a block leaves to another: an attack's skill, swing and thrust, and a meta-trait's body."""

import re
from itertools import islice

from armor_roll.errors import Edit, Guess
from armor_roll.imports.gurps.damage import damage_or_none
from armor_roll.imports.gurps.weapons import WeaponEntry
from armor_roll.imports.gurps.worksheet import Worksheet
from armor_roll.imports.statblock.passage import Passage, flattened
from armor_roll.rules.gurps.strength import muscle_damage

_MOST_SKILLS = 200
_SKILL = re.compile(
    r"\b([A-Z][A-Za-z/ -]{1,30}?)(?:/TL[0-9]{1,2})?(?: ?\(([^()]{1,30})\))?(?: ?- ?| )([0-9]{1,2})\b(?![d/])"
)
_HOW_BOUGHT = re.compile(r" \((?:E|A|H|VH)\) [A-Za-z]{2,4}(?:[+-][0-9]{1,2})?(?= \[)| ?\[[0-9]{1,3}\]")
_META_TRAITS = {
    "diffuse": r"\bBody of (?:Air|Earth|Fire|Water)\b",
    "homogeneous": r"\bBody of (?:Ice|Metal|Stone|Wood)\b",
    "unliving": r"\bMachine(?= ?(?:[;,.(\[]|$))",
}
_NATURAL = re.compile(r"bite|claw|punch|kick|fang|talon|horn|sting|tail|beak|tusk|fist|slam|teeth")


def complete_weapons(passage: Passage, muscle: dict[str, str], worksheet: Worksheet) -> None:
    text = passage.sections("skills") or flattened(passage.unread())
    text = _HOW_BOUGHT.sub("", text)
    skills = [found.groups("") for found in islice(_SKILL.finditer(text), _MOST_SKILLS)]
    names = {weapon.name.lower() for weapon in worksheet.weapons}
    for weapon in worksheet.weapons:
        if "skill" not in weapon.keys:
            _guess_skill(weapon, skills, worksheet.get("dx"))
        if weapon.damage.muscle in muscle:
            _use_own_muscle(weapon, muscle[weapon.damage.muscle], worksheet.get("st"))
        if weapon.damage.charge:
            weapon.put("energy", weapon.damage.charge.points)
            weapon.guesses.append(Guess(f"{weapon.name} is cast with {weapon.keys['energy']} energy, the least."))
        # A beast's kick or bite is its real weapon.
        name = weapon.name.lower()
        is_brawling = name in ("punch", "kick") or (name == "bite" and "punch" in names)
        if is_brawling and "plan" not in worksheet.stats and weapon.damage.kind == "cr" and "follow" not in weapon.keys:
            weapon.keys["unarmed"] = "1"


def complete_body(passage: Passage, worksheet: Worksheet) -> None:
    """A meta-trait stands for an Injury Tolerance that a block need not repeat."""
    for body, words in _META_TRAITS.items():
        if "body" not in worksheet.stats and (found := re.search(words, passage.sections("traits"))):
            worksheet.stats["body"] = body
            choices = (Edit(each.title(), {"body": each}) for each in (body, "living"))
            worksheet.report.guess(f"Its body is {body}, going by {found[0]}.", *choices)


def _guess_skill(weapon: WeaponEntry, skills: list[tuple[str, ...]], dx: int) -> None:
    name = weapon.name.lower()
    is_thrown = weapon.keys["attack"] == "ranged"
    fitting = [
        (len(word), skill, int(level))
        for skill, specialty, level in skills
        for word in (specialty or skill).lower().split("/")
        if word.strip() and word.strip() in name and (is_thrown or not skill.startswith(("Thrown", "Fast")))
    ]
    fitting += [(99, skill, level) for _, skill, level in fitting if is_thrown and skill.startswith("Thrown")]
    fitting += [(0, skill, int(level)) for skill, _, level in skills if skill == "Brawling" and _NATURAL.search(name)]
    fitting = [each for each in fitting if not each[1].startswith("Fast")]
    if fitting:
        _, skill, level = max(fitting)
        weapon.put("skill", level)
        weapon.guesses.append(Guess(f"{weapon.name} is at skill {level}, from {skill}."))
    else:
        # A sure hit has no figure to spell out.
        choices = Edit("It always hits", {"skill": ""}), Edit(f"At its DX, {dx}", {"skill": str(min(dx, 99))})
        weapon.guesses.append(Guess(f"{weapon.name} has no skill, so it always hits.", choices, needs_a_look=True))


def _use_own_muscle(weapon: WeaponEntry, printed: str, st: int) -> None:
    """Where a block's thrust or swing is not the table's, as with Striking ST."""
    own, damage = damage_or_none(f"{printed} cr"), weapon.damage
    if own and own.formula != muscle_damage(damage.muscle, max(st, 1)):
        formula = damage.formula._replace(
            dice=damage.formula.dice + own.formula.dice, add=damage.formula.add + own.formula.add
        )
        if weapon.change_damage(damage._replace(formula=formula, muscle="")):
            weapon.guesses.append(Guess(f"{weapon.name}: {damage} is {weapon.damage}, by the block’s own damage."))
