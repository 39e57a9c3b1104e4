"""A body plan from words, for sources that have no hit table."""

import re

from armor_roll.errors import Edit
from armor_roll.imports.gurps.worksheet import Worksheet
from armor_roll.rules.gurps.bodies import PLANS
from armor_roll.wording import capital

_NAMED = {
    "centaur": r"centaur",
    "snakeman": r"snake-? ?m[ae]n",
    "quadruped": r"quadruped",
    "hexapod": r"hexapod",
    "arachnoid": r"arachnoid",
    "avian": r"avian",
    "cancroid": r"cancroid",
    "octopod": r"octopod",
    "ichthyoid": r"ich?thyoid",
    "serpentoid": r"serpentoid",
    "vermiform": r"vermiform",
}
_IMPLIED = {
    "arachnoid": r"extra legs\W{1,3}(?:eight|8)",
    "hexapod": r"extra legs\W{1,3}(?:six|6)",
    "quadruped": r"extra legs\W{1,3}(?:four|4)",
    "vermiform": r"no legs\W{1,3}slithers",
    "ichthyoid": r"no legs\W{1,3}aquatic",
}


def read_plan(text: str, worksheet: Worksheet) -> None:
    """`text` is a creature's traits, or the name of its body type."""
    text = text.lower()
    named = next((plan for plan, word in _NAMED.items() if re.search(rf"\b{word}\b", text)), "")
    plan = named or next((plan for plan, words in _IMPLIED.items() if re.search(rf"\b{words}\b", text)), "")
    if not plan:
        return
    if not named and plan == "quadruped" and not re.search("horizontal|no fine manipulators", text):
        plan = "centaur"
    if not named and plan == "vermiform" and "manipulators" not in text:
        plan = "snakeman"
    if re.search(r"\bwing(?:ed|s)\b", text) and f"winged-{plan}" in PLANS:
        plan = f"winged-{plan}"
    worksheet.stats["plan"] = plan
    if named:
        worksheet.report.read.append(f"{plan.replace('-', ' ')} body")
    else:
        choices = (Edit(capital(each.replace("-", " ")), {"plan": each}) for each in (plan, "humanoid"))
        worksheet.report.guess(f"Its body is {plan.replace('-', ' ')}, going by its legs.", *choices)
