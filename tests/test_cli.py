import json
import subprocess
import sys

import pytest

from armor_roll.links import read_link
from tests.support import sheets

SCENARIO = "rules=angle&dmg=2d+1 cut&a1.dr=6"


def command(*arguments, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-m", "armor_roll", *arguments], input=stdin, capture_output=True, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_roll_prints_the_chain_and_a_link_to_the_same_page():
    status, out, _ = command("roll", f"https://example.org/ar/#{SCENARIO}&dice=1235")
    assert status == 0
    assert "Follow-up [2]: 2 finds an opening. A lesser chink: DR ×0.7." in out
    assert out.endswith("Replay: https://example.org/ar/#v=1&rules=angle&dmg=2d+1%20cut&a1.dr=6&dice=1235\n")


def test_a_fresh_roll_replays():
    answer = json.loads(command("roll", SCENARIO, "--json")[1])
    roll = read_link(answer["link"]).roll()
    assert (roll.harm, roll.dice) == (answer["harm"], answer["dice"])


def test_odds_ignore_dice_and_show_the_plain_game():
    assert json.loads(command("odds", "rules=angle&dmg=3 cr&dice=999", "--json")[1])["harm"] == {"3": "1"}
    assert command("odds", SCENARIO)[1].splitlines()[1].split() == ["Chance", "to", "hurt", "30.4%", "72.2%"]


def test_many_lines_get_an_answer_each():
    lines = f"\ufeff{SCENARIO}&dice=1235\r\nrules=angle\r\n\r\n{SCENARIO}&dice=266\r\n\r\n".encode()
    status, out, _ = command("roll", "-", "--json", stdin=lines)
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer.get("harm", list(answer)) for answer in answers] == [7, ["error"], ["error"], 10]
    assert status == 2
    assert len(command("odds", "-", stdin=lines)[1].splitlines()) == 4


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("roll", "rules=angle&dmg=sw+2&hp=0"), "dmg: Swing"),
        (("odds", "", "--json"), "rules:"),
        (("import", "no-such-file.gcs"), "No such file"),
        (("serve", "--port", "70000"), "from 0 to 65535"),
        (("juggle",), "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, says):
    status, out, error = command(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert says in error


def test_import_gives_keys_that_roll(tmp_path):
    file = tmp_path / "knight.gcs"
    file.write_text(json.dumps(sheets.knight()), "utf-8-sig")
    _, keys, notes = command("import", str(file))
    assert "guessed: Mail Hauberk: flexible" in notes
    assert json.loads(command("roll", f"{keys.strip()}&dmg=9 cr&book=1", "--json")[1])["harm"] == 7
