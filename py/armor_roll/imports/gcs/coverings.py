"""What each item and trait on a sheet adds to DR, and a guess at what kind of armor it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import floor

from armor_roll.errors import Pairs
from armor_roll.imports.gcs import tree
from armor_roll.imports.gcs.body import Place
from armor_roll.imports.gcs.tree import Node
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.angle.keys import Piece
from armor_roll.rules.angle.notation import FAMILIES, TYPES
from armor_roll.wording import listed

_FAMILY_NAMES = {word: family for family in FAMILIES for word in (family, TYPES[family])}
_FAMILY_NAMES |= {"crush": "cr", "corrosive": "cor", "pierce": "pi", "impale": "imp"}
_FILLERS = ("and", "or", "vs", "against", "only", "damage", "attacks")
_FRONT = ("frontal", "front", "from front", "from the front", "front only")
_FLEXIBLE_NAME = re.compile(
    r"\b(\w*mail|cloth|vest|padded|padding|gambeson|jacket|coat|robes?|cloak|gloves|furs?|silk|kevlar|bodysuit)\b",
    re.IGNORECASE,
)
_NOTE_ON_DR = re.compile(r"\bDR|split|from the front|front only|frontal|\bin 6\b|[1-5]/6", re.IGNORECASE)
_NOTED_WEAKNESS = re.compile(r"reduce DR by ([0-9]{1,3}) (?:against|vs\.?) (\w+)", re.IGNORECASE)


class Covering:
    """One source of DR. `dr` holds, for each of our locations, the DR against each damage family.

    The general figure, from which the families differ, is under the empty name.
    """

    def __init__(self, keys: Pairs, natural: bool) -> None:
        self.keys = keys
        self.natural = natural
        self.dr: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, location: str, families: tuple[str, ...], amount: int) -> None:
        self.dr[location].update(dict.fromkeys(families, amount))


EVERYTHING = ("", *FAMILIES)


def families(specialization: object) -> tuple[str, ...]:
    """The damage families that a free-text specialization names. None at all, unless every word is understood."""
    text = one_line(specialization).lower()
    if text in ("", "all"):
        return EVERYTHING
    negated, words = re.subn(r"^(non|not|all but|all except|except)[- ]?", "", text)[::-1]
    named = [word for word in re.findall(r"[a-z]+", words) if word not in _FILLERS]
    if not named or any(word not in _FAMILY_NAMES for word in named):
        return ()
    chosen = {_FAMILY_NAMES[word] for word in named}
    return tuple(family for family in EVERYTHING if (family in chosen) != bool(negated))


def is_frontal(specialization: object) -> bool:
    return one_line(specialization).lower() in _FRONT


def read_coverings(character: Node, places: dict[str, Place], report: Imported) -> Iterator[Covering]:
    for item in tree.equipped(character.get("equipment")):
        yield from _coverings(item, False, places, report)
    for trait in (*tree.traits(character), *tree.enabled(character.get("skills"))):
        yield from _coverings(trait, True, places, report)


def _bonuses(owner: Node) -> Iterator[tuple[set[str], object, int]]:
    """Each DR bonus on an item or trait and its modifiers: where, against what, and how much."""

    def features(node: Node) -> list[Node]:
        return [each for each in node.get("features") or () if each.get("type") == "dr_bonus"]

    def ids(feature: Node) -> set[str]:
        return {str(id).lower() for id in feature.get("locations") or [feature.get("location")] if id}

    already_covered = {id for feature in features(owner) for id in ids(feature)}
    for node in (owner, *tree.modifiers(owner)):
        leveled = owner if node.get("use_level_from_trait") or "description" in owner else node
        levels = tree.number(leveled.get("levels", leveled.get("level")))
        for feature in features(node):
            amount = tree.number(feature.get("amount")) * (levels if feature.get("per_level") else 1)
            yield ids(feature) or already_covered, feature.get("specialization"), int(amount)


def _coverings(owner: Node, natural: bool, places: dict[str, Place], report: Imported) -> list[Covering]:
    bonuses = [bonus for bonus in _bonuses(owner) if bonus[2]]
    if not bonuses:
        return []
    name = tree.name(owner) or "Armor"
    keys = {"name": name} | _guess_kind(owner, natural, report)
    all_round = Covering(keys | ({} if natural else _price(owner)), natural)
    front = Covering(keys | {"front": "1"}, natural)
    known = {"all"}.union(*(place.ids for place in places.values()))
    lost: dict[str, set[str]] = defaultdict(set)
    for ids, specialization, amount in bonuses:
        covering, against = (front, EVERYTHING) if is_frontal(specialization) else (all_round, families(specialization))
        if not against:
            report.skipped.append(
                f"{name}: DR {amount:+} against “{one_line(specialization)}”, which is no family of damage types."
            )
            continue
        if unknown := ids - known or (set() if ids else {"no location"}):
            lost[f"{amount:+}"] |= set(map(one_line, unknown))
        for location, place in places.items():
            if "all" in ids or ids & place.ids:
                covering.add(location, against, amount)
    report.skipped += [f"{name}: DR {amount} on {listed(sorted(ids))}." for amount, ids in lost.items()]
    _read_notes(owner, all_round, places, report)
    return [all_round, front]


def _read_notes(owner: Node, covering: Covering, places: dict[str, Place], report: Imported) -> None:
    name, notes = covering.keys["name"], tree.notes(owner)
    weakness = _NOTED_WEAKNESS.search(notes)
    # The earliest files had no way but a note to give split DR. On later ones, the sheet's own totals decide.
    is_early = not any(place.totals for place in places.values())
    is_split = any(len(set(dr.values())) > 1 for dr in covering.dr.values())
    if weakness and is_early and not is_split and (against := families(weakness[2])):
        for location in covering.dr:
            covering.add(location, against, -min(int(weakness[1]), covering.dr[location][""]))
        report.guessed.append(f"{name}: DR is {weakness[1]} less against {weakness[2]}, as its note says.")
    elif _NOTE_ON_DR.search(notes):
        report.skipped.append(f"{name} has a note that is not applied: “{notes}”")
    limits = [
        " ".join(filter(None, (tree.name(each), tree.notes(each))))
        for each in tree.modifiers(owner)
        if re.match(r"limited|partial|directional|(semi-)?ablative|nuisance", tree.name(each), re.IGNORECASE)
    ]
    report.skipped += [f"{name} has a limitation that is not applied: “{limit}”" for limit in limits]


def _guess_kind(owner: Node, natural: bool, report: Imported) -> Pairs:
    name, notes = tree.name(owner) or "Armor", tree.notes(owner)
    modifiers = {tree.name(each).lower(): each for each in (*owner.get("inherited", ()), *tree.modifiers(owner))}
    says = " ".join((name, notes, *modifiers)).lower()
    if re.search(r"(?<!not )(?<!non-)(?<!over )(?<!under )(?<!with )\bflexible|tough skin", says):
        kind, why = "flexible", "as the sheet says"
    elif natural:
        kind, why = "fixed", "as natural DR is"
    elif re.search(r"force (field|screen)", says):
        kind, why = "fixed", "as force fields are"
    elif _FLEXIBLE_NAME.search(name) and not re.search(r"plate|rigid", says):
        kind, why = "flexible", "going by its name"
    elif re.search(r"leather|wood|horn|bone|cane|straw|\bhide", name.lower()):
        kind, why = "soft", "going by its name"
    else:
        kind, why = "hard", "as nothing says otherwise"
    report.guessed.append(f"{name}: {kind}, {why}.")

    hardened = 0.0
    for label, modifier in modifiers.items():
        if label.startswith("hardened") and re.search("steel|leather|bronze", label):
            report.guessed.append(f"{name}: “{tree.name(modifier)}” is a material, not a level of Hardened.")
        elif label.startswith("hardened"):
            hardened += tree.number(modifier.get("levels")) or tree.number(label.removeprefix("hardened")) or 1
    if not hardened and (noted := re.search(r"\bhardened ([1-6])\b", notes.lower())):
        hardened = int(noted[1])
        report.guessed.append(f"{name} is Hardened {noted[1]}, as its note says.")
    return {"kind": kind, "hardened": str(max(min(floor(hardened), Piece.hardened.high), 0))}


def _price(item: Node) -> Pairs:
    weight = str(item.get("base_weight", item.get("weight", "")))
    figures = {"cost": tree.number(item.get("base_value", item.get("value")))}
    figures["weight"] = tree.number(weight) if weight.endswith("lb") else 0
    return {key: f"{figure:.3f}" for key, figure in figures.items() if 0 < figure < 10**15}
