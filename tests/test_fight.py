import json

import pytest

from armor_roll.errors import InputError
from armor_roll.fight import exchange, options
from armor_roll.fight.picking import Picks, is_made_against
from armor_roll.fight.table import Table
from armor_roll.links import read_draft, read_link
from armor_roll.rules import rule_set
from armor_roll.rules.conduct import Wound
from tests.support.shelf import MemoryShelf

ORC = {"combatant": "Orc", "hp": "12", "dodge": "9", "parry": "11", "w1.name": "Axe", "w1.dmg": "2d cut"}
MARINE = {
    "combatant": "Vo",
    "upp": "797",
    "a1.ar": "3",
    "a1.laser": "8",
    "a1.ablates": "1",
    "w1.name": "Gun",
    "w1.dmg": "3D6",
}


@pytest.fixture
def table():
    return Table(MemoryShelf())


def hit(table, victim, text):
    """Log a roll and apply it. Returns the victim as it then is, and the roll's id."""
    victim, link = table.find(victim.id), read_link(text)
    roll = table.log.add(str(link), "It hits.")
    table.apply(roll, victim.id, victim.conduct.wound(link.scenario, link.roll(), victim.sheet, victim.condition))
    return table.find(victim.id), roll


def gauges(combatant):
    return {name: left for name, left, _ in combatant.conduct.gauges(combatant.sheet, combatant.condition)}


def offers(combatant):
    sheet = combatant.sheet
    return [offer.label for offer in combatant.conduct.attack_offers(sheet, sheet.weapons[0], combatant.condition)]


def names(table):
    return [each.name for each in table.combatants()]


def test_a_roll_wounds_once_and_can_be_undone(table):
    orc, roll = hit(table, table.add("angle", ORC), "rules=angle&dmg=9 cr&loc=arm&hp=12")
    assert gauges(orc) == {"HP": 5, "FP": 10}
    assert orc.conduct.state(orc.sheet, orc.condition) == ["arm crippled", "shock −4"]
    with pytest.raises(InputError, match="already been applied to Orc"):
        Table(table.shelf).apply(roll, table.add("angle", ORC).id, Wound({"HP": 1}))
    table.unapply(roll)
    assert gauges(table.find(orc.id))["HP"] == 12


def test_fatigue_costs_fp(table):
    orc, _ = hit(table, table.add("angle", ORC), "rules=angle&dmg=4 fat")
    assert (gauges(orc), offers(orc)) == ({"HP": 12, "FP": 6}, [])


def test_shock_is_offered_on_the_next_attack_only(table):
    orc, _ = hit(table, table.add("angle", ORC), "rules=angle&dmg=2 cr")
    assert offers(orc) == ["Shock −2"]
    table.has_attacked(orc.id)
    assert offers(table.find(orc.id)) == []


def test_the_usual_defense_and_a_reeling_dodge(table):
    orc, _ = hit(table, table.add("angle", ORC), "rules=angle&dmg=9 cr")
    usual = [orc.conduct.defenses(orc.sheet, orc.condition, {"attack": kind})[0].label for kind in ("melee", "ranged")]
    assert usual == ["Parry 11", "Dodge 5"]


@pytest.mark.parametrize(
    ("keys", "left"),
    [("wkind=laser&dice=66111", 7), ("wkind=laser&dice=44", 7), ("wkind=laser&dice=11", 8), ("dice=66111", 8)],
)
def test_a_laser_wears_ablat_unless_it_misses(table, keys, left):
    marine, _ = hit(table, table.add("aon", MARINE), f"rules=aon&dmg=3D6&a1.ar=3&a1.laser=8&{keys}")
    assert gauges(marine)["Ablat"] == left
    assert marine.conduct.wounded(marine.sheet, marine.condition)["a1.laser"] == str(left)


def test_cepheus_wounds_lower_the_dm_and_may_be_shared_after_the_first(table):
    marine = table.add("aon", MARINE)
    assert marine.conduct.shareable(marine.condition) == ()
    marine, _ = hit(table, marine, "rules=aon&dmg=3D6&dice=44444")
    assert marine.conduct.wounded(marine.sheet, marine.condition)["now"] == "740"
    assert offers(marine) == ["Wounded: DM −1"]
    assert marine.conduct.shareable(marine.condition) == ("STR", "DEX", "END")


def test_healing_by_hand_never_banks_against_the_next_wound(table):
    orc, roll = hit(table, table.add("angle", ORC), "rules=angle&dmg=2 cr")
    for _ in range(5):
        table.adjust(orc.id, "HP", -1)
    table.unapply(roll)
    assert gauges(hit(table, orc, "rules=angle&dmg=3 cr")[0])["HP"] == 9


def test_duplicates_are_numbered_and_deleting_can_be_undone(table):
    orc = table.add("angle", ORC)
    undo = table.duplicate(orc, 4)
    assert names(table) == ["Orc", "Orc 2", "Orc 3", "Orc 4"]
    undo()
    wounded, _ = hit(table, orc, "rules=angle&dmg=2 cr")
    undo = table.delete(orc.id)
    assert names(table) == []
    undo()
    assert table.combatants() == [wounded]


def test_a_new_fight_heals_everyone_and_keeps_the_old_log(table):
    orc, roll = hit(table, table.add("angle", ORC), "rules=angle&dmg=2 cr")
    undo = table.new_fight()
    assert gauges(table.find(orc.id))["HP"] == 12
    assert (table.log.ids()[0][0], table.log.ids()[1]) == (roll, [])
    undo()
    assert (table.find(orc.id), table.log.ids()) == (orc, ([], [roll]))


def test_two_tabs_build_on_each_others_changes(table):
    other, orc = Table(table.shelf), table.add("angle", ORC)
    hit(other, orc, "rules=angle&dmg=2 cr")
    assert gauges(table.edit(orc, ORC | {"hp": "20"}))["HP"] == 18
    other.edit(orc, ORC | {"hp": "30"})
    assert [(each.name, each.sheet.hp) for each in table.combatants()] == [("Orc", 20), ("Orc 2", 30)]


def test_what_cannot_be_read_is_left_untouched(table):
    kept = {
        "combatant/a": "{broken",
        "combatant/b": '{"v":2,"rules":"angle"}',
        "log/c": "[]",
        "options/angle": '{"v":9}',
        "map/d": "{}",
    }
    table.shelf.texts |= kept
    table.add("angle", ORC)
    table.new_fight()
    options.remember(table.shelf, "angle", {"book": "1"})
    assert names(table) == ["Orc"]
    assert table.unreadable() == kept
    assert not kept.keys() & json.loads(exchange.export(table))["records"].keys()


def test_an_export_merges_without_loss(table):
    orc, _ = hit(table, table.add("angle", ORC), "rules=angle&dmg=2 cr")
    assert table.has_unexported_changes
    exported = json.loads(exchange.export(table))
    assert not table.has_unexported_changes

    fresh = Table(MemoryShelf())
    assert exchange.merge(fresh, exported) == ([orc], 1)
    assert fresh.shelf.texts == table.shelf.texts

    table.edit(orc, ORC | {"hp": "20"})
    assert len(exchange.merge(table, exported)[0]) == 1
    assert exchange.merge(table, exported) == ([], 0)
    assert [(each.name, each.sheet.hp) for each in table.combatants()] == [("Orc", 20), ("Orc 2", 12)]


@pytest.mark.parametrize(
    ("change", "says"),
    [({"v": 2}, "newer Armor Roll"), ({"records": None}, "no records"), ({"records": {"log/z": {"v": 1}}}, "log/z")],
)
def test_a_faulty_export_changes_nothing(table, change, says):
    table.add("angle", ORC)
    exported = json.loads(exchange.export(table))
    if change.get("records"):
        change = {"records": exported["records"] | change["records"]}
    fresh = Table(MemoryShelf())
    with pytest.raises(InputError, match=says):
        exchange.merge(fresh, exported | change)
    assert fresh.shelf.texts == {}


def test_a_combatant_travels_as_a_link(table):
    orc = table.add("angle", ORC | {"combatant": "=1+1 @everyone 🐗 אורק"})
    assert read_draft(exchange.combatant_link(orc)).pairs == orc.pairs


def picked(table, attacker, target, **pairs):
    picks = Picks(rule_set(attacker.rules), table.combatants(), {}).with_attacker(attacker, "").with_target(target)
    return Picks(picks.rules, picks.roster, picks.pairs | pairs)


def test_one_blows_modifiers_do_not_pass_to_the_next_attacker(table):
    orc, other = table.add("angle", ORC), table.add("angle", ORC)
    picks = picked(table, orc, other, skillmod="-4", loc="arm", angling="2")
    assert picks.with_attacker(orc, "Axe").pairs["skillmod"] == "-4"
    swapped = picks.with_attacker(other, "").with_target(orc).pairs
    assert [swapped[key] for key in ("skillmod", "loc", "angling", "defense")] == ["", "", "", "11"]


def test_a_wounded_dm_lasts_as_long_as_the_wound(table):
    marine, _ = hit(table, table.add("aon", MARINE), "rules=aon&dmg=3D6&dice=44444")
    picks = picked(table, marine, table.add("aon", MARINE))
    picks = picks.with_offer(picks.attack_offers()[0])
    assert picks.pairs["stat"] == picks.with_attacker(marine, "Gun").pairs["stat"] == "-1"
    assert picks.with_offer(picks.attack_offers()[0]).pairs["stat"] == "1"
    table.new_fight()
    assert picks.at_table(table.combatants())[0].pairs["stat"] == "1"


@pytest.mark.parametrize(("harm", "defense"), [(1, "9"), (9, "5"), (99, "")])
def test_the_defense_in_use_follows_the_targets_wounds(table, harm, defense):
    orc = table.add("angle", ORC)
    picks = picked(table, table.add("angle", ORC), orc, defense="9")
    hit(table, orc, f"rules=angle&dmg={harm} cr")
    after = picks.at_table(table.combatants())[0].pairs
    assert (after["hurt"], after["defense"]) == (str(harm), defense)


def test_a_link_that_was_worked_out_again_is_still_applied(table):
    roll = table.log.add("as reworked", "It hits.", came_as="as sent")
    table.apply(roll, table.add("angle", ORC).id, Wound({"HP": 1}))
    assert table.applied_roll("as sent") == table.applied_roll("as reworked") == roll
    assert table.applied_roll("another") is None


@pytest.mark.parametrize(
    ("keys", "fits"),
    [
        ("upp=797&now=790&a1.laser=7", True),
        ("upp=797&now=790&a1.laser=8", False),
        ("upp=797&a1.laser=7", False),
        ("upp=797&now=790&a1.laser=7&a2.ar=1", False),
    ],
)
def test_a_roll_against_other_armor_or_wounds_is_noticed(table, keys, fits):
    marine, _ = hit(table, table.add("aon", MARINE), "rules=aon&dmg=3D6&wkind=laser&dice=44223")
    assert is_made_against(read_link(f"rules=aon&dmg=1D6&a1.ar=3&a1.ablates=1&{keys}").scenario, marine) == fits
