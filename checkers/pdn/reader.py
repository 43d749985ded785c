"""Turn PDN text into records, by playing each game's moves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import cycle, islice

from checkers.fen import START_FEN, FenError
from checkers.game import Game, ends_of
from checkers.moves import Move, read_squares
from checkers.pdn.comments import joined, read_comments
from checkers.pdn.lines import Line, Mark
from checkers.pdn.record import UNFINISHED, Record
from checkers.pdn.spelling import DASHES, standard_result, with_players
from checkers.pdn.syntax import GameText, PdnError, split_games
from checkers.pdn.tree import Node
from checkers.pieces import Side, other

MAX_SIZE = 32_000_000
MAX_READINGS = 32  # ways to read a game's short captures that are followed at once
FIRST_GAMES, AHEAD = 1_000, 2_000_000  # games, and characters
AT_ONCE = 200  # plies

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
    number = 0
    for number, written in enumerate(_split_ahead(text), 1):
        record = _to_record(written, text)
        record.number, record.source = number, text[written.start : written.end]
        yield record
    if not number:
        raise PdnError('there is no game in it: PDN has tags like [Event "x"] or moves like 11-15')


def _split_ahead(text: str) -> Iterator[GameText]:
    """The first games come at once. Then far ahead, so that a text past a limit is soon refused."""
    games, ahead = split_games(text), []
    yield from islice(games, FIRST_GAMES)
    for game in games:
        ahead.append(game)
        if game.end - ahead[0].start > AHEAD:
            yield from ahead
            ahead.clear()
    yield from ahead


def follow(start: Game, moves: Sequence[str]) -> tuple[Game, str | None]:
    """Play the moves, in a game that has none yet, while they are legal. Say what stopped them.

    Where two captures fit the same first and last squares, both are followed until one fails.
    """
    games, error = [start], None
    ends = [*map(_ends, moves, cycle((start.turn, other(start.turn))))]
    ply = 0
    while ply < len(moves):
        if len(games) == 1 and ends[ply]:  # most moves need no more than this, which is far quicker
            games[0].push_by_ends(ends[ply : ply + AT_ONCE])
            if ply < (ply := len(games[0].moves)):
                continue
        text, ply = moves[ply], ply + 1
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
    text, choices = moves[doubt], " or ".join(map(str, sorted(paths)))
    return games[0].rewound(doubt), f"{_place(start, doubt + 1)}: {text} is ambiguous: {choices}"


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
        record = Record(tags, Game(), result, playable=False)
        record.root.error = str(error)
        return record

    game, stopped_by = follow(start, line.moves)
    record = Record(tags, game, result, repeated_tags=repeated)
    error_text = stopped_by or written.error
    if not (line.notes or error_text or remark):
        return record
    end = _add_notes(record.root.line(), line, is_variation=False)
    if error_text:
        end.error, end.unread = error_text, text[written.places[end.ply] : written.end].strip()
        if end.ply < 4 and re.search(r"\b(3[3-9]|4\d|50)[-x]", " ".join(line.moves)):
            end.error += " (its squares go past 32, so this may be international draughts)"
    if remark not in end.comment:
        end.comment = joined(end.comment, remark)
    return record


def _add_notes(nodes: list[Node], line: Line, is_variation: bool) -> Node:
    """Give a line's notes to the nodes of its start and its legal moves. Returns the last."""
    for ply, notes in line.notes.items():
        if ply >= len(nodes):
            break
        texts, marks = [], []
        for note in notes:
            if isinstance(note, Mark) and ply:
                marks.append(note.symbol)
            elif not isinstance(note, Line):
                texts.append(note[0])
            elif not _add_variation(nodes[max(ply - 1, 0) : ply + 1], note):
                texts.append(f"({note})" * bool(str(note)))
        nodes[ply].marks += "".join(marks)
        if is_variation and not ply:
            nodes[1].preface = joined(*texts)
        else:
            read_comments(nodes[ply], texts)
    return nodes[-1]


def _add_variation(starts: list[Node], line: Line) -> bool:
    """A variation replaces the move before it, but some writers let it carry on from there."""
    for start in starts:
        played, stopped_by = follow(start.fresh_game(), line.moves)
        if played.moves:
            end = _add_notes(start.aside().grow(played), line, is_variation=True)
            if stopped_by:
                end.comment = joined(end.comment, str(line.after(len(played.moves))))
            return True
    return False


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


@lru_cache(maxsize=4096)
def _ends(text: str, turn: Side) -> int:
    """0 unless the text is just two squares."""
    with suppress(ValueError):
        first, last = _squares(text)
        return ends_of(first, last, turn)
    return 0


def _dashed(text: str) -> str:
    return re.sub("[xX×:]", "-", text)


def _place(start: Game, ply: int) -> str:
    return f"move {start.move_number(ply)}, ply {ply}"
