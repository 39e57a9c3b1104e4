"""Two saved combatants and the GM's picks, as a scenario; and what there is to pick."""

from typing import Any

from armor_roll.pairs import Pairs
from armor_roll.rules.cepheus import wounds
from armor_roll.rules.cepheus.keys import BURST_DMS, RANGE_DMS, Attack, Strike, Wearer
from armor_roll.rules.cepheus.notation import Profile
from armor_roll.rules.cepheus.sheet import Sheet, Status, Weapon, ablating, boosted, is_out, physique
from armor_roll.rules.referee import Matchup, Menu, Option, options_for
from armor_roll.scenario.keyed import Values
from armor_roll.wording import capital, signed

Pairing = Matchup[Sheet, Status]

REACTION = "reaction"
"""The pick for how the target meets the attack."""

_GRENADE_BAND = 3  # meters
_DICE_LOST_PER_BAND = 2


def target_values(sheet: Sheet, status: Status) -> Values:
    worn = ablating(sheet, status)
    armor = (piece.replace(laser=worn[n].left) if n in worn else piece for n, piece in enumerate(sheet.armor, 1))
    now = physique(sheet, status)
    return sheet.values(Wearer) | {
        "armor": tuple(armor),
        "now": sheet.upp if now == sheet.upp.physique else Profile(now),
    }


def scenario(matchup: Pairing) -> Attack:
    attack = Attack.read(*_unopposed(matchup))
    return attack.replace(**_reactions(matchup, attack).get(matchup.picks.get(REACTION, ""), ("", {}))[1])


def draft(matchup: Pairing) -> Attack:
    return Attack.read_what_it_can(*_unopposed(matchup))[0]


def _unopposed(matchup: Pairing) -> tuple[Pairs, Values]:
    attacker, weapon, target, picks, options, distance = matchup
    strength, dexterity = boosted(attacker.sheet, attacker.status)
    values: dict[str, Any] = {
        **target_values(target.sheet, target.status),
        **weapon.values(Strike),
        "attacker": attacker.name,
        "weapon": weapon.name,
        "target": target.name,
        # A shot goes by DEX, and a blow by the better of STR and DEX.
        "stat": wounds.characteristic_dm(max(strength, dexterity) if weapon.is_melee else dexterity),
        "reactions": min(attacker.status.reactions, Attack.reactions.high),
        "stance": "prone" if is_out(target.sheet, target.status) else target.status.stance,
    }
    if distance:
        values["dmg"] = weapon.dmg._replace(dice=_dice_at(weapon, distance))
    pairs = options | {name: text for name, text in picks.items() if name != REACTION}
    if not _may_aim(matchup):
        pairs["aim"] = ""
    if weapon.class_ and pairs.get("range") not in RANGE_DMS[weapon.class_] and weapon.is_melee:
        pairs["range"] = ""  # the range that is remembered from a shot means nothing to a blow
    return pairs, values


def _may_aim(matchup: Pairing) -> bool:
    sheet, status = matchup.attacker.sheet, matchup.attacker.status
    return not wounds.severity(sheet.upp.physique, physique(sheet, status))


def _dice_at(weapon: Weapon, meters: int) -> int:
    return weapon.dmg.dice - _DICE_LOST_PER_BAND * ((meters - 1) // _GRENADE_BAND)


def _reactions(matchup: Pairing, attack: Attack) -> dict[str, tuple[str, Values]]:
    """What the target can do, each with its label and the values that it sets."""
    sheet, status = matchup.target.sheet, matchup.target.status
    found: dict[str, tuple[str, Values]] = {}
    if is_out(sheet, status):
        return found
    if status.stance != "prone" and attack.explodes:
        found["dodge"] = "Dodge −1D6", {"evade": "dodge"}
        found["dive"] = "Dive, half", {"evade": "dive"}
    elif status.stance != "prone":
        dm = 2 if attack.cover else 1
        found["dodge"] = f"Dodge −{dm}", {"dodge": dm}
    parry = max((weapon.skill for weapon in sheet.weapons if weapon.is_melee), default=0)
    if parry > 0 and attack.is_melee:
        found["parry"] = f"Parry −{parry}", {"parry": parry}
    return found


def defense_options(matchup: Pairing) -> list[Option]:
    reactions = _reactions(matchup, draft(matchup))
    chosen = matchup.picks.get(REACTION, "")
    options = [Option(label, {REACTION: name}, name == chosen) for name, (label, _) in reactions.items()]
    return [Option("No reaction", {REACTION: ""}, chosen not in reactions), *options]


def menus(matchup: Pairing) -> list[Menu]:
    attack = draft(matchup)
    found = []
    if attack.class_:
        bands = [
            Option(capital(Attack.range.show(band)), {"range": band}, band == attack.range, signed(dm))
            for band, dm in RANGE_DMS[attack.class_].items()
        ]
        found.append(Menu("range", "Range", capital((attack.range or "").replace("-", " ")), bands))
    cover = {amount: capital(Attack.cover.show(amount)) for amount in Attack.cover.choices.values()}
    found.append(
        Menu(
            "cover",
            "Cover",
            f"Cover −{attack.cover}" if attack.cover else "",
            options_for("cover", cover, attack.cover),
            is_the_victims=True,
        )
    )
    if attack.is_melee:
        return found
    if _may_aim(matchup):
        aims = {dm: f"Aim +{dm}" if dm else "No aim" for dm in range(Attack.aim.high + 1)}
        found.append(Menu("aim", "Aim", aims[attack.aim] if attack.aim else "", options_for("aim", aims, attack.aim)))
    if not attack.explodes:
        bursts = {size: f"{size} rounds" if size > 1 else "Single shot" for size in BURST_DMS}
        shown = bursts[attack.burst] if attack.burst > 1 else ""
        found.append(Menu("burst", "Burst", shown, options_for("burst", bursts, attack.burst)))
    return found


def distances(weapon: Weapon, picks: Pairs) -> dict[int, str]:
    if not weapon.explodes:
        return {}
    if weapon.class_ != "thrown":
        return {0: "In the blast"}
    reach = range(_GRENADE_BAND, 4 * _GRENADE_BAND, _GRENADE_BAND)
    return {meters: f"{meters} m, {_dice_at(weapon, meters)}D6" for meters in reach if _dice_at(weapon, meters) > 0}
