"""All that the page knows, as one immutable value. But for `history`, it is made of what JSON can hold."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.game import Game

if TYPE_CHECKING:
    from armor_roll.fight.history import History

HIT, FIGHT, TABLE, REPORT = VIEWS = ("hit", "fight", "table", "report")
FRESH, BY_HAND, REPLAY = "fresh", "by hand", "replay"


class Kept(NamedTuple):
    """A throw on the table, for the victim with this number."""

    victim: int
    purpose: str
    path: tuple[int, ...]
    dice: int
    total: int
    faces: tuple[int, ...]


class Cast(NamedTuple):
    """Who is in an attack on the fight screen, by id."""

    attacker: str
    weapon: int
    targets: tuple[str, ...]
    picks: Pairs


class Attempt(NamedTuple):
    """The last roll. It has a link for each victim, and keeps every die that was thrown for it."""

    links: tuple[str, ...]
    origin: str
    kept: tuple[Kept, ...] = ()
    cast: Cast | None = None
    event: str = ""
    """Its line in the log."""
    is_landed: bool = True
    victim: str = ""
    """Whom to apply it to, if it has no cast and the GM has chosen."""
    shares: Mapping[str, int] = {}
    came_as: str = ""
    """The link that it was opened from, as that was written."""
    plan: str = ""
    """On the fight screen: the plan that it was rolled for, to tell when that has changed."""


class SetUp(NamedTuple):
    """One game's form, as typed."""

    pairs: Pairs
    pinned: Pairs = {}  # noqa: RUF012 - never changed in place
    attempt: Attempt | None = None
    came_as: str = ""
    """`roll` or `set-up`, while its table options are still a link's."""


class Step(NamedTuple):
    """A set-up as it was before something replaced it. `after` is the table's newest event at the time."""

    name: str
    rules: str
    setup: SetUp
    options: Pairs
    after: str


class Plan(NamedTuple):
    """What the GM has picked on the fight screen. It holds for one `turn`, and whatever is empty is the usual."""

    turn: str = ""
    attacker: str = ""
    weapon: int = -1
    targets: tuple[tuple[str, int], ...] = ()
    """Each with its distance from an explosion."""
    picks: Pairs = {}  # noqa: RUF012
    reactions: Mapping[str, Pairs] = {}
    """How each victim of an explosion meets it."""
    last_used: int | None = None
    """The weapon that was, as the turn began. The buttons keep their order until it ends."""


class Pad(NamedTuple):
    """My own dice. In `entered`, a face is itself and a total is minus itself."""

    attempt: Attempt
    entered: tuple[int, ...] = ()
    changing: tuple[int, int, int] | None = None
    """The kept throw, the die in it that the next tap changes, and how many of its dice are in use."""
    typed: str = ""
    problem: str = ""


class Draft(NamedTuple):
    """A sheet in the editor. `pieces` has the number that each piece had when it was `opened`, or 0."""

    rules: str
    pairs: Pairs
    opened: Pairs
    side: str
    version: str = ""
    pieces: tuple[int, ...] = ()
    open_row: str = ""
    shows_problems: bool = False


class Incoming(NamedTuple):
    """An imported combatant under review. A guess is its text, its choices, and whether it needs a look."""

    rules: str
    pairs: Pairs
    lost: Mapping[str, int] = {}
    read: tuple[str, ...] = ()
    guesses: tuple[tuple[str, tuple[tuple[str, Pairs], ...], bool], ...] = ()
    skipped: tuple[str, ...] = ()
    is_left_out: bool = False


class Trouble(NamedTuple):
    """What is wrong with the link that was opened. One that `is_refused` loaded nothing."""

    heading: str
    problems: tuple[str, ...]
    address: str
    is_refused: bool = False
    is_newer: bool = False


class Notice(NamedTuple):
    """Each of its buttons is a label, an action, and the action's arguments."""

    text: str
    buttons: tuple[tuple[Any, ...], ...] = ()
    is_trouble: bool = False


class Toast(NamedTuple):
    text: str
    offers_undo: bool = False


class State(NamedTuple):
    rules: str
    setups: Mapping[str, SetUp] = {}
    options: Mapping[str, Pairs] = {}
    """The GM's table options, by game."""
    view: str = HIT
    dialog: tuple[Any, ...] = ()
    """Its name, and what it is about."""
    visit: int = 0
    """Counts the links opened in this tab, so that Back can tell an earlier link from an earlier view."""
    trouble: Trouble | None = None
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()
    plans: Mapping[str, Plan] = {}
    blows: Mapping[str, Attempt] = {}
    """The fight screen's last roll, by game."""
    pad: Pad | None = None
    drafts: Mapping[str, Draft] = {}
    """By the combatant's id, or `new-` and the game."""
    review: tuple[Incoming, ...] = ()
    texts: Pairs = {}  # noqa: RUF012
    """What is typed or chosen outside any form: the paste box, a search, a sort order, an open fold."""
    # The rest is not kept across a reload.
    has_seen_intro: bool = False
    notices: Mapping[str, Notice] = {}
    toast: Toast | None = None
    library: str = ""
    exported: str = ""
    history: "History | None" = None
    """None until the table has been read, which waits for the first odds."""

    @property
    def game(self) -> Game[Any]:
        return game_named(self.rules)

    @property
    def setup(self) -> SetUp:
        return self.setups.get(self.rules) or SetUp(self.game.example | self.table_options)

    @property
    def table_options(self) -> Pairs:
        return self.options.get(self.rules, {})

    @property
    def events(self) -> "History":
        assert self.history, "the table is read before any action is taken"
        return self.history

    @property
    def attempt(self) -> Attempt | None:
        """The last roll in the view that is up."""
        return self.blows.get(self.rules) if self.view == FIGHT else self.setup.attempt

    def with_setup(self, setup: SetUp) -> "State":
        return self._replace(setups={**self.setups, self.rules: setup})

    def with_attempt(self, attempt: Attempt) -> "State":
        if attempt.cast:
            return self._replace(blows={**self.blows, self.rules: attempt})
        return self.with_setup(self.setup._replace(attempt=attempt))

    def with_text(self, name: str, text: str) -> "State":
        return self._replace(texts=self.texts | {name: text})

    def saying(self, text: str, offers_undo: bool = False) -> "State":
        return self._replace(toast=Toast(text, offers_undo))

    def with_notice(self, topic: str, notice: Notice | None) -> "State":
        others = {each: told for each, told in self.notices.items() if each != topic}
        return self._replace(notices=others | {topic: notice} if notice else others)
