"""Finding places in a game's moves. A ply is one side's move."""

from itertools import takewhile

from checkers.game import Game


def rewound(game: Game, plies: int) -> Game:
    """A copy of the game with only its first plies."""
    game = game.copy()
    for _ in game.moves[max(plies, 0) :]:
        game.pop()
    return game


def shared_plies(one: Game, another: Game) -> int:
    """How far two games from the same start go alike."""
    pairs = zip(one.moves, another.moves, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def move_number(game: Game, ply: int) -> int:
    """The number that a ply is printed under. Black's move comes first under each."""
    return (ply + 1 + game.start_fen.startswith("W")) // 2
