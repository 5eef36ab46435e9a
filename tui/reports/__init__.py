"""The match report. It is made from a recording alone, so every copy of a log gives the same one.

Importing this does not load Textual. The screen is `tui.screens.report.ReportScreen`.
"""

from tui.reports.clips import Clip, Highlight, pace_clip
from tui.reports.highlights import Outline
from tui.reports.report import Report, format_report, make_report

__all__ = ["Clip", "Highlight", "Outline", "Report", "format_report", "make_report", "pace_clip"]
