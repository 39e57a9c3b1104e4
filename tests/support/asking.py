"""Short ways to put a question to the rules."""

from armor_roll.jobs import finish
from armor_roll.links import read_link
from armor_roll.odds import forecast


def story(text):
    link = read_link(text)
    return link.rules.tell(link.scenario, link.roll())


def harm_odds(link):
    return finish(forecast(link.rules, link.scenario).hits.add_up())


def findings(text):
    """Every row of the breakdown, by name."""
    link = read_link(text)
    sections = finish(link.rules.breakdown(link.scenario, harm_odds(link)))
    return {name: value for section in sections for name, value in section.rows.items()}


def advice(name, text):
    link = read_link(text)
    return finish(link.rules.advisers[name](link.scenario))
