"""The numbers of practice/chat-models.md."""

from drawing.coloured_text import shaded_pieces
from recordings import recording

RUN = recording("chat_models")
PROSE, PLAIN, CHAT = (RUN["comparisons"][name] for name in ("prose", "plain", "chat"))
ROWS = [
    (
        name,
        f"{row['base']:.2f}",
        f"{row['tuned']:.2f}",
        "{:.2f} ({:.2f} to {:.2f})".format(row["ratio"], *row["interval"]),
    )
    for name, row in [
        ("Paragraphs of a novel", PROSE),
        ("Answers after “Answer:”", PLAIN),
        ("Answers in the template", CHAT),
        ("The same, without the end-of-turn token", RUN["comparisons"]["chat_without_end"]),
    ]
]


def shaded_chat() -> str:
    """The rendered chat in one line of HTML: context in grey, and targets shaded by surprisal."""
    return shaded_pieces((token["text"], token["bits"]) for token in RUN["tokens"][:-1])
