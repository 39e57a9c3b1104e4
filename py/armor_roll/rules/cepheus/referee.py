"""The Cepheus Engine's referee."""

from collections.abc import Mapping
from typing import Any, ClassVar

from armor_roll.dice.rolled import Roll
from armor_roll.pairs import Pairs
from armor_roll.rules.cepheus import attacking, wounds
from armor_roll.rules.cepheus.chain import AttackStep, armor_dm
from armor_roll.rules.cepheus.keys import STANCES, Attack
from armor_roll.rules.cepheus.sheet import Sheet, Status, Weapon, ablating, boosted, is_out, physique
from armor_roll.rules.cepheus.story import ending
from armor_roll.rules.referee import Check, Facts, Fighter, Gauge, Referee, Toggle
from armor_roll.wording import capital, counted, figure, isolated, joined, signed

AMBUSH = "ambush"

_AMBUSH_THROW = 12
_REACTION_COST = 2
_UNTHROWN = -99
_INITIATIVE = Check("initiative", "Initiative", 2, None, None, {AMBUSH: "Ambushes"})


class CepheusReferee(Referee[Sheet, Status]):
    sheet = Sheet
    fresh = Status()
    blow_keys = ("dm", "burstas")
    weapon_picks = ("burst", "dm", "aim")
    attacker_picks = ("burst",)
    aim_pick = "aim"
    victim_picks = ("cover",)
    remembered = ("range", "cover")
    cost_shape: ClassVar[Mapping[str, Any]] = {"reacted?": bool, "dived?": bool}
    harm_shape: ClassVar[Mapping[str, Any]] = {"points?": int, "ablates?": bool, "shares?": {str: int}}

    is_out = staticmethod(is_out)
    target_values = staticmethod(attacking.target_values)
    scenario = staticmethod(attacking.scenario)
    draft = staticmethod(attacking.draft)
    menus = staticmethod(attacking.menus)
    defenses = staticmethod(attacking.defense_options)
    distances = staticmethod(attacking.distances)

    def gauges(self, sheet: Sheet, status: Status) -> list[Gauge]:
        scores = map(Gauge, wounds.NAMES, physique(sheet, status), sheet.upp.physique)
        return [*scores, *ablating(sheet, status).values()]

    def health(self, sheet: Sheet, status: Status) -> Gauge:
        return Gauge("STR, DEX and END", sum(physique(sheet, status)), sum(sheet.upp.physique))

    def conditions(self, sheet: Sheet, status: Status) -> list[str]:
        state = wounds.state(sheet.upp.physique, physique(sheet, status))
        if is_out(sheet, status):
            return [state if wounds.is_down(physique(sheet, status)) else "unconscious"]
        words = (
            state,
            "" if status.stance == "standing" else status.stance,
            counted(status.reactions, "reaction") if status.reactions else "",
            *(
                f"{gauge.name} worn to {gauge.left}"
                for gauge in ablating(sheet, status).values()
                if gauge.left < gauge.most
            ),
            "" if status.initiative is None else f"init {figure(status.initiative - status.slowed)}",
        )
        return list(filter(None, words))

    def armor_in_words(self, scenario: Attack) -> str:
        dm = armor_dm(scenario)
        return joined(
            f"Armor {scenario.rating:,}" if scenario.rating else "No armor", f"DM {signed(dm)}" if dm else "", by=", "
        )

    def toggles(self, sheet: Sheet, status: Status) -> list[Toggle]:
        reacted = f"Reacted ×{status.reactions}" if status.reactions > 1 else "Reacted"
        return [
            *(Toggle(each, capital(each), status.stance == each) for each in STANCES[1:]),
            Toggle("reacted", reacted, bool(status.reactions)),
            Toggle("down", "Unconscious", status.is_down),
            *([] if status.initiative is None else [Toggle("initiative", f"Initiative {status.initiative}", True)]),
        ]

    def toggled(self, sheet: Sheet, status: Status, key: str, on: bool) -> Status:
        if key in STANCES:
            return status._replace(stance=key if on else "standing")
        if key == "reacted":
            return _reacted(status, False) if on else status._replace(reactions=0, slowed=0, slowed_next=0)
        if key == "initiative":
            return status._replace(initiative=None)
        return status._replace(is_down=on) if key == "down" else status

    def with_losses(self, sheet: Sheet, status: Status, losses: Mapping[str, int]) -> Status:
        lost = {}
        for name, left, most in self.gauges(sheet, status):
            if points := min(max(most - left + losses.get(name, 0), 0), most):
                lost[name] = points
        return status._replace(lost=lost)

    def healed(self, status: Status) -> Status:
        return Status(initiative=status.initiative)

    def rank(self, sheet: Sheet, status: Status) -> tuple[Any, ...]:
        return _UNTHROWN if status.initiative is None else status.initiative, sheet.upp.physique.dexterity

    def rank_now(self, sheet: Sheet, status: Status) -> tuple[Any, ...]:
        initiative, dexterity = self.rank(sheet, status)
        return initiative - status.slowed, dexterity

    def round_starts(self, status: Status) -> Status:
        return status._replace(reactions=0, slowed=status.slowed_next, slowed_next=0)

    def checks(self, sheet: Sheet, status: Status) -> list[Check]:
        return [_INITIATIVE] if status.initiative is None and not is_out(sheet, status) else []

    def checked(self, sheet: Sheet, status: Status, check: Check, result: int | str) -> tuple[Status, str]:
        """Whoever does not throw takes an average 7."""
        thrown = result if isinstance(result, int) else _AMBUSH_THROW if result == AMBUSH else 7
        initiative = thrown + wounds.characteristic_dm(boosted(sheet, status)[1])
        return status._replace(initiative=initiative), f"has initiative {figure(initiative)}"

    def why_idle(self, attacker: Fighter[Sheet, Status], weapon: Weapon | None) -> str:
        name = isolated(attacker.name)
        if is_out(attacker.sheet, attacker.status):
            return f"{name} is {self.conditions(attacker.sheet, attacker.status)[0]}."
        if weapon and weapon.is_melee and attacker.status.stance == "prone":
            return f"{name} is prone, and cannot make a melee attack."
        return ""

    def is_last_resort(self, weapon: Weapon) -> bool:
        return weapon.class_ == "close-quarters" and weapon.wtl is None and weapon.dmg.dice == 1

    def costs(self, scenario: Attack, roll: Roll, picks: Pairs) -> Facts:
        costs = {"reacted": bool(scenario.dodge or scenario.parry or scenario.evade), "dived": scenario.evade == "dive"}
        return {name: cost for name, cost in costs.items() if cost}

    def defended(self, status: Status, costs: Facts, attacker: str, has_acted: bool) -> Status:
        if costs.get("reacted"):
            status = _reacted(status, has_acted)
        return status._replace(stance="prone") if costs.get("dived") else status

    def harm(self, scenario: Attack, roll: Roll) -> Facts:
        is_touched = ending(scenario, roll.noted(AttackStep)[0].effect, roll.harm) != "missed"
        ablates = (
            is_touched and scenario.wkind == "laser" and any(each.ablates and each.laser for each in scenario.armor)
        )
        return {name: fact for name, fact in (("points", roll.harm), ("ablates", ablates)) if fact}

    def wears_armor(self, harm: Facts) -> bool:
        return "ablates" in harm

    def wounded(self, sheet: Sheet, status: Status, harm: Facts, cause: str) -> Status:
        losses = _losses(sheet, status, harm)
        if harm.get("ablates"):
            losses |= {gauge.name: 1 for gauge in ablating(sheet, status).values()}
        return self.with_losses(sheet, status, losses)

    def shares(self, sheet: Sheet, status: Status, harm: Facts) -> dict[str, int]:
        is_first_wound = physique(sheet, status) == sheet.upp.physique
        return {} if is_first_wound or not harm.get("points") else _losses(sheet, status, harm)


def _reacted(status: Status, has_acted: bool) -> Status:
    if has_acted:
        return status._replace(reactions=status.reactions + 1, slowed_next=status.slowed_next + _REACTION_COST)
    return status._replace(reactions=status.reactions + 1, slowed=status.slowed + _REACTION_COST)


def _losses(sheet: Sheet, status: Status, harm: Facts) -> dict[str, int]:
    """The victim's own shares, as long as they still add up and fit, or else the usual order."""
    before = physique(sheet, status)
    after = wounds.take(before, max(harm.get("points", 0), 0))
    usual = {name: was - left for name, was, left in zip(wounds.NAMES, before, after, strict=True)}
    shares = {name: harm.get("shares", {}).get(name, 0) for name in wounds.NAMES}
    fits = all(0 <= shares[name] <= score for name, score in zip(wounds.NAMES, before, strict=True))
    is_allowed = before != sheet.upp.physique
    return shares if is_allowed and fits and sum(shares.values()) == sum(usual.values()) else usual


REFEREE = CepheusReferee()
