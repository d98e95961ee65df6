"""The recorded examples, each with one thing to notice, and where the model's files are."""

from typing import Any

from drawing.coloured_text import LEGEND_BITS
from recordings import recording
from widgets.your_text import pythia

OPTIONS = f"--model {pythia.NAME} --revision {pythia.REVISION}"

# A title, the token to show first in each text, and what to notice.
EXAMPLES = {
    "sentence": (
        "A sentence",
        ["States"],
        "A stronger shade is a higher surprisal. After “the United”, the model is almost sure of "
        "“States”. It gives “submarine” very little probability.",
    ),
    "agreement": (
        "Are or is",
        ["are", "is"],
        "The verb must agree with “keys”, although “cabinet” is nearer. "
        "The model gives “are” far more probability than “is”.",
    ),
    "shuffled": (
        "Shuffled words",
        ["into", "into"],
        "The words are the same. Once they are shuffled, the context no longer helps to predict "
        "them, and the perplexity is far higher.",
    ),
    "name": (
        "A repeated name",
        ["haven"],
        "The invented name has a high surprisal the first time. Later, given “Qu”, "
        "the model copies the rest from its context.",
    ),
    "memorized": (
        "A memorized text",
        ["compliance"],
        "This notice opens a great many source files. After its first words, "
        "the model predicts almost every token.",
    ),
    "code": (
        "Code",
        ["prices"],
        "Most of a loop is fixed by convention, so its perplexity is low. "
        "The surprisal is in how it starts and in the new names.",
    ),
    "language": (
        "Another language",
        ["cat", r"\xe7"],
        "The Japanese for the same sentence has a lower perplexity, but takes more tokens and more "
        "bits in all. Its first character alone is three tokens.",
    ),
}


def examples() -> list[dict[str, Any]]:
    recorded = recording("your_text")
    return [
        {"title": title, "note": note, "texts": list(map(_opened_at, recorded[name], labels))}
        for name, (title, labels, note) in EXAMPLES.items()
    ]


def _opened_at(scored: dict[str, Any], label: str) -> dict[str, Any]:
    labels = [token["label"].strip() for token in scored["tokens"]]
    return scored | {"opening": labels.index(label)}


def data() -> dict[str, object]:
    # The page and the slides are both one folder below the site's root.
    download = {"folder": f"../{pythia.SITE_FOLDER}", "megabytes": pythia.MEGABYTES}
    return {
        "examples": examples(),
        "legend": LEGEND_BITS,
        "download": download if pythia.available() else None,
        "options": OPTIONS,
    }
