"""Another checkers program as a player in a match.

It reads lines of `<FEN> <milliseconds> <earlier FEN>...` and answers each with a move.
"""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from functools import lru_cache
from threading import Event

from checkers.bitboard import Board, to_position
from checkers.fen import format_fen
from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import Side, other
from checkers.processes import POLL_SECONDS

START_SECONDS = 20.0
"""How long it may take to load, and to answer its first line."""
GRACE_SECONDS = 5.0
"""After that it has hung if it takes this much more than five times its time."""
MAX_ANSWER = 200


class EngineError(ValueError):
    """The engine could not start, hung, died or played an illegal move."""


class Engine:
    def __init__(self, command: str, milliseconds: int, cleanup: ExitStack, stop: Event) -> None:
        self._stop = stop
        self.name, self.command, self.milliseconds = f"engine:{command}", command, milliseconds
        self._complaints = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._line = cleanup.enter_context(ThreadPoolExecutor(1))  # pipes have no timeouts
        try:
            self._process = subprocess.Popen(
                self._arguments(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._complaints,
                # Ctrl-C is for the match, which then ends the engine.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise EngineError(f"{self.name} cannot be started: {cause}") from None
        cleanup.callback(self._end)
        self.ask(Game(), START_SECONDS)  # so that loading is not counted as thinking

    def _arguments(self) -> str | list[str]:
        if not self.command.strip():
            raise ValueError("put a command after the colon")
        if sys.platform == "win32":
            return self.command
        return [os.path.expanduser(word) for word in shlex.split(self.command)]  # noqa: PTH111

    def ask(self, game: Game, grace: float | None = None) -> Move:
        *earlier, fen = _fens_since_progress(game)
        request = " ".join([fen, str(self.milliseconds), *earlier])
        patience = (grace or GRACE_SECONDS) + 5 * self.milliseconds / 1000
        exchange, deadline = self._line.submit(self._exchange, request), time.monotonic() + patience
        while not wait([exchange], POLL_SECONDS).done:
            if self._stop.is_set():
                raise InterruptedError
            if time.monotonic() > deadline:
                raise EngineError(f"{self.name} hung: no move after {patience:.0f} s in {fen}")
        if not (answer := exchange.result()):
            raise EngineError(f"{self.name} died in {fen}{self._last_words()}")
        try:
            return game.parse_move(answer.strip())
        except ValueError as error:
            raise EngineError(f"{self.name} played an illegal move in {fen}: {error}") from None

    def _exchange(self, request: str) -> str:
        """Its answer, or nothing if it has gone."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # it may have answered already, and left
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
        return self._process.stdout.readline(MAX_ANSWER).decode(errors="replace")

    def _last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        status = self._process.returncode
        self._complaints.seek(max(0, self._complaints.seek(0, os.SEEK_END) - MAX_ANSWER))
        last_line = self._complaints.read().decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join(["" if status is None else f" (exit status {status})", *last_line])

    def _end(self) -> None:
        """Let it leave by itself at the end of its input, then end whatever is left of it."""
        process = self._process
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()


def _fens_since_progress(game: Game) -> list[str]:
    """The positions since the last capture or man move, up to the present one."""
    boards = game.boards[-1 - game.quiet_plies :]
    turns = game.turn, other(game.turn)
    return [_fen(board, turns[(len(boards) - 1 - ply) % 2]) for ply, board in enumerate(boards)]


@lru_cache(maxsize=256)  # the engine's clock runs while its line is written
def _fen(board: Board, turn: Side) -> str:
    return format_fen(to_position(board, turn))
