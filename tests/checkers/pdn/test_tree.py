"""A game as a tree: editing it, saving it and reading it back."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import open_games

from checkers import Game
from checkers.pdn import PdnError, Record, format_pdn, parse_pdn
from checkers.pdn.syntax import MAX_NESTING
from checkers.pdn.tree import Drawing

WORDS = ["good", "1-0", "(so)", "11-15", "[a]", "%", ";", "*", "é", '"', "\\", "$1", "x" * 90]


def facts(root):
    said = ("ply", "move", "comment", "preface", "marks", "drawings", "clock")
    nodes = [root, *root.written_order()]
    return [each if isinstance(each, str) else [getattr(each, n) for n in said] for each in nodes]


def edit_at_random(root, chance):
    node = chance.choice([root, *(each for each in root.written_order() if each not in ("(", ")"))])
    roll = chance.randrange(9)
    if roll < 3:
        node = node.aside() if roll == 0 and node.game().legal_moves() else node
        for _ in range(chance.randint(1, 4)):
            if legal := node.game().legal_moves():
                node = node.add(str(chance.choice(legal)))
    elif roll == 3:
        lines = (" ".join(chance.choices(WORDS, k=chance.randint(1, 9))) for _ in range(3))
        node.comment = chance.choice(["\n", "\n\n", " "]).join(lines)
    elif roll == 4:
        squares = chance.sample(range(1, 33), 3)
        node.drawings = Drawing((squares[0],), "R"), Drawing(tuple(squares[1:]), "G")
    elif roll == 5:
        node.promote()
    elif roll == 6 and node.parent:
        node.remove()
    elif node.parent:
        node.marks, node.clock = chance.choice(["!", "??", "?!$14"]), chance.randrange(9000)


@given(st.one_of(st.builds(Game), open_games()), st.integers())
def test_a_tree_that_is_edited_at_random_is_read_back_unchanged(game, seed):
    record, chance = Record.from_game(game), random.Random(seed)
    for _ in range(40):
        edit_at_random(record.root, chance)
    (read,) = parse_pdn(text := format_pdn(record))
    assert facts(read.root) == facts(record.root)
    assert (read.game.moves, read.error, format_pdn(read)) == (record.game.moves, None, text)


def test_a_line_inside_a_variation_is_saved_inside_it():
    (record,) = parse_pdn("11-15 23-19 (22-18 15x22 25x18) 8-11 1-0")
    capture = record.root.add("11-15").add("22-18").add("15-22")
    capture.add("26x17").comment = "Rarer"
    assert "(1... 22-18 2. 15x22 25x18 (2... 26x17 {Rarer}))" in format_pdn(record)
    capture.parent.promote()
    assert (str(record.game.moves[-1]), record.result) == ("25x18", "1-0")
    capture.parent.remove()
    assert format_pdn(record).endswith("1. 11-15 23-19 2. 8-11 *")


def test_a_bad_edit_says_why_and_changes_nothing():
    root = Record.from_game(Game()).root
    with pytest.raises(ValueError, match="11-20 is not legal"):
        root.add("11-20")
    with pytest.raises(ValueError, match="first position"):
        root.remove()
    assert root.children == []


def test_a_long_game_can_be_pickled():
    record = Record.from_game(Game("B:WK32:BK1"))
    node = record.root
    for move in ["1-5", "32-28", "5-1", "28-32"] * 500:
        node = node.add(move)
    assert len(pickle.loads(pickle.dumps(record)).game.moves) == 2000


def test_nesting_that_could_not_be_read_again_is_not_written():
    record = Record.from_game(Game("B:WK32:BK1"))
    node = record.root
    for ply in range(MAX_NESTING + 1):
        move = ["1-5", "32-28", "5-1", "28-32"][ply % 4]
        node.add(["1-6", "32-27", "5-9", "28-24"][ply % 4])
        node = node.add(move)
    with pytest.raises(PdnError, match=f"at most {MAX_NESTING} deep"):
        format_pdn(record)
