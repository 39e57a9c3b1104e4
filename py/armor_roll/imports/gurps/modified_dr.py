"""The limitations of Damage Resistance, which sheets name but leave out of their sums."""

import re

from armor_roll.errors import Guess
from armor_roll.imports.gurps.coverings import Covering
from armor_roll.imports.gurps.limits import GENERAL, read_limit
from armor_roll.imports.gurps.places import places_in
from armor_roll.imports.report import Imported, quote

_NOT_APPLIED = re.compile(
    r"limited|partial|directional|nuisance|bane|absorption|reflection|accessib|not |only|active defense"
)


def apply_dr_modifiers(covering: Covering, modifiers: list[str], report: Imported) -> bool:
    """Each modifier comes with its note. Returns whether any limits the DR to some kinds of damage."""
    limits = []
    for modifier in modifiers:
        text = modifier.lower()
        is_plain = not re.search(r"\b(?:not|except|all but)\b", text)
        if re.match(r"limited(?! use)", text) and (covering.is_natural or read_limit(text).families):
            limits.append(re.sub(r"^limited(?: defenses?)?\W*", "", text) or "something unnamed")
        elif text.startswith("directional") and "front" in text and is_plain and "@" not in text:
            covering.keys["front"] = "1"
        elif text.startswith("partial") and is_plain and "@" not in text and (places := places_in(text)):
            _keep_to(covering, places, modifier)
        elif _NOT_APPLIED.match(text):
            report.skipped.append(f"{covering.name} has a modifier that is not applied: {quote(modifier)}")
    if limits:
        covering.limit_to(", ".join(limits), report)
    return bool(limits)


def _keep_to(covering: Covering, places: set[str], modifier: str) -> None:
    """Where the sheet has not done so itself: its DR still covers both torso and limbs."""
    covered = {location for location, dr in covering.dr.items() if dr[GENERAL] > 0}
    if covered & places and covered - places and "torso" in covered and covered & {"arm", "leg"} - places:
        for location in covered - places:
            del covering.dr[location]
        covering.guesses.append(Guess(f"{covering.name} covers only what {quote(modifier)} names."))
