"""Turn PDN text into records, by playing each game's moves."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from checkers.fen import START_FEN, FenError
from checkers.game import Game
from checkers.moves import Move, read_squares
from checkers.pdn.lines import Comment, Line
from checkers.pdn.record import UNFINISHED, Record
from checkers.pdn.spelling import DASHES, standard_result, with_players
from checkers.pdn.syntax import GameText, PdnError, split_games

MAX_SIZE = 32_000_000
MAX_READINGS = 32  # ways to read a game's short captures that are followed at once

ENGLISH = "21"
_GAME_TYPES = {
    "0": "chess",
    "20": "international draughts",
    "22": "Italian draughts",
    "23": "American pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
    "50": "Othello",
}
_RED_STARTS = f"W{START_FEN[1:]}"


def parse_pdn(text: str) -> list[Record]:
    """Every game in the text. A bad one has an `error`; text with no game raises PdnError."""
    return list(iter_records(text))


def iter_records(text: str) -> Iterator[Record]:
    if len(text) > MAX_SIZE:
        raise PdnError(f"the text is longer than {MAX_SIZE:,} characters, which is the limit")
    games = list(split_games(text))  # text past a limit is refused before any move is played
    if not games:
        raise PdnError('there is no game in it: PDN has tags like [Event "x"] or moves like 11-15')
    for number, written in enumerate(games, 1):
        record = _to_record(written, text)
        record.number, record.source = number, text[written.start : written.end]
        yield record


def follow(start: Game, moves: Sequence[str]) -> tuple[Game, str | None]:
    """Play as many of the moves as are legal on a copy of `start`, and say what stopped them.

    Where two captures fit the same first and last squares, both are followed until one fails.
    """
    games = [start.copy()]
    ply, error = len(start.moves), None
    for text in moves:
        ply += 1
        try:
            games = _advance(games, _squares(text))
        except ValueError as reason:
            error = f"{_place(start, ply)}: {reason}".replace(_dashed(text), text, 1)
            break
        if len(games) > MAX_READINGS:
            break
    if len(games) == 1:
        return games[0], error
    turns = enumerate(zip(*(game.moves for game in games), strict=True))
    doubt, paths = next((ply, set(played)) for ply, played in turns if len(set(played)) > 1)
    text, choices = moves[doubt - len(start.moves)], " or ".join(map(str, sorted(paths)))
    return games[0].rewound(doubt), f"{_place(start, doubt + 1)}: {text} is ambiguous: {choices}"


def start_of_variation(game: Game, line: Line) -> Game:
    """A variation replaces the game's last move, but some writers let it carry on from there."""
    before = game.rewound(len(game.moves) - 1)
    fitting = (start for start in (before, game) if not follow(start, line.moves[:1])[1])
    return next(fitting, before)


def _to_record(written: GameText, text: str) -> Record:
    tags: dict[str, str] = {}
    repeated = []
    for name, value in written.tags:
        if name in tags:
            repeated.append((name, value))
        else:
            tags[name] = value
    tags = with_players(tags)
    result, remark = _result(written, tags)
    line = written.line
    try:
        start = _start(tags, line.moves)
    except (FenError, PdnError) as error:
        return Record(tags, Game(), str(error), result, playable=False)

    game, stopped_by = follow(start, line.moves)
    record = Record(tags, game, stopped_by or written.error, result, repeated_tags=repeated)
    plies = len(game.moves)
    record.notes = {ply: at for ply, at in line.notes.items() if at and ply <= plies}
    if record.error:
        record.unread = text[written.places[plies] : written.end].strip()
        if plies < 4 and re.search(r"\b(3[3-9]|4\d|50)[-x]", " ".join(line.moves)):
            record.error += " (its squares go past 32, so this may be international draughts)"
    if remark and remark not in record.comment(plies):
        record.notes.setdefault(plies, []).append(Comment(remark))
    return record


def _result(written: GameText, tags: dict[str, str]) -> tuple[str, str]:
    """The first result that the game gives, and a remark if it gives another too."""
    texts = [value for name, value in written.tags if name == "Result"] + [written.ending or ""]
    given = {standard_result(text, tags) or text: text for text in texts if text.strip("*? ")}
    result = next((each for each in given if standard_result(each, tags)), UNFINISHED)
    remark = f"The file gives more than one result: {' and '.join(given.values())}"
    return result, remark * (len(given) > 1)


def _start(tags: dict[str, str], moves: list[str]) -> Game:
    game_type = tags.get("GameType", "").split(",")[0].strip()
    if game_type.lower() not in (ENGLISH, "", "?", "english", "english draughts"):
        name = _GAME_TYPES.get(game_type, "an unknown game")
        raise PdnError(f"GameType {game_type:.40} is {name}, and only English draughts is played")
    variant = tags.get("Variant", "English") if "P1" in tags else "English"  # PlayStrategy's
    if not game_type and "english" not in variant.lower():
        raise PdnError(f"the variant is {variant:.40}, and only English draughts is played")
    red_starts = moves and re.match(r"2[1-4]\D+(1[7-9]|20)$", moves[0])
    try:
        return Game(tags.get("FEN", "").strip() or (_RED_STARTS if red_starts else None))
    except FenError as error:
        raise FenError(f"bad FEN tag: {error}") from None


def _advance(games: list[Game], squares: tuple[int, ...]) -> list[Game]:
    """Every way to play these squares in any of the games. With none, the games are unchanged."""
    if len(games) == 1 and len(moves := games[0].matching_moves(squares)) == 1:
        games[0].push(moves[0])
        return games
    advanced, errors = [], []
    for game in games:
        try:
            first, *others = _distinct(game.matching_moves(squares))
        except ValueError as error:
            errors.append(error)
            continue
        for twin, move in [(game, first), *((game.copy(), move) for move in others)]:
            twin.push(move)
            advanced.append(twin)
    if not advanced:
        raise errors[0]
    return advanced


def _distinct(moves: list[Move]) -> list[Move]:
    """A king that goes round a ring takes the same pieces either way, so one way is enough."""
    return list({frozenset(move.captured): move for move in moves}.values())


@lru_cache(maxsize=4096)
def _squares(text: str) -> tuple[int, ...]:
    return read_squares(text.translate(DASHES))


def _dashed(text: str) -> str:
    return re.sub("[xX×:]", "-", text)


def _place(start: Game, ply: int) -> str:
    return f"move {start.move_number(ply)}, ply {ply}"
