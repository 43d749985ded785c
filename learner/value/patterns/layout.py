"""Where each row of the patterns' table is."""

WIDTH = 64  # a weight for each unit
BANK = 32  # units come in banks that are alike, and a model file may have fewer of those
STEP = 1 / 512  # a stored weight is a whole number of these

ARRANGEMENTS = 3**8
WINDOW = 0b0110_0110_0011_0011  # two squares in each of four rows, at the board's first corner
WINDOW_SHIFTS = (0, 1, 2, 9, 10, 11, 18, 19, 20)
WINDOWS = len(WINDOW_SHIFTS)

# Where each kind of row begins.
PIECES = 0
KINGS = PIECES + WINDOWS * ARRANGEMENTS
MATERIAL = KINGS + WINDOWS * ARRANGEMENTS
MOBILITY = MATERIAL + 13 * 13 * 4 * 4
VOTES = MOBILITY + 16 * 16 * 2
ROWS = VOTES + 25 * 2
