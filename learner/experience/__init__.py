"""What the four modules work with: chance, start boards, self-play, a teacher, recorded games."""
