"""FinDVer: claims about a filing, each to be called entailed or refuted."""

from moatcheck.evaluation.findver.folder import FindverClaim, Folder, read_folder, read_report
from moatcheck.evaluation.findver.measures import FindverEvaluation, measure_predictions
from moatcheck.evaluation.findver.predicting import Prediction, predict

__all__ = [
    "FindverClaim",
    "FindverEvaluation",
    "Folder",
    "Prediction",
    "measure_predictions",
    "predict",
    "read_folder",
    "read_report",
]
