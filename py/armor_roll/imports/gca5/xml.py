"""XML as a small tree. A file that declares entities is refused, so none is ever expanded."""

import pyexpat
from collections.abc import Collection, Iterator

from armor_roll.errors import InputError
from armor_roll.imports.files import CUT_SHORT, TOO_DEEP
from armor_roll.imports.report import one_line
from armor_roll.jobs import Job
from armor_roll.safe_json import DEEPEST

_CHUNK = 2**16
# Expat's codes for a text that ends with no element, or within a tag, a character or a CDATA section.
_ENDS_EARLY = (3, 5, 6, 20)


class Element:
    __slots__ = ("children", "key", "parts", "tag")

    def __init__(self, tag: str, key: str = "") -> None:
        self.tag, self.key = tag, key
        self.parts: list[str] = []
        self.children: list[Element] = []

    def all(self, path: str) -> Iterator["Element"]:
        """The elements at a path such as `traits/*/trait`."""
        tag, _, rest = path.partition("/")
        for child in self.children:
            if tag in (child.tag, "*"):
                yield from child.all(rest) if rest else (child,)

    def text(self, path: str) -> str:
        return next((one_line("".join(each.parts), 400) for each in self.all(path)), "")


class _Builder:
    def __init__(self, unwanted: Collection[str]) -> None:
        self.unwanted = unwanted
        self.document = Element("")
        self.open: list[Element | None] = [self.document]

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self.open) > DEEPEST:
            raise InputError(TOO_DEEP)
        parent, tag = self.open[-1], name.rpartition(":")[2].lower()
        if parent is None or tag in self.unwanted:
            self.open.append(None)
        else:
            parent.children.append(Element(tag, attributes.get("idkey", "")))
            self.open.append(parent.children[-1])

    def end(self, name: str) -> None:
        self.open.pop()

    def add_text(self, text: str) -> None:
        element = self.open[-1]
        if element is not None and not element.children:
            element.parts.append(text)


def _refuse_entities(*declaration: object) -> None:
    raise InputError("This XML file declares entities, which are not expanded here. GCA5 writes none.")


def read_xml(text: str, unwanted: Collection[str]) -> Job[Element]:
    """The root element, without the `unwanted` ones and all that they hold."""
    builder, parser = _Builder(unwanted), pyexpat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.add_text
    parser.EntityDeclHandler = _refuse_entities
    start = 0
    try:
        while start < len(text):
            # Expat rereads an unfinished tag with each chunk, so chunks grow while nothing is finished.
            size = max(_CHUNK, start - max(parser.CurrentByteIndex, 0))
            parser.Parse(text[start : start + size].encode(errors="replace"), False)
            start += size
            yield min(start / len(text), 1)
        parser.Parse(b"", True)
    except pyexpat.ExpatError as error:
        if error.code in _ENDS_EARLY:
            raise InputError(CUT_SHORT) from None
        raise InputError(f"This file is damaged: line {error.lineno:,} is not valid XML.") from None
    return next(iter(builder.document.children), builder.document)
