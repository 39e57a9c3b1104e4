"""A Cepheus combatant in a fight."""

from armor_roll.dice.rolled import Roll
from armor_roll.errors import Offer, Pairs
from armor_roll.rules import conduct
from armor_roll.rules.aon import wounds
from armor_roll.rules.aon.chain import AttackStep
from armor_roll.rules.aon.keys import MELEE_CLASSES, Attack, Strike, Wearer
from armor_roll.rules.aon.notation import Physique, Profile
from armor_roll.rules.aon.outcome import ending
from armor_roll.rules.aon.presets import BURSTS
from armor_roll.rules.conduct import Condition, Gauge, Wound, carried
from armor_roll.scenario.keyed import Rows
from armor_roll.wording import signed


class Weapon(Strike, conduct.Weapon):
    pass


class Sheet(Wearer, conduct.Sheet):
    weapons = Rows("w", Weapon, "weapon", conduct.MOST_WEAPONS)


def _now(sheet: Sheet, condition: Condition) -> Physique:
    scores = zip(wounds.NAMES, sheet.upp.physique, strict=True)
    return Physique(*(max(score - condition.lost[name], 0) for name, score in scores))


def _ablating(sheet: Sheet, condition: Condition) -> dict[int, Gauge]:
    """A gauge for each piece that lasers wear away, by the piece's number."""
    pieces = [(number, piece) for number, piece in enumerate(sheet.armor, 1) if piece.ablates]
    names = ["Ablat", *(f"Ablat {nth}" for nth in range(2, len(pieces) + 1))]
    return {
        number: Gauge(name, max(piece.laser - condition.lost[name], 0), piece.laser)
        for name, (number, piece) in zip(names, pieces, strict=False)
    }


def _stat(physique: Physique, weapon: Weapon) -> int:
    """A shot goes by DEX, and a blow by the better of STR and DEX."""
    score = max(physique[:2]) if weapon.class_ in MELEE_CLASSES else physique.dexterity
    return wounds.characteristic_dm(score)


class _Conduct:
    sheet = Sheet
    blow_keys: tuple[str, ...] = ("aim",)
    stance_keys: tuple[str, ...] = ("aim", "cover")

    def __init__(self) -> None:
        self.rested: Pairs = {}

    def gauges(self, sheet: Sheet, condition: Condition) -> list[Gauge]:
        scores = map(Gauge, wounds.NAMES, _now(sheet, condition), sheet.upp.physique)
        return [*scores, *_ablating(sheet, condition).values()]

    def state(self, sheet: Sheet, condition: Condition) -> list[str]:
        state = wounds.state(sheet.upp.physique, _now(sheet, condition))
        return [state] if state else []

    def is_out(self, sheet: Sheet, condition: Condition) -> bool:
        return wounds.is_down(_now(sheet, condition))

    def attacking(self, sheet: Sheet, weapon: Weapon) -> Pairs:
        return carried(weapon, Strike) | {"stat": str(_stat(sheet.upp.physique, weapon))}

    def attack_offers(self, sheet: Sheet, weapon: Weapon, condition: Condition) -> list[Offer]:
        bursts = [size for size in BURSTS.get(weapon.name, ()) if size != weapon.burst]
        offers = [Offer(f"{size}-round burst" if size > 1 else "Single shot", {"burst": str(size)}) for size in bursts]
        if (lowered := _stat(_now(sheet, condition), weapon)) < _stat(sheet.upp.physique, weapon):
            offers.insert(0, Offer(f"Wounded: DM {signed(lowered)}", {"stat": str(lowered)}))
        return offers

    def targeted(self, sheet: Sheet) -> Pairs:
        return carried(sheet, Wearer)

    def wounded(self, sheet: Sheet, condition: Condition) -> Pairs:
        now = _now(sheet, condition)
        worn = {f"a{number}.laser": str(gauge.left) for number, gauge in _ablating(sheet, condition).items()}
        return {"now": "" if now == sheet.upp.physique else str(Profile(now))} | worn

    def defenses(self, sheet: Sheet, condition: Condition, attack: Pairs) -> list[Offer]:
        offers = [Offer("No reaction", {"dodge": ""}), Offer("Dodge −1", {"dodge": "1"})]
        offers.append(Offer("Dodge near cover −2", {"dodge": "2"}))
        parry = max((weapon.skill for weapon in sheet.weapons if weapon.class_ in MELEE_CLASSES), default=0)
        if parry > 0 and attack.get("class") in MELEE_CLASSES:
            offers.append(Offer(f"Parry −{parry}", {"dodge": str(min(parry, Attack.dodge.high))}))
        return offers[:1] if self.is_out(sheet, condition) else offers

    def wound(self, attack: Attack, roll: Roll, sheet: Sheet, condition: Condition) -> Wound:
        before = _now(sheet, condition)
        after = wounds.take(before, roll.harm)
        losses = {name: was - left for name, was, left in zip(wounds.NAMES, before, after, strict=True)}
        touched = ending(attack, roll.noted(AttackStep)[0].effect, roll.harm) != "missed"
        if attack.wkind == "laser" and touched:
            losses |= {gauge.name: min(gauge.left, 1) for gauge in _ablating(sheet, condition).values()}
        return Wound(losses)

    def shareable(self, condition: Condition) -> tuple[str, ...]:
        return wounds.NAMES if any(condition.lost[name] for name in wounds.NAMES) else ()


CONDUCT: conduct.Conduct[Sheet] = _Conduct()
