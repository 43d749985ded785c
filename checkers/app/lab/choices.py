"""What can be chosen in the lab, and what to notice in it. The commands' help reads it too."""

from typing import NamedTuple

FACTORS = (0, 0.01, 0.1, 0.5, 1)
RATE = 0.002
GAMES, MOST_GAMES = 3_000, 100_000
MOST_SAMPLES = 100_000


class Choice(NamedTuple):
    label: str
    notice: str


STREAMS = {
    "score": Choice(
        "Score in each game",
        "A game scores 0, ½ or 1, so one value says little. A low factor averages the luck away, "
        "but is late to see a real change of strength.",
    ),
    "length": Choice(
        "Game length",
        "In self-play, lengths scatter widely round a level that hardly moves. On such a stream "
        "a long memory predicts best, and the running mean is hard to beat.",
    ),
    "captures": Choice(
        "Captures",
        "LF 0 keeps the first game for ever, and LF 1 only the last. Each trusts a single game. "
        "Look for the bottom of the error curve between them.",
    ),
    "error": Choice(
        "LMS error",
        "Zero weights expect 0 of every board and are mostly told 0, so in self-play the error "
        "rises as the learner learns. A slow factor is held back for long by its first value.",
    ),
    "step": Choice(
        "A step",
        "After the step, each sample closes the share LF of the gap that is left. So a high "
        "factor learns fast, and with no noise LF 1 is best.",
    ),
    "swap": Choice(
        "A new opponent",
        "The step, in real games: a weak opponent is swapped for a strong one half way. The "
        "running mean goes on believing in the old one. Now noise keeps LF 1 from being best.",
    ),
    "burst": Choice(
        "A burst",
        "A short unusual spell misleads the fast learner, and hardly moves the slow one. While "
        "it lasts, nothing can tell it from a step.",
    ),
    "streak": Choice(
        "A lucky streak",
        "The burst, in real games. Neither player changes, so the best spell is pure luck, yet a "
        "fast learner reports a stronger player.",
    ),
    "die": Choice(
        "A loaded die",
        "A fair die's share of sixes strays within the band, which narrows as rolls add up. "
        "Twenty rolls can seldom tell this die from a fair one, and a thousand can.",
    ),
    "better": Choice(
        "Who is better?",
        "The loaded die, in real games. Equal players' mean score strays within the band, so a "
        "short match proves little. Half the edge takes four times the games to show.",
    ),
}

LEADS = {
    "pieces": Choice(
        "Lead in pieces",
        "Each sample pulls the line a little towards itself. With a small η it creeps up to the "
        "least-squares line, which needed all samples at once. With a large η it arrives sooner "
        "and never stands still, and with a larger one it diverges.",
    ),
    "kings": Choice(
        "Lead in kings",
        "The slope moves by η times the error times x, so it learns nothing from a sample with no "
        "lead, which moves only the intercept.",
    ),
    "threats": Choice(
        "Lead in threats",
        "Threats alone say little about the result, so even the best line has a large error. "
        "That error keeps pushing the line about, by steps in proportion to η.",
    ),
}

TASKS = {
    "material": Choice(
        "Who has more pieces?",
        "With x1 and x2 among the features, a line separates these samples.",
    ),
    "winner": Choice(
        "Who will win?",
        "Positions with equal features end in wins and in losses, so no line is always right. "
        "The mistakes never stop, and the line jumps at each. A line fitted to the whole batch "
        "is steadier.",
    ),
}

# The perceptron's page takes these one at a time.
IDEAS = {
    "rule": "Predict the sign of w·x. Only if that was wrong, learn: w += y · x. The first input "
    "is always 1, so its weight is the bias. Press Step, and follow the sums.",
    "bound": "D is the length of the longest x, and γ the margin of the best line. If a line "
    "separates the samples, mistakes stop below (D/γ)², however many samples follow.",
    "proof": "u is the best line, of length 1. Each mistake adds at least γ to u·w, and at most D² "
    "to |w|². As u·w cannot pass |w|, mistakes end before the dashed curves meet.",
    "test": "Mistakes on the samples that it learns from say little of new ones. So a fifth of the "
    "games is set aside, to test on.",
}
