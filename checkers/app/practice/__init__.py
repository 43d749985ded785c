"""What the Practice screen decides, with no display."""
