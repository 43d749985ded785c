"""Loading the compiled code before it is needed."""


def warm_up() -> None:
    from checkers import Game

    Game().legal_moves()
