"""Questions to put to the shipped archives, on the trimmed standard library. CPython must answer the same."""

import json
import sys
from pathlib import Path

MISTAKES = (
    "",
    "v=9",
    "rules=angle&dmg=sw&hp=1,000&target=%E2%8&é=1",
    "rules=aon&dmg=2D6&dice=9",
    "rules=angle&dmg=1d cr&a1.dr=4/2*",
)
HEAVY = "rules=angle&dmg=9d pi&shots=9&skill=20&loc=random&hp=400&a1.dr=3&a1.cost=1.5"


def sheets():
    if sys.platform == "emscripten":
        import sheets
    else:
        from tests.support import sheets
    return sheets


def answers(cases, sheets):
    from armor_roll import wording
    from armor_roll.errors import InputError
    from armor_roll.imports import files, read_character
    from armor_roll.jobs import finish
    from armor_roll.links import read_link
    from armor_roll.odds import forecast

    def load(name):
        return [read_link(case["scenario"]) for case in json.loads((cases / name).read_bytes())]

    def harm(link):
        return finish(forecast(link.rules, link.scenario).hits.add_up())

    def views(link):
        advice = [finish(adviser(link.scenario)) for adviser in link.rules.advisers.values()]
        return repr((finish(link.rules.breakdown(link.scenario, harm(link))), advice))

    def or_error(work, *arguments):
        try:
            return work(*arguments)
        except InputError as error:
            return str(error)

    knight = json.dumps(sheets.knight()).encode("utf-8-sig")
    contents = (knight, knight[:99], b"\xff", b"<?xml?>", sheets.CEPHEUS.encode())
    return {
        "rolls": [link.roll().harm for link in load("rolls.json")],
        "stories": [repr(link.rules.tell(link.scenario, link.roll())) for link in load("rolls.json")],
        "odds": [{n: wording.lowest_terms(p) for n, p in harm(link).chances().items()} for link in load("odds.json")],
        "views": [views(link) for link in (*load("odds.json")[:5], read_link(HEAVY))],
        "errors": [or_error(lambda text: read_link(text).roll(), text) for text in MISTAKES],
        "imports": [
            or_error(lambda data: read_character(files.open_file(data)).as_target(), each) for each in contents
        ],
    }


if __name__ == "__main__":
    sys.path += ["/work/app.zip", "/work"]
    import armor_roll

    armor_roll.__path__.append("/work/importers.zip/armor_roll")
    print(json.dumps(answers(Path("/work/cases"), sheets())))
