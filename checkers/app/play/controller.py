"""What happens at the board: whose turn it is, when the computer thinks, and how games end."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from checkers.app.jobs import Job, Worker
from checkers.app.play.adviser import Adviser
from checkers.app.play.entry import MoveEntry
from checkers.app.play.players import Players
from checkers.app.play.saver import Saver
from checkers.app.play.seats import Computer
from checkers.app.play.session import Session
from checkers.app.play.table_building import TableBuilding
from checkers.app.text import describe
from checkers.files import data_dir
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record
from checkers.pieces import Position, Side, other
from learner.levels import LEVELS, accepts_draw
from learner.model import Model

REPLY_SECONDS = 0.55  # the least time for the computer's move: a quicker one is hard to follow
HINT_SECONDS = 0.4
REMEMBERED_PLIES = 60


class Listener(Protocol):
    def moved(self, before: Position, move: Move, by_person: bool) -> None: ...

    def jumped(self) -> None:
        """Another position is shown, and no move led to it."""

    def ended(self) -> None: ...

    def tell(self, message: str, error: bool = False) -> None: ...


class PlayController:
    def __init__(self, worker: Worker, listener: Listener) -> None:
        self._worker, self._listener = worker, listener
        self.saver = Saver(worker, partial(listener.tell, error=True))
        self.settings = self.saver.settings
        self.players = Players()
        self.adviser = Adviser(worker, self.players)
        self.tables = TableBuilding(worker, listener.tell, self._advise_afresh)
        self.hint: Move | None = None
        self.paused = False
        self._thinking: Job | None = None
        self._asking: Job | None = None  # for a hint, or for the answer to an offer
        self._random = random.Random()
        self.session = self.saver.restore() or self._against(Game())
        self.entry = MoveEntry(self.session.game)
        self._refresh()
        worker.start(lambda _: self.players.prepare())

    @property
    def thinking(self) -> bool:
        return bool(self._thinking and self._thinking.running)

    @property
    def in_play(self) -> bool:
        """Whether a person has a game that could be resigned or drawn."""
        session = self.session
        return not (session.study or session.finished or len(session.computers) == 2)

    def start(self, session: Session) -> None:
        """Put another game on the board. The one that was there is filed, not lost."""
        self._remember_game()
        replaced, self.session = self.session, session
        self.paused = False
        if self.settings.panel == "review" and not session.study:
            self.saver.change_settings(panel="game")
        self._listener.jumped()
        self._refresh(replaced)
        if replaced.unsaved and (replaced.study or not replaced.finished):
            self._listener.tell("The game that you left goes to Games, under Unfinished games.")

    def challenge(self, fen: str | None, model: Model | str | Path | None) -> None:
        """Start a game against a model. From a FEN, the person has the first move."""
        game = Game(fen)
        if isinstance(model, Model):
            # A file of its own, so that the game outlives the window and any later opponent.
            name = str(data_dir() / "opponents" / f"your-player-{model.checksum()}.npz")
            self.players.adopt(name, model)
            self.saver.write(partial(model.save, name))
        else:
            name = self.players.load(model) if model else ""
        self.start(self._against(game, name, game.turn if fen else None))

    def play_again(self) -> None:
        """The same players, from the same start."""
        self.start(Session.new(self.session.given_start(), self.session.computers))

    def study(self, fen: str) -> None:
        """Put a position on the board, with both sides free to be moved."""
        game = Game(fen)
        self.start(Session(Record.from_game(game), study=True, bottom=game.turn))

    def configure(self, **changes: Any) -> None:
        self.saver.change_settings(**changes)
        self._advise()

    def enter(self, step: Callable[[MoveEntry], Move | None]) -> None:
        """Take a step in entering the person's move, and play it if it is whole."""
        if not self.session.playable:
            raise ValueError("the game is over: take back a move, or start a new game")
        if not self.session.persons_turn:
            raise ValueError("it is the computer's turn")
        if move := step(self.entry):
            self._play(move, by_person=True)

    def go_to(self, ply: int) -> None:
        session = self.session
        ply = min(max(ply, 0), len(session.moves))
        if ply == session.ply + 1:
            self._listener.moved(session.game.position(), session.moves[ply - 1], by_person=False)
        elif ply != session.ply:
            self._listener.jumped()
        else:
            return
        session.go_to(ply)
        self._refresh()

    def take_back(self) -> None:
        if len(self.entry.path) > 1:
            self.entry.clear()
        elif (ply := self.session.next_turn(-1)) is not None:
            self.go_to(ply)

    def redo(self) -> None:
        if (ply := self.session.next_turn(+1)) is not None:
            self.go_to(ply)

    def show_variation(self, line: Game) -> None:
        self.session.show_line(line)
        self._listener.jumped()
        self._refresh()

    def leave_variation(self) -> None:
        self.session.leave_variation()
        self._listener.jumped()
        self._refresh()

    def flip(self) -> None:
        self.session.bottom = other(self.session.bottom)
        self.saver.save(self.session)

    def toggle_pause(self) -> None:
        if len(self.session.computers) == 2:
            self.paused = not self.paused
            self._refresh()

    def move_now(self) -> None:
        """Hurry the computer. When it is not thinking, have it move in the position shown."""
        if self._thinking and self.thinking:
            self._thinking.stop.set()
        elif self.session.playable and self.session.game.turn in self.session.computers:
            self._think()
        elif self.session.playable:
            self._ask_best(self._play)

    def ask_hint(self) -> None:
        if self.session.persons_turn:
            self._ask_best(partial(setattr, self, "hint"))

    def resign(self) -> None:
        if self.in_play:
            self.session.end(other(self.session.person or self.session.game.turn), "resignation")
            self._finish()

    def agree_draw(self) -> None:
        if self.in_play:
            self.session.end(None, "agreement")
            self._finish()

    def offer_draw(self) -> None:
        """Put the offer to the computer."""
        if self.thinking:
            raise ValueError("Offer a draw when it is your turn.")
        (side, computer), game = *self.session.computers.items(), self.session.record.game.copy()

        def consider(job: Job) -> bool:
            with self.players.player("hint", computer.model) as player:
                return accepts_draw(player, game, side, job.stop)

        def answer(accepted: bool) -> None:
            if accepted:
                self.agree_draw()
            else:
                self._listener.tell("The computer declines the draw, and plays on.")

        self._ask(consider, answer)

    def close(self) -> None:
        self._cancel_jobs()
        self.saver.save(self.session)
        self.saver.close()

    def _against(self, game: Game, model: str = "", person: Side | None = None) -> Session:
        person = person or ("red" if self.settings.mode == "red" else "black")
        return Session.new(game, {other(person): Computer(self.settings.level, model)})

    def _play(self, move: Move, by_person: bool = False) -> None:
        before = self.session.game.position()
        self.session.play(move)
        self._listener.moved(before, move, by_person)
        if self.session.finished and not self.session.study:
            self._listener.ended()
        self._refresh()

    def _finish(self) -> None:
        self._listener.jumped()
        self._listener.ended()
        self._refresh()

    def _refresh(self, replaced: Session | None = None) -> None:
        """After any change: drop the work on the old position, save, and start on the new."""
        session = self.session
        self._cancel_jobs()
        self.entry, self.hint = MoveEntry(session.game), None
        self._advise()
        self.saver.save(session, replaced)
        if session.at_end and session.playable and not (session.persons_turn or self.paused):
            self._think()

    def _advise(self) -> None:
        if self.settings.panel != "game" and self.session.moves:
            self.session.note_help()
        self.adviser.follow(self.settings.panel, self.session.game, self.session.record.game)

    def _advise_afresh(self) -> None:
        self.adviser.forget()
        self._advise()

    def _cancel_jobs(self) -> None:
        for job in (self._thinking, self._asking):
            if job:
                job.cancel()

    def _think(self) -> None:
        game = self.session.game.copy()
        computer = self.session.computers[game.turn]
        last_game = self.settings.last_games.get(str(computer.level), "").split()
        seconds = self.settings.thinking_seconds
        due = time.monotonic() + REPLY_SECONDS

        def think(job: Job) -> Move:
            with self.players.player(game.turn, computer.model) as player:
                move = LEVELS[computer.level].choose(
                    player, game, self._random, seconds=seconds, last_game=last_game, stop=job.stop
                )
            job.stop.wait(due - time.monotonic())
            return move

        self._thinking = self._worker.start(think, self._play, self._thinking_failed)

    def _thinking_failed(self, error: Exception) -> None:
        side = self.session.game.turn
        computer = self.session.computers[side]
        if computer.model and isinstance(error, ValueError | OSError):  # its file has gone
            self._listener.tell(f"{describe(error)}. The shipped model plays on.", error=True)
            self.session.hand_to_shipped_model(side)
            self._refresh()
        else:
            self._listener.tell(f"The computer could not move. {describe(error)}", error=True)

    def _ask_best(self, on_done: Callable[[Move], object]) -> None:
        game = self.session.game.copy()

        def search(job: Job) -> Move:
            with self.players.player("hint") as player:
                return player.choose(game, seconds=HINT_SECONDS, stop=job.stop)

        self.session.note_help()
        self._ask(search, on_done)

    def _ask(self, work: Callable[[Job], Any], on_done: Callable[[Any], object]) -> None:
        if self._asking:
            self._asking.cancel()
        self._asking = self._worker.start(work, on_done)

    def _remember_game(self) -> None:
        if moves := " ".join(map(str, self.session.moves[:REMEMBERED_PLIES])):
            played = {str(each.level): moves for each in self.session.computers.values()}
            self.saver.change_settings(last_games=self.settings.last_games | played)
