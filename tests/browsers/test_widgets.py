"""Each widget's sliders answer the mouse and the keys, and Back finds it as it was left."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys

from tests.widgets.catalogue import WIDGETS

OPERATE = (Path(__file__).parents[1] / "widgets/operate.js").read_text("utf-8")


def shown(reader, widget):
    reader.find(widget.selector)
    reader.driver.execute_script(OPERATE)
    return reader.run("widgetState(arguments[0])", widget.selector)


def work(reader, widget, slider):
    """Drag a slider towards its farther end, and then step it back with a key."""

    def result():
        return slider.get_property("value"), reader.text(widget.selector)

    def changed_from(earlier):
        return lambda: all(now != then for now, then in zip(result(), earlier, strict=True))

    low, value, high = (float(slider.get_property(name)) for name in ("min", "value", "max"))
    sign = 1 if value - low < high - value else -1
    width, height = slider.size["width"], slider.size["height"]
    offset = (sign * width * 0.4, 0) if width > height else (0, -sign * height * 0.4)
    before = result()
    reader.drag(slider, *map(int, offset))
    reader.until(changed_from(before), "dragging changed nothing")
    assert sign * (float(result()[0]) - value) > 0
    before = result()
    slider.send_keys(Keys.ARROW_DOWN if sign > 0 else Keys.ARROW_UP)
    reader.until(changed_from(before), "the key changed nothing")


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: widget.name)
def test_a_widget_is_worked_left_and_returned_to(reader, widget):
    reader.open(widget.address)
    opening = shown(reader, widget)
    reader.run("operate(arguments[0])", widget.selector)
    for slider in reader.all(f"{widget.selector} [type=range]"):
        work(reader, widget, slider)
    left = shown(reader, widget)
    assert left["text"] != opening["text"]

    reader.open("teach/cite.html")
    reader.driver.back()
    assert shown(reader, widget) == left
    reader.driver.refresh()
    assert shown(reader, widget) == left
