"""The lab's three lessons, with no display: each gives a `Report` of charts, tables and words.

The Lab screen draws a report, and the `lab` commands print or save the same one.
"""
