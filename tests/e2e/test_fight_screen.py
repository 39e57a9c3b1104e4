"""Ten combatants on a phone: how many taps each thing takes, and that none needs a scroll."""

import pytest
from playwright.sync_api import expect

from armor_roll.links import read_link
from armor_roll.page.double_taps import QUICK
from tests.support import tabs
from tests.support.driving import RESULT, as_saved_by, control, copied, harm, line, reload, roll_by_hand, tap

PHONE = {"width": 390, "height": 844}
IS_ON_TOP = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const isInView = y >= 0 && y + height <= innerHeight;
  return isInView && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
ZOMBIE = "Zombie&hp=90&w1.name=Claw&w1.dmg=1d cut"


class Finger:
    """Touches only what is in plain view."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def touch(self, *targets):
        for target in targets:
            self.page.wait_for_timeout(QUICK)
            found = control(self.page, target) if isinstance(target, str) else target
            assert found.evaluate(IS_ON_TOP), f"{target} is out of view"
            box = found.bounding_box()
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.taps += 1
        assert self.page.evaluate("scrollY") == 0

    def name(self, name):
        return line(self.page, name).locator(".who")

    def scenario(self):
        tap(self.page, "Share")
        return read_link(copied(self.page, "Copy link")).scenario


def fight():
    return tabs.Tab().add(*tabs.PARTY, side="party").add(*[tabs.ORC] * 5, ZOMBIE)


@pytest.fixture
def finger(visit):
    return lambda tab: Finger(visit(script=as_saved_by(tab), viewport=PHONE))


def test_the_next_actor_hits_its_last_target_again_in_two(finger):
    tab = fight()
    tab.do("next-turn").do("next-turn").target("Zombie").throw("10", 3)
    while tab.up() != (2, "Ilsabet"):
        tab.do("next-turn")
    gm = finger(tab)
    before = line(gm.page, "Zombie").inner_text()
    gm.touch("next-turn", "roll")
    while not harm(gm.page):
        gm.taps -= 1
        gm.touch("roll")
    expect(gm.page.locator(RESULT)).to_contain_text("Zombie")
    assert (gm.taps, line(gm.page, "Zombie").inner_text() != before) == (2, True)


def test_a_deceptive_attack_in_five(finger):
    gm = finger(fight())
    gm.touch(gm.name("Orc 2"), "Deceptive", "−4/−2", "roll")
    assert (gm.taps, gm.scenario().deceptive) == (4, 2)


def test_an_arrow_at_the_vitals_at_twenty_yards_in_seven(finger):
    gm = finger(fight())
    gm.touch("Longbow", gm.name("Orc 2"), "Torso", "Vitals", "Range", "20 yd", "roll")
    shot = gm.scenario()
    assert (gm.taps, shot.loc, shot.range) == (7, "vitals", 20)


def test_a_dodge_and_retreat_in_five(finger):
    gm = finger(fight())
    gm.touch(gm.name("Orc 2"), "Dodge", "Retreat", "roll")
    blow = gm.scenario()
    assert (gm.taps, blow.defend, blow.retreat) == (4, "dodge", True)


def test_a_criticals_double_damage_takes_no_tap(finger):
    gm = finger(fight())
    gm.touch(gm.name("Zombie"))
    assert roll_by_hand(gm.page, "3", "5", "7") == (7 + 1) * 2 * 1.5


def test_a_grenade_among_three_in_eight(finger):
    gm = finger(fight())
    gm.touch("Grenade", gm.name("Zombie"), "1 yd", gm.name("Orc 2"), "1 yd", gm.name("Orc 3"), "2 yd", "roll")
    assert gm.taps == 8
    expect(line(gm.page, "Zombie")).not_to_contain_text("90/90")
    tap(gm.page, "Table")
    expect(gm.page.locator("#log > * > ol > li")).to_have_count(1)


def test_a_roll_that_is_due_is_one_tap_away_and_survives_a_reload(finger):
    gm = finger(fight().target("Orc").throw("10", "17", 2, "8"))
    reload(gm.page)
    expect(gm.page.locator("#result")).to_contain_text("Knockdown")
    gm.touch(gm.page.locator("#result [data-do=open-dialog]").first, "Failed")
    expect(line(gm.page, "Orc")).to_contain_text("stunned")


def test_the_screen_stays_awake_only_during_a_fight(visit):
    spy = """window.locks = [];
    const newLock = () => ({ released: false, release() { this.released = true } });
    navigator.wakeLock.request = async () => locks[locks.push(newLock()) - 1];"""
    page = visit(script=f"{as_saved_by(fight())};{spy}")
    page.wait_for_function("() => locks.length === 1 && !locks[0].released")
    tap(page, "One hit")
    page.wait_for_function("() => locks.every((lock) => lock.released)")


def test_on_a_tablet_the_roster_stays_beside_the_roll(visit):
    page = visit(script=as_saved_by(fight()), viewport={"width": 1024, "height": 768})
    tap(page, "roll")
    for name in ("Brenna", "Mother Ansa"):
        expect(line(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator(RESULT)).to_be_in_viewport()
