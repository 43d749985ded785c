"""The Weights screen: `screen.py` holds the model and the pages, and each page has a file."""
