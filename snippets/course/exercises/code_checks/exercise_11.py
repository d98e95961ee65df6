"""Exercise 11: each target is kept once, by a window that has its context."""

from typing import Any

from course.homework.checks import Case, Function, run_cases

FUNCTION = "targets"


def check(function: Function) -> None:
    once = "Each window keeps only the targets that no earlier window has scored."
    mistakes = [
        ([1, 2, 3, 4, 3, 4, 5, 6, 5, 6, 7], "Where windows overlap, targets are scored twice."),
        ([0, 1, 2, 3, 4, 5, 6, 7], "Token 0 has no context, and is never scored."),
        ([1, 2, 3, 4, 5, 6], "The last window is shorter, but its new targets count too."),
        ([1, 2, 3, 4, 5, 6, 6, 7], "The last window is shorter, so it has fewer new targets."),
        ([3, 4, 5, 6, 7], "The first window overlaps no other, so it keeps all of its targets."),
    ]
    first = "These windows do not overlap, and none can score its own first token."
    run_cases(
        function,
        Case((8, 5, 2), [1, 2, 3, 4, 5, 6, 7], once, mistakes),
        Case((9, 4, 3), [1, 2, 3, 4, 5, 6, 7, 8], once),
        Case((7, 4, 1), [1, 2, 3, 4, 5, 6], once),
        Case((4, 10, 3), [1, 2, 3], "A text may be shorter than one window."),
        Case((8, 3, 3), [1, 2, 4, 5, 7], first),
        same=same_targets,
    )


def same_targets(found: Any, expected: list[int]) -> bool:
    """In any order, and in any kind of collection."""
    try:
        return sorted(found) == sorted(expected)
    except (TypeError, ValueError):
        return False
