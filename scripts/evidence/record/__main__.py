"""Make the short recordings again: those named, or all of them."""

from scripts.evidence.record import short
from scripts.evidence.record.command import record_named
from scripts.evidence.record.store import short_recordings

record_named("python -m scripts.evidence.record", __doc__, short.__name__, short_recordings())
