"""The drawing of a blow: a close-up of the armor that it meets, or a wider view of whoever it fails to touch."""

from math import cos, radians, sin

from armor_roll.page.views.art import blow_shapes as art
from armor_roll.page.views.kit.html import Html, fragment, tag
from armor_roll.rules.story import Picture

_VERDICTS = {
    "missed": "Misses",
    "dodge": "Dodged",
    "parry": "Parried",
    "block": "Blocked",
    "glanced": "Glances off",
    "stopped": "Stopped",
    "bruised": "Bruises",
    "chink": "Finds a chink",
    "through": "Goes through",
}
_UNARMORED = {"through": "Hits", "chink": "Hits", "stopped": "No harm", "glanced": "No harm"}
_SHOTS = ("arrow", "bullet", "beam", "flame")
_SHOT_RESTS = {"missed": (104, -50, -13), "dodge": (100, -32, -7), "parry": (-44, 52, 130)}
_OTHER_RESTS = {"missed": (-6, 30, 14), "dodge": (40, -20, -9), "parry": (10, -18, -12)}


def drawing(picture: Picture) -> Html:
    end = picture.defense if picture.end == "defended" else picture.end
    verdict = _VERDICTS[end] if picture.surface else _UNARMORED.get(end, _VERDICTS[end])
    lands = picture.end in art.MARKS
    x, y, turn = _rest(picture, end)
    cancelled, total = min(picture.dice) if lands else 0, picture.dice[1]
    stage = tag(
        "g.stage",
        # A blow that never lands has the close-up too, until it strikes, so that nothing is given away.
        tag("g.target", art.BODY, art.armor(picture.surface)),
        tag("g.after", _marks(picture) if lands else _escape(end)),
        _trail(picture, end, x, y) if picture.missile in _SHOTS else None,
        tag("g.rest", tag("g.missile", art.MISSILES[picture.missile])),
        _dice(cancelled, total - cancelled) if cancelled else None,
    )
    return tag(
        "svg.blow",
        tag("svg" if lands else "svg.wide", stage, x="9%", viewBox="-100 -62 200 124"),
        tag("text.verdict", verdict, x=14, y=27),
        tag("text", picture.caption, x=14, y=44),
        tag("text", f"Armor stops {cancelled}d of {total}d", x=14, y="92%") if cancelled else None,
        data_end=end,
        data_missile=picture.missile,
        data_surface=picture.surface,
        data_style=f"--slant:{picture.slant}deg;--x:{x}px;--y:{y}px;--turn:{turn}deg",
        aria_hidden="true",
    )


def _rest(picture: Picture, end: str) -> tuple[int, int, int]:
    """Where the weapon's tip ends up, and how many degrees it has turned."""
    is_swung = picture.missile in ("blade", "blunt")
    if end in _SHOT_RESTS:
        return (_SHOT_RESTS if picture.missile in _SHOTS else _OTHER_RESTS)[end]
    if end == "glanced":
        heading = max(picture.slant - 108, -42)
        if is_swung or picture.missile == "point":
            return *_along(heading - 12, 50), 8 if is_swung else heading // 2
        return *_along(heading, 76 if heading < -30 else 100), heading
    if end in ("through", "chink"):
        heading = picture.slant // 2
        return *_along(heading, 46), heading + 22 if is_swung else heading
    return 8 if end == "bruised" else 0, 0, picture.slant * 2 // 3 if is_swung else 0


def _along(heading: int, distance: int) -> tuple[int, int]:
    return round(distance * cos(radians(heading))), round(distance * sin(radians(heading)))


def _marks(picture: Picture) -> Html:
    return fragment(
        tag("g.marks", art.MARKS[picture.end]) if picture.surface or picture.end == "bruised" else None,
        art.WOUND if picture.end in ("through", "chink") else None,
    )


def _escape(end: str) -> Html:
    return fragment(
        art.paths(ground="M-500 59h999"),
        tag("g.ghost", art.person("missed")) if end == "dodge" else None,
        tag("g.person", art.person(end), art.GUARDS.get(end)),
    )


def _trail(picture: Picture, end: str, x: int, y: int) -> Html:
    start = {"missed": "M-400 66", "dodge": "M-400 28"}.get(end, "M0 0")
    looks = ("halo", "ray") if picture.missile == "beam" else ("trail",)
    return fragment(
        art.paths(aim="M14 0a14 14 0 1 0 0 .1M-21 0h12M9 0h12M0-21v12M0 9v12"),
        tag("g.inward", (tag(f"path.{look}", d="M-400 0H0", pathLength=1) for look in looks)),
        tag("g.after", (tag(f"path.{look}", d=f"{start}L{x} {y}") for look in looks)),
    )


def _dice(cancelled: int, left: int) -> Html:
    """Up to six dice lodge in the armor, and up to six fly on. The text has the exact count."""
    lodged = [f"{art.around(turn)} translate(10)" for turn in (8, -8, 15, -15, 22, -22)]
    flying = [f"translate({place})" for place in ("90 0", "80 -27", "80 27", "108 -20", "108 20", "58 -42")]
    return tag(
        "g.after",
        tag("g.marks.lodged", (tag("g", art.DIE, transform=place) for place in lodged[:cancelled])),
        tag("g.flying", (tag("g", art.DIE, transform=place) for place in flying[:left])),
    )
