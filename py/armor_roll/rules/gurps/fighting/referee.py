"""GURPS's referee."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from armor_roll.dice.rolled import Roll
from armor_roll.pairs import Pairs
from armor_roll.rules.gurps import wounds
from armor_roll.rules.gurps.bodies import AREA, TORSO, VITALS, Location
from armor_roll.rules.gurps.criticals import Extra
from armor_roll.rules.gurps.fighting import attacking
from armor_roll.rules.gurps.fighting.conditions import in_words, maimed, toggled, toggles
from armor_roll.rules.gurps.fighting.sheet import Sheet, Weapon
from armor_roll.rules.gurps.fighting.status import (
    DEATH,
    KNOCKDOWN,
    Due,
    Fate,
    Status,
    checked,
    checks,
    fate,
    turn_ends,
    turn_starts,
)
from armor_roll.rules.gurps.keys import MANEUVERS, MOST_PROJECTILES, Attack
from armor_roll.rules.gurps.layers import AreaLayers, Layers
from armor_roll.rules.gurps.notation import NO_DIVISOR
from armor_roll.rules.gurps.to_hit import DefenseStep
from armor_roll.rules.referee import Facts, Fighter, Gauge, Referee
from armor_roll.wording import capital, isolated, joined


class GurpsReferee(Referee[Sheet, Status]):
    sheet = Sheet
    fresh = Status()
    blow_keys = (
        *("skillmod", "dmgmod", "defmod", "coverdr", "range", "shots", "aim", "precision", "angling"),
        *("behind", "side", "half", "vulnerable"),
    )
    weapon_picks = ("shots", "energy", "aimed", "aim", "half", "vulnerable", "deceptive")
    attacker_picks = ("maneuver", "energy", "shots", attacking.PAYS)
    aim_pick = "aimed"
    victim_picks = ("coverdr", "vulnerable")
    remembered = ("range", "coverdr")
    cost_shape: ClassVar[Mapping[str, Any]] = {"maneuver?": str, "fp?": int, "defense?": str, "retreat?": str}
    harm_shape: ClassVar[Mapping[str, Any]] = {
        **{"hp?": int, "fp?": int, "shock?": int, "dazed?": bool},
        **{"knockdowns?": [int], "maimed?": [(str, str, str)], "wear?": [(int, str, int)]},
    }

    conditions = staticmethod(in_words)
    toggles = staticmethod(toggles)
    toggled = staticmethod(toggled)
    turn_starts = staticmethod(turn_starts)
    turn_ends = staticmethod(turn_ends)
    checks = staticmethod(checks)
    checked = staticmethod(checked)
    target_values = staticmethod(attacking.target_values)
    scenario = staticmethod(attacking.scenario)
    draft = staticmethod(attacking.draft)
    menus = staticmethod(attacking.menus)
    defenses = staticmethod(attacking.defense_options)
    distances = staticmethod(attacking.distances)

    def gauges(self, sheet: Sheet, status: Status) -> list[Gauge]:
        return [Gauge("HP", sheet.hp - status.hp_lost, sheet.hp), Gauge("FP", sheet.fp - status.fp_lost, sheet.fp)]

    def is_out(self, sheet: Sheet, status: Status) -> bool:
        return fate(sheet, status) is not Fate.UP

    def armor_in_words(self, scenario: Attack) -> str:
        if scenario.aimed_at is AREA:
            return f"Area DR {AreaLayers(scenario, scenario.dmg._replace(divisor=NO_DIVISOR)).dr()[0]:,}"
        where = scenario.loc if isinstance(scenario.loc, Location) else TORSO
        layers = Layers(scenario, scenario.dmg._replace(divisor=NO_DIVISOR), where)
        cover = f"with cover’s {scenario.coverdr:,}" if scenario.coverdr else ""
        kind = layers.facing.kind if layers.facing else ""
        return joined(f"{capital(where)} DR {layers.dr()[0]:,}", kind, cover, by=", ")

    def with_losses(self, sheet: Sheet, status: Status, losses: Mapping[str, int]) -> Status:
        hp_lost, fp_lost = status.hp_lost + losses.get("HP", 0), status.fp_lost + losses.get("FP", 0)
        if hp_lost <= 0 < status.hp_lost and status.is_wounded:
            # Healed in full, so nothing of the wounds is left.
            status = status._replace(marks=(), shock=0, shock_now=0, due=(), fate=Fate.UP, is_wounded=False)
        return status._replace(hp_lost=max(hp_lost, 0), fp_lost=max(fp_lost, 0))

    def with_old_wound(
        self, sheet: Sheet, status: Status, losses: Mapping[str, int], marks: Sequence[str], fresh: int
    ) -> Status:
        status = self.with_losses(sheet, status._replace(is_wounded=False), losses)
        shock, marks = wounds.shock(sheet.hp, sheet.pain, max(fresh, 0)), tuple(dict.fromkeys((*status.marks, *marks)))
        return status._replace(shock=shock, marks=marks, is_wounded=True)

    def refitted(self, status: Status, pieces: Sequence[int]) -> Status:
        now = {was: number for number, was in enumerate(pieces, 1)}
        return status._replace(wear={(now[was], at): lost for (was, at), lost in status.wear.items() if was in now})

    def rank(self, sheet: Sheet, status: Status) -> tuple[Any, ...]:
        return sheet.speed, sheet.dx

    def why_idle(self, attacker: Fighter[Sheet, Status], weapon: Weapon | None) -> str:
        name, now = isolated(attacker.name), attacker.status
        if self.is_out(attacker.sheet, now):
            return f"{name} is {self.conditions(attacker.sheet, now)[0]}."
        if now.stun or now.dazed_now:
            return f"{name} is {'stunned' if now.stun else 'off balance'}, and does nothing this turn."
        return ""

    def usual_picks(self, weapon: Weapon) -> Pairs:
        return {"shots": str(min(weapon.rof, MOST_PROJECTILES // weapon.pellets))}

    def is_last_resort(self, weapon: Weapon) -> bool:
        return weapon.unarmed

    def costs(self, scenario: Attack, roll: Roll, picks: Pairs) -> Facts:
        defended = bool(roll.noted(DefenseStep))
        retreats = defended and scenario.retreat and not scenario.stunned
        costs = {
            "maneuver": "" if scenario.maneuver == "attack" else scenario.maneuver,
            "fp": scenario.energy if scenario.dmg.charge and picks.get(attacking.PAYS, "1") == "1" else 0,
            "defense": scenario.defend if defended else "",
            "retreat": ("step" if scenario.is_melee else "drop") if retreats else "",
        }
        return {name: cost for name, cost in costs.items() if cost}

    def attacked(self, sheet: Sheet, status: Status, costs: Facts) -> Status:
        if status.due:
            status = status._replace(due=tuple(each._replace(lapses=False) for each in status.due))
        if costs.get("maneuver") in MANEUVERS:
            status = status._replace(maneuver=costs["maneuver"])
        return self.with_losses(sheet, status, {"FP": costs["fp"]}) if "fp" in costs else status

    def defended(self, status: Status, costs: Facts, attacker: str, has_acted: bool) -> Status:
        if "defense" not in costs:
            return status
        return status._replace(
            parries=status.parries + (costs["defense"] == "parry"),
            has_blocked=status.has_blocked or costs["defense"] == "block",
            retreated_from=(attacker or "someone") if "retreat" in costs else status.retreated_from,
            posture="prone" if costs.get("retreat") == "drop" else status.posture,
        )

    def harm(self, scenario: Attack, roll: Roll) -> Facts:
        dealt = wounds.wounds_of(roll)
        knockdowns = (wounds.knockdown_modifier(scenario, wound) for wound in dealt)
        harm = {
            "hp": wounds.hp_lost(dealt),
            "fp": roll.harm - wounds.hp_lost(dealt),
            "shock": wounds.shock_of(scenario, dealt),
            "dazed": any(wound.extra is Extra.DAZED for wound in dealt),
            "knockdowns": [modifier for modifier in knockdowns if modifier is not None],
            "maimed": [[each.place.side, str(each.location), each.maims] for each in dealt if each.maims],
            "wear": [[number, str(at), lost] for (number, at), lost in wounds.wear(scenario, dealt).items()],
        }
        return {name: fact for name, fact in harm.items() if fact}

    def pinned_to(self, sheet: Sheet, status: Status, harm: Facts, fits: bool) -> Facts:
        numbers = attacking.piece_numbers(sheet.armor, status.wear)
        wear = [[numbers[part - 1], at, lost] for part, at, lost in harm.get("wear", ()) if fits]
        return {name: fact for name, fact in (harm | {"wear": wear}).items() if fact}

    def wears_armor(self, harm: Facts) -> bool:
        return "wear" in harm

    def wounded(self, sheet: Sheet, status: Status, harm: Facts, cause: str) -> Status:
        before = sheet.hp - status.hp_lost
        status = self.with_losses(sheet, status, {"HP": harm.get("hp", 0), "FP": harm.get("fp", 0)})
        due = [Due(f"{cause} {KNOCKDOWN} {n}", KNOCKDOWN, each) for n, each in enumerate(harm.get("knockdowns", ()))]
        deaths = wounds.death_checks(sheet.hp, before, sheet.hp - status.hp_lost)
        due += [Due(f"{cause} {DEATH} {n}", DEATH) for n in range(deaths)]
        marks = status.marks
        for side, location, how in harm.get("maimed", ()):
            marks = maimed(marks, side, location, how)
        wear = dict(status.wear)
        for number, location, lost in harm.get("wear", ()):
            if 0 < number <= len(sheet.armor):
                at = number, str(TORSO) if location == VITALS and TORSO in sheet.armor[number - 1].covers else location
                wear[at] = wear.get(at, 0) + lost
        status = status._replace(marks=marks, wear=wear, due=(*status.due, *due), dazed=status.dazed or "dazed" in harm)
        status = status._replace(is_wounded=status.is_wounded or "hp" in harm)
        return _shocked(sheet, status, harm.get("shock", 0))


def _shocked(sheet: Sheet, status: Status, shock: int) -> Status:
    """Shock adds up to its usual limit, which one wound may pass by being doubled."""
    usual_limit = wounds.shock(sheet.hp, sheet.pain, 10 * sheet.hp + wounds.MOST_SHOCK)
    limit = min(max(usual_limit, shock, status.shock), Attack.shock.high)
    return status._replace(shock=min(status.shock + max(shock, 0), limit))


REFEREE = GurpsReferee()
