"""An outcome as a chat message, in which users' names cannot become formatting, mentions or formulas."""

import re

_UNSEEN = "\u2060"  # the word joiner: it shows as nothing, but is no space to be trimmed
_LOOKALIKES = str.maketrans("*_~`|<>[]\\#", "∗＿∼ˋ∣‹›［］＼＃")


def _inert(text: str) -> str:
    """Breaks up mentions, links and :emoji:, and whatever gives a line's start a meaning."""
    text = re.sub(r"@|:(?=\S)|\.(?=[a-zA-Z]{2})", lambda mark: mark[0] + _UNSEEN, text)
    return text if text[:1].isalpha() else _UNSEEN + text


def length(text: str) -> int:
    """As a chat program counts it, in UTF-16, where an emoji is two."""
    return len(text) + sum(letter > "\uffff" for letter in text)


def plain(sentence: str, link: str = "") -> str:
    """Plain text has no escapes, and chat programs format it all the same, so marks give way to lookalikes."""
    return f"{_inert(sentence.translate(_LOOKALIKES))}\n{link}".strip()


def markdown(sentence: str, link: str) -> str:
    """For Discord. The angle brackets keep it from adding a preview."""
    escaped = re.sub(r"[*_~`|<>\[\]\\#]", lambda mark: "\\" + mark[0], _inert(sentence))
    return f"**{escaped}** [Replay](<{link}>)"
