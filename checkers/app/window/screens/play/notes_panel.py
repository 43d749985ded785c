"""What the record says: its tags, and the comments and variations at the move that is shown."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.seats import LEVEL_TAG, MODEL_TAG, NAME_TAG
from checkers.app.play.session import Session
from checkers.app.window.screens.play.games_menu import GamesMenu
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text, wrap
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Action, Region, Ui
from checkers.pdn import format_variations
from learner.levels import LEVELS

SIZE = 14
UNSHOWN_TAGS = {"FEN", "GameType", "SetUp", "Setup"}.union(
    NAME_TAG.values(), LEVEL_TAG.values(), MODEL_TAG.values()
)

Paragraph = tuple[str, Colour, Action | None]


class NotesPanel:
    def __init__(self, controller: PlayController, games: GamesMenu) -> None:
        self._controller, self._games = controller, games
        self._scroller = Scroller(row_height=20)
        self._shown: object = None
        self._lines: list[Paragraph] = []

    def draw(self, ui: Ui, rect: Rect) -> None:
        session = self._controller.session
        if (shown := (session.record, session.game, rect.width)) != self._shown:
            self._shown, self._scroller.top = shown, 0
            paragraphs = self._of_study(session) if session.study else self._of_game(session)
            self._lines = [
                (line, colour, action)
                for text, colour, action in paragraphs
                for line in (*wrap(text, rect.width - px(14), SIZE), "")
                if text
            ][:-1]
        for index, place in self._scroller.place(ui, rect, len(self._lines)):
            line, colour, action = self._lines[index]
            if action and line and ui.region(Region(place, on_click=action)):
                colour = theme.TEXT
            draw_text(ui.surface, line, place, size=SIZE, colour=colour)

    def _of_study(self, session: Session) -> list[Paragraph]:
        record = session.main or session.record
        texts = format_variations(session.record, session.ply)
        variations: list[Paragraph] = [
            (f"Or {text}", theme.ACCENT, partial(self._controller.show_variation, line))
            for text, line in zip(texts, session.variations(), strict=True)
            if text
        ]
        tags = [
            f"{name}: {value}"
            for name, value in record.tags.items()
            if name not in UNSHOWN_TAGS and value.strip("?.* ")
        ]
        if not tags:
            tags.append("Move both sides to study the position, or play on against the computer.")
        if session.path:
            tags.append(f"Game {record.number} of {session.path.name}")
        return [
            (
                f"Game {record.number} stops early: {record.error}" if record.error else "",
                theme.WARNING,
                None,
            ),
            (record.unread and f"Not played: {record.unread}", theme.MUTED, None),
            (session.record.comment(session.ply), theme.TEXT, None),
            *variations,
            ("\n".join(tags), theme.MUTED, None),
        ]

    def _of_game(self, session: Session) -> list[Paragraph]:
        levels = sorted({computer.level for computer in session.computers.values()})
        about = [f"{LEVELS[level].name}: {LEVELS[level].description}" for level in levels]
        if session.finished:
            advice = "This game has joined your finished games. Review shows where it turned."
        else:
            advice = "The game is saved after every move, so you can close the window at any time."
        return [
            (session.record.comment(session.ply), theme.TEXT, None),
            *((text, theme.TEXT, None) for text in about),
            (advice, theme.MUTED, None),
            ("Your record against each level", theme.ACCENT, self._games.show_record),
            ("Your finished games", theme.ACCENT, self._games.show_own),
        ]
