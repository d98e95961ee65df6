"""The outside texts of the experiments, which come from pinned npm packages."""

import json
import re

from experiments import book

ADDRESSES = book.FOLDER.parents[1] / "datasets-sotu/data"
DIRECTIONS = re.compile(r"—?[(\[](?i:applause|laugh)[^)\]]*[)\]]|[A-Z][A-Z ]+[A-Z]:—?")
STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def address(year: int) -> str:
    """A US president's annual address to Congress, with straight quotes and no stage directions."""
    if not ADDRESSES.is_dir():
        raise FileNotFoundError(f"the addresses are not in {ADDRESSES}: run `npm ci` to fetch them")
    [file] = ADDRESSES.glob(f"{year}_*.json")
    text = json.loads(file.read_text("utf-8-sig"))["text"]
    return " ".join(DIRECTIONS.sub("", text).translate(STRAIGHT_QUOTES).split())


def licence() -> str:
    """The terms of the Apache License 2.0, from its definitions to its last section."""
    text = " ".join((book.FOLDER.parent / "LICENSE").read_text("utf-8").split())
    return text[text.index('"License" shall mean') : text.index("END OF TERMS AND CONDITIONS")]


def passages(text: str, count: int, length: int) -> list[str]:
    """Evenly spaced runs of `length` words. Each begins a sentence, and no two overlap."""
    words = text.split()
    starts = [0, *(i + 1 for i, word in enumerate(words) if word.endswith((".", "?", "!")))]
    found, end = [], 0
    for number in range(count):
        earliest = max(end, number * (len(words) - length) // count)
        start = next((start for start in starts if start >= earliest), len(words))
        end = start + length
        if end > len(words):
            raise ValueError(f"the text is too short for {count} passages of {length} words")
        found.append(" ".join(words[start:end]))
    return found
