"""Where an attempt stands, in words."""

from checkers.app.play.wording import Status
from checkers.app.practice.attempt import Attempt
from checkers.app.practice.course import Course
from checkers.app.text import counted

GOALS = {"win": "to win", "draw": "to draw", "resist": "to hold out", "improve": "to do better"}
IDLE = {
    "puzzles": Status("One moment…", ""),
    "mistakes": Status("No mistakes are due", "Review one of your games, and press Retry."),
    "endings": Status("This one has six pieces", "Perfect play needs the larger tables."),
    "problems": Status("No problem is open", "Open a PDN file of positions."),
}


def status(attempt: Attempt, course: Course) -> Status:
    task, session = attempt.task, attempt.session
    if not task:
        return IDLE[course.kind]
    if attempt.state == "wrong":
        line = [str(node.move) for node in sorted(session.trial, key=lambda node: node.ply)]
        return Status(f"Not {line[0]}", f"{attempt.words}\n{'  '.join(line)}")
    if attempt.state == "shown":
        return Status("The answer", attempt.words)
    if attempt.state == "solved" and task.goal == "resist":
        moves = counted(len(session.moves) // 2, "move")
        return Status("The game is over", f"You held out for {moves} against perfect play.")
    if attempt.state == "solved":
        return Status("The draw is held" if task.goal == "draw" else "Solved", attempt.words)
    headline = f"{attempt.sides.of(task.solver)} {GOALS.get(task.goal or '', 'to play')}"
    onward = f"{attempt.words} Go on." if attempt.words and task.goal != "resist" else "Your move."
    return Status(headline, str(attempt.hint or (onward if attempt.state == "trying" else "…")))


def about_course(attempt: Attempt, course: Course) -> str:
    progress, task = course.progress, attempt.task
    note = f"{task.note}\n" if task and task.note else ""
    if course.kind == "puzzles":
        tried, solved = len(progress.puzzles), sum(progress.puzzles.values())
        return (
            "Each puzzle has one right move at every turn. Its grade is the weakest level of the "
            "computer that solves it, and the next one follows your results.\n\n"
            f"Solved at the first try: {solved:,} of {tried:,}."
        )
    if course.kind == "mistakes":
        due = len(progress.due())
        return (
            f"{note}One that you fail comes back tomorrow, and then after three and seven days.\n\n"
            f"Due today: {due:,}. For later days: {len(progress.mistakes) - due:,}."
        )
    if course.kind == "problems":
        known = "You have solved this one. " * bool(task and task.fen in progress.solved)
        return f"{known}The computer defends, and any move that keeps the result is right."
    return note.strip()
