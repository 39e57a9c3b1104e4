"""The table on the page: picking sides, applying wounds, the roster, the log, and files."""

from armor_roll.fight.records import Shelf
from armor_roll.page.desk import Desk
from armor_roll.page.roller import Roller
from armor_roll.page.share import Share
from armor_roll.page.table.editor import Editor
from armor_roll.page.table.files import Files
from armor_roll.page.table.log_view import LogView
from armor_roll.page.table.roster import Roster
from armor_roll.page.table.seat import Seat
from armor_roll.page.table.sides import Sides
from armor_roll.page.table.wounding import Wounding


def attach(desk: Desk, roller: Roller, share: Share, shelf: Shelf) -> None:
    seat = Seat(desk, shelf)
    editor = Editor(seat)
    wounding = Wounding(seat, roller, Sides(seat, roller))
    Roster(seat, editor, share)
    LogView(seat, share)
    Files(seat, editor)
    seat.refresh()
    wounding.resume()
    editor.receive_guest()
