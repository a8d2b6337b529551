"""Score checks of reports against the labels beside them."""

from moatcheck.evaluation.reports.labels import LabelledReport, labelled_reports
from moatcheck.evaluation.reports.measures import Miss, ReportEvaluation, measure_reports

__all__ = ["LabelledReport", "Miss", "ReportEvaluation", "labelled_reports", "measure_reports"]
