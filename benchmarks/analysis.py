"""Analysis: composed problems, its best move beside `choose`, and what a second thread gains."""

import csv
from collections.abc import Iterator

from benchmarks.harness import SHARED, Row
from benchmarks.search import middle_games
from checkers import Game
from learner import Player, load_model, play_match
from learner.contestants import contestant

GAMES = 800


def measure() -> Iterator[Row]:
    model = load_model("patterns")
    shots = list(csv.DictReader((SHARED / "shots.tsv").read_text().splitlines(), delimiter="\t"))
    for threads in 1, 2:
        found = sum(
            str(Player(model, 0, threads=threads).analyze(Game(shot["fen"]), seconds=2).best)
            in shot["moves"].split()
            for shot in shots
        )
        label = f"Problems solved in 2 s, threads: {threads}"
        yield Row(label, f"{found} of {len(shots)}", "12", found >= 12)

    player, nodes = Player(model), [0, 0]
    for game in middle_games(player):
        player.forget(0)
        player.choose(game, depth=17)
        nodes[0] += player.nodes
        player.forget(0)
        steps = []
        player.analyze(game, nodes=4 * player.nodes, on_depth=steps.append)
        nodes[1] += next((each.nodes for each in steps if each.depth >= 17), player.nodes)
    yield Row("Nodes for `analyze` to reach depth 17", f"{nodes[1] / nodes[0]:.2f} times `choose`")

    two, one = (contestant(model, seconds=0.03, threads=threads) for threads in (2, 1))
    result = play_match(two, one, GAMES, openings="random")
    low, high = result.interval
    text = f"+{result.wins} ={result.draws} -{result.losses}"
    text += f": {result.score:.1%} ({low:.1%} to {high:.1%})"
    yield Row("Two threads against one, at 30 ms", text, "52%", result.score >= 0.52 and low > 0.5)
