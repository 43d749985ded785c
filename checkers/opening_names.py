"""What players call an opening. It goes by position, whatever the order of the moves."""

from functools import cache

from checkers.ballots import ballots
from checkers.bitboard import Board
from checkers.game import Game, game_after

NAMES = {
    "9-13": "Edinburgh",
    "9-14": "Double Corner",
    "10-14": "Denny",
    "10-15": "Kelso",
    "11-15": "Old Faithful",
    "11-16": "Bristol",
    "12-16": "Dundee",
    "9-13 22-18 11-15": "Edinburgh Single",
    "9-14 23-18": "Double Cross",
    "10-14 22-18 12-16": "White Doctor",
    "10-15 21-17 7-10": "Octopus",
    "10-15 22-17 15-19": "Skullcracker",
    "10-15 23-18": "Kelso Cross",
    "11-15 21-17": "Switcher",
    "11-15 22-17 8-11 17-13 4-8 25-22": "Douglas",
    "11-15 22-17 8-11 17-13 15-18": "Maid of the Mill",
    "11-15 22-17 9-13 17-14": "Boston",
    "11-15 22-17 15-19": "Dyke",
    "11-15 22-18": "Single Corner",
    "11-15 23-18": "Cross",
    "11-15 23-18 8-11 18-14": "Waterloo",
    "11-15 23-19 8-11 22-17 3-8": "Alma",
    "11-15 23-19 8-11 22-17 4-8": "Old Fourteenth",
    "11-15 23-19 8-11 22-17 9-13": "Laird and Lady",
    "11-15 23-19 8-11 22-17 11-16": "Glasgow",
    "11-15 23-19 8-11 22-17 15-18": "Centre",
    "11-15 23-19 8-11 26-23": "Nailor",
    "11-15 23-19 9-13": "Will o' the Wisp",
    "11-15 23-19 9-14 22-17 5-9": "Fife",
    "11-15 23-19 9-14 22-17 6-9": "Souter",
    "11-15 23-19 9-14 22-17 7-11": "Whilter",
    "11-15 23-19 9-14 27-23": "Defiance",
    "11-15 24-19": "Second Double Corner",
    "11-15 24-20": "Ayrshire Lassie",
    "11-16 23-18": "Bristol Cross",
    "11-16 24-19": "Paisley",
}
_LONGEST = max(len(moves.split()) for moves in NAMES)

Key = tuple[Board, bool]  # and whether Red is to move


def opening_name(game: Game) -> str:
    """The last name that the game has earned, and its ballot.

    >>> opening_name(game_after("11-15 22-17 8-11 23-19 4-8 17-13"))
    'Old Fourteenth, ballot 116'
    """
    return ", ".join(filter(None, (_latest(table, game) for table in _tables())))


def traditional_name(game: Game) -> str:
    return _latest(_tables()[0], game)


def _latest(table: dict[Key, str], game: Game) -> str:
    turns = (game.first_turn == "red", game.first_turn != "red")
    positions = [(board, turns[ply % 2]) for ply, board in enumerate(game.boards[: _LONGEST + 1])]
    return next((table[each] for each in reversed(positions) if each in table), "")


@cache
def _tables() -> list[dict[Key, str]]:
    numbers = {" ".join(each.moves): f"ballot {each.number}" for each in ballots()}
    games = [{game_after(moves): name for moves, name in each.items()} for each in (NAMES, numbers)]
    return [{(g.board, g.turn == "red"): name for g, name in each.items()} for each in games]
