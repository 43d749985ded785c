"""Run the benchmarks, and print a table for each: `python -m benchmarks [NAME ...]`."""

import sys
from importlib import import_module

NAMES = [
    *("game", "learning", "features", "search", "pdn", "commands", "lab"),
    *("window", "train_window", "train_memory", "ladder", "endings", "analysis", "review"),
    *("study", "coach"),
]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}\n\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |")
        for row in import_module(f"benchmarks.{name}").measure():
            met = "" if row.met is None else "yes" if row.met else "no"
            print(f"| {row.measure} | {row.result} | {row.target} | {met} |", flush=True)
