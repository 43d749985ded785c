"""What happens at the board: whose turn it is, when the computer thinks, and how games end."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from checkers.app.jobs import Job, Worker
from checkers.app.play.adviser import Adviser
from checkers.app.play.archive import is_collected
from checkers.app.play.clock import FORFEIT
from checkers.app.play.collections import Collections
from checkers.app.play.edits import delete_from
from checkers.app.play.entry import MoveEntry
from checkers.app.play.players import Players
from checkers.app.play.saver import Saver
from checkers.app.play.seats import Computer, sides_of
from checkers.app.play.session import Edit, Session
from checkers.app.play.table_building import TableBuilding
from checkers.app.play.thinking import Thinking
from checkers.app.text import describe
from checkers.files import data_dir
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Node, Record
from checkers.pieces import Position, Side, SideNames, other
from learner.levels import accepts_draw
from learner.model import Model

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
        self.collections = Collections(worker, self.saver)
        self.hint: Move | None = None
        self._thinking: Job | None = None
        self._asking: Job | None = None  # for a hint, or for the answer to an offer
        self.session = self.saver.restore() or self._against(Game())
        self.paused = bool(self.session.clock)
        self.entry = MoveEntry(self.session.game)
        self._refresh()
        worker.start(lambda _: self.players.prepare())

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

    @property
    def sides(self) -> SideNames:
        return sides_of(self.session.record, self.settings.tournament)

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

    def enter(self, step: Callable[[MoveEntry], Move | None]) -> None:
        """Take a step in entering the person's move, and play it if it is whole."""
        if not self.session.playable:
            raise ValueError("the game is over: take back a move, or start a new game")
        if not self.session.persons_turn:
            raise ValueError("it is the computer's turn")
        if move := step(self.entry):
            self._play(move, by_person=True)

    def change(self, step: Callable[[Session], object]) -> None:
        """Move about in the tree, or edit it. Work on the position goes on if that stays."""
        session = self.session
        before, was_at_end = session.game, session.at_end
        step(session)
        moves = session.game.moves
        if (moves, session.at_end) == (before.moves, was_at_end):
            self._advise()
            return self.saver.save(session)
        if moves and moves[:-1] == before.moves:
            self._listener.moved(before.position(), moves[-1], by_person=False)
        else:
            self._listener.jumped()
        return self._refresh()

    def show(self, node: Node | None) -> None:
        if node and node is not self.session.node:
            self.change(lambda session: session.show(node))

    def step(self, key: str) -> None:
        self.show(self.session.neighbour(key))

    def try_line(self, moves: list[Move], shown: int = 1) -> None:
        self.change(lambda session: session.try_line(moves, shown))

    def keep_line(self) -> None:
        if self.session.trial:
            self.edit(lambda _: None)

    def delete_from_here(self) -> None:
        if not self.session.can_cut:
            raise ValueError("The moves that were played are kept. A variation can be deleted.")
        self.edit(delete_from)

    def take_back(self) -> None:
        """Undo the last edit. With none, go back to the person's last turn."""
        if len(self.entry.path) > 1:
            self.entry.clear()
        elif self.session.undoable and not self.session.trial:
            self.change(Session.undo)
        else:
            self._go_a_turn("left")

    def redo(self) -> None:
        if self.session.redoable:
            self.change(Session.redo)
        else:
            self._go_a_turn("right")

    def go_to(self, ply: int) -> None:
        self.change(lambda session: session.go_to(ply))

    def edit(self, change: Edit, tags: dict[str, str] | None = None) -> None:
        self.change(lambda session: session.edit(change, tags))

    def annotate(self, moves: list[Move], comment: str, tags: dict[str, str]) -> None:
        """At the end of these moves, since the computer may have moved on while it was typed."""

        def write(node: Node) -> None:
            is_here = self.session.game.moves == moves
            (node if is_here else node.path()[0].find(moves) or node).comment = comment

        self.edit(write, tags)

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
        if self.session.clock:
            self.session.clock.run(None)
        self.saver.save(self.session)
        self.saver.close()

    def _go_a_turn(self, key: str) -> None:
        def go(session: Session) -> None:
            for _ in range(2 if session.game.turn == session.person else 1):
                session.show(session.neighbour(key) or session.node)

        self.change(go)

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
        if was_live and self.session.finished:
            self._listener.ended()
        self._refresh()

    def _finish(self) -> None:
        self.paused = False
        self._listener.jumped()
        self._listener.ended()
        self._refresh()

    def _refresh(self, replaced: Session | None = None) -> None:
        """After any change: drop the work on the old position, save, and start on the new."""
        session = self.session
        self._cancel_jobs()
        self.entry, self.hint = MoveEntry(session.game), None
        self._advise()
        goes_on, turn = session.is_live and not self.paused, session.record.end.turn
        if session.clock:  # the computer's time runs only while it thinks
            session.clock.run(turn if goes_on and turn not in session.computers else None)
        self.saver.save(session, replaced)
        if goes_on and session.at_end and turn in session.computers:
            self._think()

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
