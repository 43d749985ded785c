"""What the `train` command and the Train screen decide, with no display.

Command:  `supervisor` sees one run through, and `seeds` repeats it.
Screen:   `controller` holds the runs and `run_charts` their charts. `run_thread` gives a run its
          speed, `stepper` walks through it, `replay` takes a turn apart, `narration` puts a
          `scene` into words, and `arithmetic` writes out the sums of one update.
"""
