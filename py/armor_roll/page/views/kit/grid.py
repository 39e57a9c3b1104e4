"""Tables of figures."""

from collections.abc import Iterable, Mapping, Sequence

from armor_roll.odds.comparison import Variant
from armor_roll.page.views.kit.html import Content, Html, tag


def table(selector: str, headings: Iterable[Content], rows: Iterable[Content]) -> Html:
    return tag(selector, tag("thead", tag("tr", headings)), tag("tbody", [tag("tr", row) for row in rows]))


def row_name(*content: Content) -> Html:
    return tag("th", content, scope="row")


def side_by_side(title: str, columns: Sequence[Variant], rows: Mapping[str, Sequence[str]]) -> Html:
    headings = [tag("th", title, scope="col"), *(tag(f"th.{each.key}", each.name, scope="col") for each in columns)]
    drawn = (
        (row_name(name), [tag(f"td.{column.key}", cell) for column, cell in zip(columns, cells, strict=True)])
        for name, cells in rows.items()
    )
    return table("table.side-by-side.with-pin" if len(columns) > 2 else "table.side-by-side", headings, drawn)
