"""The numbers of reference/command-line.md."""

import json

from perplexity_guide.backends.long_texts import LONGEST_PIECE
from perplexity_guide.reports.coloured import MOST_TOKENS
from perplexity_guide.reports.report import MOST_WINDOWS
from perplexity_guide.scoring.chats import LONGEST_CHAT
from perplexity_guide.scoring.formats import MAX_MEGABYTES
from perplexity_guide.scoring.record_files import MAX_PIPED_MEGABYTES
from recordings import recording

EXAMPLE_REPORT = json.dumps(recording("your_model")["report"], indent=1)
LIMITS = [
    ("One record, or a file that is scored whole", f"{MAX_MEGABYTES} MB"),
    ("One chat, with its tools, as JSON", f"{LONGEST_CHAT:,} characters"),
    ("A run of text with no break between words", f"{LONGEST_PIECE:,} characters"),
    ("Records, and windows, in one run", f"{MOST_WINDOWS:,}"),
    ("Input through a pipe, which is copied to a temporary file", f"{MAX_PIPED_MEGABYTES:,} MB"),
    ("Text that `--html` shows; the rest is still scored", f"{MOST_TOKENS:,} tokens"),
]
