"""Node 5: the checked claims as a report, in Markdown and as one HTML file."""

from moatcheck.pipeline.write_report.render import write_report

__all__ = ["write_report"]
