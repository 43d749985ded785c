"""Matches between two players: every opening twice, with the colours changed."""

import threading
import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from checkers.game import Game
from checkers.moves import Move
from learner.contestants import Chooser, Contestant, contestant, usual_limit
from learner.model import Model
from learner.openings import Openings, match_openings
from learner.parallel import in_processes
from learner.score import score_interval

MAX_GAMES = 100_000
A, B = 0, 1

Entrant = Contestant | Model | str | Path | Callable[[Game], Move]


class PlayedGame(NamedTuple):
    number: int
    """From 0. Games 2k and 2k + 1 share an opening, and A has Black in the first."""
    score: float
    """A's: 1, 0.5 or 0."""
    moves: str
    seconds: "tuple[array[float], array[float]]"
    """The time of each unforced move, for A and for B."""

    def replay(self) -> Game:
        return _game_after(self.moves.split())


class Timing(NamedTuple):
    """Seconds for an unforced move."""

    mean: float
    percentile_99: float


@dataclass
class MatchResult:
    """The games that are finished, as A sees them."""

    games: list[PlayedGame] = field(default_factory=list)
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, game: PlayedGame) -> None:
        self.games.append(game)
        self.wins += game.score == 1
        self.draws += game.score == 0.5
        self.losses += game.score == 0

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / len(self.games) if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true score lies, with 95% confidence."""
        by_opening = defaultdict(list)
        for game in self.games:
            by_opening[game.number // 2].append(game.score)
        pairs: dict[float, float] = defaultdict(float)
        for scores in by_opening.values():
            pairs[fmean(scores)] += len(scores) / 2
        return score_interval(pairs)

    def timing(self, player: int) -> Timing:
        """The measured time of `A` or `B`."""
        times = np.concatenate([[], *(game.seconds[player] for game in self.games)])
        if not times.size:
            return Timing(0.0, 0.0)
        return Timing(float(times.mean()), float(np.percentile(times, 99)))


def play_match(
    a: Entrant,
    b: Entrant,
    games: int = 100,
    *,
    seed: int = 0,
    openings: Openings = "ballots",
    threads: int = 1,
    played: Iterable[PlayedGame] = (),
    stop: threading.Event | None = None,
    on_game: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """Play `games` in all, of which those in `played` are already done.

    A model or a name plays at the command's usual limit; `contestant` gives it another.
    Each game has a seed of its own, so without a clock the result depends on `seed` alone.
    More than one thread means as many processes. After `stop`, the finished games are returned.

    >>> result = play_match("material", "random", games=4)
    >>> result.wins, result.draws, result.losses
    (4, 0, 0)
    """
    if not 1 <= games <= MAX_GAMES:
        raise ValueError(f"a match has from 1 to {MAX_GAMES:,} games, not {games:,}")
    if threads < 1:
        raise ValueError(f"a match needs at least 1 thread, not {threads}")
    result = MatchResult()
    for game in played:
        if game.number < games:
            result.add(game)
    to_play = sorted(set(range(games)) - {game.number for game in result.games})
    players = [_contestant(player, usual_limit(a, b)) for player in (a, b)]
    starts = list(islice(match_openings(openings, seed), (games + 1) // 2))
    stop = stop or threading.Event()
    processes = min(threads, len(to_play))
    if processes > 1:
        for player in players:
            player.prepare()
        work = partial(_play_games, players, starts, seed, None)
        finished = in_processes(work, to_play, processes, stop.is_set)
    else:
        finished = _play_games(players, starts, seed, stop, iter(to_play))
    with closing(finished):
        for game in finished:
            result.add(game)
            if on_game:
                on_game(result)
    result.games.sort()
    return result


def _contestant(player: Entrant, limit: dict[str, Any]) -> Contestant:
    if isinstance(player, Contestant):
        return player
    return Chooser(player) if callable(player) else contestant(player, **limit)


def _play_games(
    players: list[Contestant],
    starts: list[tuple[str, ...]],
    seed: int,
    stop: threading.Event | None,
    numbers: Iterator[int],
) -> Generator[PlayedGame, None, None]:
    with ExitStack() as cleanup:
        for player in players:
            player.prepare()
            player.open(cleanup)
        for number in numbers:
            game = _game_after(starts[number // 2])
            for index, player in enumerate(players):
                player.new_game(((seed % 2**32) * MAX_GAMES + number) * 2 + index)
            a_side = "red" if number % 2 else "black"
            seconds = array("f"), array("f")
            while not (outcome := game.outcome()):
                if stop and stop.is_set():
                    return
                index = A if game.turn == a_side else B
                start = time.perf_counter()
                move = players[index].choose(game)
                if len(game.legal_moves()) > 1:
                    seconds[index].append(time.perf_counter() - start)
                game.push(move)
            score = 0.5 if outcome.winner is None else float(outcome.winner == a_side)
            yield PlayedGame(number, score, " ".join(map(str, game.moves)), seconds)


def _game_after(moves: Iterable[str]) -> Game:
    game = Game()
    for move in moves:
        game.push(move)
    return game
