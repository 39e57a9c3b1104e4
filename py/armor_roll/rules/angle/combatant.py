"""A GURPS combatant in a fight."""

from armor_roll.dice.rolled import Roll
from armor_roll.errors import Offer, Pairs
from armor_roll.rules import conduct
from armor_roll.rules.angle import effects
from armor_roll.rules.angle.keys import Attack, Strike, Wearer
from armor_roll.rules.angle.outcome import maimed, struck
from armor_roll.rules.conduct import Condition, Gauge, Wound, carried
from armor_roll.scenario.keyed import Rows
from armor_roll.scenario.keys import Whole


class Weapon(Strike, conduct.Weapon):
    rof = Whole("rate of fire", 1, Attack.shots.high, 1)


class Sheet(Wearer, conduct.Sheet):
    fp = Whole("FP", 0, Wearer.hp.high, 10)
    dodge = Whole("Dodge", 0, 99, usual=8).optional()
    parry = Whole("Parry", 0, 99, usual=9).optional()
    block = Whole("Block", 0, 99, usual=9).optional()
    weapons = Rows("w", Weapon, "weapon", conduct.MOST_WEAPONS)


def _standing(sheet: Sheet, condition: Condition) -> str:
    return effects.standing(sheet.hp, sheet.hp - condition.lost["HP"])


class _Conduct:
    sheet = Sheet
    blow_keys: tuple[str, ...] = ("loc", "aim", "skillmod", "shock", "dmgmod", "precision", "half", "behind", "defmod")
    stance_keys: tuple[str, ...] = ("aim", "behind", "defmod", "angling")

    def __init__(self) -> None:
        self.rested = {"shock": ""}

    def gauges(self, sheet: Sheet, condition: Condition) -> list[Gauge]:
        pools = {"HP": sheet.hp, "FP": sheet.fp}
        return [Gauge(name, most - condition.lost[name], most) for name, most in pools.items()]

    def state(self, sheet: Sheet, condition: Condition) -> list[str]:
        standing = _standing(sheet, condition)
        shock = effects.shock(sheet.hp, condition.freshly_lost["HP"]) if standing != "dead" else 0
        standing = standing.replace("collapsing", "rolls to stay conscious")
        return [words for words in (standing, *condition.marks, f"shock −{shock}" * bool(shock)) if words]

    def is_out(self, sheet: Sheet, condition: Condition) -> bool:
        return _standing(sheet, condition) == "dead"

    def attacking(self, sheet: Sheet, weapon: Weapon) -> Pairs:
        return carried(weapon, Strike) | {"shots": ""}

    def attack_offers(self, sheet: Sheet, weapon: Weapon, condition: Condition) -> list[Offer]:
        offers = []
        if shock := effects.shock(sheet.hp, condition.freshly_lost["HP"]):
            offers.append(Offer(f"Shock −{shock}", {"shock": str(shock)}))
        if weapon.rof > 1:
            offers.append(Offer(f"{weapon.rof} shots", {"shots": str(weapon.rof)}))
        return offers

    def targeted(self, sheet: Sheet) -> Pairs:
        return carried(sheet, Wearer)

    def wounded(self, sheet: Sheet, condition: Condition) -> Pairs:
        return {"hurt": str(min(condition.lost["HP"], Attack.hurt.high))}

    def defenses(self, sheet: Sheet, condition: Condition, attack: Pairs) -> list[Offer]:
        dodge = sheet.dodge and (-(-sheet.dodge // 2) if _standing(sheet, condition) else sheet.dodge)
        levels = {"Dodge": dodge, "Parry": sheet.parry, "Block": sheet.block}
        known = [(name, level) for name, level in levels.items() if level is not None]
        if (attack.get("attack") or "melee") == "melee":
            known.sort(key=lambda defense: -defense[1])
        offers = [Offer(f"{name} {level}", {"defense": str(level)}) for name, level in known]
        return [*([] if self.is_out(sheet, condition) else offers), Offer("No defense", {"defense": ""})]

    def wound(self, attack: Attack, roll: Roll, sheet: Sheet, condition: Condition) -> Wound:
        if not effects.costs_hp(attack):
            return Wound({"FP": roll.harm})
        marks = (maimed(attack, hit) for hit in struck(roll))
        return Wound({"HP": roll.harm}, tuple(filter(None, marks)), fresh=True)

    def shareable(self, condition: Condition) -> tuple[str, ...]:
        return ()


CONDUCT: conduct.Conduct[Sheet] = _Conduct()
