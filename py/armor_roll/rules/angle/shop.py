"""The armor shop: what fluting, slope and tailoring cost, and what they buy against this attack."""

from fractions import Fraction

from armor_roll import wording
from armor_roll.dice.exact import Exact, Sum
from armor_roll.jobs import Job
from armor_roll.rules.angle import chain
from armor_roll.rules.angle.keys import Attack, Piece
from armor_roll.rules.findings import Advice, Cell

_FLUTING_COST = 4
_FLUTING_WEIGHT = Fraction(11, 10)
_TAILORING_COST = {"none": 0, "expert": 5, "masterful": 29}
_TAILORING_WEIGHT = {"none": Fraction(1), "expert": Fraction(85, 100), "masterful": Fraction(7, 10)}
_ON_OFFER = (
    (False, 0, "none"),
    (True, 0, "none"),
    (False, 1, "none"),
    (False, 2, "none"),
    (False, 3, "none"),
    (False, 0, "expert"),
    (False, 0, "masterful"),
    (True, 0, "expert"),
    (True, 0, "masterful"),
)


def price(piece: Piece) -> tuple[Fraction | None, Fraction | None]:
    """The cost and weight of a piece as it is shaped, from those of the plain piece."""
    bulk = 1 + Fraction(piece.slope, 4)
    cost = bulk * (1 + _FLUTING_COST * piece.fluted + _TAILORING_COST[piece.tailoring])
    weight = bulk * (_FLUTING_WEIGHT if piece.fluted else 1) * _TAILORING_WEIGHT[piece.tailoring]
    return (
        None if piece.cost is None else Fraction(piece.cost) * cost,
        None if piece.weight is None else Fraction(piece.weight) * weight,
    )


def armor_shop(attack: Attack) -> Job[list[Advice]]:
    priced = [piece for piece in attack.armor if piece.cost is not None or piece.weight is not None]
    if not priced:
        return [Advice("", "Give a piece of armor its cost and weight, under its More, to price it here.")]
    now = Sum.of(chain.harm(Exact(), attack)).mean()
    shelves = []
    for done, piece in enumerate(priced):
        rows = []
        for fluted, slope, tailoring in dict.fromkeys((*_ON_OFFER, (piece.fluted, piece.slope, piece.tailoring))):
            yield done / len(priced)
            rows.append(_row(attack, piece, piece.replace(fluted=fluted, slope=slope, tailoring=tailoring), now))
        note = "Mean harm is from the current attack. Tap one to wear it."
        if attack.book:
            note += " The plain game has no Armor Roll for shaping to help."
        elif attack.attack != "ranged":
            note += " Slope helps only against ranged attacks."
        title = wording.isolated(piece.name) or f"Piece {attack.armor.index(piece) + 1}"
        shelves.append(Advice(title, note, ("Shaping", "Price", "Mean harm"), tuple(rows)))
    return shelves


def _row(attack: Attack, worn: Piece, shaped: Piece, now: Fraction) -> tuple[Cell, ...]:
    wearing = attack.replace(armor=tuple(shaped if piece is worn else piece for piece in attack.armor))
    mean = Sum.of(chain.harm(Exact(), wearing)).mean()
    shaping = ["fluted"] * shaped.fluted + [f"slope {shaped.slope}"] * bool(shaped.slope)
    shaping += [shaped.tailoring] * (shaped.tailoring != "none")
    name = wording.capital(", ".join(shaping) or "plain")
    cost, weight = price(shaped)
    return (
        Cell(name, loads=wearing.pairs(), in_use=shaped.pairs() == worn.pairs()),
        Cell(
            "–" if cost is None else f"${wording.short(cost)}",
            "" if weight is None else f"{wording.short(weight)} lb",
        ),
        Cell(wording.mean(mean), wording.change(mean - now, wording.mean)),
    )
