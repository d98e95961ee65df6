"""`perplexity-guide logprobs`: the perplexity in a saved API response."""

import argparse
from typing import Any

from perplexity_guide import responses
from perplexity_guide.cli.flags import with_flags
from perplexity_guide.files import source_name
from perplexity_guide.reports.encoding import strict_json
from perplexity_guide.reports.report import FORMAT

HELP = "compute perplexity from the log-probabilities in saved API responses"
SCORED = {"prompt": "the prompt", "output": "the output", "both": "the prompt and the output"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="JSON, JSONL or an event stream, gzipped or not; or - for standard input",
    )
    parser.add_argument(
        "--part",
        choices=list(SCORED),
        help="what to score (default: the prompt if it has log-probabilities, else the output)",
    )
    parser.add_argument(
        "--choice",
        type=choice,
        metavar="N",
        help="where there are several choices: the index of one, from 0, or all to pool them",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    try:
        reading = responses.score(responses.read(args.file), args.part, args.choice)
    except ValueError as error:
        source, message = source_name(args.file), with_flags(error)
        names_file = message.startswith(f"cannot read {source}")
        raise ValueError(message if names_file else f"{source}: {message}") from None
    print(strict_json(as_json(reading, args.choice)) if args.json else describe(reading))


def choice(text: str) -> responses.Choice:
    """The value of --choice. The parser puts this function's name in its message."""
    return "all" if text == "all" else int(text)


def describe(reading: responses.Reading) -> str:
    tally = reading.tally
    pooled = f" in {reading.responses:,} responses" if reading.responses > 1 else ""
    no_bytes = "the tokens do not spell the text" if reading.mismatched else "no byte counts"
    rows = {
        "Scored": SCORED[reading.part] + pooled,
        "Perplexity": f"{tally.perplexity:.6g}",
        "Nats per token": f"{tally.nats_per_token:.6g}",
        "Bits per byte": f"{tally.bits_per_byte:.6g}" if tally.bytes else f"unknown: {no_bytes}",
        "Tokens": f"{tally.tokens:,}"
        + (f", and {reading.unscored:,} with no context, left out" if reading.unscored else ""),
    }
    lines = [f"{name:<16}{value}" for name, value in rows.items()]
    return "\n".join(lines + [f"Warning: {warning}" for warning in warnings(reading)])


def as_json(reading: responses.Reading, picked: responses.Choice | None) -> dict[str, Any]:
    tally = reading.tally
    return {
        "format": FORMAT,
        "part": reading.part,
        "choice": picked,
        "perplexity": tally.perplexity,
        "total_nats": tally.total_nats,
        "tokens": tally.tokens,
        "bytes": tally.bytes,
        "bits_per_byte": tally.bits_per_byte if tally.bytes else None,
        "unscored_tokens": reading.unscored + reading.unlisted,
        "responses": reading.responses,
        "mismatched_responses": reading.mismatched,
        "models": reading.models,
        "warnings": warnings(reading),
    }


def warnings(reading: responses.Reading) -> list[str]:
    found = []
    if reading.part != "prompt":
        found.append("The model generated this output, so it is no test on held-out text.")
    if reading.unlisted:
        found.append(
            f"Tokens that the server counted but did not list, and so not scored: "
            f"{reading.unlisted:,}. Servers leave out end tokens, stop strings, tool calls, "
            "hidden reasoning and tokens that end inside a character."
        )
    if reading.mismatched:
        found.append(
            f"Responses whose tokens do not spell their text: {len(reading.mismatched):,}, first "
            f"response {reading.mismatched[0]}. The perplexity is that of the listed tokens."
        )
    if reading.all_zero:
        found.append(
            "Responses in which every log-probability after the first is exactly 0: "
            f"{len(reading.all_zero):,}, first response {reading.all_zero[0]}. A server writes "
            "that as a placeholder for a draft model's tokens, or reports its sampler's choice "
            "at temperature 0, and the perplexity is then too low."
        )
    if zeros := reading.impossible:
        found.append(f"Tokens of probability zero: {len(zeros):,}, first {zeros[0]!r:.40}.")
    if len(reading.models) > 1:
        names = ", ".join(f"{name!r:.60}" for name in reading.models[:5])
        found.append(f"The responses come from {len(reading.models)} models: {names}.")
    return found
