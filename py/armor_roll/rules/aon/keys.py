"""The keys of `rules=aon`."""

from collections.abc import Iterator

from armor_roll.errors import Problem
from armor_roll.rules.aon import notation
from armor_roll.rules.ruleset import MOST_PIECES, Scenario
from armor_roll.scenario.keyed import Keyed, Rows
from armor_roll.scenario.keys import Choice, Name, Notation, Switch, Whole
from armor_roll.wording import listed

RANGES = ("personal", "close", "short", "medium", "long", "very-long", "distant")
RANGE_DMS = {
    weapon_class: {band: dm for band, dm in zip(RANGES, dms, strict=False) if dm is not None}
    for weapon_class, dms in (
        ("close-quarters", (0, -2)),
        ("extended-reach", (-2, 0)),
        ("thrown", (None, 0, -2, -2)),
        ("pistol", (-2, 0, 0, -2, -4)),
        ("rifle", (-4, -2, 0, 0, 0, -2, -4)),
        ("shotgun", (-2, 0, -2, -2, -4)),
        ("assault", (-2, 0, 0, 0, -2, -4, -6)),
        ("rocket", (-4, -2, -2, 0, 0, -2, -4)),
    )
}
BURST_DMS = {1: 0, 3: 1, 4: 1, 10: 2, 20: 3, 100: 4}
MELEE_CLASSES = ("close-quarters", "extended-reach")
CAPS = (*range(1, 21), "none")
UNSKILLED = -3


class Piece(Keyed):
    name = Name("name")
    ar = Whole("rating", 0, 1000)
    tl = Whole("TL", 0, 33).optional()
    laser = Whole("against lasers", 0, 1000).defaults_to("ar")
    ablates = Switch("ablates")


class Strike(Keyed):
    """The keys that a weapon brings to an attack."""

    dmg = Notation("damage", notation.read_damage, notation.DAMAGE_WANTED)
    wkind = Choice("kind", ("bullet", "pistol", "pellets", "laser", "other"), "bullet")
    wtl = Whole("weapon TL", 0, 33).optional()
    class_ = Choice("class", RANGE_DMS).optional()
    skill = Whole("skill", -20, 20, 0)
    dm = Whole("other DM", -20, 20, 0)
    burst = Choice("burst", BURST_DMS, 1)
    effect = Switch("Effect adds", True)


class Wearer(Keyed):
    """The keys that a target brings to an attack."""

    upp = Notation("UPP", notation.read_profile, notation.PROFILE_WANTED, notation.read_profile("777"))
    armor = Rows("a", Piece, "piece", MOST_PIECES)

    def conflicts(self) -> Iterator[Problem]:
        if 0 in self.upp.physique:
            yield Problem("upp", "Type STR, DEX and END of at least 1. Wounds go in “now”.")


class Attack(Wearer, Strike, Scenario):
    stat = Whole("characteristic DM", -20, 20, 0)
    range = Choice("range", RANGES).optional()
    aim = Whole("aim", 0, 6, 0)
    cover = Choice("cover", (0, 1, 2, 4), 0)
    dodge = Whole("dodge", 0, 10, 0)
    now = Notation("now", notation.read_profile, notation.PROFILE_WANTED).defaults_to("upp")
    burstas = Choice("burst as", ("dm", "damage"), "dm")
    cap = Choice[int | str]("cap", CAPS, 6).table_option()
    round = Choice("round", ("down", "nearest", "up"), "down").table_option()
    tl = Switch("TL step", True).table_option()
    bulletcap = Switch("bullet cap").table_option()

    @property
    def bursts_for_damage(self) -> bool:
        return self.book and self.burstas == "damage"

    def conflicts(self) -> Iterator[Problem]:
        yield from super().conflicts()
        if any(now > full for now, full in zip(self.now.physique, self.upp.physique, strict=True)):
            yield Problem("now", f"Type STR, DEX and END no higher than the UPP’s, {str(self.upp)[:3]}.")
        if self.class_ and self.range and self.range not in RANGE_DMS[self.class_]:
            bands = listed(RANGE_DMS[self.class_], "or")
            yield Problem("range", f"That is out of reach for the {self.class_} class. Choose {bands}.")
