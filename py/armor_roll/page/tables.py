"""The table in which odds stand side by side."""

from armor_roll.comparison import Variant
from armor_roll.page.dom import Element, el


def side_by_side_table(title: str, variants: list[Variant], rows: dict[str, list[str]]) -> Element:
    head = el("tr", "", el("th", "", title), *(el("th", each.key, each.name, scope="col") for each in variants))
    body = (
        el(
            "tr",
            "",
            el("th", "", name, scope="row"),
            *(el("td", variant.key, text) for variant, text in zip(variants, texts, strict=True)),
        )
        for name, texts in rows.items()
    )
    return el(
        "table", "side-by-side" + " with-pin" * (len(variants) > 2), el("thead", "", head), el("tbody", "", *body)
    )
