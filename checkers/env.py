"""The game as a PettingZoo environment, for other people's agents.

An action is one step or one jump, 4 * (square - 1) + direction, so a player acts again until its
capture is whole. Everything is as the player sees it: its own back row is squares 1-4, and row 0.
"""

from typing import Any

import numpy as np

from checkers.bitboard import BITS, bit_of, turned
from checkers.game import Game
from checkers.moves import IllegalMoveError
from checkers.pieces import SIDES, SQUARES, row_and_column
from checkers.rules import STEPS

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError('checkers.env needs the extra "rl": pip install ".[rl]"') from error

AGENTS = "player_0", "player_1"  # Black, who moves first, and Red
ACTIONS = 4 * len(SQUARES)
PLANES = 5  # own men, own kings, the opponent's men and kings, and a piece that must jump on

# The bit for each place of the board. Light squares read one that is never set.
_BIT_AT = np.full((8, 8, 1), BITS)
for _square in SQUARES:
    _BIT_AT[row_and_column(_square)] = bit_of(_square, "black")


class CheckersEnv(AECEnv):  # type: ignore[misc]
    metadata = {  # noqa: RUF012
        "name": "checkers_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode must be "ansi" or "human", not {render_mode!r}')
        self.render_mode, self.possible_agents = render_mode, list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (8, 8, PLANES), np.int8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in AGENTS
        }
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing. `options` may hold a "fen"."""
        self.game = Game((options or {}).get("fen"))
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, Any] = {agent: {} for agent in AGENTS}
        self._begin_move()

    def observe(self, agent: str) -> dict[str, Any]:
        board, jumper, mask = self._board, self._jumper, np.zeros(ACTIONS, np.int8)
        if agent == AGENTS[SIDES.index(self.game.turn)]:
            mask[[*self._choices]] = 1
        else:
            board, jumper = turned(board), 0
        own, opponent, kings = board
        planes = own & ~kings, own & kings, opponent & ~kings, opponent & kings, jumper
        return {
            "observation": (np.array(planes) >> _BIT_AT & 1).astype(np.int8),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or (moves := self._choices.get(int(action))) is None:
            raise IllegalMoveError(f"action {action} is not legal: {sorted(self._choices)} are")
        self._hops += 1
        if len(moves[0].path) == self._hops + 1:
            self.game.push(moves[0])
            self._begin_move()
        else:
            self._jump_on(moves)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """Nothing is held open."""

    def _begin_move(self) -> None:
        game, outcome = self.game, self.game.outcome()
        self.agent_selection = AGENTS[SIDES.index(game.turn)]
        self._board, self._jumper, self._hops = game.board, 0, 0
        self._offer([] if outcome else game.legal_moves())
        if outcome:
            self.terminations = dict.fromkeys(AGENTS, True)
            reward = {"black": 1, "red": -1, None: 0}[outcome.winner]
            self.rewards = dict(zip(AGENTS, (reward, -reward), strict=True))
            self._accumulate_rewards()

    def _jump_on(self, moves: list[Any]) -> None:
        """Show the capture as far as it has gone."""
        (own, opponent, kings), move = self._board, moves[0]
        squares = *move.path[self._hops - 1 : self._hops + 1], move.captured[self._hops - 1]
        left, self._jumper, taken = (1 << bit_of(square, self.game.turn) for square in squares)
        crown = self._jumper if kings & left else 0
        self._board = own & ~left | self._jumper, opponent & ~taken, kings & ~left & ~taken | crown
        self._offer(moves)

    def _offer(self, moves: list[Any]) -> None:
        """Group the moves by their next action."""
        self._choices: dict[int, list[Any]] = {}
        for move in moves:
            here, there = (bit_of(move.path[self._hops + n], self.game.turn) for n in (0, 1))
            direction = STEPS.index((there - here) // (2 if move.captured else 1))
            self._choices.setdefault(4 * (here - here // 9) + direction, []).append(move)


env = raw_env = CheckersEnv
