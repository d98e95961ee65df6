"""`perplexity-guide compare`: is the difference between two reports more than chance?"""

import argparse
import json
from dataclasses import asdict, replace

from perplexity_guide.reports.bootstrap import MOST_UNITS, RESAMPLES
from perplexity_guide.reports.comparison import UNPAIRED_WINDOWS, Comparison, compare
from perplexity_guide.reports.encoding import strict_json
from perplexity_guide.reports.report import FORMAT, read_report

HELP = "compare two reports of score --json, with a paired bootstrap interval"
WHY_BYTES = (
    "The tokenizers split this text differently, so the perplexities are\n"
    "not comparable. The bytes are the same, so bits per byte are compared."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A.json", help="the baseline's report")
    parser.add_argument("b", metavar="B.json", help="the other report; the ratio is B / A")
    parser.add_argument(
        "--resamples",
        type=int,
        default=RESAMPLES,
        metavar="N",
        help="how many test sets to draw (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the seed of the draws (default: 0)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    a, b = read_report(args.a), read_report(args.b)
    found = compare(a, b, args.resamples, args.seed)
    found = replace(found, warnings=[_with_flag(warning) for warning in found.warnings])
    unused = [args.given[name] for name in ("resamples", "seed") if name in args.given]
    if found.interval is None:
        found.warnings.extend(f"With no interval, {flag} has no effect." for flag in unused)
    models = a.protocol.model, b.protocol.model
    if args.json:
        why = None if found.measure == "perplexity" else " ".join(WHY_BYTES.split())
        draws = {"resamples": args.resamples, "seed": args.seed}
        extras = {"why_bits_per_byte": why, "models": models, **draws}
        print(strict_json({"format": FORMAT, **asdict(found), **extras}))
    else:
        print(describe(found, models, args.resamples, args.seed))


def describe(
    found: Comparison, models: tuple[str, str], resamples: int = RESAMPLES, seed: int = 0
) -> str:
    name = found.measure.replace("_", " ")
    lines = [] if found.measure == "perplexity" else [WHY_BYTES]
    lines += [
        f"A  {name} {found.a:<9.6g} {_shown(models[0])}",
        f"B  {name} {found.b:<9.6g} {_shown(models[1])}",
        f"Ratio B / A   {found.ratio:#.6g}",
    ]
    if found.interval is not None:
        groups = f" in {MOST_UNITS:,} random groups" if found.units > MOST_UNITS else ""
        lines += [
            f"95% interval  {found.interval.low:#.6g} to {found.interval.high:#.6g}",
            f"Paired bootstrap over {found.units:,} {found.unit}s{groups}, "
            f"{resamples:,} resamples, seed {seed}.",
            "The interval includes 1: this text does not tell the two apart."
            if 1 in found.interval
            else f"The interval excludes 1: B is {'worse' if found.ratio > 1 else 'better'} here.",
        ]
    lines += [
        f"Differs: {_shown(setting)} is {_shown(a)} in A and {_shown(b)} in B."
        for setting, (a, b) in found.differences.items()
    ]
    return "\n".join(lines + [f"Warning: {warning}" for warning in found.warnings])


def _with_flag(warning: str) -> str:
    return f"{warning} See score --documents." if warning == UNPAIRED_WINDOWS else warning


def _shown(value: object) -> str:
    """A value from a report, which must not send control characters to the terminal."""
    return value if isinstance(value, str) and value.isprintable() else json.dumps(value)
