"""What the program can teach a person: reasons, hints, puzzles and drills."""
