"""All or Nothing: armor is a DM on the attack throw, and a hit does full damage."""

from typing import TYPE_CHECKING

from armor_roll.rules.cepheus.armor.plain import PlainGame
from armor_roll.wording import Modifiers, counted

if TYPE_CHECKING:
    from armor_roll.rules.cepheus.keys import Attack

_REFLECTIVE_TLS = (8, 9)
_BULLET_CAPS = {"bullet": 3, "pistol": 3, "pellets": 4}
_ROUNDED = {"down": " (rounded down)", "nearest": " (rounded)", "up": " (rounded up)"}


class AllOrNothing(PlainGame):
    key = "aon"
    title = "All or Nothing"
    switch = ""
    summary = (
        "Armor stops a round or it doesn’t, so it makes the target harder to hurt instead of soaking damage. "
        "A hit does it all."
    )
    credit = ("Armor: All or Nothing, 2016", "https://twilightgm.blogspot.com/2016/12/armor-all-or-nothing.html")

    def dms(self, attack: "Attack") -> Modifiers:
        rating, dice = attack.rating, attack.dmg.dice
        if not rating:
            return ()
        divided = (rating + {"down": 0, "nearest": dice // 2, "up": dice - 1}[attack.round]) // dice
        capped = min(divided, attack.cap) if isinstance(attack.cap, int) else divided
        rounded = _ROUNDED[attack.round] if rating % dice else ""
        return (
            (f"armor {rating:,} ÷ {counted(dice, 'die', 'dice')}{rounded}", -divided),
            (f"capped at {attack.cap}", divided - capped),
            ("higher tech level", 1 if capped and _outclasses(attack) else 0),
            ("poor penetration", -1 if attack.wkind in ("pellets", "pistol") else 0),
        )

    def damage_dice(self, attack: "Attack") -> int:
        dice = attack.dmg.dice
        return min(dice, _BULLET_CAPS.get(attack.wkind, dice)) if attack.bulletcap else dice

    def soaks(self, attack: "Attack") -> int:
        return 0

    def least_harm(self, effect: int) -> int:
        return 0


def _outclasses(attack: "Attack") -> bool:
    """Whether the weapon gets the tech level step."""
    pieces = attack.counted
    if attack.wtl is None or any(piece.tl is None or piece.tl >= attack.wtl for piece in pieces):
        return False
    if attack.wkind == "laser":
        return not any(piece.tl in _REFLECTIVE_TLS or piece.laser > piece.ar for piece in pieces)
    return attack.tl
