"""The same jobs, done by other Python libraries. Each returns how much it did."""

import random

import draughts
import pyspiel

_OPENSPIEL = pyspiel.load_game("checkers")


def openspiel_perft(depth: int, state: pyspiel.State | None = None) -> int:
    state = state or _OPENSPIEL.new_initial_state()
    if depth == 1:
        return len(state.legal_actions())
    return sum(openspiel_perft(depth - 1, state.child(action)) for action in state.legal_actions())


def openspiel_plies(games: int) -> int:
    """Random games. Each jump of a capture counts as a ply, which favours OpenSpiel."""
    plies = 0
    for _ in range(games):
        state = _OPENSPIEL.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            plies += 1
    return plies


def openspiel_games(games: int) -> int:
    openspiel_plies(games)
    return games


def pydraughts_plies(games: int) -> int:
    plies = 0
    for _ in range(games):
        board = draughts.Board("english")
        while moves := board.legal_moves():
            board.push(random.choice(moves))
            plies += 1
    return plies
