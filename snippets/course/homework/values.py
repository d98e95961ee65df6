"""The sample of feedback that teach/homework.md shows."""

import perplexity_guide as pg
from course.homework import checks


def feedback() -> str:
    """What the homework's check tells a student who averages the perplexities of the rows."""

    def batch_perplexity(rows: list[list[float]], lengths: list[int]) -> float:
        each = [pg.perplexity(row[:n]) for row, n in zip(rows, lengths, strict=True)]
        return sum(each) / len(each)

    try:
        checks.batch_perplexity(batch_perplexity)
    except checks.CheckFailed as failure:
        return f"Not yet. {failure}"
    raise AssertionError("the check accepted a mean of perplexities")
