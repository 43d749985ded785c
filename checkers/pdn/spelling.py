"""Other ways to write moves and results, turned into the standard ones."""

import re
from collections.abc import Mapping
from functools import lru_cache

from checkers.pieces import SideNames

DASHES = str.maketrans("‐‑–—−", "-----")
_RESULTS = {
    **dict.fromkeys(["1-0", "2-0"], "1-0"),
    **dict.fromkeys(["0-1", "0-2"], "0-1"),
    **dict.fromkeys(["1/2-1/2", "1/2", "½-½", "½", "0.5-0.5", "0.5", "1-1"], "1/2-1/2"),
    **dict.fromkeys(["draw", "drawn", "adraw", "gamedrawn", "drawagreed"], "1/2-1/2"),
    "0-0": "0-0",
}
_WIN_OR_LOSS = re.compile(r"(black|white|red|[bwr])\.?(?:(wins?|won)|resign(?:s|ed)|loses|lost)")


def standard_result(text: str, tags: Mapping[str, str]) -> str | None:
    """A result in the form that English draughts uses, or None if the text is no result.

    >>> standard_result("White wins.", {}), standard_result("Red resigns", {})
    ('0-1', '0-1')
    """
    bare = "".join(text.translate(DASHES).lower().split()).rstrip(".!")
    if not (said := _WIN_OR_LOSS.fullmatch(bare)):
        return _RESULTS.get(bare)
    # In a tournament Red moves first. Only a game of Black against Red has it second.
    moved_first = said[1][0] == "b" or (said[1][0] == "r" and file_sides(tags).red != "Red")
    return "1-0" if moved_first == bool(said[2]) else "0-1"


def file_sides(tags: Mapping[str, str]) -> SideNames:
    """What a game's tags call the sides. Some name a side in place of its player.

    >>> file_sides({"Black": "Red", "White": "White"})
    SideNames(black='Red', red='White')
    """
    if "Red" in tags and tags["Red"] == tags.get("White"):
        return SideNames("Black", "Red")
    red_is_first = "Red" in tags or tags.get("Black", "").strip().lower() == "red"
    return SideNames("Red" if red_is_first else "Black", "White")


def with_players(tags: dict[str, str]) -> dict[str, str]:
    """The tags, with the players under Black and White too if they stand under other names."""
    red = "White" if "Black" in tags and "White" not in tags else "Black"
    others = {"P1": "Black", "P2": "White", "Red": red}
    return tags | {
        usual: tags[name] for name, usual in others.items() if name in tags and usual not in tags
    }


def numbered(move: str, from_the_top: bool) -> str:
    """A move with chess's names for the squares, by their numbers.

    >>> numbered("e3-f4", from_the_top=False), numbered("d6xf4", from_the_top=True)
    ('10-14', '10x19')
    """

    def number(name: re.Match[str]) -> str:
        file, rank = ord(name[1].lower()) - ord("a"), int(name[2]) - 1
        square = 4 * rank + 4 - file // 2
        is_dark = file % 2 == rank % 2
        return str(33 - square if from_the_top else square) if is_dark else name[0]

    return re.sub("([a-hA-H])([1-8])", number, move)


@lru_cache(maxsize=2**14)
def as_one_capture(hop: str, next_hop: str) -> str | None:
    """Two jumps as one move, if the second starts where the first lands. No reply could.

    >>> as_one_capture("11x18", "18x25"), as_one_capture("11-15", "15-19")
    ('11x18x25', None)
    """
    first, second = ([*map(int, re.findall(r"\d{1,2}", text))] for text in (hop, next_hop))
    if min(len(first), len(second)) < 2 or first[-1] != second[0]:
        return None
    are_jumps = min(abs(first[-1] - first[-2]), abs(second[1] - second[0])) > 5
    return "x".join(map(str, first + second[1:])) if are_jumps else None
