"""Both house rules written a second time, as a skilled user of icepool would write them.

The benchmark times these, and the tests use them as an independent check. Only the reading of keys is shared.
"""

from fractions import Fraction
from math import floor

import icepool
from icepool import Die, d6

TABLE = "skull skull face leg leg arm torso torso groin arm leg leg hand foot neck neck"
PENALTY = {
    "skull": 7,
    "face": 5,
    "leg": 2,
    "arm": 2,
    "groin": 3,
    "hand": 4,
    "foot": 4,
    "neck": 5,
    "vitals": 3,
    "eye": 9,
}
BASE = {"pi-": Fraction(1, 2), "cut": Fraction(3, 2), "pi+": Fraction(3, 2), "imp": 2, "pi++": 2}
SIZES = ("pi-", "pi", "pi+", "pi++", "imp")
LIMBS = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}
TOLERANCE = {"unliving": (5, 3, 2, 1, 1), "homogeneous": (10, 5, 3, 2, 2)}
RANGE_DMS = {
    "close-quarters": (0, -2),
    "extended-reach": (-2, 0),
    "thrown": (None, 0, -2, -2),
    "pistol": (-2, 0, 0, -2, -4),
    "rifle": (-4, -2, 0, 0, 0, -2, -4),
    "shotgun": (-2, 0, -2, -2, -4),
    "assault": (-2, 0, 0, 0, -2, -4, -6),
    "rocket": (-4, -2, -2, 0, 0, -2, -4),
}


def ladder(steps):
    return Fraction((2, 3, 4, 6, 10, 14)[steps % 6], 2) * 10 ** (steps // 6)


def wounding(s, where):
    kind = s.dmg.kind
    if kind in SIZES and (
        s.body == "homogeneous" or (s.body == "unliving" and where not in ("skull", "eye", "vitals"))
    ):
        return Fraction(1, TOLERANCE[s.body][SIZES.index(kind)])
    if kind not in ("tox", "fat") and s.body in ("living", "unliving"):
        if where in ("skull", "eye"):
            return 4
        if where == "vitals" and (kind in SIZES or "tbb" in s.dmg.modifiers):
            return 3 if kind in SIZES else 2
        if where in LIMBS and kind in SIZES[2:]:
            return 1
        if (where, kind) in (("face", "cor"), ("neck", "cor"), ("neck", "cr")):
            return Fraction(3, 2)
        if (where, kind) == ("neck", "cut"):
            return 2
    return BASE.get(kind, 1)


def worn(s, where):
    places = {where, "torso"} if where == "vitals" else {where}
    layers = [p for p in s.armor if places & p.covers and not (p.front and s.behind)]
    return layers, next((p for kind in ("hard", "soft", "flexible") for p in layers if p.kind == kind), None)


def steps(s, piece, total):
    return 0 if piece.kind == "fixed" else max(total if piece.kind == "hard" and not s.blind else total // 2, 0)


def armor_roll(s, facing):
    """A die of (the facing's multiplier, the total)."""
    lesser = Fraction(7, 10)
    if s.aim:
        chink = lesser if facing.kind == "flexible" and not s.book else Fraction(1, 2)
        return Die([(Fraction(0) if s.aim == "gap" else chink, 0)])
    if s.book or not facing:
        return Die([(Fraction(1), 0)])
    bonus = facing.fluted + facing.slope * (s.attack == "ranged") + s.angling - s.precision - 2
    bonus += ("trained", "below-dx", "default").index(s.training)

    def outcome(die, follow_up):
        total = die + bonus
        rung = steps(s, facing, total)
        if s.chinks and (die == 1 or total < 0) and follow_up <= 2:
            if follow_up == 2 or facing.kind == "flexible":
                return lesser, total
            saves = {"none": 0, "expert": 2, "masterful": 4}[facing.tailoring]
            return Die({(lesser, total): saves, (Fraction(not facing.gap, 2), total): 6 - saves})
        if s.chinks and (die == 6 or rung >= 4) and follow_up >= 5:
            rung += 2 if follow_up == 6 and facing.kind == "hard" and not s.blind else 1
        return ladder(rung), total

    return icepool.map(outcome, d6, d6)


def hit(s, where, basic):
    if where == "random":
        return (3 @ d6).map(lambda total: TABLE.split()[total - 3]).map(lambda place: hit(s, place, basic), star=False)
    layers, facing = worn(s, where)
    family, divisor = s.dmg.kind.rstrip("+-"), s.dmg.divisor or float("inf")

    def share(dr, hardened):
        lower = [step for step in (100, 10, 5, 3, 2, 1) if step < divisor][:hardened]
        by = lower[-1] if lower else divisor
        return 0 if by == float("inf") else dr / Fraction(by)

    shares = [(p, share(p.dr_against(family), p.hardened)) for p in layers]
    skull = share(2, 0) if where == "skull" else 0

    def protection(multiplier, total):
        parts = [(p.kind, dr * (multiplier if p is facing else ladder(steps(s, p, total)))) for p, dr in shares]
        whole = floor(skull + sum(dr for _, dr in parts))
        return whole or int(divisor < 1), floor(skull + sum(dr for kind, dr in parts if kind != "flexible"))

    gives = any(p.kind == "flexible" and p.dr_against(family) for p in layers)
    blunt = {"cr": 5, "cut": 10, "imp": 10, "pi": 10}.get(family) if gives else None
    top, bottom = Fraction(wounding(s, where)).as_integer_ratio()
    cap = s.hp // LIMBS[where] + 1 if where in LIMBS and family != "fat" else 10**18
    if s.body == "diffuse":
        cap = min(cap, 1 if family in ("imp", "pi") else 2)

    def injury(drs, damage):
        if damage > drs[0]:
            return min(max((damage - drs[0]) * top // bottom, 1), cap)
        return min(max(damage - drs[1], 0) // blunt, cap) if blunt else 0

    return icepool.map(injury, armor_roll(s, facing).map(protection, star=True), basic, star=False).simplify()


def angle(s):
    dice, add, times, plus = s.dmg.formula
    rolled = dice @ d6 if dice else Die([0])
    least, half = int(s.dmg.kind != "cr"), 1 + s.half
    basic = rolled.map(lambda total: max(((total + add + s.dmgmod) * times + plus) // half, least))
    house = not (s.book or s.aim)
    attack = Die([(s.shots, False, False)])
    if s.skill is not None:
        skill = s.skill + s.skillmod - s.shock - 4 * s.precision * house
        if s.aim:
            skill -= (8 if s.loc == "torso" else 10) + (worn(s, s.loc)[1].tailoring != "none")
        else:
            skill -= PENALTY.get(s.loc, 0)

        def swing(total):
            if skill >= 3 and (total <= 4 or total <= min(skill, 16)):
                critical = total <= 4 or (total == 5 and skill >= 15) or (total == 6 and skill >= 16)
                return min(s.shots, 1 + max(skill - total, 0) // s.rcl), critical, False
            near = s.loc not in ("random", "torso", *LIMBS) and not s.aim and skill >= 3 and total == skill + 1 < 17
            return int(near), False, near

        attack = (3 @ d6).map(swing)

    def defend(hits, critical, near):
        if s.defense is None or critical or not hits:
            return hits, near
        telegraphed = s.predictable and s.attack == "melee" and any(p.slope for p in s.armor)
        level = s.defense + s.defmod + (telegraphed - 2 * s.angling) * house
        cancelled = (3 @ d6).map(lambda t: hits if t <= 4 else 0 if t >= 17 else max(1 + level - t, 0))
        return cancelled.map(lambda count: (max(hits - count, 0), near))

    landed, one = attack.map(defend, star=True), hit(s, s.loc, basic)
    return landed.map(lambda hits, near: hits @ (hit(s, "torso", basic) if near else one), star=True)


def aon(s):
    laser = s.wkind == "laser"
    counted = [p for p in s.armor if (p.laser if laser else p.ar)]
    rating = sum(p.laser if laser else p.ar for p in counted)
    dice, add, times, plus = s.dmg
    penalty = 0
    if rating and not s.book:
        exact = Fraction(rating, dice)
        penalty = {"down": floor(exact), "nearest": floor(exact + Fraction(1, 2)), "up": -floor(-exact)}[s.round]
        penalty = penalty if s.cap == "none" else min(penalty, s.cap)
        ahead = s.wtl is not None and all(p.tl is not None and p.tl < s.wtl for p in counted)
        if ahead and (all(p.tl not in (8, 9) and p.laser <= p.ar for p in counted) if laser else s.tl):
            penalty = max(penalty - 1, 0)
        penalty += s.wkind in ("pellets", "pistol")
    if s.bulletcap and not s.book:
        dice = min(dice, {"bullet": 3, "pistol": 3, "pellets": 4}.get(s.wkind, dice))
    damage = (dice @ d6).map(lambda total: (total + add) * times + plus)
    dm = s.skill + s.stat + s.aim + s.dm - s.cover - s.dodge - penalty
    if s.class_ and s.range:
        dm += RANGE_DMS[s.class_][
            ("personal", "close", "short", "medium", "long", "very-long", "distant").index(s.range)
        ]
    burst = {1: 0, 3: 1, 4: 1, 10: 2, 20: 3, 100: 4}[s.burst]
    if s.book and s.burstas == "damage":
        damage += burst if s.burst < 4 else burst @ d6
    else:
        dm += burst

    def harm(throw, rolled):
        effect = throw + dm - 8
        return 0 if effect < 0 else max(rolled + effect * s.effect - rating * s.book, int(s.book and effect >= 6))

    return icepool.map(harm, 2 @ d6, damage)


def harm(link):
    return {"angle": angle, "aon": aon}[link.rules.name](link.scenario)
