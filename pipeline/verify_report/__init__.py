"""Node 6: read the rendered report as its reader will, and compare it with the claims."""

from moatcheck.pipeline.verify_report.verify import verify_report

__all__ = ["verify_report"]
