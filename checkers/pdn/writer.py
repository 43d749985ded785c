"""Write records as strict PDN 3.0."""

import re
import textwrap
from collections.abc import Iterator

from checkers.fen import START_FEN, format_fen
from checkers.pdn.comments import braced, commands, joined, tidied
from checkers.pdn.reader import ENGLISH
from checkers.pdn.record import UNFINISHED, Record
from checkers.pdn.spelling import standard_result
from checkers.pdn.syntax import MAX_NESTING, PdnError
from checkers.pdn.tokens import HEADING, HEADING_OF_A_GAME
from checkers.pdn.tree import Node

WIDTH = 79


def format_pdn(record: Record) -> str:
    """The record's text. What could not be read stays as it was written."""
    if not record.playable:
        return record.source
    check_nesting(record.root)
    tags = "\n".join(f'[{_tag_name(name)} "{_escape(value)}"]' for name, value in _tags(record))
    end = record.end
    body = joined("".join(_words(record.root, end)).lstrip(), "" if end.unread else "*")
    lines = (
        textwrap.fill(part, WIDTH, break_long_words=False, break_on_hyphens=False)
        for part in (body.split("\n") if body else ())
    )
    # Text that begins like the rest of a move is set apart, or it would be read as part of one.
    unread = re.sub("^[-‐‑–—−xX×:]", r"    \g<0>", end.unread)
    text = "\n".join([tags, "", *lines]).replace("\0", " ")
    if HEADING_OF_A_GAME.match(unread) or (not end.ply and HEADING.match(unread)):
        return f"{text.rstrip()} {unread}"  # on a line of its own, it would pass for a heading
    return "\n".join(filter(None, [text, unread]))


def check_nesting(root: Node) -> None:
    depth = 0
    for each in root.written_order():
        depth += (each == "(") - (each == ")")
        if depth > MAX_NESTING:
            raise PdnError(f"variations can be nested at most {MAX_NESTING} deep")


def _tags(record: Record) -> list[tuple[str, str]]:
    tags = dict(record.tags)
    written = tags.get("Result", "")
    if (result := standard_result(written, tags) or record.result) != UNFINISHED:
        tags["Result"] = result
    elif not written.strip("? "):
        tags["Result"] = UNFINISHED
    tags["GameType"] = ENGLISH
    if (fen := format_fen(record.root.position())) != START_FEN or "FEN" in tags:
        tags["FEN"] = fen
    if "PlyCount" in tags and not record.error:
        tags["PlyCount"] = str(record.end.ply)
    repeated = [tag for tag in record.repeated_tags if tag[0] not in ("Result", "GameType", "FEN")]
    # Each second value goes right after the first, where no reader takes it for a new game.
    order = {name: place for place, name in enumerate(tags)}
    return sorted([*tags.items(), *repeated], key=lambda tag: order.get(tag[0], len(order)))


def _tag_name(name: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", name[:1].upper() + name[1:100])
    return name if name[:1].isalpha() else f"X{name}"


def _escape(value: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f\u2028\u2029]+", " ", re.sub(r'["\\]', r"\\\g<0>", value))


def _words(root: Node, end: Node) -> Iterator[str]:
    """The moves and notes, in pieces. NUL stands for a space where no line may break."""
    yield from _notes(root, end)
    space, interrupted = " ", True
    for each in root.written_order():
        if isinstance(each, str):
            yield f"{space}(" if each == "(" else ")"
            space, interrupted = "" if each == "(" else " ", True
            continue
        if each.preface:
            yield space + braced(each.preface)
            space, interrupted = " ", True
        by_black = each.turn == "red"
        number = f"{each.number}{'.' if by_black else '...'}\0" * (by_black or interrupted)
        notes = [*_notes(each, end)]
        yield from (f"{space}{number}{each.move}{re.sub('[^!?]', '', each.marks)}", *notes)
        space, interrupted = " ", bool(notes)


def _notes(node: Node, end: Node) -> Iterator[str]:
    yield from (f" {glyph}" for glyph in re.findall(r"\$\d+", node.marks))
    if said := "".join(commands(node)):
        yield " {" + said.replace(" ", "\0") + "}"
    if node.comment.strip():
        yield f" {braced(node.comment)}"
    if node.unread and node is not end:
        yield f" {braced(f'Not played: {tidied(node.unread)}')}"
