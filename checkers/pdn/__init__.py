"""PDN, the notation of game files: read as people really write it, written as the standard asks.

>>> (record,) = parse_pdn('[Event "Club night"] 11-15 22-18 {The Single Corner} 15-22 1-0')
>>> record.result, record.comment(2)
('1-0', 'The Single Corner')
>>> print(format_pdn(record))
[Event "Club night"]
[Result "1-0"]
[GameType "21"]
<BLANKLINE>
1. 11-15 22-18 {The Single Corner} 2. 15x22 *
"""

from checkers.pdn.collection import append_games, iter_pdn, read_pdn, remove_game, save_game
from checkers.pdn.reader import parse_pdn
from checkers.pdn.record import Record, result_of
from checkers.pdn.syntax import PdnError
from checkers.pdn.tree import Node
from checkers.pdn.writer import format_pdn

__all__ = [
    "Node",
    "PdnError",
    "Record",
    "append_games",
    "format_pdn",
    "iter_pdn",
    "parse_pdn",
    "read_pdn",
    "remove_game",
    "result_of",
    "save_game",
]
