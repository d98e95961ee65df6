"""The explorer of window and stride."""

import re
from itertools import product

from playwright.sync_api import expect

import perplexity_guide as pg

PAGE = "practice/long-texts.html"
SETTINGS = [
    (length, size, stride, prefix)
    for length, size, prefix in product((1, 2, 7, 13), range(2, 11), (0, 1))
    for stride in range(1, size - prefix + 1)
]


def test_its_windows_are_the_librarys(typescript):
    found = typescript("windows/model.ts", "windows", SETTINGS)
    for settings, spans in zip(SETTINGS, found, strict=True):
        assert [(w["start"], w["stop"], w["firstTarget"]) for w in spans] == pg.windows(*settings)


def test_each_tokens_window_and_context(typescript):
    spans = [{"start": 0, "stop": 3, "firstTarget": 1}, {"start": 2, "stop": 5, "firstTarget": 3}]
    [found] = typescript("windows/model.ts", "scoredBy", [[5, spans]])
    assert [f and (f["window"], f["seen"]) for f in found] == [None, (0, 1), (0, 2), (1, 1), (1, 2)]


def test_the_lessons_three_experiments_by_keyboard(visit):
    widget = visit(PAGE).locator("#try-windows .widget-live")
    scored, status = widget.get_by_label("Tokens scored"), widget.locator(".status")
    stride = widget.get_by_role("slider", name="Stride")
    expect(status).to_contain_text(re.compile("7, and,.* window 2.*“on the mat”"))
    stride.press("End")
    expect(scored).to_have_text("10 of 13")
    expect(status).to_contain_text("never scored")
    stride.press("Home")
    expect(widget.get_by_label("Tokens read")).to_have_text("48")  # 8 windows of 6
    widget.get_by_role("button", name="Start token").press("Enter")
    expect(scored).to_have_text("13 of 13")
    expect(status).to_contain_text(re.compile("start token.*“sat on the mat”"))


def test_the_stride_never_exceeds_the_window(visit):
    widget = visit(PAGE).locator("#try-windows .widget-live")
    widget.get_by_role("slider", name="Window").press("Home")
    expect(widget.get_by_role("slider", name="Stride")).to_have_value("2")
    widget.get_by_role("button", name="Start token").click()
    expect(widget.get_by_role("slider", name="Stride")).to_have_value("1")
    expect(widget.get_by_label("Tokens scored")).to_have_text("13 of 13")


def test_a_click_on_a_column_picks_its_token(visit):
    widget = visit(PAGE).locator("#try-windows .widget-live")
    widget.locator(".column").last.click()
    expect(widget.locator(".status")).to_contain_text(re.compile("13, rug,.* window 4"))
