"""What the `train` command and the Train screen decide, with no display.

Both:     `places` checks files, `scores` measures play, and `kept_run` saves as it goes.
Command:  `supervisor` sees one run through, and `seeds` repeats it.
Screen:   `studio` holds the runs, `session` gives one a thread and a speed, `stepper` walks
          through it, `replay` takes a turn apart, `narration` puts a `scene` into words,
          and `pencil` writes out the sums of one update.
"""
