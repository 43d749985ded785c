"""Features of one's own: phrases and functions."""

import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import FIXTURES
from strategies import open_games

from checkers import Game
from checkers.fen import format_fen
from checkers.pieces import other
from learner import Model, Player, Settings, compare, load_model, play_match, train
from learner.explanation import explain
from learner.model import untrained
from learner.value.files import write
from learner.value.linear.lists import BOOK, READY_MADE, read_features
from learner.value.linear.phrases import PIECES, Phrase

phrases = st.builds(
    Phrase,
    st.sampled_from(["own", "opponent"]),
    st.sampled_from(PIECES),
    st.booleans(),
    st.frozensets(st.integers(1, 32), min_size=1),
)


def bridge(board):
    return {1, 3} <= board.own_men


def features(listed, game):
    return untrained(Settings(listed)).features(game)


def with_turn(game, side):
    return Game(format_fen(game.position()._replace(turn=side)))


@given(open_games(), st.lists(phrases, min_size=1, max_size=4))
def test_a_phrase_counts_what_it_says(game, listed):
    def count(phrase):
        side = game.turn if phrase.side == "own" else other(game.turn)
        taken = {s for move in with_turn(game, other(side)).legal_moves() for s in move.captured}
        return sum(
            piece.side == side
            and phrase.counts in ("pieces", "kings" if piece.king else "men")
            and (square in taken or not phrase.threatened)
            and (square if game.turn == "black" else 33 - square) in phrase.squares
            for square, piece in game.position().pieces.items()
        )

    model = Model(np.arange(len(listed) + 1), Settings([*map(str, listed)]))
    counts = tuple(map(count, listed))
    assert model.features(game) == counts
    assert model.value(game) == model.weights[1:] @ counts
    assert tuple(len(term.squares) for term in explain(model, game).terms[1:]) == counts


@given(open_games())
def test_moves_are_the_legal_moves_and_the_six_are_phrases_like_any_other(game):
    theirs = with_turn(game, other(game.turn)).legal_moves()
    found = features(["own moves", "opponent moves", "six"], game)
    assert found == (len(game.legal_moves()), len(theirs), *features("six", game))


def test_a_function_sees_sets_of_squares_from_its_own_side():
    seen = []
    features([lambda board: seen.append(board) or 0], Game("W:W30,32,K5:B1,K2"))
    assert seen[0][:4] == ({1, 3}, {28}, {32}, {31})


def test_a_function_learns_just_as_the_phrase_that_it_copies():
    def back_row(board):
        return len(board.own_men & {1, 2, 3, 4})

    one, same = (train(30, features=["six", f], rate=0.001) for f in ("own men on 1-4", back_row))
    assert one.weights[7] != 0
    assert one.weights.tolist() == same.weights.tolist()


@pytest.mark.parametrize(
    "typed",
    [
        "six, own men on 1-4, opponent men on 29-32",
        " Six ,Own  Men on 1,2,3, 4 , opponent's men on 29 – 32,",
        "six, back row",
        [*map(str, BOOK), "back row"],
    ],
)
def test_a_list_is_the_same_however_it_is_typed(typed):
    assert Settings(typed).features == ("six", "own men on 1-4", "opponent men on 29-32")


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("own queens", "'own queens' is not a feature. Write own"),
        ("own men on 33", "'33' is no square"),
        ("own men on 4-1", "'4-1' is no square"),
        ("own moves on 1", "not a feature"),
        ([], "at least one"),
        ([7], "a phrase or a function"),
        (["every square"] * 9, "at most 1000"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(listed, cause):
    with pytest.raises(ValueError, match=cause):
        train(1, features=listed)


@pytest.mark.parametrize("name", READY_MADE)
def test_every_ready_made_list_learns_at_its_own_rate(name):
    model = train(3000, features=["six", name])
    assert model.value(Game("B:W30:B1,2,3")) > 0 > model.value(Game("W:W30:B1,2,3"))


def fails(board):
    return 1 / (len(board.own_men) - 9)


@pytest.mark.parametrize(
    "use",
    [
        lambda model: train(50, resume=model),
        lambda model: Player(model).choose(Game("B:W21-30:B1-9"), seconds=0.2),
        lambda model: model.value(Game("B:W21-30:B1-9")),
        lambda model: compare(model.settings.features, games=50, seeds=2),
    ],
)
@pytest.mark.parametrize(
    ("function", "kind", "cause"),
    [
        (fails, ZeroDivisionError, "in the feature fails, on B:W"),
        (lambda b: len(b.own_men) - 9 or np.nan, ValueError, "finite number, not nan\n.* on B:W"),
        (lambda b: len(b.own_men) - 9 or None, ValueError, "finite number, not None"),
    ],
)
def test_a_function_s_error_comes_back_as_itself_with_the_board(use, function, kind, cause):
    with pytest.raises(kind, match=cause):
        use(untrained(Settings(["six", function])))


def test_a_file_holds_a_function_s_name_and_asks_for_it(tmp_path):
    model = train(50, features=["six", "own men on 1-4", bridge], out=tmp_path / "mine.npz")
    with pytest.raises(ValueError, match=r"needs the function bridge.*features=\[bridge\]"):
        load_model(tmp_path / "mine.npz")
    again = load_model(tmp_path / "mine.npz", features=[bridge])
    assert again.features(Game()) == (12, 12, 0, 0, 0, 0, 4, 1)
    whole = train(80, features=model.settings.features)
    assert train(30, resume=again).weights.tolist() == whole.weights.tolist()
    assert play_match(again, "random", games=4, threads=2).score > 0.8


def test_a_stored_list_opens():
    model = load_model(FIXTURES / "features-v1.npz", features=[bridge])
    assert model.kind.names[-2:] == ("own men on 1-4", "bridge")
    assert model.weights.tolist() == train(20, features=model.settings.features).weights.tolist()


@pytest.mark.parametrize("stored", ["{}", ["{}"]])
def test_a_model_file_cannot_have_a_file_run(tmp_path, stored):
    script = tmp_path / "features.py"
    script.write_text("open(__file__ + '.ran', 'w')\nFEATURES = ['six']")
    named = str(script) if stored == "{}" else [str(script)]
    header = {"games": 0, "settings": {"features": named}, "history": []}
    write(tmp_path / "m.npz", header, np.zeros(7))
    with pytest.raises(ValueError, match="not a feature"):
        load_model(tmp_path / "m.npz")
    assert not list(tmp_path.glob("*.ran"))


def test_a_model_with_a_lambda_can_go_to_another_process():
    model = pickle.loads(pickle.dumps(train(5, features=[lambda board: len(board.own_men) / 2])))
    assert model.features(Game()) == (6,)


WORDS = "own opponent 's pieces men kings moves threatened on six back row 0 1 4 32 33 - – , ٣ ²"


@given(st.lists(st.sampled_from([*WORDS.split(), " ", " ", "\n"]) | st.text(max_size=2)))
def test_any_words_are_refused_or_read_and_then_written_as_they_were_meant(words):
    for text in "".join(words), " ".join(words), "own men on " + "".join(words):
        with suppress(ValueError):
            listed = read_features(text)
            assert read_features([*map(str, listed)]) == listed
