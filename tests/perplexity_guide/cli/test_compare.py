"""`perplexity-guide compare`, from two saved reports to what is printed."""

import json
import math
from dataclasses import replace

import pytest

from perplexity_guide import Tally
from perplexity_guide.cli import main
from perplexity_guide.reports.report import Protocol, Report, WindowTotal

TOKENS = [100, 200, 150, 50, 300, 200]
BEFORE = [2.1, 3.0, 2.5, 3.6, 2.2, 2.8]
AFTER = [2.12, 3.03, 2.51, 3.64, 2.22, 2.83]
PROTOCOL = Protocol(
    "m", "r1", "ids", "text", "lines", 512, 256, True, "<s>", "float32", "cpu", 1, {"torch": "2"}
)


def report(losses, tokens=TOKENS, **changes):
    """One window a document, and 1,000 bytes each."""
    documents = [Tally(loss * n, n, 1000, 200) for loss, n in zip(losses, tokens, strict=True)]
    windows = [WindowTotal(i, 0, d.tokens, 0, d.total_nats) for i, d in enumerate(documents)]
    return Report(replace(PROTOCOL, **changes), documents, [w for w in windows if w.stop])


def whole(losses, tokens=TOKENS, **changes):
    """The same totals as the windows of one document."""
    parts, windows = report(losses, tokens, **changes), []
    for part in parts.documents:
        start = windows[-1].stop if windows else 0
        windows.append(WindowTotal(0, start, start + part.tokens, start, part.total_nats))
    return Report(parts.protocol, [replace(parts.total, bytes=6000)], windows)


@pytest.fixture
def run(tmp_path, capsys):
    def run(a, b, *options):
        paths = [tmp_path / "a.json", tmp_path / "b.json"]
        for path, side in zip(paths, (a, b), strict=True):
            path.write_bytes((side if isinstance(side, str) else side.to_json()).encode())
        return main(["compare", *map(str, paths), *options]), *capsys.readouterr()

    return run


@pytest.fixture
def result(run):
    return lambda a, b, *options: json.loads(run(a, b, "--json", *options)[1])


@pytest.mark.parametrize(("make", "unit"), [(report, "document"), (whole, "window")])
def test_exercise_12(result, make, unit):
    found = result(make(BEFORE), make(AFTER))
    assert (found["a"], found["b"]) == pytest.approx((13.263, 13.579), abs=5e-4)
    assert found["ratio"] == pytest.approx(1.0238, abs=5e-5)
    assert found["interval"] == pytest.approx([1.0174, 1.0305], abs=5e-4)
    assert (found["measure"], found["unit"], found["units"]) == ("perplexity", unit, 6)
    assert f"only 6 {unit}s" in found["warnings"][0]
    assert any("not independent" in w for w in found["warnings"]) == (unit == "window")


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [(BEFORE, AFTER, "B is worse"), (AFTER, BEFORE, "B is better"), (AFTER, AFTER, "includes 1")],
)
def test_the_verdict_follows_the_interval(run, a, b, verdict):
    status, out, _ = run(report(a), report(b))
    assert status == 0 and verdict in out


def test_draws_that_are_never_made_get_a_warning(result):
    one = report([2], [10])
    assert (
        "With no interval, --seed 3 has no effect." in result(one, one, "--seed", "3")["warnings"]
    )
    assert "no effect" not in str(result(one, one)["warnings"])


def test_the_seed_repeats_and_can_be_changed(result):
    pair = report(BEFORE), report(AFTER)
    first, again, other = (result(*pair, "--seed", seed)["interval"] for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(("count", "warned"), [(29, True), (30, False)])
def test_it_warns_under_thirty_documents(result, count, warned):
    side = report([2] * count, [10] * count)
    assert bool(result(side, side)["warnings"]) == warned


def test_different_tokenizers_are_compared_by_bits_per_byte(run, result):
    a = report([math.log(12)] * 2, [100] * 2)
    b = report([math.log(20)] * 2, [60] * 2, tokenizer_sha256="other")
    found = result(a, b)
    assert found["measure"] == "bits_per_byte"
    assert (found["a"], found["b"]) == pytest.approx((0.358496, 0.259316), abs=1e-6)
    assert [found["ratio"], *found["interval"]] == pytest.approx([0.259316 / 0.358496] * 3, 1e-5)
    out = run(a, b)[1]
    assert "tokenizers split this text differently" in out and "B is better" in out


@pytest.mark.parametrize(
    ("flaw", "warning"),
    [({"unscored_tokens": 6}, "B left 6 of its tokens"), ({"lossless": False}, "do not spell")],
)
def test_bits_per_byte_that_skip_text_are_pointed_out(run, flaw, warning):
    assert warning in run(report(BEFORE), replace(report(AFTER, tokenizer_sha256="x"), **flaw))[1]


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        (report([2], [10]), report([3], [10]), "nothing to resample"),
        (report([2, 0], [10, 0]), report([3, 0], [10, 0]), "nothing to resample"),
        (whole(BEFORE), whole(AFTER, tokenizer_sha256="other"), "pair up only if"),
        (whole(BEFORE), whole(AFTER, TOKENS[::-1], stride=128), "pair up only if"),
        (report(BEFORE), report([math.inf] * 6), "probability zero"),
    ],
)
def test_without_units_to_pair_there_is_a_ratio_and_no_interval(result, a, b, reason):
    found = result(a, b)
    assert found["interval"] is None and reason in found["warnings"][0]
    assert float(found["ratio"]) > 1


def test_perplexities_that_overflow_still_have_a_ratio(result):
    found = result(report([800] * 6), report([801] * 6))
    assert (found["a"], found["ratio"]) == ("inf", pytest.approx(math.e))


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"window": 1024}, "window is 512 in A and 1024 in B"),
        ({"stride": 128}, "stride is 256 in A and 128 in B"),
        ({"bos": False}, "bos is true in A and false in B"),
        ({"dtype": "bfloat16"}, "dtype is float32 in A and bfloat16 in B"),
        ({"model_revision": "r2"}, "model_revision is r1 in A and r2 in B"),
        ({"versions": {"torch": "3"}}, "torch version is 2 in A and 3 in B"),
        ({"device": "\x1b[2J"}, 'device is cpu in A and "\\u001b[2J" in B'),
    ],
)
def test_each_difference_in_protocol_is_named(run, change, line):
    lines = run(report(BEFORE), report(AFTER, **change))[1].splitlines()
    assert [each for each in lines if each.startswith("Differs")] == [f"Differs: {line}."]


def test_a_document_that_only_one_run_could_score_is_kept_with_a_warning(result):
    found = result(report([2, 2, 2], [1, 10, 10]), report([0, 3, 3], [0, 9, 9], bos=False))
    assert found["units"] == 3 and found["interval"] == pytest.approx([math.e] * 2)
    assert "A scored 21 tokens and B 18" in found["warnings"][-1]


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        (report(BEFORE), report(AFTER, text_sha256="other"), "different texts"),
        (report(BEFORE), report([2], [10]), "different texts"),
        (
            report(BEFORE),
            report(AFTER, text_sha256="other", scored="completion"),
            "A scored whole texts, and B only the completions",
        ),
        (report(BEFORE), whole(AFTER, documents="whole"), "use --documents lines"),
        (report([math.inf] * 6), report([math.inf] * 6), "both models"),
        (report([0] * 6), report(AFTER, tokenizer_sha256="other"), "has a loss of zero"),
        (report(BEFORE), "Perplexity 13.6", "b.json is not a report"),
    ],
)
def test_what_cannot_be_compared_gets_one_line(run, a, b, cause):
    status, out, err = run(a, b)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_a_report_saved_on_windows_gives_the_same_result(run):
    saved = "\ufeff" + report(AFTER).to_json().replace("\n", "\r\n")
    assert run(report(BEFORE), saved) == run(report(BEFORE), report(AFTER))
