"""Playing a match."""

import threading
import time
from array import array
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from checkers.checks import check_number
from checkers.game import Game, game_after
from checkers.moves import Move
from checkers.processes import in_processes
from learner.arena.openings import Openings, match_openings
from learner.arena.statistics import MAX_GAMES, A, B, MatchResult, PlayedGame
from learner.contestants import Chooser, Contestant, contestant, usual_limit
from learner.model import Model
from learner.search.limit import Limit

GRACE_SECONDS = 0.3  # for a move that is under way when the match is stopped

Entrant = Contestant | Model | str | Path | Callable[[Game], Move]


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
    check_number("the number of games", games, 1, MAX_GAMES, whole=True)
    check_number("the number of threads", threads, 1, 256, whole=True)
    result = MatchResult()
    for game in played:
        if game.number < games:
            result.add(game)
    to_play = sorted(set(range(games)) - {game.number for game in result.games})
    players = [_contestant(player, usual_limit(a, b)) for player in (a, b)]
    starts = list(islice(match_openings(openings, seed), (games + 1) // 2))
    for player in players:
        player.prepare()
    work = partial(_seat, players, starts, seed)
    finished = in_processes(work, to_play, threads, stop or threading.Event(), GRACE_SECONDS)
    with closing(finished), suppress(InterruptedError):  # from an engine that was stopped
        for game in filter(None, finished):
            result.add(game)
            if on_game:
                on_game(result)
    result.games.sort()
    return result


def _contestant(player: Entrant, limit: Limit) -> Contestant:
    if isinstance(player, Contestant):
        return player
    return Chooser(player) if callable(player) else contestant(player, *limit)


def _seat(
    players: list[Contestant],
    starts: list[str],
    seed: int,
    stop: threading.Event,
    cleanup: ExitStack,
) -> Callable[[int], PlayedGame | None]:
    for player in players:
        player.prepare()
        player.open(cleanup, stop)

    def play(number: int) -> PlayedGame | None:
        if stop.is_set():
            return None
        game, a_side = game_after(starts[number // 2]), "red" if number % 2 else "black"
        for index, player in enumerate(players):
            player.new_game(((seed % 2**32) * MAX_GAMES + number) * 2 + index)
        seconds = array("f"), array("f")
        while not (outcome := game.outcome()):
            index = A if game.turn == a_side else B
            start = time.perf_counter()
            move = players[index].choose(game)
            if stop.is_set():
                return None
            if len(game.legal_moves()) > 1:
                seconds[index].append(time.perf_counter() - start)
            game.push(move)
        score = 0.5 if outcome.winner is None else float(outcome.winner == a_side)
        return PlayedGame(number, score, " ".join(map(str, game.moves)), seconds)

    return play
