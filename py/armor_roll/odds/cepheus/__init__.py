"""What the Cepheus Engine adds to the odds."""

from collections.abc import Callable, Mapping
from typing import Any

from armor_roll.jobs import Job
from armor_roll.odds.analyst import Analyst
from armor_roll.odds.cepheus.breakdown import attacks_to_drop, breakdown
from armor_roll.odds.cepheus.matchups import matchups
from armor_roll.odds.findings import Advice
from armor_roll.pairs import Pairs, prefixed
from armor_roll.rules.cepheus.keys import Attack, Piece
from armor_roll.rules.cepheus.presets import ARMOR, WEAPONS

_SAMPLE_WEAPONS = ("Cutlass", "Auto Pistol", "Shotgun", "Rifle", "Laser Rifle", "Gauss Rifle", "PGMP")
_SAMPLE_ARMOR = ("Jack", "Mesh", "Cloth", "Combat Armor", "Battle Dress")


class CepheusAnalyst(Analyst):
    armor_name = "Armor"
    kinds = ("",)
    advisers: Mapping[str, Callable[[Any], Job[list[Advice]]]] = {"matchups": matchups}

    breakdown = staticmethod(breakdown)
    attacks_to_drop = staticmethod(attacks_to_drop)

    def armor_of(self, scenario: Attack) -> tuple[int, str]:
        return scenario.rating, ""

    def wearing(self, scenario: Attack, figure: int, kind: str) -> Attack:
        levels = [piece.tl for piece in scenario.counted]
        tl = None if None in levels else max(filter(None, levels), default=0 if levels else None)
        is_reflective = scenario.wkind == "laser" and any(each.laser > each.ar for each in scenario.counted)
        return scenario.replace(
            armor=(Piece.read({}, {"ar": 0 if is_reflective else figure, "laser": figure, "tl": tl}),)
        )

    def most_armor(self, scenario: Attack) -> int:
        return Piece.ar.high

    def sample_party(self) -> tuple[list[Pairs], list[Pairs]]:
        attackers = [
            {"combatant": name} | prefixed("w1.", WEAPONS[name] | {"name": name, "skill": "2"})
            for name in _SAMPLE_WEAPONS
        ]
        return attackers, [
            {"combatant": name} | prefixed("a1.", ARMOR[name] | {"name": name}) for name in _SAMPLE_ARMOR
        ]


ANALYST = CepheusAnalyst()
