"""Playing a game: all that the Play screen decides and stores. None of it needs a display."""
