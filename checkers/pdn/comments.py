"""What stands between braces: words, and the commands for clocks and drawings.

Files wrap their lines anywhere, so only a blank line stands for a new line of a comment.
"""

import re
from collections.abc import Iterator

from checkers.pdn.tree import Drawing, Node

_RING = r"[GRBY](?:0?[1-9]|[12]\d|3[0-2])"
_ARROW = r"[GRBY](?:0[1-9]|[12]\d|3[0-2]){2}"
_COMMAND = re.compile(
    rf"\[%(?:clk (\d{{1,3}}):(\d\d):(\d\d(?:\.\d{{1,3}})?)"
    rf"|csl ({_RING}(?:,{_RING})*)|cal ({_ARROW}(?:,{_ARROW})*))\] ?",
    re.ASCII,
)


def tidied(text: str) -> str:
    r"""Only ASCII's spaces are tidied: another may be a byte of a letter that was misread.

    >>> tidied(" One\r\n  line.\r\n\r\nAnother. ")
    'One line.\nAnother.'
    """

    def gap(spaces: re.Match[str]) -> str:
        return "\n" * ((spaces[0].count("\n") or spaces[0].count("\r")) - 1) or " "

    return re.sub(r"\s+", gap, text, flags=re.ASCII).strip(" \n")


def joined(*texts: str) -> str:
    return " ".join(filter(None, texts))


def read_comments(node: Node, texts: list[str]) -> None:
    """Add the words to the node's comment, and carry out the commands."""

    def obey(command: re.Match[str]) -> str:
        hours, minutes, seconds, rings, arrows = command.groups()
        if hours:
            node.clock = round(3600 * int(hours) + 60 * int(minutes) + float(seconds), 3)
        else:
            node.drawings += tuple(
                Drawing(tuple(map(int, re.findall(r"\d\d?", item))), item[0])
                for item in dict.fromkeys((rings or arrows).split(","))
            )
        return ""

    node.comment = joined(node.comment, _COMMAND.sub(obey, joined(*texts)).strip(" \n"))


def commands(node: Node) -> Iterator[str]:
    if node.clock is not None:
        minutes, seconds = divmod(node.clock, 60)
        exact = f"{seconds:06.3f}".rstrip("0").rstrip(".")
        yield f"[%clk {minutes // 60:.0f}:{minutes % 60:02.0f}:{exact}]"
    for name, count in ("csl", 1), ("cal", 2):
        items = [
            each.colour + "".join(f"{square:02}" for square in each.squares)
            for each in node.drawings
            if len(each.squares) == count
        ]
        if items:
            yield f"[%{name} {','.join(items)}]"


def braced(text: str) -> str:
    """PDN has no escape for a brace inside a comment."""
    text = text.replace("{", "(").replace("}", ")").replace("\0", " ")
    spaced = tidied(re.sub(r"\r\n?|\n", "\n", text).replace("\n", "\0").strip("\0 "))
    return "{" + re.sub(" ?(\0[\0 ]*)", lambda gap: "\n" * (gap[1].count("\0") + 1), spaced) + "}"
