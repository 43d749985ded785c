"""Random positions and games for the property tests."""

from hypothesis import strategies as st

from checkers import Game


@st.composite
def fens(draw, most=12):
    """Any legal set-up, with at least one piece a side."""
    squares = draw(st.permutations(range(1, 33)))
    red, black = draw(st.integers(1, most)), draw(st.integers(1, most))

    def listed(some):
        return ",".join(f"{draw(st.sampled_from(['', 'K']))}{square}" for square in some)

    turn = draw(st.sampled_from("BW"))
    return f"{turn}:W{listed(squares[:red])}:B{listed(squares[red : red + black])}"


def open_games(most=12):
    return fens(most).map(Game).filter(lambda game: not game.outcome())
