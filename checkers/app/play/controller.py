"""What happens at the board: whose turn it is, when the computer thinks, and how games end."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from checkers.app.jobs import Job, Worker
from checkers.app.play.adviser import Adviser
from checkers.app.play.archive import is_collected
from checkers.app.play.clock import FORFEIT
from checkers.app.play.collections import Collections
from checkers.app.play.players import Players
from checkers.app.play.saver import Saver
from checkers.app.play.seats import Computer
from checkers.app.play.session import Session
from checkers.app.play.standing import suggested_level
from checkers.app.play.table_building import TableBuilding
from checkers.app.play.tabletop import Hint, Listener, Tabletop
from checkers.app.play.thinking import Thinking
from checkers.app.practice.progress import Progress
from checkers.app.text import describe
from checkers.files import data_dir
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record
from checkers.pieces import Side, other
from learner.coach.reasons import idea
from learner.levels import accepts_draw
from learner.model import Model

HINT_SECONDS = 0.4
REMEMBERED_PLIES = 60


class PlayController(Tabletop):
    def __init__(self, worker: Worker, listener: Listener) -> None:
        self._worker = worker
        self.saver = Saver(worker, partial(listener.tell, error=True))
        self.settings = self.saver.settings
        self.players = Players()
        self.adviser = Adviser(worker, self.players)
        self.tables = TableBuilding(worker, listener.tell, self._advise_afresh)
        self.collections = Collections(worker, self.saver)
        self._thinking: Job | None = None
        self._asking: Job | None = None  # for a hint, or for the answer to an offer
        super().__init__(self.saver.restore() or self._against(Game()), self.settings, listener)
        self.paused = bool(self.session.clock)
        self._refresh()
        worker.start(lambda _: self.players.prepare())

    @cached_property
    def progress(self) -> Progress:
        if problem := (progress := Progress()).load():
            self._listener.tell(problem, error=True)
        return progress

    @property
    def thinking(self) -> bool:
        return bool(self._thinking and self._thinking.running)

    @property
    def in_play(self) -> bool:
        """Whether a person has a game that could be resigned or drawn."""
        return self.session.is_live and len(self.session.computers) < 2

    @property
    def can_pause(self) -> bool:
        return self.session.is_live and bool(self.session.clock or not self.in_play)

    def start(self, session: Session) -> None:
        """Put another game on the board. The one that was there is filed, not lost."""
        self._remember_game()
        replaced, self.session = self.session, session
        if replaced.clock:
            replaced.clock.run(None)
        self.paused = bool(session.clock and session.places)  # one that is taken up again
        if self.settings.panel == "review" and not session.study:
            self.saver.change_settings(panel="game")
        self._listener.jumped()
        self._refresh(replaced)
        if replaced.unsaved and not is_collected(replaced):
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

    def study(self, fen: str) -> None:
        """Put a position on the board, with both sides free to be moved."""
        game = Game(fen)
        self.start(Session(Record.from_game(game), study=True, bottom=game.turn))

    def configure(self, **changes: Any) -> None:
        self.saver.change_settings(**changes)
        self._advise()

    def check_clock(self) -> bool:
        """End the game if the mover's time is up. Returns whether it was."""
        session, clock = self.session, self.session.clock
        if not (clock and session.is_live) or clock.left(turn := session.record.end.turn):
            return False
        if self.thinking:  # its move may only be waiting for this frame
            return False
        session.end(other(turn), FORFEIT)
        self._finish()
        return True

    def flip(self) -> None:
        self.session.bottom = other(self.session.bottom)
        self.saver.save(self.session)

    def toggle_pause(self) -> None:
        if self.can_pause:
            self.paused = not self.paused
            self._refresh()

    def move_now(self) -> None:
        """Hurry the computer. When it is not thinking, have it move in the position shown."""
        if self._thinking and self.thinking:
            self._thinking.stop.set()
        elif self.session.playable and not self.session.persons_turn:
            self._think()
        elif self.session.playable:
            self._ask_line(lambda line: self._play(line[0]))

    def ask_hint(self) -> None:
        def give(line: list[Move]) -> None:
            self.hint = Hint(idea(self.session.game, line), line[0])

        if self.hint:
            self.hint.step += 1
        elif self.session.persons_turn:
            self._ask_line(give)

    def suggest_level(self, level: int, on_found: Callable[[int], object]) -> None:
        """From the user's results against this one, once their last game is filed."""
        self.saver.write(partial(suggested_level, level), on_found, lambda _: None)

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
        if self.session.clock:
            self.session.clock.run(None)
        self.saver.save(self.session)
        self.saver.close()
        self.players.close()

    def _against(self, game: Game, model: str = "", person: Side | None = None) -> Session:
        person = person or ("red" if self.settings.mode == "red" else "black")
        return Session.new(game, {other(person): Computer(self.settings.level, model)})

    def _play(self, move: Move, by_person: bool = False) -> None:
        if self.check_clock():
            return
        before, was_live = self.session.game.position(), self.session.is_live
        self.session.play(move)
        self.paused &= not self.in_play
        self._listener.moved(before, move, by_person)
        self._refresh()
        if was_live and self.session.finished:
            self._listener.ended()

    def _finish(self) -> None:
        self.paused = False
        self._listener.jumped()
        self._refresh()
        self._listener.ended()

    def _refresh(self, replaced: Session | None = None) -> None:
        """After any change: drop the work on the old position, save, and start on the new."""
        session = self.session
        self._cancel_jobs()
        super()._refresh()
        self._advise()
        goes_on, turn = session.is_live and not self.paused, session.record.end.turn
        if session.clock:  # the computer's time runs only while it thinks
            session.clock.run(turn if goes_on and turn not in session.computers else None)
        self.saver.save(session, replaced)
        if goes_on and session.at_end and turn in session.computers:
            self._think()

    def _note_edit(self) -> None:
        self._advise()
        self.saver.save(self.session)

    def _advise(self) -> None:
        if self.settings.panel != "game" and self.session.moves:
            self.session.note_help()
        self.adviser.follow(self.settings.panel, self.session.game, self.session.kept.game)

    def _advise_afresh(self) -> None:
        self.adviser.forget()
        self._advise()

    def _cancel_jobs(self) -> None:
        for job in (self._thinking, self._asking):
            if job:
                job.cancel()

    def _think(self) -> None:
        thinking = Thinking(self.session, self.players, self.settings)
        reply = partial(thinking.deliver, self._play)
        self._thinking = self._worker.start(thinking.work, reply, self._thinking_failed)

    def _thinking_failed(self, error: Exception) -> None:
        side = self.session.game.turn
        computer = self.session.computers[side]
        if self.session.clock:
            self.session.clock.run(None)
        if computer.model and isinstance(error, ValueError | OSError):  # its file has gone
            self._listener.tell(f"{describe(error)}. The shipped model plays on.", error=True)
            self.session.hand_to_shipped_model(side)
            self._refresh()
        else:
            self._listener.tell(f"The computer could not move. {describe(error)}", error=True)

    def _ask_line(self, on_done: Callable[[list[Move]], object]) -> None:
        game = self.session.game.copy()

        def search(job: Job) -> list[Move]:
            with self.players.player("hint") as player:
                return player.analyze(game, seconds=HINT_SECONDS, stop=job.stop).line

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
