"""Math, search, the theme, copying, links and the slides, in each browser."""

from selenium.webdriver import Keys

from tests.site.landing import LANDED

PAGE = "walkthrough/3-total.html"


def has_landed(reader, selector):
    return reader.run(f"({LANDED})(arguments[0])", reader.find(selector))


def test_math_is_set_in_its_own_fonts_and_fits(reader):
    reader.open("walkthrough/6-compact-formula.html")
    loaded = "[...document.fonts].filter((font) => font.status === 'loaded').map((f) => f.family)"
    wanted = {"KaTeX_Main", "KaTeX_Math", "Source Sans 3"}
    reader.until(lambda: wanted <= {name.strip('"') for name in reader.run(loaded)})
    equations = reader.all(".equation > div")
    assert equations
    for equation in equations:
        assert equation.get_property("scrollWidth") <= equation.get_property("clientWidth") + 1
    for mathml in reader.all(".equation .katex-mathml"):  # or each formula would show twice
        assert mathml.size["width"] <= 1


def test_search_leads_to_a_section(reader):
    reader.open(PAGE)
    reader.click(reader.find(".md-search__input"))
    reader.press("-100")
    result = reader.find(".md-search-result__link[href$='pitfalls.html#pads-scored']")
    reader.until(result.is_displayed)
    result.click()
    reader.until(lambda: has_landed(reader, "#pads-scored"))


def test_the_theme_changes_the_figures_and_outlasts_a_reload(reader):
    reader.open(PAGE)
    inks = {}
    for theme in ("dark", "light"):
        reader.choose_theme(theme)
        inks[theme] = reader.style(reader.find(".figure-art svg"), "fill")
        reader.driver.refresh()
        assert reader.style(reader.find(".figure-art svg"), "fill") == inks[theme]
    assert inks["dark"] != inks["light"]


def test_code_is_copied_without_its_prompts(reader):
    reader.open(PAGE)
    box = "article > .language-pycon"
    reader.click(reader.find(f"{box} .md-code__button"))
    reader.expect(".md-dialog", "Copied")
    assert reader.clipboard() == reader.find(box).get_attribute("data-copy").rstrip()


def test_a_figure_s_link_is_copied_and_lands(reader):
    reader.open(PAGE)
    reader.click(reader.find("#fig-tower .copy-link"))
    reader.expect(".md-dialog", "Link copied")
    assert reader.clipboard() == f"{reader.base}{PAGE}#fig-tower"
    for address in ("walkthrough/1-guesses.html#fig-example-costs", f"{PAGE}#fig-tower"):
        reader.open(address)
        assert has_landed(reader, address[address.index("#") :])


def test_the_slides_advance_score_a_sentence_and_have_a_short_cut(reader):
    reader.open("teach/deck.html")
    reader.find(".reveal.ready")
    slides = [slide.get_attribute("id") for slide in reader.all(".slides > section")]
    reader.press(Keys.ARROW_RIGHT)
    reader.find(f"#{slides[1]}.present")

    reader.run("location.hash = '#/scorer'")
    reader.find("#scorer.present .presets button[aria-pressed=false]").click()
    reader.until(lambda: reader.text("#scorer output[aria-label=Perplexity]") != "2.35")
    reader.press(Keys.ESCAPE, "m")
    reader.until(lambda: len(reader.all(".slides > section")) < len(slides))
    assert reader.find("section.present").get_attribute("id") == "scorer"
