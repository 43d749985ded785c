"""The endings that every player is taught. The tables say what each is worth."""

from typing import NamedTuple

from checkers.fen import parse_fen
from checkers.pieces import Side
from learner.coach.tasks import Task


class Classic(NamedTuple):
    name: str
    fen: str
    hero: Side
    """The side whose way has to be learned."""
    note: str

    @property
    def pieces(self) -> int:
        return len(parse_fen(self.fen).pieces)

    def task(self, side: Side) -> Task:
        return Task(self.name, self.fen, side, ends="with the game", note=self.note)


CLASSICS = (
    Classic(
        "A king against a king",
        "B:WK29:BK2",
        "black",
        "A lone king is safe in a double corner. Meet it before it gets there, and pin it "
        "to the side.",
    ),
    Classic(
        "Two kings against one",
        "B:WK32:BK14,K15",
        "black",
        "The lone king rocks in the double corner. Get one king in beside it, and drive "
        "it out to the other.",
    ),
    Classic(
        "Three kings against two",
        "B:WK28,K32:BK10,K14,K15",
        "black",
        "Force an exchange of one for one, which leaves two kings against one.",
    ),
    Classic(
        "Three against two, in both corners",
        "B:WK5,K28:BK14,K15,K19",
        "black",
        "Line the three kings up between the corners, and offer an exchange that cannot "
        "be refused.",
    ),
    Classic(
        "Two kings hold three men",
        "B:W21,24,28:BK29,K31",
        "black",
        "A piece down, the kings still draw by chasing the men. Only one first move does it.",
    ),
    Classic(
        "First Position",
        "W:WK19,K23:B12,K28",
        "red",
        "Drive the king out of its double corner, until the man has to come forward and "
        "gets in its way.",
    ),
    Classic(
        "Second Position",
        "B:W12,13,K8:B3,6,K1",
        "black",
        "Keep the two men at the sides while you crown your own. Only one first move wins.",
    ),
    Classic(
        "Third Position",
        "B:WK14,K22:B5,K13,K21",
        "black",
        "Two kings and a man against two kings. Bring the man forward without letting it "
        "be shut in.",
    ),
    Classic(
        "Payne's Draw",
        "W:WK22,K27:B13,K14,K15",
        "red",
        "Two kings draw against two kings and a man, as long as they keep that man at the side.",
    ),
)
