"""Cut PDN text into games, and each game into tags, moves and notes. No move is checked here."""

import re
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field

from checkers.pdn import tokens
from checkers.pdn.comments import tidied
from checkers.pdn.lines import Comment, Line, Mark
from checkers.pdn.spelling import as_one_capture, numbered

MAX_GAMES = 100_000
MAX_GAME_LENGTH = 500_000
MAX_NESTING = 64
MAX_NOTES = 1_000_000
"""Tags, comments, marks, variations and stray words in one text."""

_KNOWN_TAGS = {
    name.lower(): name
    for name in "Event Site Date Round Black White Red Result FEN GameType".split()  # noqa: SIM905
}


class PdnError(ValueError):
    """The text or the file as a whole cannot be used."""


@dataclass
class GameText:
    """One game as it is written, and where it stands in the text."""

    start: int
    end: int = 0
    tags: list[tuple[str, str]] = field(default_factory=list)
    line: Line = field(default_factory=Line)
    ending: str | None = None
    """The result or star after the moves."""
    error: str | None = None
    places: array[int] = field(default_factory=lambda: array("I"))
    """Where each move of the main line begins, and after an error where the unread text does."""


def split_games(text: str) -> Iterator[GameText]:
    """The games in order. Prose between them, such as a title, belongs to none."""
    position = count = notes = 0
    while position < len(text):
        scanner = _Scanner(text, position)
        position = scanner.scan()
        notes += scanner.notes
        if notes > MAX_NOTES:
            raise PdnError(f"there are more than {MAX_NOTES:,} tags and notes, which is the limit")
        if scanner.found_game():
            count += 1
            if count > MAX_GAMES:
                raise PdnError(f"there are more than {MAX_GAMES:,} games, which is the limit")
            yield scanner.game


class _Scanner:
    """Reads one game, from a place in the text."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.game = GameText(start)
        self.open_lines = [self.game.line]  # the main line, then each unclosed variation
        self.names: set[str] = set()
        self.previous = ""  # the kind of the token before this one
        self.opens_with_prose = self.opens_with_heading = False
        self.from_the_top: bool | None = None  # for lettered squares: where the first mover sits
        self.variation_start = 0  # of the outermost that is open
        self.moves = self.notes = 0

    def scan(self) -> int:
        """Fill in `game`, and return the place where the next one may start."""
        game, text, position = self.game, self.text, self.game.start
        limit = position + MAX_GAME_LENGTH
        game.start = game.end = self._after_gap(position)
        while token := tokens.TOKEN.match(text, position):
            kind, position = token.lastgroup or "", token.end()
            if kind == "end":
                break
            if position > limit:
                return self._give_up(f"it is longer than {MAX_GAME_LENGTH:,} characters", token)
            if kind == "move" and not (game.ending or token["one"]):  # by far the commonest
                self._add_move(token[kind], token)
                position = self._add_plain_moves(position, limit)
            elif self._begins_next_game(kind, token):
                return self._finish(token.start())
            elif heading := self._heading(kind, token):
                game.line.add(Comment(tidied(heading[0])))
                self.opens_with_heading |= not self.previous
                kind, position, self.notes = "heading", heading.end(), self.notes + 1
            elif kind == "unclosed":
                return self._give_up("a comment is opened with { and never closed", token)
            elif kind == "open" and len(self.open_lines) > MAX_NESTING:
                return self._give_up(f"variations are nested more than {MAX_NESTING} deep", token)
            else:
                self.opens_with_prose |= kind == "word" and not self.previous
                self._take(kind, token)
            self.previous, game.end = kind, position
        return self._finish(position)

    def found_game(self) -> bool:
        game = self.game
        if game.tags:
            return True
        # "Games 1-20" above a collection is a title, though it holds what looks like a move.
        title = self.opens_with_prose and self.moves < (1 if game.ending else 3)
        title |= self.opens_with_heading and not self.moves
        return not title and bool(game.line.moves or game.error)

    def _begins_next_game(self, kind: str, token: re.Match[str]) -> bool:
        game = self.game
        if game.ending:  # only a closing remark, right after the result, is still this game's
            return kind != "comment" or bool(
                tokens.BLANK_LINE.search(self.text, token.start(), token.start(kind))
            )
        if token["one"]:
            return len(self.open_lines) == 1 and len(game.line.moves) > 1
        if game.line.moves and self._heading(kind, token):
            return bool(tokens.BLANK_LINE.search(self.text, token.start(), token.start(kind)))
        name = self._tag_name(kind, token)
        if not name:
            return False
        if game.line.moves or len(self.open_lines) > 1:
            return True
        if not game.tags:
            return bool(self.previous) and self.previous != "comment"
        # A tag may stand twice in one game, but a problem needs neither moves nor a result.
        return name in self.names and (
            self.previous not in ("tag", "unquoted_tag")
            or ("FEN" in self.names and name in ("FEN", game.tags[0][0]))
            or bool(tokens.BLANK_LINE.search(self.text, token.start(), token.start(kind)))
        )

    def _heading(self, kind: str, token: re.Match[str]) -> re.Match[str] | None:
        """The lines of words that begin with this token, if they stand before a game's moves."""
        if kind not in ("word", "number") or len(self.open_lines) > 1:
            return None
        start = token.start(kind)
        if self.previous and not re.search("[\r\n]", self.text[token.start() : start]):
            return None
        heading = tokens.HEADING_OF_A_GAME.match(self.text, start)
        return heading or (None if self.moves else tokens.HEADING.match(self.text, start))

    def _add_move(self, text: str, token: re.Match[str]) -> None:
        moves = self.open_lines[-1].moves
        if moves and (capture := as_one_capture(moves[-1], text)):
            moves[-1] = capture
            return
        moves.append(sys.intern(text))
        self.moves += token.lastgroup != "word"
        if len(self.open_lines) == 1:
            self.game.places.append(token.start())

    def _add_plain_moves(self, start: int, limit: int) -> int:
        """All at once, for speed. Returns where they end."""
        line = self.game.line
        if len(self.open_lines) > 1 or not (
            run := tokens.PLAIN_MOVES.match(self.text, start, limit)
        ):
            return start
        found = list(tokens.PLAIN_MOVE.finditer(self.text, start, run.end()))
        moves = [sys.intern(each[1]) for each in found]
        if as_one_capture(line.moves[-1], moves[0]):
            return start
        line.moves += moves
        self.game.places.extend(map(re.Match.start, found))
        self.moves += len(moves)
        return run.end()

    def _tag_name(self, kind: str, token: re.Match[str]) -> str | None:
        if kind not in ("tag", "unquoted_tag"):
            return None
        written = token["name"] or token["bare_name"]
        name = _KNOWN_TAGS.get(written.lower(), written)
        remark = kind == "unquoted_tag" and self.game.line.moves and name not in ("Event", "FEN")
        return None if remark else name  # such as [White resigns]

    def _take(self, kind: str, token: re.Match[str]) -> None:
        game, line, text = self.game, self.open_lines[-1], token[kind]
        on_main_line = line is game.line
        self.notes += kind not in ("number", "move", "lettered")
        if kind == "lettered":
            if self.from_the_top is None:
                self.from_the_top = text[1] == "6" and "FEN" not in self.names
            self._add_move(numbered(text, self.from_the_top), token)
        elif name := self._tag_name(kind, token):
            value = token["value"] or token["loose_value"] or token["bare_value"] or ""
            game.tags.append((name, re.sub(r'\\(["\\])', r"\1", value)))
            self.names.add(name)
        elif kind == "comment":
            line.add(Comment(tidied(text[1:-1])))
        elif kind == "line_comment":
            line.add(Comment(text[1:].strip()))
        elif kind == "mark":
            line.add(Mark(text.strip("()")))
        elif kind == "star" and self._marks_forced_move(token):
            line.add(Mark("$7"))
        elif on_main_line and (kind in ("star", "result") or (kind == "verdict" and line.moves)):
            game.ending = text
        elif kind == "open":
            self.variation_start = token.start() if on_main_line else self.variation_start
            self.open_lines.append(Line())
            line.add(self.open_lines[-1])
        elif kind == "close" and not on_main_line:
            self.open_lines.pop()
        elif kind == "setup" and on_main_line and not line.moves:
            game.tags.insert(0, ("FEN", token["fen"]))
        elif kind in ("move", "close", "setup") or (kind == "word" and re.search(r"\d", text)):
            self._add_move(text, token)  # if it is a mistyped one, replaying will stop and say so
        elif kind != "number" and text.strip(".…"):
            self._add_words(line, text)

    def _add_words(self, line: Line, text: str) -> None:
        """Keep words that stand outside braces as a comment."""
        notes = line.notes.get(len(line.moves))
        last = notes[-1] if notes and self.previous == "word" else None
        if notes and isinstance(last, Comment) and len(last.text) < 1000:
            notes[-1] = Comment(f"{last.text} {text}")
        else:
            line.add(Comment(text))

    def _marks_forced_move(self, star: re.Match[str]) -> bool:
        text, end = self.text, star.end()
        if self.previous not in ("move", "mark") or tokens.NEW_GAME_AHEAD.match(text, end):
            return False
        return bool(
            star[0] == "*"  # it touches the move
            or len(self.open_lines) > 1
            or tokens.SAME_GAME_AHEAD.match(text, end)
            or (self.game.tags and tokens.MOVE_AHEAD.match(text, end))
        )

    def _finish(self, position: int) -> int:
        if len(self.open_lines) > 1:
            self._stop_reading("a variation is opened with ( and never closed", position)
        return position

    def _give_up(self, error: str, token: re.Match[str]) -> int:
        """Leave the rest of the game unread, and go on at the next tag."""
        next_tag = tokens.NEXT_TAG.search(self.text, token.end())
        end = next_tag.start() if next_tag else len(self.text)
        self.game.end = token.start() + len(self.text[token.start() : end].rstrip())
        self._stop_reading(error, token.start())
        return end

    def _stop_reading(self, error: str, place: int) -> None:
        game = self.game
        if len(self.open_lines) > 1:  # the whole of an unfinished variation is left unread
            game.line.notes[len(game.line.moves)].pop()
            place = self.variation_start
        game.error = error
        game.places.append(place)

    def _after_gap(self, position: int) -> int:
        gap = tokens.GAP.match(self.text, position)
        return gap.end() if gap else position
