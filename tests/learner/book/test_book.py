"""The opening book: growing one, the shipped one, and who plays from it."""

import random
import threading

import pytest
from paths import FIXTURES

from checkers import Game
from checkers.ballots import ballots
from checkers.files import assets_dir
from checkers.game import game_after
from learner import Player, load_model, play_match
from learner.book import Book, book_for, choices, load_book, next_choice, own_book_path
from learner.book.growing import grow
from learner.contestants import contestant
from learner.levels import LEVELS


def grown(positions, book=None):
    six = load_model("six")
    book = book or Book(six.checksum())
    for _ in grow(book, six, positions, 300, threading.Event()):
        pass
    return book


def test_a_moves_value_is_that_of_the_best_reply_in_the_book():
    book, games, checked = grown(400), [Game()], 0
    assert len(book.values) == 400
    for game in games:
        for move, value in book.moves(game):
            there = next_choice(game.after(move))
            if replies := book.moves(there):
                assert value == replies[0].value * (1 if there.turn == game.turn else -1)
                games.append(there)
                checked += 1
    assert checked > 300


def test_a_book_that_is_stopped_and_saved_goes_on_to_the_same_one(tmp_path):
    six, stop = load_model("six"), threading.Event()
    for _ in grow(book := Book(six.checksum()), six, 260, 300, stop):
        stop.set()
    assert 0 < len(book.values) < 260
    book.save(tmp_path / "book.npz")
    assert grown(260, load_book(tmp_path / "book.npz")) == grown(260)


def test_the_shipped_book_is_the_shipped_models_and_covers_every_ballot():
    book = book_for(load_model("patterns"))
    assert len(book.values) >= 20_000 and (assets_dir() / "book.npz").stat().st_size < 10**6
    for game in Game(), *(next_choice(Game(ballot.fen)) for ballot in ballots()):
        assert {each.move for each in book.moves(game)} == set(game.legal_moves())
    assert not book_for(load_model("six")).values


@pytest.fixture
def odd_book():
    """The user's own book for `six`, in which two poor first moves are the best by far."""
    six = load_model("six")
    book = grown(400)
    book.values[Game().board] = [50 * (str(m) in ("9-13", "12-16")) for m in choices(Game())]
    book.save(own_book_path(six.checksum()))
    return six


@pytest.mark.parametrize(("level", "from_the_book"), [(5, False), (6, True), (7, True)])
def test_the_top_levels_play_from_their_models_book_with_variety(odd_book, level, from_the_book):
    player, dice = Player(odd_book), random.Random(1)
    moves = {str(LEVELS[level].choose(player, Game(), dice, seconds=0.01)) for _ in range(30)}
    assert (moves == {"9-13", "12-16"}) == from_the_book


@pytest.mark.parametrize("asked", [False, True])
def test_a_match_uses_the_book_only_if_asked(asked):
    book = book_for(load_model("patterns"))
    result = play_match(contestant("patterns", depth=1, book=asked), "random", 16)
    follows = []
    for played in result.games[1::2]:
        *ballot, reply = played.moves.split()[:4]
        if moves := book.moves(game_after(" ".join(ballot))):
            follows.append(reply == str(moves[0].move))
    assert all(follows) == asked


def test_a_damaged_book_is_named_and_play_goes_on_without_it(odd_book):
    path = own_book_path(odd_book.checksum())
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.warns(UserWarning, match=f"{path.name} is not an opening book, or it is damaged"):
        assert not book_for(odd_book).values


def test_a_book_of_the_first_format_opens():
    moves = load_book(FIXTURES / "book-v1.npz").moves(Game("B:W11,21-23,25-32:B1-10,12"))
    assert [(str(move), value) for move, value in moves] == [("8x15", 1.8), ("7x16", 1.8)]
