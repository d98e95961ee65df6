"""Two old, much-copied texts and two new ones, under four sizes of Pythia.

Each text gives 6 passages of 40 words. The new licence and the notices were written for this
experiment, so no model was trained on them.
"""

from typing import Any

from experiments import book
from scripts.evidence.record.shared import corpora
from scripts.evidence.record.shared.tallies import scored

MODELS = [f"EleutherAI/pythia-{size}m" for size in (14, 70, 160, 410)]
SLOW = True
PASSAGES, WORDS = 6, 40

NEW_LICENCE = [
    '"Holder" shall mean the person or body that offers the Material under these Terms, together '
    "with any successor to whom the rights in the Material have lawfully passed, whether or not "
    "notice of that transfer has been given to the Recipient.",
    "Provided that the Recipient observes every condition set out below, the Holder permits the "
    "Recipient to copy, adapt, translate and publish the Material in any country, without payment "
    "and for as long as the rights in the Material continue to exist.",
    "Each copy that the Recipient passes to another person must be accompanied by these Terms and "
    "by a plain statement of what has been altered, and the Recipient shall not remove or obscure "
    "any notice that identifies the Holder or the origin of the Material.",
    "Nothing in these Terms allows the Recipient to suggest that the Holder approves of an "
    "adaptation, or to use a name or emblem of the Holder for any purpose other than a truthful "
    "account of where the Material was first obtained.",
    "The Holder makes no promise that the Material is accurate, complete or suitable for the needs "
    "of the Recipient, who accepts the whole risk of relying on it, except so far as the law of "
    "the place of use forbids such an exclusion.",
    "If the Recipient breaches a condition and does not put the breach right within forty days of "
    "learning of it, every permission given by these Terms shall end, but persons who have already "
    "received copies from the Recipient shall keep their own permissions.",
]
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
NOTICES = [
    " ".join(f"On {day} the {place} opens at {hour} in the morning." for day in DAYS)
    for place, hour in [
        ("ferry office", "six"),
        ("seed library", "ten"),
        ("boat yard", "seven"),
        ("map room", "nine"),
        ("fish market", "five"),
        ("clock museum", "eleven"),
    ]
]


def texts() -> dict[str, list[str]]:
    return {
        "old licence": corpora.passages(corpora.licence(), PASSAGES, WORDS),
        "new licence": [corpora.passages(text, 1, WORDS)[0] for text in NEW_LICENCE],
        "old novel": corpora.passages(book.text("test"), PASSAGES, WORDS),
        "new notices": [corpora.passages(text, 1, WORDS)[0] for text in NOTICES],
    }


def record() -> dict[str, Any]:
    groups = texts()
    return {
        "examples": {name: groups[name][0] for name in ("new licence", "new notices")},
        "models": {
            model: {name: scored(group, model) for name, group in groups.items()}
            for model in MODELS
        },
    }
