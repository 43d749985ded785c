"""The words of PDN, as regular expressions. Each is bounded or possessive, so none can hang."""

import re

_GAP = r"[\s,;\ufeff\u200b\x00\x1a]"  # files joined end to end keep their BOMs and end marks
_DASH = r"\s{0,3}[-‐‑–—−]\s{0,3}"
_MOVE = r"\d{1,2}(?:\s{0,3}[-‐‑–—−xX×:]\s{0,3}\d{1,2}){1,12}+(?!\d)"
_RESULT = (
    rf"(?:(?:1/2|½|0\.5)(?:{_DASH}(?:1/2|½|0\.5))?|[012]{_DASH}0|0{_DASH}[12]|1{_DASH}1)(?!\d)"
)
_TAG_START = r"""\[[ \t]{0,9}[A-Za-z][\w-]{0,99}\s{0,99}["“”„]"""
_BEFORE_A_TAG = rf"(?:[^{{}}\[]++|(?!{_TAG_START})\[)"

TOKEN = re.compile(
    rf"""{_GAP}*+(?:
      (?P<result>{_RESULT})
    | (?:\d{{1,4}}\.\s*+)?(?!{_RESULT})(?P<move>{_MOVE})
    | (?P<number>\d{{1,4}}(?:\s?\.++|…|\)?(?=\s{{1,9}}{_MOVE})))
    | (?P<tag>(?={_TAG_START})\[\s*(?P<name>[\w-]+)\s*.(?:
          (?<=")(?P<value>(?:[^"\\]|\\.){{0,4000}}+)"\s{{0,99}}\]
        | (?P<loose_value>[^\r\n]*?)(?:["“”][ \t]{{0,9}}\]|["“”\]]?[ \t]{{0,9}}(?![^\r\n]))))
    | (?P<unquoted_tag>\[(?P<bare_name>[A-Za-z]\w{{0,99}})[ ](?P<bare_value>[^\[\]\r\n]*+)\])
    | (?P<comment>\{{(?:
          [^{{}}]*+
        | (?:{_BEFORE_A_TAG}|\{{[^{{}}]*+\}})*+  # with a comment inside it
        | (?:{_BEFORE_A_TAG}|\{{)*+              # with a stray brace inside it
      )\}})
    | (?P<unclosed>\{{)
    | (?P<line_comment>%[^\r\n]*+)
    | (?P<mark>[!?]++|\([!?]{{1,9}}\)|\$\d{{1,3}}+)
    | (?P<star>\*)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<setup>/\s?FEN\s*+"(?P<fen>[^"/]*+)"\s?/)
    | (?P<word>\[?[^\s{{()\[*]++|\[)
    | (?P<end>\Z)
    )""",
    re.VERBOSE,
)
NEXT_TAG = re.compile(rf"{_TAG_START}|\Z")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\r[ \t]*+\r(?!\n)")

# A star ends a game, but players also put one after a forced move. What follows tells which.
NEW_GAME_AHEAD = re.compile(rf"{_GAP}*+(?:\[|1\.(?!\.)|\Z)|[^\S\n]*+(?:{BLANK_LINE.pattern})")
SAME_GAME_AHEAD = re.compile(rf"\s*+(?:\d+\.|{_RESULT})")
MOVE_AHEAD = re.compile(rf"[ \t]*+{_MOVE}")
