"""The Share dialog."""

from armor_roll import chat
from armor_roll.page.views.hit import shareable
from armor_roll.page.views.kit.html import button, buttons, chip, chips, hint, icon, tag
from armor_roll.page.views.kit.panel import Panel
from armor_roll.session.state import Dialog, State


def share(state: State, dialog: Dialog) -> Panel:
    chosen = shareable.chosen(state)
    if not chosen:
        return Panel("Share", hint("Mend the set-up first, and then it can be shared."))
    link, sentence, hides = f"{state.page}#{chosen.link}", chosen.sentence, state.viewing.hides_health
    choices = shareable.choices(state)
    picks = [chip(each.name, each == chosen, "open-dialog", "share", dialog.about, each.name) for each in choices]
    copies = (
        button("", "Copy outcome and link", "copy", chat.plain(sentence, link)),
        button("", "Copy for Discord", "copy", chat.markdown(sentence, link)),
        button("", "Copy outcome only", "copy", chat.plain(sentence)),
    )
    secret = chip("Leave out the target’s health", hides, "choose", "hides_health", not hides)
    return Panel(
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
