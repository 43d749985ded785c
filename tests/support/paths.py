"""Where the tests find things."""

from pathlib import Path

SUPPORT = Path(__file__).parent
ROOT, DATA, FIXTURES = SUPPORT.parents[1], SUPPORT.parent / "data", SUPPORT.parent / "fixtures"
SHARED = ROOT.parent / "shared" / "data"
