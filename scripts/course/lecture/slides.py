"""Read a lecture from its folder in snippets/course/: a file for each part, which runs like a page.

    # The part's title {#its-id}

    ## A slide's title {#its-id minutes=2 short=1 .a-class}
    @figure fig-tower
    What the slide says, in Markdown.

    Notes: What the speaker does.

`short` is the slide's time in the 30-minute cut, which leaves out a slide without it. A slide of
the class `solution` is left out when SOLUTIONS=no, so its time is counted with its exercise.
"""

from dataclasses import dataclass
from pathlib import Path

from scripts.course.hooks.solutions import solutions_wanted
from scripts.paths import SNIPPETS
from scripts.site import literate, pages
from scripts.tools.errors import PageError


@dataclass(frozen=True)
class Lecture:
    title: str
    folder: str
    """Its sources, under snippets/course/."""
    page: str
    """The page of its speaker's notes, in teach/."""
    deck: str
    """Its slides, beside that page."""
    handout: str
    """Its printed slides, among the downloads."""


FIRST = Lecture("Slides", "lecture", "slides.md", "deck.html", "perplexity-slides.pdf")
SECOND = Lecture(
    "Second lecture", "lecture-2", "slides-2.md", "deck-2.html", "perplexity-slides-2.pdf"
)
LECTURES = (FIRST, SECOND)


@dataclass(frozen=True)
class Slide:
    id: str
    title: str
    minutes: int
    short: int | None
    classes: list[str]
    body: str
    notes: str


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    slides: list[Slide]

    @property
    def minutes(self) -> int:
        return sum(slide.minutes for slide in self.slides)

    @property
    def short(self) -> int:
        return sum(slide.short or 0 for slide in self.slides)


def load(lecture: Lecture = FIRST) -> list[Part]:
    return [read(path) for path in sorted((SNIPPETS / "course" / lecture.folder).glob("*.md"))]


def count(parts: list[Part]) -> int:
    return sum(len(part.slides) for part in parts)


def read(path: Path) -> Part:
    try:
        head, *sections = literate.run(path.read_text("utf-8-sig")).split("\n## ")
        heading, attributes = pages.split_attributes(head.strip())
        if not heading.startswith("# ") or "\n" in heading or "id" not in dict(attributes):
            raise PageError("it must open with `# Title {#id}`")
        slides = [_slide(section) for section in sections]
    except PageError as error:
        raise PageError(f"{path.parent.name}/{path.name}: {error.message}") from None
    kept = [slide for slide in slides if solutions_wanted() or "solution" not in slide.classes]
    return Part(dict(attributes)["id"], heading.removeprefix("# "), kept)


def _slide(section: str) -> Slide:
    heading, _, rest = section.partition("\n")
    body, _, notes = rest.partition("\nNotes: ")
    title, pairs = pages.split_attributes(heading)
    given = dict(pairs)
    minutes, short = given.get("minutes", ""), given.get("short")
    timed = minutes.isdecimal() and (short is None or short.isdecimal())
    if not ("id" in given and timed and body.strip() and notes.strip()):
        raise PageError(f"{heading!r} needs `{{#id minutes=N}}`, something to show, and `Notes: `")
    return Slide(
        given["id"],
        title,
        int(minutes),
        None if short is None else int(short),
        [value for key, value in pairs if key == "."],
        body.strip(),
        notes.strip(),
    )
