import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES, ROOT
from test_pdn_reading import CLUB, FAULTS, PIECES, moves

from checkers import Game, read_pdn
from checkers.game import game_after
from checkers.pdn import (
    PdnError,
    Record,
    append_games,
    format_pdn,
    parse_pdn,
    remove_game,
    save_game,
)

# The tokens of the standard's grammar for writing.
STRICT = re.compile(
    r'(\[[A-Z]\w* "([^"\\\n]|\\["\\])*"\]\n)+\n'
    r"(\s|\d+\.(\.\.)?|\d+(-\d+|(x\d+)+)[!?]*|\$\d+|\{[^}]*\}|[()])*+\*"
)


@pytest.fixture
def club(tmp_path):
    return Path(shutil.copy(CLUB, tmp_path / "club night é.pdn"))


def body(record):
    return " ".join(format_pdn(record).split("\n\n")[1].split())


def test_a_finished_game_from_a_position():
    game = game_after("27-23 9-14 23-18 14x23", "W:W27:B9")
    assert format_pdn(Record.from_game(game, {"Black": 'A "B" \\\nC'})) == (
        '[Black "A \\"B\\" \\\\ C"]\n[Result "1-0"]\n[GameType "21"]\n[FEN "W:W27:B9"]\n\n'
        "1... 27-23 2. 9-14 23-18 3. 14x23 *"
    )


def test_short_captures_are_written_in_full_also_in_variations():
    (record,) = parse_pdn('[FEN "B:W6,7,14,15:B2"] 2x11x18 (2-18 15-10) 14-9')
    assert body(record) == "1. 2x11x18 (1. 2x9x18 15-10) 1... 14-9 *"


def test_tags_comments_and_variations_are_kept():
    record = read_pdn(CLUB)[0]
    assert parse_pdn(format_pdn(record))[0].tags == record.tags | {"GameType": "21"}
    assert body(record) == (
        "{A quiet start.} 1. 11-15 22-18 {The Single Corner [an old line].} 2. 15x22 25x18 "
        "(2... 26x17 {is rarer} 3. 8-11 (3. 9-13)) 3. 8-11! $14 3... 29-25 *"
    )


def test_a_repeated_tag_is_kept():
    (record,) = parse_pdn('[Event "a"][Black "b"][Event "c"][FEN "B:W21:B1"] *')
    (again,) = parse_pdn(format_pdn(record))
    assert (again.tags["Event"], again.repeated_tags) == ("a", [("Event", "c")])


@pytest.mark.parametrize(
    ("new_moves", "expected"),
    [
        ("11-15 22-18 15x22", "1. 11-15 {a} 1... 22-18 {b} (1... 23-19) 2. 15x22 *"),
        ("11-15 24-20", "1. 11-15 {a} 1... 24-20 (1... 22-18 {b}) (1... 23-19) *"),
        ("11-15", "1. 11-15 {a} (1. 11-15 22-18 {b} (1... 23-19)) *"),
        ("9-14", "1. 9-14 (1. 11-15 {a} 1... 22-18 {b} (1... 23-19)) *"),
        ("", "(1. 11-15 {a} 1... 22-18 {b} (1... 23-19)) *"),
    ],
)
def test_playing_on_or_branching_loses_nothing(new_moves, expected):
    (record,) = parse_pdn("11-15 {a} 22-18 {b} (23-19)")
    before = format_pdn(record)
    assert body(record.with_game(game_after(new_moves))) == expected
    assert format_pdn(record) == before


def test_the_result_belongs_to_the_moves_that_made_it():
    (record,) = parse_pdn('[Result "1-0"] 11-15')
    assert record.with_game(record.game).result == "1-0"
    longer = record.with_game(game_after("11-15 22-18"))
    assert '[Result "*"]' in format_pdn(longer)
    assert "1-0" in longer.comment(1)
    assert '[Result "0-1"]' in format_pdn(record.with_game(record.game, {"Result": "0-1"}))


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 9-14 18x9 3. 5x14 1-0",
        "11-15 {oops 22-18 1-0",
        "11-15 {fine} (9-14 22-18 1-0",
        '[FEN "B:W6,7,14,15,32:B2"] 2x18 32-28 1-0',
    ],
)
def test_a_bad_game_is_still_bad_after_an_edit(text):
    (record,) = parse_pdn(text)
    (again,) = parse_pdn(format_pdn(record.with_game(record.game, {"Black": "A"})))
    assert record.error
    assert (again.error, moves(again), again.result) == (record.error, moves(record), record.result)
    assert again.source.endswith(text[-8:])


def test_a_bad_game_that_is_put_right_keeps_its_old_moves_as_a_comment():
    (record,) = read_pdn(FAULTS / "bad-game.pdn")
    assert body(record.with_game(game_after("11-15 22-18 15x22"))) == (
        "1. 11-15 22-18 {The game ended here: 1-0} {Not played: 2. 9-14 18x9 3. 5x14 1-0} "
        "2. 15x22 *"
    )


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ('[Result "1-0"] 11-15 0-1', "1-0 and 0-1"),
        ('[Result "1-0"][Result "Drawn"] 11-15', "1-0 and Drawn"),
        ('[Result "Adjourned"] 11-15 1-0', "Adjourned and 1-0"),
    ],
)
def test_a_second_result_is_told_and_kept(text, both):
    (record,) = parse_pdn(text)
    (again,) = parse_pdn(format_pdn(record))
    assert (again.result, again.comment(1)) == ("1-0", record.comment(1))
    assert again.comment(1) == f"The file gives more than one result: {both}"


def test_saving_again_replaces_the_game_and_leaves_the_others(club):
    first, *others = read_pdn(club)
    for line in ("9-14", "9-14 22-17"):
        first = save_game(club, first.with_game(game_after(line)))
    saved, *kept = read_pdn(club)
    assert moves(saved) == "9-14 22-17"
    assert "is rarer" in saved.source
    assert [each.source for each in kept] == [each.source for each in others]


def test_a_game_is_found_after_the_file_has_changed(club):
    problem = read_pdn(club)[3]
    club.write_bytes(b'[Event "New"] 9-14 *\n' + club.read_bytes())
    assert save_game(club, problem.with_game(game_after("23-27", problem.game.fen()))).number == 5
    assert len(read_pdn(club)) == 5


def test_a_game_that_another_program_has_changed_is_not_overwritten(club):
    first = read_pdn(club)[0]
    club.write_bytes(club.read_bytes().replace(b"is rarer", b"is better"))
    assert save_game(club, first).number == 5
    assert "is better" in read_pdn(club)[0].source


NAMED = '[Black "{0}"]\r\n[Result "*"]\r\n[GameType "21"]\r\n\r\n1. 11-15 {{{0}}} *\r\n\r\n'


@pytest.mark.parametrize(
    "games",
    [
        [NAMED.format(name).encode(encoding)] * 2
        for name, encoding in [
            ("Иванов", "cp1251"),
            ("Петров", "cp866"),
            ("Müller à", "cp437"),
            ("Łukasz", "cp1250"),
            ("O’Neil", "cp1252"),
            ("山田", "shift_jis"),
            ("Роман", "utf-8-sig"),
            ("José", "utf-16"),
        ]
    ]
    + [
        [NAMED.format("Роман х").encode(), NAMED.format("René").encode("cp1252")],
        [text.encode("utf-16-be") for text in ("\ufeff" + NAMED.format("é"), NAMED.format("è"))],
    ],
)
def test_saving_keeps_the_bytes_of_every_game_in_any_encoding(club, games):
    club.write_bytes(b"".join(games))
    for record in read_pdn(club):
        save_game(club, record.with_game(record.game, {"Result": "1-0"}))
        save_game(club, read_pdn(club)[record.number - 1].with_game(record.game, {"Result": "*"}))
    added = save_game(club, Record.from_game(game_after("9-14")))
    assert club.read_bytes().startswith(b"".join(games))
    assert [moves(each) for each in read_pdn(club)] == ["11-15", "11-15", "9-14"]
    remove_game(club, added)
    assert club.read_bytes() == b"".join(games)


def test_a_letter_that_the_files_encoding_lacks_is_refused_and_not_garbled(club):
    club.write_bytes(before := (FAULTS / "cp1251.pdn").read_bytes())
    with pytest.raises(PdnError, match=r"has no 'И'.*a new file"):
        save_game(club, Record.from_game(Game(), {"Black": "Игрок"}))
    assert club.read_bytes() == before


def test_games_are_never_added_to_a_model(tmp_path):
    path = Path(shutil.copy(FIXTURES / "patterns-v1.npz", tmp_path))
    with pytest.raises(PdnError, match="not a text file"):
        append_games(path, [Record.from_game(Game())])


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk")
    with pytest.raises(PdnError, match="left as it is"):
        save_game(tmp_path / "notes.txt", Record.from_game(Game()))
    assert (tmp_path / "notes.txt").read_text() == "Buy milk"


def test_two_programs_append_at_once(tmp_path):
    program = """if True:
        import sys
        from checkers import Game
        from checkers.pdn import Record, append_games
        record = Record.from_game(Game(), {"Event": sys.argv[2]})
        print(flush=True), input()
        for _ in range(30):
            append_games(sys.argv[1], [record])
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    command = [sys.executable, "-c", program, tmp_path / "all.pdn"]
    a, b = (subprocess.Popen([*command, name], **pipes) for name in "ab")
    with a, b:
        for process in (a, b):
            process.stdout.readline()
        for process in (a, b):
            process.stdin.write(b"\n")
            process.stdin.flush()
    events = sorted(each.tags["Event"] for each in read_pdn(tmp_path / "all.pdn"))
    assert events == ["a"] * 30 + ["b"] * 30


@given(st.randoms(use_true_random=True), st.text(max_size=30))
def test_any_game_with_any_name_comes_back(generator, name):
    game = Game()
    while not game.outcome():
        game.push(generator.choice(game.legal_moves()))
    record = Record.from_game(game, {"Black": name})
    text = format_pdn(record)
    (again,) = parse_pdn(text)
    assert STRICT.fullmatch(text)
    assert (again.game.moves, again.result) == (game.moves, record.result)
    assert again.tags["Black"] == name or not name.isprintable()


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.data())
def test_saving_into_any_file_keeps_every_other_game(tmp_path_factory, text, data):
    path = tmp_path_factory.mktemp("games") / "any.pdn"
    path.write_bytes(text.encode())
    try:
        records = read_pdn(path)
    except PdnError:
        return
    chosen = data.draw(st.sampled_from(records))
    saved = save_game(path, chosen)
    new = Record.from_game(game_after("9-14"), {"Site": "{new}"})
    append_games(path, [new])
    expected = [(each.tags, moves(each)) for each in records if each is not chosen]
    *kept, last = read_pdn(path)
    assert kept.pop(chosen.number - 1).game.moves == chosen.game.moves
    assert [(each.tags, moves(each)) for each in kept] == expected
    assert last.source == format_pdn(new)
    assert STRICT.fullmatch(saved.source) or chosen.error
