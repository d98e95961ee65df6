"""The report of one scoring run, and its JSON.

Reports are kept and compared years later. Keys may be added to format 1; none may change.
"""

from perplexity_guide.reports.report.contents import MOST_WINDOWS, Protocol, Report, WindowTotal
from perplexity_guide.reports.report.reading import read_report
from perplexity_guide.reports.report.writing import FORMAT

__all__ = ["FORMAT", "MOST_WINDOWS", "Protocol", "Report", "WindowTotal", "read_report"]
