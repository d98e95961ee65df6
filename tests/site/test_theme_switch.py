"""Light and dark: the system's setting, the reader's choice, and no flash of the wrong one."""

import re

import pytest
from playwright.sync_api import expect

SCHEMES = {"light": "default", "dark": "slate"}


def expect_theme(page, theme):
    other = "light" if theme == "dark" else "dark"
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", SCHEMES[theme])
    switch = page.get_by_role("button", name="Switch to the")
    expect(switch).to_have_accessible_name(f"Switch to the {other} theme")


def test_the_page_follows_the_system_until_the_reader_chooses(visit):
    page = visit("index.html", color_scheme="light")
    expect_theme(page, "light")
    page.emulate_media(color_scheme="dark")
    expect_theme(page, "dark")
    page.get_by_title("Switch to the light theme").click()
    page.reload()
    expect_theme(page, "light")


@pytest.mark.parametrize("origin", ["disk", "server"])
def test_a_choice_holds_on_the_next_page(visit, served, origin):
    page = visit("index.html" if origin == "disk" else f"{served}index.html", color_scheme="light")
    page.get_by_title("Switch to the dark theme").click()
    page.locator(".md-footer__link--next").click()
    expect(page).not_to_have_url(re.compile("index.html$"))
    expect_theme(page, "dark")


def test_a_choice_changes_the_figures_and_outlasts_a_reload(visit, base):
    def ink():
        return page.locator(".figure-art svg").first.evaluate("svg => getComputedStyle(svg).fill")

    page = visit(base + "walkthrough/3-total.html", color_scheme="light")
    light = ink()
    page.get_by_title("Switch to the dark theme").click()
    expect_theme(page, "dark")
    dark = ink()
    page.reload()
    assert ink() == dark != light


def test_the_switch_keeps_the_keyboards_focus(visit):
    page = visit("index.html", color_scheme="light")
    page.get_by_title("Switch to the dark theme").focus()
    for key, theme in [("Enter", "dark"), ("Space", "light"), ("Enter", "dark")]:
        page.keyboard.press(key)
        expect_theme(page, theme)


def test_a_dark_page_does_not_wait_for_the_themes_script(visit, served):
    page = visit("about:blank", color_scheme="dark")
    page.route("**/bundle.*.js", lambda route: route.fulfill(body=""))
    page.goto(f"{served}index.html")
    expect_theme(page, "dark")


def test_the_themes_script_finds_its_classes_already_set(visit, served):
    """A change to the root's classes restyles every element, which is slow on a phone."""
    page = visit("about:blank")
    page.route("**/bundle.*.js", lambda route: route.fulfill(body=""), times=1)
    page.goto(f"{served}index.html")
    before = page.locator("html").get_attribute("class")
    page.reload()
    assert page.evaluate("'document$' in window")
    assert page.locator("html").get_attribute("class") == before


def test_without_scripts_there_is_no_dead_switch(visit):
    page = visit("index.html", java_script_enabled=False)
    expect(page.get_by_role("button", name="Switch to the")).to_have_count(0)
