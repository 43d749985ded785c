"""Widgets that know no checkers. `window/__init__.py` says how a screen uses them."""
