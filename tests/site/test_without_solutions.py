"""A strict build with SOLUTIONS=no, beside the default one."""

import re

import pytest

from scripts.course import exercises
from tests.site.test_reading import parse

TRACES = {
    "a link or a search entry": "solutions.html",
    "a checker": "data-question",
    "a checker's advice": "&quot;cause&quot;",
    "a check of code": 'data-check="exercise-',
    "the advice of a check of code": "The product still underflows",
    "a solution's number": "= 551.6",
}


def holding(folder, text):
    files = (path for path in folder.rglob("*") if path.suffix in (".html", ".js", ".json", ".xml"))
    return [path.name for path in files if text in path.read_text("utf-8")]


@pytest.mark.parametrize("trace", TRACES)
def test_no_trace_is_left(site, course, trace):
    assert holding(site, TRACES[trace])
    assert holding(course, TRACES[trace]) == []


def test_the_page_is_gone_and_the_exercises_keep_their_addresses_and_hints(site, course):
    def outline(folder):
        page = (folder / "teach/exercises.html").read_text("utf-8")
        return re.findall(r'(?:id|data-work)="exercise-\d+"|<summary>Hint', page)

    assert not (course / "teach/solutions.html").exists()
    assert outline(course) == outline(site) != []


def test_the_checks_of_code_are_in_the_exercises_page_alone(site):
    assert holding(site, TRACES["the advice of a check of code"]) == ["exercises.html"]


def gives_away(exercise, passage):
    """Whether a passage has the task's list of probabilities or its sentence, or has an answer
    together with two of the task's numbers. One number alone is often a coincidence."""
    task = exercise.task
    lists = re.findall(r"(?:\d+/\d+|\b1)(?:(?:, | and )(?:\d+/\d+|1\b)){2,}", task)
    sentences = re.findall(r'"(\w+(?: \w+){3,})"', task)
    if any(given in passage for given in lists + sentences):
        return True
    numbers, found = (set(re.findall(r"\d[\d.,]*\d", text)) for text in (task, passage))
    answers = {f"{float(answer['value']):#.3g}" for answer in exercise.answers}
    answers = {answer for answer in answers if not answer.endswith((".", "0"))}
    return bool(answers & found) and len(numbers & found) >= 2


def test_no_lesson_works_an_exercise(course):
    lessons = [path for path in course.rglob("*.html") if path.parent.name != "teach"]
    pages = {path.relative_to(course): parse(path) for path in lessons}
    passages = {
        (name, tag.get_text())
        for name, page in pages.items()
        for tag in page.select("article :is(p, li, table, pre)")
    }
    loaded = exercises.load()
    assert gives_away(loaded[0], "The tokens get 1/8, 1/2, 1 and 1/16.")
    assert gives_away(loaded[8], "A perplexity of 11 over 170 tokens ties with 40.7 over 110.")
    assert gives_away(loaded[9], "Pick a cat slept on the fast dog, and move alpha.")
    leaks = {(e.number, name) for e in loaded for name, text in passages if gives_away(e, text)}
    assert leaks == set()
