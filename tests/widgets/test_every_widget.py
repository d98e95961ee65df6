"""Every widget's sliders work, and it is as it was left after Back, Forward and a reload."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.widgets.catalogue import FOLDERS, WIDGETS

SCRIPT = Path(__file__).with_name("operate.js")


def test_every_widget_is_on_a_page_that_is_tested():
    assert {widget.name for widget in WIDGETS} == set(FOLDERS)


def work(page, widget, slider):
    """Drag a slider towards its farther end, and then step it back with a key."""
    result = page.locator(widget.selector)
    low, value, high = slider.evaluate("s => [s.min, s.value, s.max].map(Number)")
    sign = 1 if value - low < high - value else -1
    slider.hover()
    box, before = slider.bounding_box(), result.text_content()
    right, down = (sign * 0.4, 0) if box["width"] > box["height"] else (0, -sign * 0.4)
    page.mouse.down()
    page.mouse.move(
        box["x"] + (0.5 + right) * box["width"], box["y"] + (0.5 + down) * box["height"]
    )
    page.mouse.up()
    expect(result).not_to_have_text(before)
    dragged, before = slider.input_value(), result.text_content()
    assert sign * (float(dragged) - value) > 0
    slider.press("ArrowDown" if sign > 0 else "ArrowUp")
    expect(slider).not_to_have_value(dragged)
    expect(result).not_to_have_text(before)


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: widget.name)
def test_a_widget_is_worked_and_returns_as_the_reader_left_it(visit, base, widget):
    page = visit("about:blank", reduced_motion="reduce")
    page.context.add_init_script(path=SCRIPT)

    def shown():
        return page.evaluate("(selector) => widgetState(selector)", widget.selector)

    page.goto(base + widget.address)
    opening = shown()
    page.evaluate("(selector) => operate(selector)", widget.selector)
    for slider in page.locator(f"{widget.selector} [type=range]").all():
        work(page, widget, slider)
    left = shown()
    assert left["text"] != opening["text"]

    page.goto("about:blank")
    page.go_back()
    assert shown() == left
    page.reload()
    assert shown() == left
    page.go_back()
    page.go_forward()
    assert shown() == left


def test_with_storage_forbidden_no_control_keeps_a_value_that_the_result_has_lost(visit, site):
    page = visit("about:blank", reduced_motion="reduce")
    page.context.add_init_script(path=SCRIPT)
    page.context.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw Error('forbidden'); } })"
    )
    page.goto(f"{site.as_uri()}/tutorial/look.html")  # the scorer has every kind of control
    opening = page.evaluate("widgetState('.widget-live')")
    page.evaluate("operate('.widget-live')")
    page.goto("about:blank")
    page.go_back()
    assert page.evaluate("widgetState('.widget-live')") == opening


def test_a_link_to_the_page_opens_a_widget_as_the_text_describes_it(visit, site):
    page = visit("walkthrough/1-guesses.html")
    slider = page.get_by_role("slider").first
    opening = slider.input_value()
    slider.fill("0.9")
    page.goto("about:blank")
    page.goto(f"{site.as_uri()}/walkthrough/1-guesses.html")
    assert slider.input_value() == opening != "0.9"
