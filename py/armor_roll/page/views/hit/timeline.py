"""A story as a timeline. The motion is all in chain.css and blow.css; this only says when."""

from collections.abc import Iterator
from typing import NamedTuple

from armor_roll.dice.sources import Throw
from armor_roll.page.views.art.blow import drawing
from armor_roll.page.views.kit.html import Content, Html, button, fold, fragment, tag
from armor_roll.rules.story import Hit, Ledger, Line, Story, Track
from armor_roll.wording import capital, figure, signed

IMPACT = 0.25

_BEAT = 0.3
_ALL_STEPS = 1.1  # seconds in which every step has entered, however many there are
_LAST_DICE = 0.4
_MOST_TAPPABLE = 9
_MOST_CANCELLED_SHOWN = 12


class Telling(NamedTuple):
    """`name` tells this roll's folds from every other's."""

    victim: int
    name: str
    open_folds: frozenset[str]
    is_for_gm: bool


def _items(story: Story) -> int:
    only = story.hits[0] if len(story.hits) == 1 else None
    return len(story.opening) + (len(only.lines) + len(only.fragments) if only else len(story.hits))


def _beat(story: Story) -> float:
    return min(_BEAT, _ALL_STEPS / max(_items(story) - 1, 1))


def strike_at(story: Story) -> float:
    """The seconds until the last dice have landed."""
    return max(_items(story) - 1, 1) * _beat(story) + _LAST_DICE


def timeline(story: Story, telling: Telling) -> Html:
    """One hit is told in full. Several fold into a line each, and so do fragments."""
    beat = _beat(story)
    entrances = ({"data_style": f"--at:{index * beat:.2f}s"} for index in range(_items(story)))
    only = story.hits[0] if len(story.hits) == 1 else None
    lines = [*story.opening, *(only.lines if only else ())]
    steps = [step(line, telling, **next(entrances)) for line in lines]
    noun, hits = ("Fragment", only.fragments) if only else ("Hit", story.hits)
    folds = [_folded(noun, number, hit, telling, **next(entrances)) for number, hit in enumerate(hits, 1)]
    return fragment(tag("ol.timeline", steps) if steps else None, tag("div.hits", folds) if folds else None)


def _folded(noun: str, number: int, hit: Hit, telling: Telling, **attributes: object) -> Html:
    """Its steps are drawn only once it is opened, as there may be hundreds of hits."""
    inner = telling._replace(name=f"{telling.name} {number}")
    content: Content = None
    if is_open := inner.name in telling.open_folds:
        fragments = [_folded("Fragment", n, each, inner) for n, each in enumerate(hit.fragments, 1)]
        steps = tag("ol.timeline", [step(line, telling) for line in hit.lines])
        content = (drawing(hit.picture) if hit.picture else None, steps, fragments)
    title = (f"{noun} {number} ", tag("small", hit.summary))
    return fold(title, content, selector="details.fold.hit", data_fold=inner.name, open=is_open, **attributes)


def step(line: Line, telling: Telling, **attributes: object) -> Html:
    asides = (line.aside, line.for_gm if telling.is_for_gm else "")
    words = (
        tag("span.working", tag("b", line.title), " ", tag("span", line.working)),
        _ledger(line.ledger) if line.ledger else None,
        tag("span.meaning", line.meaning),
        _track(line.track) if line.track else None,
        [tag("small.help", each) for each in asides if each],
    )
    return tag(
        "li.step",
        _dice(line, telling.victim),
        fold(words, tag("p.rule", line.rule), selector="details.words"),
        **attributes,
    )


def die(face: int) -> Html:
    return tag("span.die", data_face=face, role="img", aria_label=face)


def faces(throw: Throw) -> list[Html]:
    return list(map(die, throw.faces)) or [tag("span.die.total", str(throw.total))]


def _dice(line: Line, victim: int) -> Html:
    """Each die is a button that changes it. Among very many, one button stands for them all."""
    cancelled = [tag("span.die.cancelled", aria_hidden="true")] * min(line.cancelled, _MOST_CANCELLED_SHOWN)
    if not (line.throw and line.call):
        return tag(
            "div.dice",
            cancelled,
            data_size="many" if len(cancelled) > _MOST_TAPPABLE else "some",
            data_color=line.color,
        )
    shown, call = faces(line.throw), line.call
    count = len(shown) + len(cancelled)

    def changes(index: int, content: Content, what: str) -> Html:
        action = ("change-die", victim, call, index)
        return button(".changes", content, *action, aria_label=f"{line.title}: {what}. Change it")

    if count > _MOST_TAPPABLE:
        return tag(
            "div.dice", changes(0, (shown, cancelled), str(line.throw.total)), data_size="many", data_color=line.color
        )
    pips = line.throw.faces or (line.throw.total,)
    tappable = [changes(index, each, str(pips[index])) for index, each in enumerate(shown)]
    return tag("div.dice", tappable, cancelled, data_size="few" if count <= 2 else "some", data_color=line.color)


def _track(track: Track) -> Html:
    def marks() -> Iterator[Html]:
        for index, mark in enumerate(track.marks):
            is_good = track.good_from is not None and index >= track.good_from
            yield tag("span.at" if index == track.at else "span.good" if is_good else "span", mark)

    return tag("span.track", marks(), aria_hidden="true")


def _ledger(ledger: Ledger) -> Html:
    total = sum(amount for _, amount in ledger.entries)
    rows = [*ledger.rows(), (ledger.total_name, figure(total) if ledger.has_base else signed(total))]
    return tag(
        "span.ledger",
        [
            tag("span", tag("span", capital(name)), " ", tag("span", amount), data_style=f"--nth:{nth}")
            for nth, (name, amount) in enumerate(rows)
        ],
    )
