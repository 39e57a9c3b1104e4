"""Questions to put to the shipped archives, on the trimmed standard library. CPython must answer the same."""

import json
import sys

MISTAKES = (
    "",
    "v=9",
    "v=2&dmg=2d",
    "rules=angle&dmg=sw&hp=1,000&target=%E2%8&é=1",
    "rules=aon&dmg=2D6&dice=9&pin.=1",
    "rules=angle&dmg=1d cr&a1.dr=4/2*",
)
STUDIED = (
    "rules=angle&dmg=9d pi&shots=9&skill=20&loc=random&hp=400&a1.dr=3&a1.cost=1.5",
    "rules=angle&dmg=100d cr&shots=100",
    "v=2&rules=angle&dmg=2d cut&skill=14&defense=9&a1.dr=4&pin.dmg=3d cr",
    "rules=aon&dmg=3D6&skill=1&a1.ar=9",
)


def or_error(work, *arguments):
    from armor_roll.errors import InputError

    try:
        return work(*arguments)
    except InputError as error:
        return str(error)


def of_the_cases(folder):
    from armor_roll import wording
    from armor_roll.jobs import finish
    from armor_roll.links import read_link
    from armor_roll.odds.forecast import Forecast

    def load(kind):
        files = sorted(folder.glob(f"{kind}*.json"))
        return [read_link(case["scenario"]) for file in files for case in json.loads(file.read_bytes())]

    def odds(link):
        chances = finish(Forecast(link.game, link.scenario).add_up()).chances()
        return {harm: wording.lowest_terms(chance) for harm, chance in chances.items()}

    return {
        "rolls": [link.roll().harm for link in load("rolls")],
        "sentences": [link.game.tell(link.scenario, link.roll()).sentence for link in load("rolls")],
        "odds": [odds(link) for link in load("odds")],
        "errors": [or_error(lambda text: read_link(text).roll(), text) for text in MISTAKES],
    }


def of_the_importers(folder):
    from armor_roll.imports import read_file
    from armor_roll.jobs import finish

    def read(data):
        found = finish(read_file(data, "Someone"))
        return [each.sheet.pairs() for each in found] if isinstance(found, list) else found.weapons

    return [or_error(read, file.read_bytes()) for file in sorted(folder.iterdir())]


def of_the_page():
    from tests.support import tabs

    words = []
    for link in STUDIED:
        tab = tabs.Tab(link)
        for name in ("tactics", "shop", "matchups", "location"):
            tab.do("fold", name, True)
        words += [tab.text(region) for region in ("headline", "breakdown")]
        words += [tab.do("show", "report").text("verdict")]
    for tab in (tabs.fantasy_fight(), tabs.boarding_action()):
        tab.do("roll").do("land").do("next-turn").do("open-dialog", "share").drawn()
        words.append(tabs.Tab().merge(tab.export()).do("switch", tab.state.rules).names())
    return words


def answers(work):
    found = {"imports": of_the_importers(work / "files"), "page": of_the_page()}
    return json.loads(json.dumps(of_the_cases(work / "tests/cases") | found))


if __name__ == "__main__":
    import parts

    for name in ("core", "gurps", "cepheus", "rest", "importers"):
        with open(f"/work/{name}.part", "rb") as part:  # noqa: PTH123 - pathlib is in a part
            parts.install(part.read())
    from pathlib import Path

    sys.path.append("/work")
    print(json.dumps(answers(Path("/work"))))
