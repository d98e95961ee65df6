import pytest
from playwright.sync_api import expect

from experiments import book, words
from perplexity_guide.ngram import AbsoluteDiscounting, Backoff, KneserNey, NgramModel

CURVE = [9, 5, 3, 4]


@pytest.mark.parametrize(
    ("index", "growing", "opening"),
    [
        (1, True, "Too little"),
        (2, True, "The best"),
        (3, True, "Too much"),
        (1, False, "Too much"),
        (3, False, "Too little"),
    ],
)
def test_the_verdict_knows_which_way_smoothing_grows(typescript, index, growing, opening):
    [verdict] = typescript("smoothing/model.ts", "verdict", [[CURVE, index, growing]])
    assert verdict.startswith(opening)


def test_a_setting_as_good_as_the_best_is_not_called_too_much_or_too_little(typescript):
    unigram = words.add_k_sweep(1)
    calls = [[unigram.held_out, unigram.settings.index(k), True] for k in (0.00001, 10)]
    calls += [[[5.001, 5, 9], 0, True], [[5, 5, 5], 1, True]]
    assert [text[:10] for text in typescript("smoothing/model.ts", "verdict", calls)] == [
        "Within 0.1",
        "Too much s",
        "Within 0.1",
        "At this or",
    ]


def test_the_discounting_methods_show_what_the_library_computes(visit):
    widget = visit("background/smoothing.html").locator("#try-discounting")
    expect(widget.get_by_role("button", name="Kneser-Ney")).to_have_attribute(
        "aria-pressed", "true"
    )
    widget.get_by_role("button", name="3").click()
    widget.get_by_role("slider").press("ArrowLeft")
    methods = {"Kneser-Ney": KneserNey, "Backoff": Backoff, "Absolute": AbsoluteDiscounting}
    for name, method in methods.items():
        widget.get_by_role("button", name=name).click()
        model = words.model().variant(3, smoothing=method(0.7))
        expect(widget.get_by_role("status", name="Validation perplexity")).to_have_text(
            f"{model.perplexity(book.sentences('validation')):,.1f}"
        )
        expect(widget.locator(".verdict")).to_contain_text("Too little")


def test_the_panel_shows_what_the_library_computes(visit):
    widget = visit("background/n-grams.html").locator("#try-smoothing")
    train = widget.get_by_role("status", name="Training perplexity")
    held_out = widget.get_by_role("status", name="Validation perplexity")
    counted = NgramModel(book.sentences("train"), 3, min_count=2)

    def shows(model):
        expect(train).to_have_text(f"{model.perplexity(book.sentences('train')):,.1f}")
        value = model.perplexity(book.sentences("validation"))
        expect(held_out).to_have_text(f"{value:,.1f}".replace("inf", "∞"))

    shows(counted.variant(2, k=1))
    widget.get_by_role("button", name="3").press("Enter")
    widget.get_by_role("slider").press("Home")
    shows(counted)
    expect(widget.locator(".verdict")).to_contain_text("probability 0")

    widget.get_by_role("button", name="Interpolation").press("Enter")
    widget.get_by_role("button", name="Tune").press("Enter")
    shows(counted.variant(weights=words.weights()[:3]))
    expect(widget.locator(".verdict")).to_contain_text("The best setting")


def test_without_scripts_the_figure_shows(visit):
    page = visit("background/n-grams.html", java_script_enabled=False)
    expect(page.locator("#fig-add-k svg")).to_be_visible()
