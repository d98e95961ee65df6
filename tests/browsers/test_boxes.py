"""Python runs in the page, by keyboard, with the network cut off."""

from selenium.webdriver import Keys


def write(reader, bar, code):
    reader.find(f"{bar} [name=edit]").send_keys(Keys.ENTER)
    reader.until(lambda: reader.run("document.activeElement.matches('.cm-content')"))
    reader.select_all()
    reader.press(code)


def test_a_student_changes_an_example_and_stops_an_endless_loop(reader):
    reader.open("walkthrough/3-total.html")
    reader.run("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    bar = "#check-total ~ .run"
    write(reader, bar, "print(len(probs) * 7); any(iter(int, 1))")
    reader.tab_to(reader.find(f"{bar} [name=run]"))
    reader.press(Keys.ENTER)
    reader.expect(f"{bar} .run-output", "42")
    reader.press(Keys.ENTER)
    reader.expect(f"{bar} .run-status", "Stopped")
    reader.run("sessionStorage.clear()")


def test_a_student_solves_a_debugging_exercise(reader):
    reader.open("teach/exercises.html")
    bar = "[data-box=exercise-22]"
    fix = "evaluate = lambda texts, batch_size: np.exp(np.concatenate(texts).mean())"
    write(reader, bar, f"import numpy as np; {fix}")
    reader.tab_to(reader.find(f"{bar} [name=check]"))
    reader.press(Keys.ENTER)
    reader.expect(f"{bar} .run-output", "pass")
    reader.open("teach/exercises.html")
    reader.expect(".cm-content", "lambda texts")
    reader.run("localStorage.clear()")
