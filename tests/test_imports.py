import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armor_roll.errors import InputError
from armor_roll.imports import files, read_character
from armor_roll.links import read_link
from tests.support.sheets import CEPHEUS, body, bonus, character, item, knight, trait, weapon


def imported(content):
    data = (
        content
        if isinstance(content, bytes)
        else (content if isinstance(content, str) else json.dumps(content)).encode()
    )
    return read_character(files.open_file(data))


def dr(content, location="torso", kind="burn", more=""):
    """The DR that a roll against the imported target meets."""
    link = read_link(f"{imported(content).as_target()}&dmg=1 {kind}&loc={location}{more}")
    return link.rules.coverage(link.scenario)[location]


def notes(content):
    found = imported(content)
    return " ".join(found.guessed + found.skipped)


def test_a_gcs_character():
    found = imported(knight())
    sheet = found.sheet
    assert (sheet.combatant, sheet.hp, sheet.fp, sheet.ht, sheet.st) == ("Brenna Holt", 14, 11, 11, 13)
    assert (sheet.dodge, sheet.parry, sheet.block) == (9, 10, None)
    assert [(piece.name, piece.kind) for piece in sheet.armor] == [("Pot Helm", "hard"), ("Mail Hauberk", "flexible")]
    assert [(each.name, str(each.dmg), each.skill) for each in sheet.weapons] == [
        ("Broadsword (swung)", "2d+1 cut", 14)
    ]
    assert found.skipped == ["Broadsword (pommel): “Special” is not plain dice and a damage type."]
    assert [dr(knight(), *where) for where in (["torso"], ["vitals"], ["torso", "cr"], ["skull"], ["arm"])] == [
        4,
        4,
        2,
        7,
        0,
    ]


PLATE = item("Plate", bonus(6, "torso"))
HIDE = bonus(1, "all", per_level=True)


@pytest.mark.parametrize(
    ("parts", "torso"),
    [
        ({"equipment": [PLATE | {"equipped": False}]}, 0),
        ({"equipment": [PLATE | {"quantity": 0}]}, 0),
        ({"equipment": [PLATE | {"quantity": 3}]}, 6),
        ({"other_equipment": [PLATE]}, 0),
        ({"equipment": [item("Pack", children=[PLATE])]}, 6),
        ({"equipment": [item("Pack", children=[PLATE], equipped=False)]}, 0),
        (
            {"equipment": [PLATE | {"modifiers": [trait("Fortify", bonus(1)), trait("Off", bonus(5), disabled=True)]}]},
            7,
        ),
        ({"equipment": [item("Old", {"type": "dr_bonus", "amount": 3, "location": "torso"})]}, 3),
        ({"advantages": [trait("DR", HIDE, levels="5")]}, 5),
        ({"traits": [trait("Race", children=[trait("DR", HIDE, levels=5)], disabled=True)]}, 0),
        ({"traits": [trait("DR", levels=5, modifiers=[trait("More", HIDE, levels=2)])]}, 2),
        ({"traits": [trait("DR", levels=5, modifiers=[trait("More", HIDE, use_level_from_trait=True)])]}, 5),
        ({"equipment": [PLATE], "traits": [trait("Curse", bonus(-2, "torso"))]}, 4),
        ({"equipment": [PLATE], "settings": body({"torso": {"all": 9}})}, 9),
        ({"equipment": [item(f"Scrap {n}", bonus(1, "torso")) for n in range(70)]}, 70),
    ],
)
def test_what_counts_toward_dr(parts, torso):
    assert dr(character(**parts)) == torso


@pytest.mark.parametrize(
    ("specialization", "against"),
    [
        ("Piercing and cutting", {"pi+": 3, "cut": 3, "cr": 0}),
        ("non-crushing", {"imp": 3, "cr": 0}),
        ("crushing only", {"imp": 0, "cr": 3}),
        ("fire", {"burn": 0}),
    ],
)
def test_specializations(specialization, against):
    sheet = character(equipment=[item("Vest", bonus(3, "torso", specialization=specialization))])
    assert {kind: dr(sheet, kind=kind) for kind in against} == against


def test_frontal_dr_is_a_piece_of_its_own():
    sheet = character(equipment=[item("Cuirass", bonus(2, "torso"), bonus(3, "torso", specialization="frontal"))])
    assert (dr(sheet), dr(sheet, more="&behind=1")) == (5, 2)


def test_the_vitals_get_their_own_total():
    assert dr(character(equipment=[item("Vest", bonus(4, "torso", "vitals"), bonus(4, "vitals"))]), "vitals") == 8
    assert dr(character(equipment=[PLATE, item("Disc", bonus(6, "vitals"))]), "vitals") == 6


def test_an_early_file_splits_dr_in_a_note_and_stores_wrong_totals():
    sheet = character(equipment=[item("Mail", bonus(4, "torso"), notes="Reduce DR by 2 against crushing attacks")])
    sheet["settings"] = {"hit_locations": {"locations": [{"id": "torso", "calc": {"dr": 0}}]}}
    assert (dr(sheet), dr(sheet, kind="cr")) == (4, 2)


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"traits": [trait("Skin", bonus(20, "all", specialization="electrical"))]}, "DR +20 against “electrical”"),
        ({"traits": [trait("Scales", bonus(3, "torso", "tail"))]}, "DR +3 on tail"),
        ({"equipment": [PLATE | {"local_notes": "DR+8 vs. piercing."}]}, "“DR+8 vs. piercing.”"),
        ({"settings": body({"torso": {"all": 0, "fire": 5}})}, "DR 5 against “fire”"),
        ({"settings": body({"wing": {"all": 6}}, ids=("torso", "wing"))}, "wing (DR 6)"),
        ({"settings": body(ids=("body",))}, "humanoid table"),
        ({"traits": [trait("DR", HIDE, levels=1, modifiers=[trait("Limited", notes="Fire")])]}, "Limited Fire"),
        ({"equipment": [item("Wand", weapons=[weapon("1d burn/point")])]}, "“1d burn/point” is not plain dice"),
        ({"profile": {}}, "no name"),
    ],
)
def test_nothing_is_lost_in_silence(parts, said):
    assert said in notes(character(**parts))


@pytest.mark.parametrize(
    ("source", "kind", "hardened"),
    [
        (trait("DR", HIDE, levels=2), "fixed", 0),
        (trait("DR", HIDE, levels=2, modifiers=[trait("Tough Skin"), trait("Hardened", levels=2)]), "flexible", 2),
        (trait("DR", HIDE, levels=2, modifiers=[trait("Tough Skin", disabled=True)]), "fixed", 0),
        (trait("Race", children=[trait("DR", HIDE, levels=2)], modifiers=[trait("Hardened")]), "fixed", 1),
        (PLATE | {"notes": "Worn over flexible armor"}, "hard", 0),
        (PLATE | {"modifiers": [trait("Hardened Steel")]}, "hard", 0),
        (item("Leather Jerkin", bonus(2, "torso")), "soft", 0),
    ],
)
def test_kinds_of_armor(source, kind, hardened):
    piece = imported(character(**{"equipment" if "description" in source else "traits": [source]})).sheet.armor[0]
    assert (piece.kind, piece.hardened) == (kind, hardened)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (trait("Injury Tolerance (Homogenous)"), "homogeneous"),
        (trait("Injury Tolerance", modifiers=[trait("Unliving"), trait("Diffuse", disabled=True)]), "unliving"),
        (trait("Diffuse"), "diffuse"),
        (trait("Diffuse Light"), "living"),
        (trait("Dread (Unliving things)"), "living"),
    ],
)
def test_injury_tolerance(source, expected):
    assert imported(character(traits=[source])).sheet.body == expected


def test_dodge_follows_the_load_and_wounds_carry_over():
    sheet = character(equipment=[item("Anvil", calc={"extended_weight": "70 lb"})])
    sheet["attributes"][2]["calc"]["current"] = 9
    assert imported(sheet).sheet.dodge == 7
    assert "hurt=5" in imported(sheet).as_target()


WHOLE = json.dumps(knight(), indent=1).encode()


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b'<?xml version="1.0"?><character version="5"/>', "newer GCS"),
        ({"type": "character", "version": 1, "ST": 10}, "newer GCS"),
        (WHOLE[:500], "cut short"),
        (WHOLE[:-2], "cut short"),
        (WHOLE.replace(b'"hp"', b"hp"), "is not valid JSON"),
        (WHOLE[:-2] + b",}", "is not valid JSON"),
        (b"```json\n" + WHOLE, "other text before its JSON"),
        ({"type": "template", "version": 4, "traits": []}, "another kind"),
        ({"version": 10**400}, "another kind"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not UTF-8 text"),
        (b"", "nothing in it"),
        (b'{"a":' * 100_000, "nests too deep"),
        (character(equipment=["sword"]), "damaged"),
        ("Dear diary,\nnothing happened.", "No UPP"),
        (CEPHEUS * 2, "2 characters"),
        (b" " * (20 * 2**20 + 1), "over the limit of 20 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(content, says):
    with pytest.raises(InputError, match=says):
        imported(content)


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(child)


@settings(max_examples=300)
@given(st.data())
def test_any_damage_to_a_file_gives_a_character_or_our_own_error(data):
    sheet = knight() | {"traits": [trait("DR", dict(HIDE), levels=2)], "settings": body({})}
    node, key = data.draw(st.sampled_from(list(places(sheet))))
    node[key] = data.draw(st.none() | st.integers() | st.floats() | st.text() | st.sampled_from([[], {}, [1], True]))
    try:
        answer = imported(sheet).as_target()
    except InputError as error:
        answer = str(error)
    assert answer.startswith(("v=1&rules=angle", "This"))


def gear(text):
    sheet = imported(text).sheet
    return [piece.name for piece in sheet.armor], {each.name: each.skill for each in sheet.weapons}


def test_a_cepheus_character():
    found = imported(CEPHEUS)
    assert found.as_target() == (
        "v=1&rules=aon&target=Ines%20Calloway&upp=8A7B65&a1.name=Ablat&a1.ar=3&a1.tl=9&a1.laser=8&a1.ablates=1"
    )
    assert gear(CEPHEUS)[1] == {"Laser Rifle": 0, "Auto Rifle": 2, "Cutlass": 1, "Unarmed Strike": 0}
    assert found.skipped == ["High passage (x2): no weapon or armor has that name."]


@pytest.mark.parametrize(
    "text",
    [
        "Marcus 777777 Age 30\nSlug Rifle-2\nCloth, Rifle",
        "\ufeffMARCUS  777777-4  AGE 30\r\n\r\nslug rifle – 2\r\ncloth armor; rifles (x2)\r\n",
        "Marcus 777777 Age 30 Marine (3 terms) Cr5,000 Slug Rifle-2, Cloth, Rifle",
        "Marcus\nUPP: 777777\nSkills: Gun Combat (Slug Rifle)-2\nEquipment: Cloth (Cr250), Rifle, Cr500",
        "Marcus 777777 Age 30\nGun Combat (Slug Rifle-2), Cr5,000\nMedkit (Cr1,000), Cloth TL-7, Rifle TL-5",
        "Marcus 777777 Age 30\nAdmin-0 Slug Rifle-2 Zero-G-1\nCloth, Rifle",
        "Marcus 777777 Age 30\nBattle Dress 1, Slug Rifle 2, Vacc Suit-1\nCloth, Rifle",
        "Marcus 777777 Age 30\nAdmin-0, Slug\nRifle-2\nCloth, Rifle",
    ],
)
def test_cepheus_text_as_people_paste_it(text):
    assert imported(text).sheet.combatant.lower() == "marcus"
    assert gear(text) == (["Cloth"], {"Rifle": 2, "Unarmed Strike": -3})


def test_cepheus_gear_keeps_its_own_figures_and_its_whole_name():
    sheet = imported("Vo 777777 Age 30\nCombat Armor (TL 14, AR 17), Laser\nRifle").sheet
    assert (sheet.armor[0].ar, sheet.armor[0].tl, sheet.weapons[0].name) == (17, 14, "Laser Rifle")
