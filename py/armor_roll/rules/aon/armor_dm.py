"""The house rule itself: armor as a DM on the attack throw."""

from typing import NamedTuple

from armor_roll.rules.aon.keys import Attack, Piece

_REFLECTIVE_TLS = (8, 9)


class ArmorDM(NamedTuple):
    """The penalty after each of the rule's four steps."""

    rating: int
    divided: int = 0
    capped: int = 0
    stepped: int = 0
    penalty: int = 0


def protection(attack: Attack, piece: Piece) -> int:
    return piece.laser if attack.wkind == "laser" else piece.ar


def rating(attack: Attack) -> int:
    return sum([protection(attack, piece) for piece in attack.armor])


def counted(attack: Attack) -> list[Piece]:
    return [piece for piece in attack.armor if protection(attack, piece)]


def armor_dm(attack: Attack) -> ArmorDM:
    worn, dice = rating(attack), attack.dmg.dice
    if not worn or attack.book:
        return ArmorDM(worn)
    divided = (worn + {"down": 0, "nearest": dice // 2, "up": dice - 1}[attack.round]) // dice
    capped = min(divided, attack.cap) if isinstance(attack.cap, int) else divided
    stepped = max(capped - _outclasses(attack), 0)
    return ArmorDM(worn, divided, capped, stepped, stepped + (attack.wkind in ("pellets", "pistol")))


def _outclasses(attack: Attack) -> bool:
    """Whether the weapon gets the tech level step."""
    pieces = counted(attack)
    if attack.wtl is None or any(piece.tl is None or piece.tl >= attack.wtl for piece in pieces):
        return False
    if attack.wkind == "laser":
        return not any(piece.tl in _REFLECTIVE_TLS or piece.laser > piece.ar for piece in pieces)
    return attack.tl
