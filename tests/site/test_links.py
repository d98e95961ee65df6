"""Every figure, equation and exercise has a link to copy, and links land where they point."""

import pytest
from playwright.sync_api import expect

from scripts.evidence.measure.weight import PHONE
from scripts.site import pages
from tests.site.landing import LANDED
from tests.site.test_reading import parse

LINKED = "article :is(figure, .equation, [id^=exercise-], .widget:not(.widget-stepper))"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.mark.parametrize("address", pages.addresses())
def test_each_figure_equation_and_exercise_has_one_link_to_copy(site, address):
    page = parse(site / address)
    offered = [link["href"] for link in page.select(".copy-link")]
    assert sorted(offered) == sorted(f"#{tag['id']}" for tag in page.select(LINKED))


@pytest.mark.parametrize(
    ("base", "address", "anchor"),
    [
        ("disk", "walkthrough/3-total.html", "fig-tower"),
        ("server", "walkthrough/3-total.html", "eq-total"),
        ("server", "tutorial/look.html", "try-scorer"),
        ("disk", "teach/exercises.html", "exercise-5"),
    ],
    indirect=["base"],
)
def test_a_copied_link_opens_at_its_place(visit, base, address, anchor):
    page = visit(base + address, permissions=CLIPBOARD, viewport=PHONE)
    page.locator(f".copy-link[href='#{anchor}']").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{base}{address}#{anchor}"
    page.goto("about:blank")
    page.goto(copied)
    expect_at_the_top(page, anchor)


def test_without_a_clipboard_the_link_goes_to_the_address_bar(visit):
    page = visit("walkthrough/3-total.html")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.locator("#fig-tower .copy-link").click()
    expect(page.get_by_text("from the address bar")).to_be_visible()
    assert page.url.endswith("#fig-tower")


def test_a_link_to_a_widget_s_static_figure_shows_that_figure(visit, site):
    links = [
        (address, figure["id"])
        for address in pages.addresses()
        for figure in parse(site / address).select(".widget-static figure")
    ]
    assert ("walkthrough/1-guesses.html", "fig-example-costs") in links
    page = visit("about:blank")
    for address, anchor in links:
        page.goto(f"{site.as_uri()}/{address}#{anchor}")
        expect_at_the_top(page, anchor)


def test_on_a_phone_a_search_result_on_the_open_page_scrolls_to_its_section(visit, base):
    page = visit(base + "practice/pitfalls.html", viewport=PHONE, has_touch=True)
    for _ in range(2):  # the second time, the address already names the section
        page.evaluate("scrollTo(0, 300)")
        page.locator(".md-header__button[for=__search]").tap()
        box = page.get_by_role("textbox", name="Search")
        box.clear()
        box.press_sequentially("NaN")
        expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
        results = page.locator(".md-search-result__link[href*='pitfalls.html#']")
        result = results.filter(has=page.locator("mark:text-is('NaN')")).first
        anchor = result.get_attribute("href").partition("#")[2]
        result.tap()
        expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
        expect_at_the_top(page, anchor)


def test_the_glossary_marks_the_term_that_a_link_leads_to(visit):
    page = visit("reference/glossary.html#surprisal")
    marked = page.locator("dt").evaluate_all(
        "terms => terms.filter(t => getComputedStyle(t).backgroundColor !== 'rgba(0, 0, 0, 0)')"
        ".map(t => t.id)"
    )
    assert marked == ["surprisal"]


def expect_at_the_top(page, anchor):
    target = page.locator(f"#{anchor}")
    expect(target).to_be_in_viewport()
    assert target.evaluate(LANDED), target.bounding_box()
