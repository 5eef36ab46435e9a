"""The match report. It is made from a recording alone, so every copy of a log gives the same one.

Importing this does not load Textual. The screen is `tui.screens.report.screen.ReportScreen`.
"""

from tui.reports.highlights import Highlight, Story
from tui.reports.report import Report, make_report
from tui.reports.text import format_report

__all__ = ["Highlight", "Report", "Story", "format_report", "make_report"]
