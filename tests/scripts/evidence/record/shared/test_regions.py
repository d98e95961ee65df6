import pytest

from scripts.evidence.record.shared import regions


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(regions, "LISTINGS", tmp_path)

    def run_source(source):
        (tmp_path / "listing.py").write_text(source)
        return regions.run_listing.__wrapped__("listing")

    return run_source


def region(name, code):
    return f"# --8<-- [start:{name}]\n{code}\n# --8<-- [end:{name}]\n\n"


def test_each_region_has_its_own_output_and_the_names_of_those_above(run):
    printed, names = run(region("a", "x = 2\nprint(x)") + region("b", "x *= 3\nprint(x)"))
    assert (printed, names.x) == ({"a": "2", "b": "6"}, 6)


def test_code_that_no_page_could_show_is_refused(run):
    with pytest.raises(ValueError, match="outside its regions: y = 1"):
        run(region("a", "x = 2") + "y = 1\n")


def test_an_error_names_its_line_in_the_file(run):
    with pytest.raises(ZeroDivisionError) as raised:
        run(region("a", "x = 0") + region("b", "1 / x"))
    assert raised.traceback[-1].lineno + 1 == 6
