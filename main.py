"""Run the program from a checkout: `python main.py --help`."""

from checkers.app.cli import main

if __name__ == "__main__":
    main()
