"""Values in an eighth of the room, as text that a browser can store."""

import zlib
from binascii import a2b_base64, b2a_base64

from armor_roll.codec import dumps


def packed(value: object) -> str:
    """Its JSON, deflated, as text."""
    return b2a_base64(zlib.compress(dumps(value).encode()), newline=False).decode()


def unpacked(text: str) -> str:
    return zlib.decompress(a2b_base64(text)).decode()
