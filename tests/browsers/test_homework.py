"""By keyboard, a student solves a task of the homework, writes an answer and saves both."""

import nbformat
from selenium.webdriver import ActionChains, Keys

from tests.homework import ADDRESS

BAR = '.run[data-box="homework-add-k"]'
CODE = "checks.add_k(lambda count, total, k, size: (count + k) / (total + k * size))"
# Neither driver says where a download went, so the file is taken on its way out.
KEEP_FILE = """void (HTMLAnchorElement.prototype.click = () => {},
    URL.createObjectURL = (blob) => (window.saved = blob, "#"))"""


def tab_to(reader, selector):
    target = reader.find(selector)
    for _ in range(150):
        if reader.driver.switch_to.active_element == target:
            return
        reader.press(Keys.TAB)
    raise AssertionError(f"the Tab key does not reach {selector}")


def test_a_task_and_an_answer_are_saved_as_a_notebook(reader):
    reader.open(f"{ADDRESS}#task-4")
    try:
        tab_to(reader, f"{BAR} [name=edit]")
        reader.press(Keys.ENTER)
        reader.find(".cm-content")
        keyboard = ActionChains(reader.driver)
        keyboard.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        reader.press(CODE)
        tab_to(reader, f"{BAR} [name=run]")
        reader.press(Keys.ENTER)
        reader.expect(f"{BAR} [role=status]", "Done")
        tab_to(reader, "#answer-2")
        reader.press("Both tend to V.")
        reader.run(KEEP_FILE)
        tab_to(reader, ".homework-files [name=save]")
        reader.press(Keys.ENTER)
        reader.expect(".homework-files [role=status]", "1 of 3 answers")
        notebook = nbformat.reads(reader.run("window.saved.text()"), as_version=4)
    finally:
        reader.run("localStorage.clear()")  # the next test has the same browser
    nbformat.validate(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    assert (cells["add-k"].source, cells["answer-2"].source) == (CODE, "Both tend to V.")
    assert "all 3 checks pass" in cells["add-k"].outputs[0].text
