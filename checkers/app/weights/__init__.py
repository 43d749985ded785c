"""What the Weights screen and the `weights` command know and say. None of it needs a display."""
