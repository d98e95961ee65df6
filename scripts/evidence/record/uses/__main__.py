"""Run the experiments again and record them: those named, or all of them."""

from scripts.evidence.record import uses
from scripts.evidence.record.command import record_named

record_named("python -m scripts.evidence.record.uses", __doc__, uses.__name__, uses.NAMES)
