"""The order, who is still to come in this round, and who is up. `rules` is the module `gurps` or `cepheus`."""

from .history import is_check, this_fight, this_round
from .turns import has_delayed, has_had_turn, holder, stirred


def order(rules, log):
    names = []
    for at, entry in enumerate(log):
        so_far = log[: at + 1]
        if entry.what == "fight":
            names.sort(key={name: rules.rank(so_far, name) for name in names}.get, reverse=True)
        elif entry.what == "join" or is_check(entry, entry.name, "initiative"):
            names = _placed(rules, so_far, names, entry.name)
        elif entry.what == "move":
            names = [name for name in names if name != entry.name]
            names.insert(names.index(entry.facts["before"]) if entry.facts["before"] else len(names), entry.name)
    return names


def _placed(rules, log, names, name):
    others = [other for other in names if other != name]
    for place, other in enumerate(others):
        if rules.rank(log, other) < rules.rank(log, name):
            return [*others[:place], name, *others[place:]]
    return [*others, name]


def _is_under_way(log):
    return any(entry.in_turn or entry.what in ("got", "move") for _, entry in this_fight(log))


def must_wait(rules, log, name):
    """Whether it is a newcomer of this round whose place had passed when it was last given one."""
    own = [(at, entry) for at, entry in this_round(log) if entry.name == name]
    if not any(entry.what == "join" and _is_under_way(log[:at]) for at, entry in own):
        return False
    placed = max(at for at, entry in own if entry.what == "join" or is_check(entry, name, "initiative"))
    if any(
        entry.what in ("delayed", "ended") or (entry.what == "got" and at > placed) or entry.in_turn
        for at, entry in own
    ):
        return False
    # A throw for initiative before anyone has stirred starts the round afresh.
    if any(
        at > placed and is_check(each, each.name, "initiative") and not stirred(log[:at])
        for at, each in this_round(log)
    ):
        return False
    then = log[: placed + 1]
    names = order(rules, then)
    return any(later in stirred(then) or later == holder(then) for later in names[names.index(name) + 1 :])


def to_come(rules, log):
    """Those whose turn has not been in this round, in the order that it will come. Those who are out are among them."""
    names = [name for name in order(rules, log) if not has_had_turn(log, name) and not must_wait(rules, log, name)]
    delayed = [name for name in names if has_delayed(log, name)]
    return rules.as_slowed(log, [name for name in names if name not in delayed]) + rules.as_slowed(log, delayed)


def up(rules, log):
    if (name := holder(log, lambda then, name: must_wait(rules, then, name))) is not None:
        return name
    return next((name for name in to_come(rules, log) if not rules.out(log, name)), None)
