"""Write records as strict PDN 3.0."""

import re
import textwrap
from collections.abc import Iterator

from checkers.fen import START_FEN
from checkers.game import Game
from checkers.pdn.lines import Comment, Line, Mark, Note, one_line
from checkers.pdn.reader import ENGLISH, follow, start_of_variation
from checkers.pdn.record import UNFINISHED, Record
from checkers.pdn.spelling import standard_result
from checkers.pdn.syntax import MAX_NESTING

WIDTH = 79


def format_pdn(record: Record) -> str:
    """The record's text. What could not be read stays as it was written."""
    if not record.playable:
        return record.source
    tags = "\n".join(f'[{_tag_name(name)} "{_escape(value)}"]' for name, value in _tags(record))
    line = Line(list(map(str, record.game.moves)), record.notes)
    body = " ".join([*_words(Game(record.game.start_fen), line, 0)])
    body = body if record.unread else f"{body} *".lstrip()
    lines = textwrap.wrap(body, WIDTH, break_long_words=False, break_on_hyphens=False)
    # Text that begins like the rest of a move is set apart, or it would be read as part of one.
    unread = re.sub("^[-‐‑–—−xX×:]", r"    \g<0>", record.unread)
    return "\n".join([tags, "", *lines, *filter(None, [unread])]).replace("\0", " ")


def format_variations(record: Record, ply: int) -> list[str]:
    """The text of each line that the record offers instead of the move that made this ply."""
    game = record.game.rewound(ply)
    return [
        " ".join(_variation(game, note, 1)).replace("\0", " ")
        for note in record.notes.get(ply, ())
        if isinstance(note, Line)
    ]


def _tags(record: Record) -> list[tuple[str, str]]:
    tags = dict(record.tags)
    written = tags.get("Result", "")
    if (result := standard_result(written, tags) or record.result) != UNFINISHED:
        tags["Result"] = result
    elif not written.strip("? "):
        tags["Result"] = UNFINISHED
    tags["GameType"] = ENGLISH
    if record.game.start_fen != START_FEN or "FEN" in tags:
        tags["FEN"] = record.game.start_fen
    repeated = [tag for tag in record.repeated_tags if tag[0] not in ("Result", "GameType", "FEN")]
    # Each second value goes right after the first, where no reader takes it for a new game.
    order = {name: place for place, name in enumerate(tags)}
    return sorted([*tags.items(), *repeated], key=lambda tag: order.get(tag[0], len(order)))


def _tag_name(name: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", name[:1].upper() + name[1:100])
    return name if name[:1].isalpha() else f"X{name}"


def _escape(value: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f\u2028\u2029]+", " ", re.sub(r'["\\]', r"\\\g<0>", value))


def _words(start: Game, line: Line, depth: int) -> Iterator[str]:
    """The line from `start`, in pieces. NUL stands for a space where no line may break."""
    played = follow(start, line.moves)[0].moves[len(start.moves) :]
    game, first_ply = start.copy(), len(start.moves) + 1
    yield from _notes(game, line.notes.get(0, []), depth)
    interrupted = True
    for index, move in enumerate(played):
        number = ""
        if game.turn == "black" or interrupted:
            dots = "." if game.turn == "black" else "..."
            number = f"{game.move_number(first_ply + index)}{dots}\0"
        game.push(move)
        notes, strength = line.notes.get(index + 1, []), ""
        if notes and isinstance(notes[0], Mark) and not notes[0].symbol.startswith("$"):
            strength, notes = notes[0].symbol, notes[1:]
        yield f"{number}{move}{strength}"
        yield from _notes(game, notes, depth)
        interrupted = bool(notes)
    if len(played) < len(line.moves):
        yield _comment(str(line.after(len(played))))


def _notes(game: Game, notes: list[Note], depth: int) -> Iterator[str]:
    for note in notes:
        if isinstance(note, Comment):
            yield _comment(note.text)
        elif isinstance(note, Mark):  # `!` and `?` are allowed only where they touch a move
            yield note.symbol if note.symbol.startswith("$") else _comment(note.symbol)
        elif depth < MAX_NESTING and (words := " ".join(_variation(game, note, depth + 1))):
            yield f"({words})"
        else:
            yield _comment(str(note))


def _variation(game: Game, line: Line, depth: int) -> Iterator[str]:
    return _words(start_of_variation(game, line), line, depth)


def _comment(text: str) -> str:
    """PDN has no escape for a brace inside a comment."""
    return "{" + one_line(text.replace("{", "(").replace("}", ")")) + "}"
