"""All or Nothing, a house rule for the Cepheus Engine: armor is a DM to hit, and a hit does full damage."""

from armor_roll.rules.aon import chain
from armor_roll.rules.aon.breakdown import breakdown
from armor_roll.rules.aon.keys import Attack
from armor_roll.rules.aon.matchups import matchups
from armor_roll.rules.aon.outcome import tell
from armor_roll.rules.aon.presets import ARMOR, WEAPONS
from armor_roll.rules.ruleset import RuleSet

RULES = RuleSet(
    name="aon",
    title="All or Nothing",
    scenario=Attack,
    harm=chain.harm,
    one_hit=chain.harm,
    tell=tell,
    breakdown=breakdown,
    advisers={"matchups": matchups},
    presets={"weapon": WEAPONS, "armor": ARMOR},
    is_heavy=lambda attack: attack.dmg.dice > (6 if attack.bursts_for_damage else 30),
)
