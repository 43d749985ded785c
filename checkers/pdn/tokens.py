"""The words of PDN, as regular expressions. Each is bounded or possessive, so none can hang."""

import re

_GAP = r"[\s,;\ufeff\u200b\x00\x1a]"  # files joined end to end keep their BOMs and end marks
_DASH = r"\s{0,3}[-‐‑–—−]\s{0,3}"
_MOVE = r"\d{1,2}(?:\s{0,3}[-‐‑–—−xX×:]\s{0,3}\d{1,2}){1,12}+(?!\d)"
_LETTERED = r"[a-hA-H][1-8](?:[-‐‑–—−xX×:][a-hA-H][1-8]){1,12}+(?!\d)"
_RESULT = (
    rf"(?:(?:1/2|½|0\.5)(?:{_DASH}(?:1/2|½|0\.5))?|[012]{_DASH}0|0{_DASH}[12]|1{_DASH}1)(?!\d)"
)
# "White wins" is the result where it ends a line or a sentence, and the game does not go on.
_VERDICT = (
    r"(?:(?i:(?:black|white|red|[bwr]\.)[ ]?(?:wins?|won|resign(?:s|ed)|loses|lost)"
    r"|(?:game[ ])?drawn|a[ ]draw|draw[ ]agreed)|Draw|DRAW)"
    rf"(?:[.!]++|(?=[ \t]*+(?![^\r\n])))(?!\s*+(?:(?!1\.[^.])\d+\.|\*|{_RESULT}))"
)
_TAG_START = r"""\[[ \t]{0,9}[A-Za-z][\w-]{0,99}\s{0,99}["“”„]"""
_BEFORE_A_TAG = rf"(?:[^{{}}\[]++|(?!{_TAG_START})\[)"

TOKEN = re.compile(
    rf"""{_GAP}*+(?:
      (?P<result>{_RESULT})
    | (?:(?P<one>1[.)]\s*+|1[ ]++)|\d{{1,4}}\.\s*+)?
      (?:(?!{_RESULT})(?P<move>{_MOVE})|(?P<lettered>{_LETTERED}))
    | (?P<number>\d{{1,4}}(?:\s?\.++|…|\)?(?=\s{{1,9}}(?:{_MOVE}|{_LETTERED}))))
    | (?P<verdict>{_VERDICT})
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
# Most of a file is runs of moves that need none of the care above. In such a run there is no
# result, no move 1, and no move from where the last one ended, which may be a hop of a capture.
_NUMBER = r"[ \r\n]++(?:(?:[2-9]|[1-9]\d\d?)\. ?)?+"
_PLAIN = rf"{_NUMBER}((?![012]-[012](?!\d))[1-9]\d?(?:[-x]([1-9]\d?)){{1,12}}+)"
PLAIN_MOVE = re.compile(_PLAIN)
PLAIN_MOVES = re.compile(rf"(?:{_PLAIN}(?={_NUMBER}(?!\2\D)\d)){{2,}}")
GAP = re.compile(f"{_GAP}*+")
NEXT_TAG = re.compile(rf"{_TAG_START}|\Z")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\r[ \t]*+\r(?!\n)")

# A line of words such as "Game 2, 1992" is a heading. It may hold what looks like one move, as in
# "Games 1-20", only where a first move or a tag follows.
_WORDS_LINE = (
    rf"(?!(?:\d+[.)…]*+\s*+)?{_MOVE}|[^\r\n]{{0,200}}?{_MOVE}[ ,]++{_MOVE})"
    r"(?=[^\r\n]{0,200}?[^\W\d_]{2})[^\r\n{}\[]{1,200}+(?![^\r\n])"
)
HEADING = re.compile(rf"(?![^\r\n]{{0,200}}?{_MOVE}){_WORDS_LINE}")
HEADING_OF_A_GAME = re.compile(
    rf"{_WORDS_LINE}(?:\s++{_WORDS_LINE}){{0,5}}"
    rf"(?=\s++(?:1[.)]\s*+(?:{_MOVE}|{_LETTERED})|{_TAG_START}))"
)

# A star ends a game, but players also put one after a forced move. What follows tells which.
NEW_GAME_AHEAD = re.compile(rf"{_GAP}*+(?:\[|1\.(?!\.)|\Z)|[^\S\n]*+(?:{BLANK_LINE.pattern})")
SAME_GAME_AHEAD = re.compile(rf"\s*+(?:\d+\.|{_RESULT})")
MOVE_AHEAD = re.compile(rf"[ \t]*+{_MOVE}")
