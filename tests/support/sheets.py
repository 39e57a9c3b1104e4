"""Small character files of our own, in the shapes that GURPS Character Sheet writes."""

HUMANOID = ("eye", "skull", "face", "leg", "arm", "torso", "groin", "hand", "foot", "neck", "vitals")

CEPHEUS = """Ines Calloway\t8A7B65\tAge 34
Marine (4 terms)\tCr12,000
Athletics-1, Slug Rifle-2, Slashing Weapons-1,
Zero-G-0
Ablat, Laser Rifle, Auto Rifle, Cutlass, High passage (x2)
"""


def bonus(amount, *locations, **more):
    return {"type": "dr_bonus", "amount": amount, "locations": list(locations), **more}


def item(name, *features, **more):
    return {"description": name, "equipped": True, "quantity": 1, "features": list(features), **more}


def trait(name, *features, **more):
    return {"name": name, "features": list(features), **more}


def weapon(damage, usage="", level=13, **more):
    return {"usage": usage, "calc": {"damage": damage, "level": level, **more.pop("calc", {})}, **more}


def body(totals=None, ids=HUMANOID):
    """With `totals`, the body holds the sheet's own sums, which are 0 where none is given."""
    locations = [{"id": id, **({"dr_bonus": 2} if id == "skull" else {})} for id in ids]
    for each in locations if totals is not None else ():
        each["calc"] = {"dr": totals.get(each["id"], {"all": each.get("dr_bonus", 0)})}
    return {"body_type": {"locations": locations}}


def character(**parts):
    scores = {"st": 13, "ht": 11, "hp": 14, "fp": 11}
    return {
        "version": 5,
        "profile": {"name": "Brenna Holt"},
        "settings": body(),
        "attributes": [{"attr_id": id, "calc": {"value": value}} for id, value in scores.items()],
        "calc": {"dodge": [9, 8, 7, 6, 5], "basic_lift": "34 lb"},
    } | parts


def knight():
    hauberk = item("Mail Hauberk", bonus(4, "torso", "vitals"), bonus(-2, "torso", "vitals", specialization="crushing"))
    sword = item(
        "Broadsword", weapons=[weapon("2d+1 cut", "Swung", 14, calc={"parry": "10"}), weapon("Special", "Pommel")]
    )
    return character(equipment=[hauberk, item("Pot Helm", bonus(5, "skull")), sword])
