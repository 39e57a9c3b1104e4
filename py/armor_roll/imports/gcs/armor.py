"""From a sheet's sources of DR to our pieces, checked against the sheet's own totals."""

from collections import Counter, defaultdict

from armor_roll.errors import Pairs
from armor_roll.imports.gcs import tree
from armor_roll.imports.gcs.body import Place, read_body
from armor_roll.imports.gcs.coverings import EVERYTHING, Covering, families, is_frontal, read_coverings
from armor_roll.imports.gcs.tree import Node
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.angle.body import SKULL_DR
from armor_roll.rules.angle.keys import Piece
from armor_roll.rules.angle.notation import FAMILIES
from armor_roll.rules.ruleset import MOST_PIECES
from armor_roll.wording import counted, listed


def read_armor(character: Node, report: Imported) -> list[Pairs]:
    places = read_body(character, report)
    coverings = [*read_coverings(character, places, report), _own_dr(places)]
    coverings.append(_unexplained(coverings, places, report))
    kinds = list(Piece.kind.choices)
    coverings.sort(key=lambda each: (each.natural, kinds.index(each.keys["kind"])))
    _settle_penalties(coverings, report)
    _check_vitals(coverings, places, report)
    pieces = [piece for covering in coverings for piece in _pieces(covering)]
    if len(pieces) > MOST_PIECES:
        report.guessed.append(f"The {len(pieces)} pieces of armor are added up by kind, to fit in {MOST_PIECES}.")
        pieces = [piece for covering in _by_kind(coverings) for piece in _pieces(covering)]
    for piece in pieces[MOST_PIECES:]:
        report.skipped.append(f"{piece['name']}: DR {piece['dr']} on {piece['covers']}, past {MOST_PIECES} pieces.")
    if len(pieces) > 1:
        report.guessed.append("Rigid armor lies over flexible, and natural DR is innermost.")
    report.read.append(f"{counted(len(pieces[:MOST_PIECES]), 'piece')} of armor")
    return pieces[:MOST_PIECES]


def _skull(location: str) -> int:
    """The DR that the rules give every skull, and so no piece must."""
    return SKULL_DR if location == "skull" else 0


def _own_dr(places: dict[str, Place]) -> Covering:
    body = Covering({"name": "Body", "kind": "fixed"}, natural=True)
    for location, place in places.items():
        body.add(location, EVERYTHING, max(int(place.own_dr) - _skull(location), 0))
    return body


def _total(coverings: list[Covering], location: str) -> Counter[str]:
    """The DR from every side."""
    total: Counter[str] = Counter()
    for covering in coverings:
        total.update({} if "front" in covering.keys else covering.dr.get(location, {}))
    return total


def _unexplained(coverings: list[Covering], places: dict[str, Place], report: Imported) -> Covering:
    """The difference between the sheet's totals and what its items and traits add up to."""
    rest = Covering({"name": "Other DR on the sheet", "kind": "fixed"}, natural=True)
    for location, place in places.items():
        if place.totals is None:
            continue
        for specialization, amount in place.totals.items():
            if is_frontal(specialization):
                continue
            rest.add(location, families(specialization), int(tree.number(amount)))
            against = f"against “{one_line(specialization)}”"
            if not families(specialization) and not any(against.lower() in note.lower() for note in report.skipped):
                report.skipped.append(f"The sheet’s totals have DR {one_line(amount)} {against}.")
        rest.add(location, EVERYTHING, -min(_skull(location), int(place.own_dr)))
        rest.dr[location].subtract(_total(coverings, location))
        if place.own_dr < _skull(location):
            report.guessed.append(f"The skull has DR {SKULL_DR} of its own here, which the sheet does not give it.")
    if differing := [location for location, dr in rest.dr.items() if any(dr.values())]:
        report.guessed.append(
            f"The sheet’s DR at the {listed(differing)} is not the sum of its items and traits. Its total is used."
        )
    return rest


def _settle_penalties(coverings: list[Covering], report: Imported) -> None:
    """A piece cannot have DR below 0, so a penalty comes off the other layers, from the inside out."""
    for debtor in coverings:
        for location, dr in debtor.dr.items():
            for family in [family for family, amount in dr.items() if amount < 0]:
                for other in reversed(coverings):
                    if other.keys.get("front") == debtor.keys.get("front") and location in other.dr:
                        taken = max(min(other.dr[location][family], -dr[family]), 0)
                        other.dr[location][family] -= taken
                        dr[family] += taken
                    if not dr[family]:
                        break
                fate = "is more than the DR there" if dr[family] else "comes off the other layers there"
                report.guessed.append(f"{debtor.keys['name']}: a penalty to DR at the {location} {fate}.")
                dr[family] = 0


def _check_vitals(coverings: list[Covering], places: dict[str, Place], report: Imported) -> None:
    """Here torso armor always covers the vitals, so a piece holds only what the vitals have beyond that."""
    spare = _total(coverings, "torso") - _total(coverings, "vitals")
    if spare and places["vitals"].totals is not None:
        report.guessed.append("The sheet has less DR on the vitals than on the torso. Here torso armor covers both.")
    owed: dict[str | None, Counter[str]] = defaultdict(Counter)
    for covering in coverings:
        owed[covering.keys.get("front")] += covering.dr["torso"] - covering.dr["vitals"]
        covering.dr["vitals"] -= covering.dr["torso"]
    for covering in coverings:
        paid = covering.dr["vitals"] & owed[covering.keys.get("front")]
        covering.dr["vitals"] -= paid
        owed[covering.keys.get("front")] -= paid


def _pieces(covering: Covering) -> list[Pairs]:
    """A piece for each set of locations that have the same figures."""
    alike: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for location, dr in covering.dr.items():
        if any(figures := tuple(min(dr[family], Piece.dr.high) for family in EVERYTHING)):
            # With the torso on the same piece, the vitals' extra DR would count only once.
            alike[(location == "vitals", *figures)].append(location)
    pieces: list[Pairs] = []
    for (_, general, *against), locations in alike.items():
        split = {f"vs.{family}": str(dr) for family, dr in zip(FAMILIES, against, strict=True)}
        piece = covering.keys | {"dr": str(general), "covers": ",".join(locations)} | split
        pieces.append(piece | {"cost": "", "weight": ""} if pieces else piece)
    return pieces


def _by_kind(coverings: list[Covering]) -> list[Covering]:
    merged: dict[tuple[str, ...], Covering] = {}
    for covering in coverings:
        keys = {key: covering.keys.get(key, "") for key in ("kind", "hardened", "front")}
        keys["name"] = one_line(f"All {keys['kind']} armor")
        into = merged.setdefault(tuple(keys.values()), Covering(keys, covering.natural))
        for location, dr in covering.dr.items():
            into.dr[location].update(dr)
    return list(merged.values())
