"""The state of a game, in words for the player."""

import re
from typing import NamedTuple

from checkers.app.play.controller import PlayController
from checkers.app.play.session import Session
from checkers.app.text import counted, proven, signed
from checkers.app.warm_up import is_filling
from checkers.pdn import result_of
from checkers.pieces import SIDES, other, side_name
from checkers.rules import DRAW_PLIES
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
}


class Status(NamedTuple):
    headline: str
    detail: str
    urgent: bool = False


def status(controller: PlayController) -> Status:
    session, tournament = controller.session, controller.settings.tournament
    if session.shows_result:
        return ending(session, tournament)
    game = session.game
    mover = side_name(game.turn, tournament)
    if controller.thinking:
        headline = f"{mover} is thinking…"
    elif controller.paused:
        headline = "Paused"
    else:
        headline = "Your move" if game.turn == session.person else f"{mover} to move"
    if controller.saver.problem:
        return Status(headline, f"Not being saved. {controller.saver.problem}", urgent=True)
    if COUNT_SHOWN_FROM <= game.quiet_plies < DRAW_PLIES:
        left = (DRAW_PLIES - game.quiet_plies + 1) // 2
        count = counted(left, "move")
        return Status(headline, f"A draw in {count}, unless a man moves or a piece is taken.", True)
    return Status(headline, _guidance(controller))


def ending(session: Session, tournament: bool) -> Status:
    """Who has won, and why."""
    result, outcome = session.record.result, session.record.game.outcome()
    winner = next((side for side in SIDES if result_of(side) == result), None)
    by_rule = outcome and outcome.winner == winner
    reason = outcome.reason if outcome and by_rule else session.record.tags.get("Termination", "")
    recorded = f"The result is recorded as {result}."
    if winner is None:
        return Status(
            "Draw" if result == result_of(None) else "No result", DRAWS.get(reason, recorded)
        )
    headline = "You win" if winner == session.person else f"{side_name(winner, tournament)} wins"
    return Status(
        headline, LOSSES.get(reason, recorded).format(side_name(other(winner), tournament))
    )


def refusal(error: ValueError, tournament: bool) -> str:
    """The rules' reason as a sentence, with the names of the sides that are in use."""
    names = {side.title(): side_name(side, tournament) for side in SIDES}
    text = re.sub("Black|Red", lambda found: names[found[0]], str(error))
    return f"{text[:1].upper()}{text[1:]}."


def value_text(analysis: Analysis, each: MoveValue) -> str:
    estimate = signed(each.value, 1) if round(each.value, 1) else "0.0"
    return proven(each.value, each.plies, each.move in analysis.exact) or estimate


def _guidance(controller: PlayController) -> str:
    session, entry = controller.session, controller.entry
    if entry.digits:
        return f"Typing {'-'.join([*map(str, entry.path), entry.digits])}… Space ends a number."
    if len(entry.path) > 1:
        return f"Jump on, to {' or '.join(map(str, sorted(entry.targets)))}."
    if is_filling():
        return "The engine is being prepared. Only the first launch takes this long."
    if controller.hint:
        return f"Hint: {controller.hint}"
    if session.main:
        return "This is a variation. The game's own moves are kept."
    if session.study and not session.moves and session.finished:
        aim = ending(session, controller.settings.tournament).headline
        return f"The problem's result: {aim}. Can you find the way?"
    if session.study and not session.moves:
        return "Move either side in turn, or press Play on from here."
    if session.study:
        return "Step with the arrow keys, or try a move of your own."
    if not session.at_end:
        way = "Move" if session.persons_turn else "Press Move now"
        return f"An earlier position. {way} to play on from here."
    if not (session.persons_turn or controller.thinking or controller.paused):
        return "The computer could not move. Press Move now to try again."
    if not session.persons_turn:
        return str(session.computers.get(session.game.turn, ""))
    if session.game.legal_moves()[0].captured:
        return "A capture is compulsory."
    return (
        "Click or drag a piece, or type a move."
        if session.ply < 2
        else f"Last move: {session.moves[-1]}"
    )
