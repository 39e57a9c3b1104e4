"""Two saved combatants and the GM's picks, as a scenario."""

from armor_roll.pairs import Pairs
from armor_roll.rules.effects import Status
from armor_roll.rules.gurps import modifiers, wounds
from armor_roll.rules.gurps.bodies import AREA
from armor_roll.rules.gurps.fighting import conditions as c
from armor_roll.rules.gurps.fighting import wear
from armor_roll.rules.gurps.fighting.conditions import fate, fp_left, hp_left, posture
from armor_roll.rules.gurps.fighting.sheet import Sheet, Weapon
from armor_roll.rules.gurps.keys import MANEUVERS, Attack, Strike, Wearer
from armor_roll.rules.referee import Matchup
from armor_roll.scenario.keyed import Values

Pairing = Matchup[Sheet, Weapon]

NO_DEFENSE = "none"
PAYS = "pays"
"""The pick that says whether a spell's energy comes off its caster's FP."""

_BLAST_YARDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)


def target_values(sheet: Sheet, status: Status) -> Values:
    hurt = min(max(status.lost.get("HP", 0), 0), Attack.hurt.high)
    return sheet.values(Wearer) | {"hurt": hurt, "armor": tuple(piece for _, piece in wear.as_worn(sheet, status))}


def maneuvers_with(weapon: Weapon) -> list[str]:
    return [name for name in MANEUVERS if weapon.is_melee or name not in ("strong", "double")]


def scenario(matchup: Pairing) -> Attack:
    return defended(matchup, Attack.read(*undefended(matchup)))


def defended(matchup: Pairing, attack: Attack) -> Attack:
    return chosen_defense(matchup, defenses(matchup, attack)) or attack


def undefended(matchup: Pairing) -> tuple[Pairs, Values]:
    attacker, weapon, target, picks, options, distance = matchup
    sheet, status = target.sheet, target.status
    values = {
        **target_values(sheet, status),
        **weapon.values(Strike),
        "attacker": attacker.name,
        "weapon": weapon.name,
        "target": target.name,
        "shock": min(sum(each.points for each in attacker.status.in_force(c.Shock)), Attack.shock.high),
        "attacker_posture": posture(attacker.status) if weapon.is_melee else "standing",
        "posture": "prone" if fate(sheet, status) else posture(status),
        "blast": distance or None,
    }
    if weapon.dmg.muscle:
        values["attacker_st"] = min(max(attacker.sheet.st, 1), 900)
    if weapon.dmg.charge:
        values["energy"] = weapon.energy or 1
    pairs = options | {name: text for name, text in picks.items() if name not in ("defend", "retreat", PAYS)}
    if pairs.get("maneuver") not in maneuvers_with(weapon):
        pairs["maneuver"] = ""
    return pairs, values


def defenses(matchup: Pairing, attack: Attack) -> dict[str, Attack]:
    """The attack as each defense that the target has left would meet it."""
    sheet, status = matchup.target.sheet, matchup.target.status
    if fate(sheet, status) or status.one(c.AllOutAttack) or attack.blast:
        return {}
    attack = attack.replace(
        stunned=bool(status.one(c.Stunned)), guard=bool(status.one(c.AllOutDefense)), retreat=retreats(matchup)
    )
    found = {}
    if sheet.dodge is not None:
        is_reeling = wounds.is_low(sheet.hp, hp_left(sheet, status))
        is_tired = wounds.is_low(sheet.fp, fp_left(sheet, status))
        found["dodge"] = attack.replace(defense=sheet.dodge, reeling=is_reeling, tired=is_tired)
    if modifiers.is_too_fast(attack):
        return found
    is_solid = attack.is_melee or attack.dmg.family in ("cr", "cut", "imp")
    if sheet.parry is not None and not status.one(c.MoveAndAttack) and is_solid:
        parries = min(len(status.all(c.Parried)), Attack.parries.high)
        found["parry"] = attack.replace(defense=sheet.parry, defend="parry", parries=parries)
    if sheet.block is not None and not status.one(c.Blocked):
        found["block"] = attack.replace(defense=sheet.block, defend="block")
    return found


def chosen_defense(matchup: Pairing, defenses: dict[str, Attack]) -> Attack | None:
    """The GM's pick if it is still to be had, or else the best. A missile is parried only if the GM says so."""
    picked = matchup.picks.get("defend", "")
    if picked in defenses or picked == NO_DEFENSE:
        return defenses.get(picked)
    usual = [each for name, each in defenses.items() if each.is_melee or name != "parry"]
    return max(usual, key=modifiers.effective_defense, default=None)


def may_retreat(matchup: Pairing) -> bool:
    status = matchup.target.status
    if status.one(c.Stunned) or status.one(c.MoveAndAttack):
        return False
    if status.one(c.Retreated):
        return _has_retreated_from_this_foe(matchup)
    return matchup.weapon.is_melee or posture(status) != "prone"


def _has_retreated_from_this_foe(matchup: Pairing) -> bool:
    return matchup.target.status.one(c.Retreated) == c.Retreated(matchup.attacker.id)


def retreats(matchup: Pairing) -> bool:
    """One retreat holds against all of that foe's attacks."""
    holds = _has_retreated_from_this_foe(matchup)
    return may_retreat(matchup) and matchup.picks.get("retreat", str(int(holds))) == "1"


def distances(weapon: Weapon, picks: Pairs) -> dict[int, str]:
    if "ex" in weapon.dmg.marks:
        return {0: "Direct hit"} | {yards: f"{yards} yd" for yards in _BLAST_YARDS}
    return {0: "In the area"} if picks.get("loc") == AREA else {}
