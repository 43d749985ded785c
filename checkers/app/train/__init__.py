"""What the `train` command and the Train screen decide, with no display."""
