"""The keys of `rules=angle`."""

import re
from collections.abc import Iterator

from armor_roll.errors import InputError, Offer, Problem, quoted
from armor_roll.rules.angle.body import BODIES, LOCATIONS
from armor_roll.rules.angle.notation import TYPES, WANTED, read_damage
from armor_roll.rules.formula import MOST_POINTS
from armor_roll.rules.ruleset import MOST_PIECES, Scenario
from armor_roll.scenario.keyed import Keyed, Rows
from armor_roll.scenario.keys import Amount, Choice, Name, Notation, Several, Switch, Whole
from armor_roll.scenario.typed import tidy

FACING_ORDER = ("hard", "soft", "flexible")


class PrintedDR(Whole):
    """Refuses what books print, such as `4/2*`, with the keys that it may stand for."""

    def refuse(self, text: str) -> InputError:
        printed = re.fullmatch(r"([0-9]{1,6}) ?(?:/ ?([0-9]{1,6}) ?)?(\*)?", tidy(text))
        if not printed or not (printed[2] or printed[3]):
            return super().refuse(text)
        first, second, star = printed.groups()
        plain = {"dr": first} | ({"kind": "flexible"} if star else {})
        if not second:
            message = f"The star in {quoted(text)} means flexible: that is dr={first} with kind=flexible."
            return InputError(Problem("", message, (Offer("Flexible", plain),)))
        unsplit = plain | {"vs.cr": "", "vs.pi": "", "vs.cut": ""}
        mail = Offer(f"{first}, but {second} against crushing", unsplit | {"vs.cr": second})
        vest = Offer(
            f"{first} against piercing and cutting, otherwise {second}",
            unsplit | {"dr": second, "vs.pi": first, "vs.cut": first},
        )
        message = f"{quoted(text)} can be read two ways. Give one DR, and the other by damage type."
        return InputError(Problem("", message, (mail, vest)))


def _versus(family: str) -> Whole:
    return Whole(f"DR against {TYPES[family]}", 0, MOST_POINTS).defaults_to("dr")


class Piece(Keyed):
    name = Name("name")
    dr = PrintedDR("DR", 0, MOST_POINTS)
    kind = Choice("kind", (*FACING_ORDER, "fixed"), "hard")
    covers = Several("covers", LOCATIONS, set(LOCATIONS) - {"eye"})
    vs_cr = _versus("cr")
    vs_cut = _versus("cut")
    vs_imp = _versus("imp")
    vs_pi = _versus("pi")
    vs_burn = _versus("burn")
    vs_cor = _versus("cor")
    vs_tox = _versus("tox")
    vs_fat = _versus("fat")
    hardened = Whole("Hardened", 0, 6, 0)
    slope = Whole("slope", 0, 6, 0)
    fluted = Switch("fluted")
    gap = Switch("has a gap")
    front = Switch("front only")
    tailoring = Choice("tailoring", ("none", "expert", "masterful"), "none")
    # No price has three decimals, so such a comma marks thousands.
    cost = Amount("cost", r"\$|,(?=[0-9]{3}(?![0-9]))").optional()
    weight = Amount("weight", r"lbs?\.?$").optional()

    def dr_against(self, family: str) -> int:
        dr: int = getattr(self, f"vs_{family}")
        return dr

    def protects(self, location: str, behind: bool) -> bool:
        covered = location in self.covers or (location == "vitals" and "torso" in self.covers)
        return covered and not (self.front and behind)


class Strike(Keyed):
    """The keys that a weapon brings to an attack."""

    dmg = Notation("damage", read_damage, WANTED)
    attack = Choice("attack", ("melee", "ranged", "flanking"), "melee")
    skill = Whole("skill", 0, 99, usual=12).optional()
    rcl = Whole("recoil", 1, 100, 1)
    training = Choice("training", ("trained", "below-dx", "default"), "trained")
    blind = Switch("Barrier Blind")


class Wearer(Keyed):
    """The keys that a target brings to an attack."""

    hp = Whole("HP", 1, 100_000, 10)
    ht = Whole("HT", 1, 100_000, 10)
    st = Whole("ST", 0, 100_000, 10)
    body = Choice("body", BODIES, "living")
    armor = Rows("a", Piece, "piece", MOST_PIECES)


class Attack(Wearer, Strike, Scenario):
    loc = Choice("location", ("random", *LOCATIONS), "torso")
    aim = Choice("aim at a", ("chink", "gap")).optional()
    shots = Whole("shots", 1, 100, 1)
    skillmod = Whole("skill modifier", -99, 99, 0)
    shock = Whole("shock", 0, 4, 0)
    dmgmod = Whole("damage modifier", -99, 99, 0)
    precision = Whole("precision", 0, 10, 0)
    half = Switch("past ½D")
    behind = Switch("from behind")
    defense = Whole("defense", 0, 99, usual=8).optional()
    defmod = Whole("defense modifier", -99, 99, 0)
    angling = Whole("angling", 0, 10, 0)
    predictable = Switch("slope telegraphs").table_option()
    hurt = Whole("HP lost", 0, MOST_POINTS, 0)
    chinks = Switch("chinks and glances", True).table_option()

    @property
    def has_armor_roll(self) -> bool:
        return not (self.book or self.aim)

    def layers(self, location: str) -> list[Piece]:
        return [piece for piece in self.armor if piece.protects(location, self.behind)]

    def facing(self, location: str) -> Piece | None:
        """The layer that turns the blow: the outermost of the hardest kind."""
        turning = (piece for piece in self.layers(location) if piece.kind in FACING_ORDER)
        return min(turning, key=lambda piece: FACING_ORDER.index(piece.kind), default=None)

    def conflicts(self) -> Iterator[Problem]:
        if not self.aim:
            return
        if self.loc == "random":
            yield Problem("aim", f"Choose a location to aim at a {self.aim}: it cannot be random.")
        elif not (facing := self.facing(self.loc)):
            yield Problem("aim", f"No worn armor covers the {self.loc}, so there is no {self.aim} to aim at.")
        elif self.aim == "gap" and (facing.kind == "flexible" or not facing.gap):
            yield Problem("aim", f"To aim at a gap, the armor facing at the {self.loc} must be rigid and have one.")
