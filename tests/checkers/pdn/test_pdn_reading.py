import csv
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from paths import DATA, SHARED

from checkers import Game, read_pdn
from checkers.pdn import PdnError, format_pdn, parse_pdn
from checkers.pdn.reader import MAX_SIZE
from checkers.pdn.syntax import MAX_GAME_LENGTH, MAX_GAMES, MAX_NESTING
from checkers.pieces import row_and_column

CLUB = DATA / "club.pdn"
FAULTS = DATA / "faults"
REAL_FILES = SHARED / "pdn"
needs_real_files = pytest.mark.skipif(
    not REAL_FILES.is_dir(), reason="other people's game files are not part of the project"
)
GOOD_GAME = '\n[Event "Good"]\n1. 9-14 {fine} 22-17 *\n'
TWO_PATHS = '[FEN "B:W6,7,14,15,32:B2"] '  # 2x9x18 or 2x11x18


def moves(record):
    return " ".join(map(str, record.game.moves))


def summary(records):
    return [(each.tags, moves(each), each.result, each.error) for each in records]


@needs_real_files
def test_every_real_game_ends_where_expected():
    with (REAL_FILES / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    read = [
        (name, each.number, len(each.game.moves), each.game.fen(), bool(each.error))
        for name in dict.fromkeys(row["file"] for row in rows)
        for each in read_pdn(REAL_FILES / name)
    ]
    assert read == [
        (row["file"], int(row["game"]), int(row["plies"]), row["final_fen"], bool(row["error"]))
        for row in rows
    ]


@needs_real_files
def test_real_games_of_another_type_are_refused_by_name():
    errors = [each.error for each in read_pdn(REAL_FILES / "international.pdn")]
    assert len(errors) == 7
    assert all("international draughts" in error for error in errors)


def test_a_collection_with_notes_and_bad_games():
    annotated, slip, foreign, problem = read_pdn(CLUB)
    assert moves(annotated) == "11-15 22-18 15x22 25x18 8-11 29-25"
    assert annotated.tags["Annotator"] == 'The "Club"'
    assert annotated.comment(0) == "A quiet start."
    assert annotated.comment(2) == "The Single Corner [an old line]."
    assert annotated.root.line()[5].marks == "!$14"
    assert "(2... 26x17 {is rarer} 3. 8-11 (3. 9-13))" in " ".join(format_pdn(annotated).split())
    assert moves(slip) == "9-14 22-17"
    assert slip.error.startswith("move 2, ply 3: 14-19 is not legal: ")
    assert not foreign.playable
    assert "international draughts" in foreign.error
    assert (problem.game.fen(), problem.result) == ("W:WK19,K23:B12,K28", "0-1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_change_nothing(tmp_path, encoding, line_end):
    text = CLUB.read_text(encoding="utf-8").replace("\n", line_end)
    (tmp_path / "a.pdn").write_bytes(text.encode(encoding))
    records = read_pdn(tmp_path / "a.pdn")
    assert records[0].tags["Black"] == "Player Á"
    assert summary(records) == summary(read_pdn(CLUB))


@pytest.mark.parametrize(
    "text",
    [
        "11-15 22-18 15x22",
        "1.11-15 22-18 2.15x22 *",
        "1. 11x15 22x18 2. 15-22",
        "1 11-15 22-18 2 15x22",
        "1) 11-15 22-18 2) 15X22",
        "1. 11 - 15 1... 22–18 2. 15:22 1 - 0",
        "11-15, 22-18; 15×22.",
        "1. 11-15! 22-18(?!) 2. 15x22 $1 ½-½",
        "1. 11-15* 22-18 * 2. 15x22*",
        '[Event "x"] 11-15 * 22-18 15x22',
        "1. 11-15 (9-14* 22-17 1-0) 22-18 2. 15x22Redlostontime. 0-1",
        "% a remark 9-14\n1. 11-15 22-18 % another 9-14\n2. 15x22",
        '11-15 {like\n[Event "that one"] (9-14} 22-18 15x22',
        "11-15 {one {within 9-14} another} 22-18 {a { stray} 15x22 {end}",
        'Games 1-20 of 1999\n\n[Event "x"] 11-15 22-18 15x22 1-0\n\nPage 2',
        '[GameType "21,B,8,8,N1,0"][FEN ""] 11-15 22-18 15x22 [White resigns]',
        "Game 12, 1992\n11-15 22-18 15x22",
        "3. Player A v Player B, 1992-08-17\nRounds 1-20\n\n1. 11-15 22-18 2. 15x22",
        "1. 11-15 22-18 Black wins a man\n2. 15x22",
        "1. 11-15 22-18 Black wins.\n2. 15x22",
        "1. c3-d4 f6-e5 2. d4xf6",
        "1. F6-E5 c3-d4 {[%clk 0:05:00]} 2. e5:c3",
    ],
)
def test_moves_as_people_write_them(text):
    (record,) = parse_pdn(text)
    assert (moves(record), record.error) == ("11-15 22-18 15x22", None)


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (r'[Event "a \"b\" \\ c"]', r'a "b" \ c'),
        ('[Event "The "Big" [one]"]', 'The "Big" [one]'),
        (r'[Event "C:\games\"]', "C:\\games\\"),
        ("[ event “Curly” ]", "Curly"),
        ('[Event "No bracket"', "No bracket"),
        ('[Event "No quote]', "No quote"),
        ("[Event No quotes]", "No quotes"),
        ('[Event "First"]\n[Black "x"]\n[Event "Second"]', "First"),
    ],
)
def test_tags_as_people_write_them(tag, value):
    (record,) = parse_pdn(f'{tag}\n[Site "Here"]\n11-15')
    assert (record.tags["Event"], record.tags["Site"], moves(record)) == (value, "Here", "11-15")


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"] 11-15 1-0 [Event "b"] 9-14 0-1',
        '[Event "a"] 11-15\n[Event "b"] 9-14',
        '[Event "a"] 11-15 1-0 {the end}\n\n{the next}\n[Event "b"] 9-14 * {the end}',
        '[Event "a"]\n\n[Event "b"]',
        '[FEN "B:W21:B1"]\n[FEN "B:W22:B2"]',
        '[Event "a"]\n[FEN "B:W21:B1"]\n[Event "b"]\n[FEN "B:W22:B2"]',
        '[Event "a"] 11-15 *\x1a\ufeff[Event "b"] 9-14 *\x1a',
        "11-15 * 9-14 *",
        "1. 11-15 22-18*\n1. 9-14",
        "1. 11-15 22-18 1. 9-14 22-17",
        "1) 11-15 22-18\n1) 9-14",
        "1 11-15 22-18\n1 9-14",
        "Game 1\n1. 11-15 22-18\n\nGame 2, round 3\n1. 9-14",
        "Game 1\n1. 11-15 22-18\nGame 2\n1. 9-14",
        '11-15 22-18\n\nGame 2\n[Event "b"] 9-14',
        "11-15, 22-18. Drawn.\n9-14, 22-17. Red wins\n",
    ],
)
def test_where_one_game_ends_and_the_next_begins(text):
    assert [record.error for record in parse_pdn(text)] == [None, None]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lettered-squares", [("10-14 23-18 14x23 27x18", "1-0")]),
        ("hop-by-hop", [("11x18x25 32-28", "*")]),
        ("numbered-titles", [("10-14 22-17 7-10 17-13", "1-0"), ("9-13 22-18 10-15", "0-1")]),
        ("result-in-words", [("10-14 22-17 7-10 17-13", "0-1")]),
        ("result-word", [("11-15 22-18", "1/2-1/2")]),
        ("white-moves-first", [("23-19 10-14 26-23 7-10", "*")]),
        ("cp437", [("11-15 22-18 15x22 25x18", "1-0")] * 2),
    ],
)
def test_ordinary_files(name, expected):
    records = read_pdn(FAULTS / f"{name}.pdn")
    assert [(moves(each), each.result) for each in records] == expected
    assert not any(each.error for each in records)


def test_a_new_move_one_starts_a_game_even_where_the_old_one_could_go_on():
    first, second = read_pdn(FAULTS / "two-games.pdn")
    assert (moves(first), first.error) == ("11-15 23-19 8-11 22-17", None)
    assert second.error == "move 1, ply 2: 25-22 is not legal: square 22 is occupied"


@pytest.mark.parametrize(
    "tags", ['[Red "A"][White "B"]', '[Black "A"][Red "B"]', '[P1 "A"][P2 "B"]']
)
def test_the_first_mover_is_black_whatever_the_file_calls_it(tags):
    (record,) = parse_pdn(f"{tags} 11-15 Red wins.")
    assert (record.tags["Black"], record.tags["White"]) == ("A", "B")
    assert record.result == ("0-1" if "Black" in tags else "1-0")


@given(st.randoms(use_true_random=True), st.booleans())
def test_any_game_in_letters_and_hop_by_hop(chance, from_the_top):
    def name(square):
        row, column = row_and_column(33 - square if from_the_top else square)
        return f"{'hgfedcba'[column]}{row + 1}"

    game, hops = Game(), []
    while not game.outcome():
        game.push(move := chance.choice(game.legal_moves()))
        hops += ["-x"[bool(move.captured)].join(map(name, hop)) for hop in pairwise(move.path)]
    text = " ".join(f"{n // 2 + 1}. {hop}" if n % 2 == 0 else hop for n, hop in enumerate(hops))
    (record,) = parse_pdn(text)
    assert (record.game.boards, record.error) == (game.boards, None)


def test_later_moves_decide_between_two_paths():
    assert moves(*parse_pdn(TWO_PATHS + "2x18 15-10")) == "2x9x18 15-10"
    assert moves(*parse_pdn(TWO_PATHS + "2x18 32-28 18-22 14-9")) == "2x11x18 32-28 18-22 14-9"


def test_two_paths_that_nothing_decides_are_named():
    (record,) = parse_pdn(TWO_PATHS + "2x18 32-28")
    assert record.error == "move 1, ply 1: 2x18 is ambiguous: 2x9x18 or 2x11x18"
    assert moves(record) == ""


def test_a_game_plays_on_after_a_third_repetition():
    (record,) = parse_pdn('[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 4)
    assert (len(record.game.moves), record.error) == (16, None)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("11-15 22-l8", "'22-l8' is not a move"),
        ("1l-15 22-18", "'1l-15' is not a move"),
        ("11-15 15-19", "ply 2: 15-19 is not legal"),
        ("c3-d4 e6-f5", "is not a move"),
        ('[P1 "a"][Variant "Russian"] c3-d4', "the variant is Russian"),
        ("11-15 2218", "'2218' is not a move"),
        ("11-15 22-18 9-14", "must capture"),
        ("11-15 ) 22-18", "')' is not a move"),
        ("11-15 {oops 22-18 1-0", "comment is opened with { and never closed"),
        ("11-15 (9-14 22-18 1-0", "variation is opened with ( and never closed"),
        ('11-15 /FEN "B:W21:B1"/ 1-5', "is not a move"),
        ('[FEN "B:W21:B21"] *', "square 21 is used twice"),
        ('[GameType "25"] c3-d4', "Russian draughts"),
        ("32-28 19-23 37-32", "may be international draughts"),
        pytest.param("11-15" + "(" * 1_000_000, f"more than {MAX_NESTING} deep", id="deep"),
        pytest.param("{" + "x" * MAX_GAME_LENGTH + "}", "longer than", id="long"),
    ],
)
def test_a_bad_game_says_why_and_never_costs_the_next(bad, cause):
    first, second = parse_pdn(f'[Event "Bad"]\n{bad}{GOOD_GAME}')
    assert cause in first.error
    assert (moves(second), second.comment(1), second.error) == ("9-14 22-17", "fine", None)


@pytest.mark.parametrize(
    "contents",
    [b"", b"Dear club,\nsee you at 8.", b"A long\nletter\n" * 50_000, bytes(range(256)) * 9],
    ids=len,
)
def test_a_file_without_games_is_refused_by_name(tmp_path, contents):
    (tmp_path / "letter.pdn").write_bytes(contents)
    with pytest.raises(PdnError, match=r"letter\.pdn"):
        read_pdn(tmp_path / "letter.pdn")


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.pdn").open("wb") as file:
        file.truncate(MAX_SIZE + 1)
    with pytest.raises(PdnError, match="larger than 32 MB"):
        read_pdn(tmp_path / "big.pdn")


def test_too_many_games_are_refused():
    with pytest.raises(PdnError, match="more than 100,000 games"):
        parse_pdn("9-14 * " * (MAX_GAMES + 1))


PIECES = [
    *'{}()[]"\\*%$!?/.-x \n',
    *["11-15 ", "22-18 ", "15x22 ", "9-14 ", "1. ", "2... ", "1-0 ", "1/2-1/2 ", "$1 ", "\n\n"],
    *['[Event "a"]', '[Black "b"]', '[FEN "B:W6,7,14,15:B2"]', "2x18 ", '[GameType "20"]', "é"],
]


@settings(max_examples=400)
@example("11-15 0.X11-15 ")
@example("11-15 22-\x0018")
@example('[Event "a"] ll-15\n22-18')
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_is_read_or_refused_and_what_is_read_can_be_written(text):
    try:
        records = parse_pdn(text)
    except PdnError:
        return
    for record in records:
        if record.playable:
            (again,) = parse_pdn(format_pdn(record))
            assert (again.game.fen(), again.error) == (record.game.fen(), record.error)
