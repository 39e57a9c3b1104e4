"""Weapons against armor: the lookup table that the house rule replaces."""

from armor_roll.dice.exact import Exact, odds_of
from armor_roll.jobs import Job
from armor_roll.rules.aon import chain
from armor_roll.rules.aon.armor_dm import armor_dm
from armor_roll.rules.aon.keys import Attack
from armor_roll.rules.aon.presets import ARMOR, WEAPONS
from armor_roll.rules.findings import Advice, Cell
from armor_roll.wording import percent, signed


def matchups(attack: Attack) -> Job[list[Advice]]:
    """Under the table's options and the attacker's own DMs. Range, cover and the like are left out."""
    own = attack.pairs()
    kept = ("skill", "stat", "attacker", "target", "upp", "now")
    shared = {name: own[name] for name, key in attack.in_use().items() if key.is_option or name in kept}
    exact = Exact()
    rows = []
    for done, (weapon, weapon_keys) in enumerate(WEAPONS.items()):
        yield done / len(WEAPONS)
        cells = [Cell(weapon, weapon_keys["dmg"])]
        for armor, armor_keys in ARMOR.items():
            pairs = shared | weapon_keys | {"weapon": weapon} | Attack.armor.join([armor_keys | {"name": armor}])
            pairing = Attack.read(pairs)
            hits = odds_of(chain.effect(exact, pairing)).chance(lambda effect: effect >= 0)
            cells.append(Cell(signed(-armor_dm(pairing).penalty), percent(hits), loads=pairs))
        rows.append(tuple(cells))
    settings = ", ".join(
        key.describe(attack.value(key)) for key in Attack.keys.values() if key.is_option and attack.value(key)
    )
    note = (
        f"The armor DM, and the chance to hit at skill {signed(attack.skill)} and characteristic DM "
        f"{signed(attack.stat)}, with {settings}. Range, aim and cover are left out."
    )
    return [Advice("", note, ("Weapon", *(name.replace("Environment", "Env.") for name in ARMOR)), tuple(rows))]
