"""Damage against DR: what is thrown, what the layers stop, and what the rest does to the body."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from armor_roll.dice.chain import Dice
from armor_roll.rules.formula import Formula
from armor_roll.rules.gurps import modifiers, tolerance
from armor_roll.rules.gurps.armor.plain import Scale
from armor_roll.rules.gurps.bodies import AREA, CRIPPLED_OVER, EYE, HEAD, LIMBS, TORSO, Location
from armor_roll.rules.gurps.criticals import Critical
from armor_roll.rules.gurps.keys import Attack
from armor_roll.rules.gurps.layers import AreaLayers, Layers
from armor_roll.rules.gurps.notation import NO_DIVISOR, Damage

_BLUNT_TRAUMA_PER = {"cr": 5, "cut": 10, "imp": 10, "pi": 10}


class Cause(Enum):
    HIT = "damage"
    FOLLOW_UP = "follow-up damage"
    FRAGMENT = "fragment’s damage"


class DamageDice(NamedTuple):
    """All that basic damage depends on."""

    purpose: str
    formula: Formula
    least: int
    modifier: int = 0
    is_halved: bool = False
    blast_divides: int = 1
    times: int = 1
    is_maximum: bool = False
    cancelled: int = 0


class DamageStep(NamedTuple):
    thrown: int
    """With what the dice that were not thrown count for."""
    rolled: int
    basic: int


def damage_roll(dice: Dice, spec: DamageDice) -> int:
    """Basic damage."""
    purpose, formula, least, modifier, is_halved, blast_divides, times, is_maximum, cancelled = spec
    if is_maximum:
        thrown = 6 * formula.dice
    else:
        thrown = 7 * cancelled // 2 + (dice.throw(formula.dice - cancelled, purpose) if formula.dice > cancelled else 0)
    rolled = formula.value(thrown, modifier)
    basic = max(rolled // 2 if is_halved else rolled, least) * times // blast_divides
    dice.note(DamageStep, thrown, rolled, basic)
    return basic


class Flesh(NamedTuple):
    """What lies under the armor, as one kind of damage finds it. Parts that take it alike are equal."""

    times: int
    over: int
    reduction: int
    cap: int
    """0 when there is none."""
    cripples_from: int
    """0 when it cannot be crippled."""
    costs_hp: bool
    follow_up_at: Location | None


class Protection(NamedTuple):
    """All that one wound's odds depend on."""

    dr: int
    rigid_dr: int
    blunt_per: int
    """The damage for each point of blunt trauma, or 0 for none."""
    flesh: Flesh
    dice: DamageDice
    is_major: bool
    """Because of a critical."""


def injury(protection: Protection, basic: int) -> int:
    dr, rigid_dr, blunt_per, flesh, _, _ = protection
    if basic > dr:
        times, over, reduction, cap, _, _, _ = flesh
        if not times:
            return 0
        points = (basic - dr) * times // over or 1
    elif blunt_per and basic - rigid_dr >= blunt_per:
        _, _, reduction, cap, _, _, _ = flesh
        points = (basic - rigid_dr) // blunt_per
    else:
        return 0
    if reduction > 1:
        points = points // reduction or 1
    return cap if 0 < cap < points else points


class Blow:
    """One of an attack's kinds of damage, on its way in."""

    def __init__(self, attack: Attack, damage: Damage, cause: Cause, is_inside: bool = False) -> None:
        self.attack, self.cause, self.is_inside = attack, cause, is_inside
        self.is_own = cause is Cause.HIT
        self.is_area = cause is not Cause.FRAGMENT and attack.aimed_at is AREA
        self.damage = damage._replace(divisor=NO_DIVISOR) if self.is_own and attack.blast else damage
        self.dice = DamageDice(cause.value, damage.formula, 0 if damage.kind == "cr" else 1)
        if self.is_own and attack.blast:
            self.dice = self.dice._replace(blast_divides=3 * attack.blast)
        elif self.is_own:
            is_far = not attack.is_melee and attack.range and attack.halfd and attack.range >= attack.halfd
            modifier = modifiers.total(modifiers.damage_modifiers(attack))
            self.dice = DamageDice(*self.dice[:3], modifier, attack.half or bool(is_far))
        self.most_damage = max(damage.formula.value(6 * damage.formula.dice, self.dice.modifier), 1)
        """Basic damage is never above this, but for a critical."""
        self._spots: dict[Location, Spot] = {}

    def at(self, location: Location) -> "Spot":
        if location not in self._spots:
            self._spots[location] = Spot(self, location)
        return self._spots[location]


class Spot:
    """A blow at one location, worked out once for every way in which it may land there.

    Spots that take the blow alike are equal, so that odds work out an arm and a leg together.
    """

    def __init__(self, blow: Blow, location: Location) -> None:
        attack, damage = blow.attack, blow.damage
        self.blow, self.location = blow, location
        times = attack.pellet_mass or 1 if blow.is_own else 1
        self.layers = AreaLayers(attack, damage, times) if blow.is_area else Layers(attack, damage, location, times)
        self.flesh = _flesh(blow, location)
        bruises = self.layers.gives and not blow.is_inside and self.flesh.times
        self._blunt_per = _BLUNT_TRAUMA_PER.get(damage.family, 0) if bruises else 0
        self._cancels = blow.is_own and not blow.is_area and attack.rule.cancels_dice
        self._likeness = (self.flesh, tuple(self.layers.layers), location in HEAD, location is EYE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spot) and self.blow is other.blow and self._likeness == other._likeness

    def __hash__(self) -> int:
        return hash(self._likeness)

    def protection(self, critical: Critical, merges: bool = False) -> Callable[[Scale], Protection]:
        """What the blow meets at each scale. If it `merges`, every DR that no throw could pass counts the same."""
        blow, flesh, blunt_per, dr_at = self.blow, self.flesh, self._blunt_per, self.layers.dr
        times, is_maximum, halves_dr, ignores_dr, is_major, _ = critical
        dice = DamageDice(*blow.dice[:6], times, is_maximum) if times > 1 or is_maximum else blow.dice
        is_bare, cancels = ignores_dr or blow.is_inside, self._cancels and not is_maximum
        rounding = 1 if self.location in HEAD else 0
        ample = blow.most_damage * times

        def at(scale: Scale) -> Protection:
            dr, rigid_dr = (0, 0) if is_bare else dr_at(scale)
            if halves_dr:
                dr, rigid_dr = (dr + rounding) // 2, (rigid_dr + rounding) // 2
            thrown = dice._replace(cancelled=blow.attack.rule.cancelled_dice(dr, dice.formula)) if cancels else dice
            if merges and dr > ample:
                dr, rigid_dr = ample, min(rigid_dr, ample)
            return Protection(dr, rigid_dr if blunt_per else 0, blunt_per, flesh, thrown, is_major)

        return at


def _flesh(blow: Blow, location: Location) -> Flesh:
    attack, damage = blow.attack, blow.damage
    explodes, costs_hp = "ex" in damage.marks, damage.kind != "fat"
    if "nw" in damage.marks:
        times, over = 0, 1
    elif blow.is_inside and explodes:
        times, over = tolerance.INTERNAL_EXPLOSION
    else:
        as_at = attack.anatomy.wounded_as(location)
        times, over = tolerance.wounding(damage.kind, "tbb" in damage.marks, as_at, attack.body)
    caps = []
    if location in LIMBS and costs_hp and not attack.secret:
        caps.append(tolerance.limb_cap(location, attack.hp))
    is_diffuse = attack.body is tolerance.DIFFUSE
    if is_diffuse and not (explodes or blow.is_area):
        caps.append(tolerance.diffuse_cap(damage.family))
    can_cripple = location in CRIPPLED_OVER and costs_hp and not is_diffuse
    return Flesh(
        times * attack.vulnerable if blow.is_own else times,
        over,
        attack.reduction,
        min(caps) if caps else 0,
        attack.hp // CRIPPLED_OVER[location] + 1 if can_cripple else 0,
        costs_hp,
        (TORSO if blow.is_area else location) if blow.is_own and attack.follow_up else None,
    )


class Impact(NamedTuple):
    """How one wound's blow met the armor."""

    spot: Spot
    critical: Critical
    scale: Scale

    @property
    def protection(self) -> Protection:
        return self.spot.protection(self.critical)(self.scale)
