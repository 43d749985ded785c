"""The state of a game, in words for the player."""

import re
from typing import NamedTuple

from checkers.app.play.clock import FORFEIT
from checkers.app.play.controller import PlayController
from checkers.app.play.rematch import pair_score
from checkers.app.play.seats import LEVEL_TAG, MODEL_TAG, NAME_TAG
from checkers.app.play.session import Session
from checkers.app.text import counted, signed
from checkers.pdn import result_of
from checkers.pieces import SIDES, Side, SideNames, other
from checkers.rules import DRAW_PLIES
from learner.levels import LEVELS
from learner.search.analysis import Analysis, MoveValue

COUNT_SHOWN_FROM = DRAW_PLIES // 2
DRAWS = {
    "repetition": "The same position has stood three times.",
    "forty moves": "Forty moves each, with no capture and no man moved.",
    "agreement": "The players agreed to a draw.",
}
LOSSES = {
    "no pieces": "{} has no pieces left.",
    "blocked": "{} is blocked, and cannot move.",
    "resignation": "{} resigned.",
    FORFEIT: "{} ran out of time.",
}
SAVED = "The game is saved after every move, so you can close the window at any time."
NEWCOMER = "New to checkers? The rules are at the top right, and on F2."
UNSHOWN_TAGS = {"FEN", "GameType", "SetUp", "Setup", "GivenPlies", "PlyCount"}.union(
    NAME_TAG.values(), LEVEL_TAG.values(), MODEL_TAG.values()
)
LEADS = ((60, "is winning"), (25, "is clearly better"), (8, "is a little better"))


class Status(NamedTuple):
    headline: str
    detail: str
    urgent: bool = False


def status(controller: PlayController) -> Status:
    session, game = controller.session, controller.session.game
    if session.shows_result or not game.legal_moves():
        return ending(session, controller.sides)
    mover = controller.sides.of(game.turn)
    if controller.thinking:
        headline = f"{mover} is thinking…"
    elif controller.paused:
        headline = "Paused"
    else:
        is_yours = session.is_live and game.turn == session.person
        headline = "Your move" if is_yours else f"{mover} to move"
    if controller.saver.problem:
        return Status(headline, f"Not being saved. {controller.saver.problem}", urgent=True)
    if COUNT_SHOWN_FROM <= game.quiet_plies < DRAW_PLIES:
        left = (DRAW_PLIES - game.quiet_plies + 1) // 2
        count = counted(left, "move")
        return Status(headline, f"A draw in {count}, unless a man moves or a piece is taken.", True)
    return Status(headline, _guidance(controller))


def ending(session: Session, sides: SideNames) -> Status:
    """Who has won the game, or the line that is shown, and why."""
    result, outcome = session.record.result, session.game.outcome()
    if outcome and not session.shows_result:
        result = result_of(outcome.winner)
    winner = next((side for side in SIDES if result_of(side) == result), None)
    by_rule = outcome and outcome.winner == winner
    reason = outcome.reason if outcome and by_rule else session.record.tags.get("Termination", "")
    recorded = f"The result is recorded as {result}."
    if winner is None:
        headline, why = (
            "Draw" if result == result_of(None) else "No result",
            DRAWS.get(reason, recorded),
        )
    else:
        headline = (
            "You win" if winner == session.person and session.at_end else f"{sides.of(winner)} wins"
        )
        why = LOSSES.get(reason, recorded).format(sides.of(other(winner)))
    return Status(headline, f"{why} {pair_score(session)}" if session.at_end else why)


def about_game(session: Session) -> list[str]:
    """What stands above the moves."""
    tags = session.record.tags
    if not session.study:
        levels = [
            LEVELS[level] for level in sorted({each.level for each in session.computers.values()})
        ]
        about = [f"{level.name}: {level.description}" for level in levels]
        return [] if session.moves else [*about, SAVED, NEWCOMER]
    facts = [
        f"{name}: {value}"
        for name, value in tags.items()
        if name not in UNSHOWN_TAGS and value.strip("?.* ")
    ]
    if session.path and (place := session.places.get(session.path)):
        facts.append(f"Game {place.number} of {session.path.name}")
    return ["  ·  ".join(facts)]


def suggestion(level: int) -> str:
    return f"Your last games suggest level {level}, {LEVELS[level].name}"


def refusal(error: ValueError, sides: SideNames) -> str:
    """The rules' reason as a sentence, with the names of the sides that are in use."""
    names = {side.title(): sides.of(side) for side in SIDES}
    text = re.sub("Black|Red", lambda found: names[found[0]], str(error))
    return f"{text[:1].upper()}{text[1:]}."


def lead_text(mover: Side, value: float, is_exact: bool, sides: SideNames) -> str:
    """Who is better and by how much, from a value for the mover.

    >>> [lead_text("red", value, False, SideNames()) for value in (-22.2, 3)]
    ['Black is a little better (+22)', 'The game is level (+3 for Red)']
    """
    leader = sides.of(mover if value >= 0 else other(mover))
    if is_exact:
        return f"{leader} wins" if value else "A draw"
    size = round(abs(value))
    lead = next((words for least, words in LEADS if size >= least), "")
    margin = f"+{size} for {leader}" if size else "0"
    return f"{leader} {lead} (+{size})" if lead else f"The game is level ({margin})"


def verdict_text(analysis: Analysis, mover: Side, sides: SideNames) -> str:
    best = analysis.moves[0]
    distance = f" in {counted((best.plies + 1) // 2, 'move')}" if best.plies else ""
    return lead_text(mover, best.value, best.move in analysis.exact, sides) + distance


def value_text(analysis: Analysis, each: MoveValue) -> str:
    if each.move not in analysis.exact:
        return signed(each.value, 0) if round(each.value) else "0"
    distance = f" in {(each.plies + 1) // 2}" if each.plies else ""
    return ("wins" if each.value > 0 else "loses" if each.value else "draw") + distance


def _reason(controller: PlayController) -> str:
    """In a review, for the marked move that comes next or has just been made."""
    node, verdicts = controller.session.node, controller.adviser.verdicts
    for each in verdicts[max(node.ply - 1, 0) : node.ply + 1][::-1]:
        if each.mark and node.is_main and controller.settings.panel == "review":
            return f"{each.played}{each.mark} {each.reason} Better is {each.best}."
    return ""


def _guidance(controller: PlayController) -> str:
    session, entry = controller.session, controller.entry
    if entry.digits:
        return f"Typing {'-'.join([*map(str, entry.path), entry.digits])}… Space ends a number."
    if len(entry.path) > 1:
        return f"Jump on, to {' or '.join(map(str, sorted(entry.targets)))}."
    if controller.thinking and not controller.players.are_ready:
        return "The engine is being prepared. That takes a few seconds on the first launch."
    if controller.hint:
        return str(controller.hint)
    if controller.paused and session.clock:
        return "The clock is stopped. Press Resume to go on."
    if reason := _reason(controller):
        return reason
    if session.trial:
        return "Step through this line. It goes when you leave it, unless you keep it."
    if not session.node.is_main:
        return "This is a variation. The game's own moves are kept."
    if session.study and not session.moves and session.finished:
        aim = ending(session, controller.sides).headline
        return f"The problem's result: {aim}. Can you find the way?"
    if session.study and not session.moves:
        return "Move either side in turn, or press Play on from here."
    if not session.is_live:
        return "Step with the arrow keys, or try a move of your own."
    if not session.at_end:
        way = "Move" if session.persons_turn else "Press Move now"
        return f"An earlier position. {way} to play on from here."
    if not (session.persons_turn or controller.thinking or controller.paused):
        return "The computer could not move. Press Move now to try again."
    if not session.persons_turn:
        return str(session.computers.get(session.game.turn, ""))
    if session.game.must_capture:
        return "A capture is compulsory."
    return (
        "Click or drag a piece, or type a move."
        if session.ply < 2
        else f"Last move: {session.moves[-1]}"
    )
