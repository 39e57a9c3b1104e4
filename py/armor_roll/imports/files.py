"""From a file's bytes to JSON or text, or to the reason why not."""

import json
import re
from typing import Any

from armor_roll.errors import InputError

LARGEST = 20 * 2**20

TOO_OLD = "This character is from an old GURPS Character Sheet. Open it in a newer GCS and save it again."
KINDS = "Choose a GCS character (.gcs), a Cepheus character as text, or a table exported from here."


def check_size(size: int) -> None:
    if size > LARGEST:
        raise InputError(f"This file is over the limit of {LARGEST // 2**20} MB. {KINDS}")


def open_file(data: bytes) -> dict[str, Any] | str:
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise InputError("This file is cut short. Save or download it again.") from None
        raise InputError(f"This file is not UTF-8 text. {KINDS}") from None
    return open_text(text)


def open_text(text: str) -> dict[str, Any] | str:
    text = text.lstrip("\ufeff").strip()
    if not text:
        raise InputError(f"There is nothing in it. {KINDS}")
    if text.startswith(("<?xml", "<character")):
        raise InputError(TOO_OLD if "<character" in text[:1000] else f"This is XML of another kind. {KINDS}")
    if not text.startswith("{"):
        if '"version":' in text:
            raise InputError("This file has other text before its JSON, or is JSON of another kind.")
        return text
    try:
        document: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or re.fullmatch(r"[^]}]{0,6}", text[error.pos :]):
            raise InputError("This file is cut short. Save or download it again.") from None
        raise InputError(f"This file is damaged: line {error.lineno:,} is not valid JSON.") from None
    except (ValueError, RecursionError):
        raise InputError("This file is damaged: it nests too deep, or holds an endless number.") from None
    return document
