"""The game after this one. A tournament plays each ballot twice, with the colours changed."""

from checkers.app.play.clock import CONTROL_TAG
from checkers.app.play.seats import NAME_TAG, score_of
from checkers.app.play.session import Session
from checkers.pieces import SIDES, other

FIRST_OF_PAIR = {"Round": "1 of 2"}
FIRST_RESULT = "FirstGameResult"


def awaits_second(session: Session) -> bool:
    return FIRST_OF_PAIR.items() <= session.record.tags.items()


def rematch(session: Session) -> Session:
    """The same players, from the same start and with the same clock."""
    tags, computers = session.record.tags, session.computers
    kept = {name: tags[name] for name in tags.keys() & {CONTROL_TAG}}
    seats = {side: other(side) if "Round" in tags else side for side in SIDES}
    kept |= {NAME_TAG[seats[side]]: tags.get(NAME_TAG[side], "") for side in SIDES}
    if awaits_second(session):
        kept |= {"Round": "2 of 2", FIRST_RESULT: session.record.result}
    elif FIRST_RESULT in tags:
        kept |= FIRST_OF_PAIR
    return Session.new(session.given_start(), {seats[s]: c for s, c in computers.items()}, kept)


def pair_score(session: Session) -> str:
    """After the second game."""
    tags, parts = session.record.tags, []
    for side in SIDES:
        scores = (
            score_of(side, session.record.result),
            score_of(other(side), tags.get(FIRST_RESULT)),
        )
        if scores[0] is None or scores[1] is None:
            return ""
        name = "the computer" if session.person == other(side) else tags.get(NAME_TAG[side], "")
        name = "you" if name == "You" else name
        parts.append(f"{name} {('0', '½', '1', '1½', '2')[int(2 * (scores[0] + scores[1]))]}")
    return f"In both games: {', '.join(parts)}."
