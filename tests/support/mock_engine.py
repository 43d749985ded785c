"""An engine for tests: `mock_engine.py HABIT [FILE]` plays the first legal move, with a habit."""

import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from checkers import Game

habit = sys.argv[1]
for count, line in enumerate(sys.stdin):
    if habit == "log":
        with Path(sys.argv[2]).open("a") as log:
            log.write(line)
    if count == 3 and habit == "hang":
        Path(sys.argv[2]).write_text(str(os.getpid()))
        time.sleep(60)
    if count == 3 and habit == "die":
        sys.exit("out of cheese")
    move = Game(line.split()[0]).legal_moves()[0]
    print("1-32" if count == 3 and habit == "cheat" else move, flush=True)
