"""A story drawn as a timeline. The motion is all in chain.css and blow.css; this only says when."""

from armor_roll.dice.sources import Throw
from armor_roll.page.dom import Element, el, from_template, slot
from armor_roll.rules.story import Blow, Hit, Ledger, Line, Story, Track
from armor_roll.wording import signed

_BEAT = 0.3
_ALL_STEPS = 1.1  # seconds in which every step has entered, however many there are
_LAST_DICE = 0.4
_IMPACT = 0.25

_VERDICTS = {
    "missed": "Missed",
    "defended": "Defended",
    "glanced": "Glances off",
    "stopped": "Stopped",
    "bruised": "Blunt trauma",
    "chink": "Finds a way in",
    "through": "Goes through",
}
_UNARMORED = {"through": "Hits", "stopped": "No harm"}
_DIE_COLORS = {
    "Armor Roll": "steel",
    "Follow-up": "steel",
    "Tailoring": "steel",
    "Damage": "red",
    "Burst": "red",
}


def draw(story: Story, stage: Element, steps: Element, unfinished: bool) -> float:
    """Fill the stage and the steps, and return the seconds that they take to play."""
    folded = story.hits[: -1 if unfinished else None] if len(story.hits) > 1 else []
    lines = [line for hit in story.hits[len(folded) :] for line in hit.lines]
    before, after = (story.opening, lines) if folded else (story.opening + lines, [])
    groups = [
        ("ol", "timeline", list(map(step, before))),
        ("div", "hits", [_folded(number, hit) for number, hit in enumerate(folded, 1)]),
        ("ol", "timeline", list(map(step, after))),
    ]
    items = [item for _, _, group in groups for item in group]
    beat = min(_BEAT, _ALL_STEPS / max(len(items) - 1, 1))
    for index, item in enumerate(items):
        item.style.setProperty("--at", f"{index * beat:.2f}s")
    steps.replaceChildren(*(el(tag, classes, *group) for tag, classes, group in groups if group))
    strike = max(len(items) - 1, 1) * beat + _LAST_DICE
    stage.replaceChildren(*([drawing(story.blow)] if story.blow else []))
    stage.style.setProperty("--strike", f"{strike:.2f}s")
    return strike + _IMPACT


def _folded(number: int, hit: Hit) -> Element:
    summary = el("summary", "", f"Hit {number}", el("small", "", hit.summary))
    return el("details", "fold hit", summary, data_hit=number - 1)


def unfold(fold: Element, hit: Hit) -> None:
    """A hit's steps are drawn when it is first opened, as there may be a hundred hits."""
    if fold.childElementCount == 1:
        fold.append(*([drawing(hit.blow)] if hit.blow else []), el("ol", "timeline", *map(step, hit.lines)))


def step(line: Line) -> Element:
    item = from_template("step", title=line.title, working=line.working, meaning=line.meaning)
    words = slot(item, "words")
    if line.throw:
        dice = slot(item, "dice")
        dice.append(*thrown(line.throw))
        count = len(line.throw.faces)
        dice.dataset.size = "few" if count <= 2 else "some" if count <= 9 else "many"
        dice.dataset.color = _DIE_COLORS.get(line.title, "ivory")
    if isinstance(line.figure, Ledger):
        words.lastElementChild.before(_ledger(line.figure))
    elif line.figure:
        words.append(_track(line.figure))
    if line.aside:
        words.append(el("small", "help", line.aside))
    return item


def die(face: int) -> Element:
    return el("span", "die", data_face=face, role="img", aria_label=face)


def thrown(throw: Throw) -> list[Element]:
    return list(map(die, throw.faces)) or [el("span", "die total", str(throw.total))]


def _track(track: Track) -> Element:
    def classes(index: int) -> str:
        return "at" if index == track.at else "good" * (track.good_from is not None and index >= track.good_from)

    marks = (el("span", classes(index), mark) for index, mark in enumerate(track.marks))
    return el("p", "track", *marks, aria_hidden="true")


def _ledger(ledger: Ledger) -> Element:
    entries = [*ledger.entries, (ledger.total_name, sum(amount for _, amount in ledger.entries))]
    rows = [el("div", "", el("dt", "", name), el("dd", "", signed(amount))) for name, amount in entries]
    for index, row in enumerate(rows):
        row.style.setProperty("--nth", str(index))
    return el("dl", "ledger", *rows)


def drawing(blow: Blow) -> Element:
    verdict = (_VERDICTS if blow.surface else _VERDICTS | _UNARMORED)[blow.end]
    caption = " at ".join(filter(None, (blow.caption, f"{blow.slant}° off square" * bool(blow.slant))))
    picture = from_template("blow", verdict=verdict, caption=caption)
    picture.dataset.end, picture.dataset.surface = blow.end, blow.surface
    picture.style.setProperty("--slant", f"{blow.slant}deg")
    return picture
