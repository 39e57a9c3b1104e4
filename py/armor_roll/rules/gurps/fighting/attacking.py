"""Two saved combatants and the GM's picks, as a scenario; and what there is to pick."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from armor_roll.pairs import Pairs
from armor_roll.rules.game import MOST_PIECES
from armor_roll.rules.gurps import bodies, modifiers, wounds
from armor_roll.rules.gurps.bodies import AREA, RANDOM, TORSO, VITALS, Aim
from armor_roll.rules.gurps.fighting.sheet import Sheet, Weapon
from armor_roll.rules.gurps.fighting.status import ALL_OUT, Fate, Status, Stun, fate, hp_left
from armor_roll.rules.gurps.keys import MANEUVERS, Attack, Strike, Wearer
from armor_roll.rules.gurps.notation import FAMILIES
from armor_roll.rules.gurps.pieces import Piece
from armor_roll.rules.referee import Matchup, Menu, Option, options_for
from armor_roll.scenario.keyed import Values
from armor_roll.wording import capital, counted, figure, isolated, signed

Pairing = Matchup[Sheet, Status]

NO_DEFENSE = "none"
PAYS = "pays"
"""The pick that says whether a spell's energy comes off its caster's FP."""

_COVER_DRS = (0, 1, 2, 4, 8, 12, 25, 50)
_BLAST_YARDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)


def target_values(sheet: Sheet, status: Status) -> Values:
    hurt = min(status.hp_lost, Attack.hurt.high)
    return sheet.values(Wearer) | {"hurt": hurt, "armor": worn_armor(sheet.armor, status.wear)}


def worn_armor(pieces: tuple[Piece, ...], wear: Mapping[tuple[int, str], int]) -> tuple[Piece, ...]:
    """The pieces as they are. Where one has worn, that part of it is a piece of its own."""
    if not wear:
        return pieces
    lost: dict[int, dict[str, int]] = defaultdict(dict)
    for (number, location), points in wear.items():
        lost[number][location] = points
    split = [part for number, piece in enumerate(pieces, 1) for part in _parts(piece, lost[number])]
    if len(split) > MOST_PIECES:
        return tuple(_less(piece, max(lost[number].values(), default=0)) for number, piece in enumerate(pieces, 1))
    return tuple(split)


def _parts(piece: Piece, lost: Mapping[str, int]) -> list[Piece]:
    alike: dict[int, set[str]] = defaultdict(set)
    for location in sorted(piece.covers):
        # Torso armor covers the vitals, so they wear as one.
        alike[lost.get(TORSO if location == VITALS and TORSO in piece.covers else location, 0)].add(location)
    return [_less(piece, points).replace(covers=frozenset(covers)) for points, covers in sorted(alike.items())]


def _less(piece: Piece, points: int) -> Piece:
    against = {f"vs_{family}": max(piece.dr_against(family) - points, 0) for family in FAMILIES}
    return piece.replace(dr=max(piece.dr - points, 0), **against)


def piece_numbers(pieces: tuple[Piece, ...], wear: Mapping[tuple[int, str], int]) -> list[int]:
    """For each of `worn_armor`'s pieces, the number of the sheet's piece that it is a part of."""
    if len(worn_armor(pieces, wear)) == len(pieces):
        return list(range(1, len(pieces) + 1))
    return [
        number
        for number, piece in enumerate(pieces, 1)
        for _ in _parts(piece, {where: points for (worn, where), points in wear.items() if worn == number})
    ]


def scenario(matchup: Pairing) -> Attack:
    pairs, values = _undefended(matchup)
    attack = Attack.read(pairs, values)
    chosen = _chosen_defense(matchup, _defenses(matchup, attack))
    return chosen or attack


def _draft(matchup: Pairing) -> Attack:
    """The attack without its defense, as far as the picks can be read."""
    return Attack.read_what_it_can(*_undefended(matchup))[0]


def draft(matchup: Pairing) -> Attack:
    attack = _draft(matchup)
    return _chosen_defense(matchup, _defenses(matchup, attack)) or attack


def _undefended(matchup: Pairing) -> tuple[Pairs, Values]:
    attacker, weapon, target, picks, options, distance = matchup
    sheet, status = target.sheet, target.status
    values: dict[str, Any] = {
        **target_values(sheet, status),
        **weapon.values(Strike),
        "attacker": attacker.name,
        "weapon": weapon.name,
        "target": target.name,
        "shock": max(attacker.status.shock, attacker.status.shock_now),
        "attacker_posture": attacker.status.posture if weapon.attack == "melee" else "standing",
        "posture": "prone" if fate(sheet, status) else status.posture,
        "blast": distance or None,
    }
    if weapon.dmg.muscle:
        values["attacker_st"] = min(max(attacker.sheet.st, 1), 900)
    if weapon.dmg.charge:
        values["energy"] = weapon.energy or 1
    return options | {name: text for name, text in picks.items() if name not in ("defend", "retreat", PAYS)}, values


def _defenses(matchup: Pairing, attack: Attack) -> dict[str, Attack]:
    """The attack as each defense that the target has left would meet it."""
    sheet, status = matchup.target.sheet, matchup.target.status
    if fate(sheet, status) is not Fate.UP or status.maneuver in ALL_OUT or attack.blast:
        return {}
    conditions = {"stunned": bool(status.stun), "guard": status.guard, "retreat": _retreats(matchup)}
    found = {}
    if sheet.dodge is not None:
        is_reeling = wounds.is_low(sheet.hp, hp_left(sheet, status))
        is_tired = wounds.is_low(sheet.fp, sheet.fp - status.fp_lost)
        found["dodge"] = attack.replace(defense=sheet.dodge, reeling=is_reeling, tired=is_tired, **conditions)
    if modifiers.is_too_fast(attack):
        return found
    is_solid = attack.is_melee or attack.dmg.family in ("cr", "cut", "imp")
    if sheet.parry is not None and status.maneuver != "move" and is_solid:
        found["parry"] = attack.replace(
            defense=sheet.parry, defend="parry", parries=min(status.parries, 9), **conditions
        )
    if sheet.block is not None and not status.has_blocked:
        found["block"] = attack.replace(defense=sheet.block, defend="block", **conditions)
    return found


def _chosen_defense(matchup: Pairing, defenses: dict[str, Attack]) -> Attack | None:
    """The GM's pick if it is still to be had, or else the best. A missile is parried only if the GM says so."""
    picked = matchup.picks.get("defend", "")
    if picked in defenses or picked == NO_DEFENSE:
        return defenses.get(picked)
    usual = [each for name, each in defenses.items() if each.is_melee or name != "parry"]
    return max(usual, key=modifiers.effective_defense, default=None)


def _may_retreat(matchup: Pairing) -> bool:
    status = matchup.target.status
    is_spent = status.retreated_from not in ("", matchup.attacker.id)
    is_down = status.posture == "prone" and matchup.weapon.attack != "melee" and not status.retreated_from
    return status.stun is Stun.NONE and status.maneuver != "move" and not is_spent and not is_down


def _retreats(matchup: Pairing) -> bool:
    """One retreat holds against all of that foe's attacks."""
    holds = matchup.target.status.retreated_from == matchup.attacker.id
    return _may_retreat(matchup) and matchup.picks.get("retreat", str(int(holds))) == "1"


def defense_options(matchup: Pairing) -> list[Option]:
    attack = _draft(matchup)
    defenses = _defenses(matchup, attack)
    chosen = _chosen_defense(matchup, defenses)
    options = [
        Option(f"{capital(name)} {figure(modifiers.effective_defense(each))}", {"defend": name}, each is chosen)
        for name, each in defenses.items()
    ]
    options.append(Option("None" if defenses else "No defense", {"defend": NO_DEFENSE}, chosen is None))
    if defenses and _may_retreat(matchup):
        is_on = _retreats(matchup)
        options.append(Option("Retreat" if attack.is_melee else "Drop", {"retreat": str(int(not is_on))}, is_on))
    return options


def menus(matchup: Pairing) -> list[Menu]:
    attack, weapon = _draft(matchup), matchup.weapon
    found = [_maneuvers(attack)]
    if not attack.blast:
        found = [_locations(attack), *found]
        found += [_trickery(attack)] if attack.is_melee else [_ranges(attack), _aim(attack)]
    if weapon.rof > 1:
        shots = sorted({1, 2, 3, 5, 10, 20, weapon.rof // 2 or 1, weapon.rof})
        labels = {number: counted(number, "shot") for number in shots if number <= weapon.rof}
        shown = labels.get(attack.shots, f"{attack.shots} shots") if attack.shots > 1 else ""
        found.append(Menu("shots", "Shots", shown, options_for("shots", labels, attack.shots)))
    if weapon.dmg.charge:
        pays = matchup.picks.get(PAYS, "1") == "1"
        paying = Option("Take it from FP", {PAYS: str(int(not pays))}, pays)
        found.insert(0, Menu("energy", "Energy", f"Energy {attack.energy}", [paying]))
    for each in matchup.target.sheet.vulnerabilities:
        is_on = attack.vulnerable == each.times
        label = f"{isolated(each.name)} ×{each.times}"
        option = Option(label, {"vulnerable": "" if is_on else str(each.times)}, is_on)
        found.append(Menu("", label, "", [option], is_the_victims=True))
    if attack.coverdr or distances(weapon, matchup.picks):
        cover = {dr: f"DR {dr}" if dr else "No cover" for dr in sorted({*_COVER_DRS, attack.coverdr or 0})}
        shown = f"Cover {attack.coverdr:,}" if attack.coverdr else ""
        options = options_for("coverdr", cover, attack.coverdr or 0)
        found.append(Menu("coverdr", "Cover", shown, options, "Shooting through cover", is_the_victims=True))
    return found


def _locations(attack: Attack) -> Menu:
    places: list[Aim] = [*attack.anatomy.locations, RANDOM, AREA]
    options = []
    for place in places:
        if attack.dmg.is_pinpoint or place not in bodies.PINPOINT_ONLY:
            penalty = attack.anatomy.to_hit(place)
            is_chosen = place is attack.loc and not attack.aim
            options.append(
                Option(capital(place), {"loc": place, "aim": ""}, is_chosen, signed(penalty) if penalty else "")
            )
    shown = "" if attack.loc is TORSO and not attack.aim else capital(f"{attack.loc} {attack.aim or ''}".strip())
    return Menu("loc", "Torso", shown, options, "Location")


def _maneuvers(attack: Attack) -> Menu:
    costs = {
        "attack": "",
        "determined": f"{'+4' if attack.is_melee else '+1'} to hit, no defense",
        "strong": "more damage, no defense",
        "double": "two attacks, no defense",
        "move": f"{'−4, at most 9' if attack.is_melee else '−2'}, no parry or retreat",
    }
    offered = [name for name in MANEUVERS if attack.is_melee or name not in ("strong", "double")]
    options = [Option(MANEUVERS[name], {"maneuver": name}, name == attack.maneuver, costs[name]) for name in offered]
    return Menu("maneuver", "Maneuver", "" if attack.maneuver == "attack" else capital(attack.maneuver), options)


def _trickery(attack: Attack) -> Menu:
    plain = modifiers.effective_skill(attack.replace(deceptive=0, telegraphic=False))
    most = Attack.deceptive.high if attack.skill is None else min((plain - 10) // 2, Attack.deceptive.high)
    options = [Option("Neither", {"deceptive": "", "telegraphic": ""}, not (attack.deceptive or attack.telegraphic))]
    for level in range(1, most + 1):
        changes = {"deceptive": str(level), "telegraphic": ""}
        options.append(Option(f"−{2 * level}/−{level}", changes, attack.deceptive == level, "Deceptive"))
    options.append(Option("+4/+2", {"deceptive": "", "telegraphic": "1"}, attack.telegraphic, "Telegraphic"))
    shown = f"−{2 * attack.deceptive}/−{attack.deceptive}" if attack.deceptive else ""
    return Menu("deceptive", "Deceptive", "Telegraphic" if attack.telegraphic else shown, options)


def _ranges(attack: Attack) -> Menu:
    steps = [modifiers.range_step(step) for step in range(18)]
    options = [
        Option(f"{yards:,} yd", {"range": str(yards)}, yards == attack.range, signed(-step))
        for step, yards in enumerate(steps)
    ]
    return Menu("range", "Range", f"{attack.range:,} yd" if attack.range else "", options)


def _aim(attack: Attack) -> Menu:
    labels = {0: "No Aim", 1: "1 second", 2: "2 seconds", 3: "3 seconds"}
    return Menu(
        "aimed", "Aim", f"Aim {attack.aimed} s" if attack.aimed else "", options_for("aimed", labels, attack.aimed)
    )


def distances(weapon: Weapon, picks: Pairs) -> dict[int, str]:
    if "ex" in weapon.dmg.marks:
        return {0: "Direct hit"} | {yards: f"{yards} yd" for yards in _BLAST_YARDS}
    return {0: "In the area"} if picks.get("loc") == AREA else {}
