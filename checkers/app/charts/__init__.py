"""One description of a chart, the charts that several screens show, and their files."""
