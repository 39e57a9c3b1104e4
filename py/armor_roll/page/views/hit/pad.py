"""The pad for real dice."""

from armor_roll.errors import InputError
from armor_roll.page.views.hit.timeline import die
from armor_roll.page.views.kit.html import Html, button, buttons, chip, on_input, tag
from armor_roll.page.views.kit.panel import Panel
from armor_roll.session.roll.pad import Asking, asking
from armor_roll.session.state import Dialog, State
from armor_roll.wording import capital, isolated, joined

_TOTALS = range(1, 19)
_MOST_SLOTS = 8


def totals(possible: range, action: str, *arguments: str) -> Html:
    """Always the same eighteen, so that none moves between throws."""
    keys = [button("", str(total), action, *arguments, total, disabled=total not in possible) for total in _TOTALS]
    return tag("div.totals", keys, role="group", aria_label="The total")


def pad(state: State, dialog: Dialog) -> Panel | None:
    try:
        wanted = asking(state)
    except InputError as error:
        return Panel("My own dice", tag("p.problem", f"{error} Nothing was rolled.", role="alert"))
    if not wanted:
        return None
    call, (_, entered, faces, changing, _, typed, problem) = wanted.call, wanted.pad
    steps = zip(("hit", "fragment"), call.path, strict=False)
    where = "".join(f", {noun} {number}" for noun, number in steps if number > 1 or noun != "hit")
    ask = joined(isolated(wanted.victim), f"{capital(call.purpose)}{where}: {call.dice}d", by=". ")
    no_faces = bool(changing and not changing.throw.faces)
    keys = [button("", die(pips), "face", pips, disabled=no_faces, aria_label=f"A {pips}") for pips in range(1, 7)]
    box = tag(
        "input",
        value=typed,
        inputmode="numeric",
        placeholder="Type a total",
        aria_label="Type a total",
        data_enter="enter-total",
        **on_input("type-total"),
    )
    content = tag(
        "div.pad",
        tag(
            "div.asking",
            tag("p.meaning", ask, role="status"),
            tag("small", problem or _last_step(wanted)),
            _slots(wanted),
        ),
        tag("div.faces", keys, role="group", aria_label="One die"),
        totals(call.totals if call.dice > 1 else range(0), "total"),
        tag("div.typed", box, button("", "Enter", "enter-total")),
        buttons(
            button("", "Step back", "step-back", disabled=not (entered or faces)),
            button("", "Roll the rest", "throw-the-rest", disabled=bool(changing)),
        ),
    )
    return Panel("Change a die" if changing else "My own dice", content)


def _last_step(wanted: Asking) -> str:
    if wanted.pad.changing:
        return "Tap its new face, or the throw’s new total. The other dice stay."
    story = wanted.story
    lines = [*story.opening, *(line for hit in story.hits[-1:] for line in hit.lines)] if story else []
    return f"{lines[-1].title}: {lines[-1].meaning}." if lines else "Tap each face, or their total."


def _slots(wanted: Asking) -> Html:
    entering = wanted.pad
    if entering.changing:
        faces = entering.changing.throw.faces[: wanted.call.dice]
        dice = [chip(die(pips), at == entering.die, "pick-die", at) for at, pips in enumerate(faces)]
    else:
        empty = [tag("span.die.cancelled")] * min(wanted.call.dice - len(entering.faces), _MOST_SLOTS)
        dice = [*map(die, entering.faces[-_MOST_SLOTS:]), *empty]
    return tag("div.dice.slots", dice, data_size="some")
