import io
import json
import subprocess
import sys

import pytest

from armor_roll.cli import main
from armor_roll.links import read_link, read_unchecked
from tests.support import sheets

SCENARIO = "rules=angle&dmg=2d+1 cut&a1.dr=6"


@pytest.fixture
def command(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_roll_prints_the_chain_and_a_link_to_the_same_page(command):
    status, out, _ = command("roll", f"https://example.org/ar/#{SCENARIO}&dice=1235")
    assert status == 0
    assert "Follow-up [2]: 2 finds an opening. A lesser chink: DR ×0.7." in out
    keys = "v=2&dmg=2d+1%20cut&crits=0&rapid=0&frags=0&a1.dr=6&dice=1235&rules=angle"
    assert out.endswith(f"Replay: https://example.org/ar/#{keys}\n")


def test_a_fresh_roll_replays(command):
    answer = json.loads(command("roll", SCENARIO, "--json")[1])
    roll = read_link(answer["link"]).roll()
    assert (roll.harm, roll.dice) == (answer["harm"], answer["dice"])


def test_odds_ignore_dice_and_show_the_plain_game(command):
    assert json.loads(command("odds", "rules=angle&dmg=3 cr&dice=999", "--json")[1])["harm"] == {"3": "1"}
    assert command("odds", SCENARIO)[1].splitlines()[1].split() == ["Chance", "to", "hurt", "30.4%", "72.2%"]


def test_many_lines_get_an_answer_each(command):
    lines = f"\ufeff{SCENARIO}&dice=1235\r\nrules=angle\r\n\r\n{SCENARIO}&dice=266\r\n\r\n"
    status, out, _ = command("roll", "-", "--json", stdin=lines)
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer.get("harm", list(answer)) for answer in answers] == [7, ["error"], ["error"], 10]
    assert status == 2
    assert len(command("odds", "-", stdin=lines)[1].splitlines()) == 4


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("roll", "rules=angle&dmg=sw+2&hp=0"), "dmg: Type one damage type"),
        (("odds", "rules=aon&dmg=2d&pin.=1"), "pin.: There is no such key"),
        (("report", "rules=aon"), "dmg: Type"),
        (("odds", "", "--json"), "rules:"),
        (("serve", "--port", "70000"), "from 0 to 65535"),
        (("juggle",), "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_line(command, arguments, says):
    status, out, error = command(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert says in error


def test_the_installed_command_reads_bytes_and_answers_in_utf_8():
    lines = f"\ufeff{SCENARIO}&target=Örk&dice=1235\r\n".encode() + b"rules=angle&dmg=\x9b\n"
    done = subprocess.run([sys.executable, "-m", "armor_roll", "roll", "-"], input=lines, capture_output=True)
    first, second = done.stdout.decode().splitlines()
    assert first.startswith("The blow finds a chink in Örk’s armor: 7 injury to the torso. http")
    assert (second[:11], second.isprintable(), done.returncode) == ("Error: dmg:", True, 2)


def test_every_cut_of_a_link_is_refused(command):
    written = json.loads(command("roll", f"{SCENARIO}&skill=12", "--json")[1])["link"]
    cuts = "\n".join(written[:length] for length in range(1, len(written)))
    status, out, _ = command("roll", "-", "--json", stdin=cuts)
    assert (status, [list(json.loads(line)) for line in out.splitlines()]) == (2, [["error"]] * (len(written) - 1))
    assert "cut short" in command("odds", written[:-1])[2]


@pytest.mark.parametrize("code", ["\x1b[2J", "\x9b", "\x07", "\x08", "\x7f", "\r", "%1B[2J", "%C2%9B"])
@pytest.mark.parametrize(
    "text",
    [
        f"https://example.org/{{}}#{SCENARIO}",
        f"{SCENARIO}&target=a{{}}b",
        f"{SCENARIO}&a1.name=a{{}}b",
        f"{SCENARIO}&a{{}}b=1",
        f"{SCENARIO}&a1.a{{}}b=1",
        f"{SCENARIO}&pin.a{{}}b",
        f"{SCENARIO}&=a{{}}b",
        f"{SCENARIO}&loc=a{{}}b",
        f"{SCENARIO}&lacks=a{{}}b",
        f"{SCENARIO}&table=3 a{{}}b",
        f"{SCENARIO}&dice=1{{}}2",
        f"{SCENARIO}&v=a{{}}b",
        "rules=angle&dmg=1d cr (a{}b)",
        "rules=angle&dmg=1d cr [1{}b]",
        "rules=a{}b",
    ],
)
def test_control_codes_never_reach_the_output(command, text, code):
    text = text.format(code)
    for _, out, error in (command("roll", text), command("roll", "-", stdin=text), command("odds", text, code)):
        assert (out + error).replace("\n", "").isprintable()


def test_the_text_of_the_odds_keeps_its_shape(command):
    printed = command("odds", SCENARIO)[1].splitlines()
    assert printed[0] == " " * 36 + "House rule    Plain game"
    titles = [line for line in printed[3:] if line and not line.startswith(" ")]
    assert titles == ["Where attacks end", "Wounds", "The DR ladder", "Harm"]
    assert "  Attacks to drop, at even odds              8             3" in printed


def test_the_json_keeps_its_shape(command):
    assert list(json.loads(command("roll", SCENARIO, "--json")[1])) == [
        "harm",
        "dice",
        "steps",
        "outcome",
        "effects",
        "link",
    ]
    assert json.loads(command("odds", "rules=angle&dmg=1d-4 cr", "--json")[1]) == {
        "harm": {"0": "2/3", "1": "1/6", "2": "1/6"},
        "mean": "1/2",
        "chance_to_hurt": "1/3",
    }


def test_the_report_marks_the_current_armor(command):
    answer = json.loads(command("report", SCENARIO, "--json")[1])
    printed = command("report", SCENARIO)[1].splitlines()
    assert answer["now"] == {"armor": 6, "kind": "hard"}
    assert printed[0] == answer["break_even"][0]["text"] == command("report", "-", stdin=SCENARIO)[1].strip()
    (marked,) = [line.split() for line in printed if line.endswith("now")]
    assert (marked[0], marked[2], marked[4]) == ("6", "(30.4%)", "(72.2%)")


def test_import_gives_keys_that_roll(command, tmp_path):
    (tmp_path / "knight.gcs").write_text(json.dumps(sheets.knight()))
    status, keys, notes = command("import", str(tmp_path / "knight.gcs"))
    assert (status, "guessed: " in notes) == (0, True)
    assert read_link(f"{keys.strip()}&dmg=9 cr&book=1").roll().harm == 9 - 2


def test_import_prints_a_line_of_json_for_each_combatant_of_each_file(command, tmp_path):
    files = {"foes.txt": sheets.STAT_BLOCKS, "crew.txt": sheets.CEPHEUS, "dana.gca5": sheets.gca5()}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    status, out, _ = command("import", *(str(tmp_path / name) for name in files), "--json")
    found = {each["name"]: each for each in map(json.loads, out.splitlines())}
    assert (status, list(found)) == (0, ["Fen Stalker", "Corporal Reyes", "Cutpurse", "Ines Calloway", "Dana Voss"])
    assert list(found["Dana Voss"]) == ["name", "link", "left", "read", "guessed", "skipped"]
    assert found["Fen Stalker"]["left"] == {"HP": 20, "FP": 12}
    assert read_unchecked(found["Cutpurse"]["link"]).pairs["combatant"] == "Cutpurse"


def test_import_names_a_bad_file_without_its_control_codes_and_goes_on(command, tmp_path):
    (tmp_path / "good.txt").write_text(sheets.CEPHEUS, "utf-8")
    status, out, error = command("import", str(tmp_path / "\x1b[2Jmissing"), str(tmp_path / "good.txt"), "--json")
    assert (status, len(out.splitlines()), "No such file" in error, "\x1b" in error) == (2, 1, True, False)
