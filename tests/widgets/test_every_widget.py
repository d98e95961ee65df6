"""In every widget, the controls and the result agree after Back, Forward and a reload."""

from pathlib import Path

import pytest

from tests.widgets.catalogue import FOLDERS, WIDGETS

SCRIPT = Path(__file__).with_name("operate.js")


def test_every_widget_is_on_a_page_that_is_tested():
    assert {widget.name for widget in WIDGETS} == set(FOLDERS)


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: widget.name)
def test_a_widget_returns_as_the_reader_left_it(visit, base, widget):
    page = visit("about:blank", reduced_motion="reduce")
    page.context.add_init_script(path=SCRIPT)

    def shown():
        return page.evaluate("(selector) => widgetState(selector)", widget.selector)

    page.goto(base + widget.address)
    opening = shown()
    page.evaluate("(selector) => operate(selector)", widget.selector)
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
