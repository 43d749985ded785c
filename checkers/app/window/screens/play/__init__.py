"""The Play screen. What it decides and stores is in `checkers.app.play`."""
