"""A sheet's weapons, and the Parry and Block that they give."""

from collections.abc import Iterator

from armor_roll.errors import InputError, Pairs
from armor_roll.fight.table import unused_name
from armor_roll.imports.gcs import tree
from armor_roll.imports.gcs.tree import Node
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.angle.combatant import Sheet, Weapon
from armor_roll.rules.angle.notation import read_damage
from armor_roll.wording import counted


def _weapons(character: Node) -> Iterator[tuple[str, Node]]:
    owners = (
        *tree.equipped(character.get("equipment")),
        *tree.traits(character),
        *tree.enabled(character.get("skills")),
        *tree.enabled(character.get("spells")),
    )
    for owner in owners:
        for weapon in owner.get("weapons") or ():
            name, usage = tree.name(owner), one_line(weapon.get("usage"))
            if not weapon.get("hide"):
                if usage:
                    name = usage if name in ("Natural Attacks", usage) else f"{name} ({usage.lower()})"
                yield one_line(name) or "Weapon", weapon


def read_weapons(character: Node, report: Imported) -> list[Pairs]:
    kept: dict[str, Pairs] = {}
    for name, weapon in _weapons(character):
        damage = one_line(tree.calc(weapon).get("damage"), 200)
        try:
            read_damage(damage)
        except InputError:
            why = f"“{damage}” is not plain dice and a damage type" if damage else "the file gives it no damage"
            report.skipped.append(f"{name}: {why}.")
            continue
        keys = _keys(weapon) | {"dmg": damage}
        if kept.get(name) == keys:
            continue
        if len(kept) < Sheet.weapons.most:
            kept[unused_name(name, kept)] = keys
        else:
            report.skipped.append(f"{name}: past the limit of {Sheet.weapons.most} weapons.")
    report.read.append(counted(len(kept), "weapon"))
    return [keys | {"name": name} for name, keys in kept.items()]


def _keys(weapon: Node) -> Pairs:
    ranged = weapon.get("type") == "ranged_weapon" or str(weapon.get("id")).startswith("W")
    ranged = ranged or bool(weapon.get("range") or weapon.get("rate_of_fire"))
    return {
        "attack": "ranged" if ranged else "melee",
        "skill": _level(tree.calc(weapon).get("level"), 99),
        "rof": _level(weapon.get("rate_of_fire"), Weapon.rof.high),
        "rcl": _level(weapon.get("recoil"), Weapon.rcl.high),
    }


def _level(value: object, most: int) -> str:
    """Empty for `No`, `-` and the like."""
    level = int(tree.number(value))
    return str(min(level, most)) if level > 0 else ""


def best_defense(character: Node, kind: str, report: Imported) -> str:
    levels = [(tree.number(tree.calc(weapon).get(kind)), name) for name, weapon in _weapons(character)]
    level, name = max(levels, default=(0, ""))
    if best := _level(level, 99):
        report.guessed.append(f"{kind.title()} {best} is the best on the sheet, with {name}.")
    return best
