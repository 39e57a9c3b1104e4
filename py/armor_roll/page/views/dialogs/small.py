"""Sharing, pasting, copying the log, and Undo."""

from armor_roll import chat
from armor_roll.page.views.dialogs.parts import Dialog
from armor_roll.page.views.kit.html import button, buttons, chip, chips, hint, icon, on_input, tag
from armor_roll.page.views.table import file_picker
from armor_roll.session import sharing, undoing
from armor_roll.session.recording import fight_of
from armor_roll.session.state import State

PAGE = "page"
"""The text in which the page keeps its own address, for links to start with."""


def share(state: State, *about: str) -> Dialog:
    chosen = sharing.chosen(state)
    if not chosen:
        return Dialog("Share", hint("Mend the set-up first, and then it can be shared."))
    link, sentence, hides = (
        f"{state.texts.get(PAGE, '')}#{chosen.link}",
        chosen.sentence,
        state.texts.get("secret") == "1",
    )
    choices = sharing.choices(state)
    picks = [chip(each.name, each == chosen, "open-dialog", "share", "choice", each.name) for each in choices]
    copies = (
        button("", "Copy outcome and link", "copy", chat.plain(sentence, link)),
        button("", "Copy for Discord", "copy", chat.markdown(sentence, link)),
        button("", "Copy outcome only", "copy", chat.plain(sentence)),
    )
    secret = chip("Leave out the target’s health", hides, "write", "secret", "" if hides else "1")
    return Dialog(
        "Share",
        (
            chips("What to share", picks) if len(choices) > 1 else None,
            tag("p.sentence", sentence) if sentence else None,
            tag("label.field", tag("span", "Link"), tag("input", value=link, readonly=True)),
            buttons(
                button(
                    ".primary.sends",
                    (icon("send"), "Send…"),
                    "send",
                    chat.plain(sentence) if sentence else "Armor Roll",
                    link,
                ),
                button("", "Copy link", "copy", link),
                copies if sentence else None,
                button("", "QR code", "qr", link),
            ),
            chips("", secret) if chosen.can_hide else None,
            tag("small.help.warning", chosen.warning),
            tag("div", id=f"qr-{abs(hash(link))}", data_region=True, data_qr=True),
        ),
    )


def add(state: State) -> Dialog:
    roster, members = state.events.table.roster, fight_of(state).members
    benched = [each.id for each in roster.of(state.rules) if each.id not in members]
    ways = buttons(
        button(".primary", "New combatant", "new-combatant"),
        button("", "Paste a stat block", "open-dialog", "paste"),
        file_picker(),
    )
    saved = [chip(roster.names[id], False, "take-part", [id], True) for id in benched]
    return Dialog("Add to the fight", (ways, chips("Saved, and not in this fight", saved) if saved else None))


def paste(state: State) -> Dialog:
    example = "Bog Lurker\nST: 19  HP: 21  Speed: 6.25\nDX: 12  HT: 13  Dodge: 9  DR: 4\nBite (14): 2d cutting"
    box = tag(
        "textarea",
        state.texts.get("pasted", ""),
        rows=7,
        spellcheck="false",
        placeholder=example,
        data_focus=True,
        **on_input("write", "pasted"),
    )
    label = "A link, GURPS stat blocks, or Cepheus characters"
    return Dialog("Paste", tag("label.field", tag("span", label), box), button(".primary", "Read it", "read-pasted"))


def log(state: State) -> Dialog:
    parts = sharing.log_in_parts(state)
    copies = [button("", f"Part {number} of {len(parts)}", "copy", part) for number, part in enumerate(parts, 1)]
    why = f"A Discord message holds {sharing.LONGEST_MESSAGE:,} characters, so the log also comes in parts that fit."
    return Dialog(
        "Copy the log",
        (
            hint("It shows nobody’s HP or DR."),
            buttons(button(".primary", "Copy all of it", "copy", "\n".join(parts))),
            (hint(why), buttons(copies)) if len(parts) > 1 else None,
        ),
    )


def steps(state: State) -> Dialog:
    """Two buttons that keep their places, each naming what it would do."""
    found = undoing.next_undo(state)
    names = {"undo": found.name if found else "", "redo": undoing.redo_name(state)}
    drawn = [
        button(
            ".step-back",
            (icon(action), tag("b", action.title()), tag("span", name or "Nothing")),
            action,
            disabled=not name,
        )
        for action, name in names.items()
    ]
    return Dialog("Undo and Redo", drawn)
