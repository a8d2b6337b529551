"""Many reports at once: a job for each row, and one comparison across them."""

from moatcheck.service.batches.comparison import comparison_csv, comparison_html
from moatcheck.service.batches.local import run_batch
from moatcheck.service.batches.rows import uploaded_rows
from moatcheck.service.batches.state import (
    Batch,
    BatchRow,
    get_batch,
    list_batches,
    stop_batch,
)
from moatcheck.service.batches.submit import submit_batch

__all__ = [
    "Batch",
    "BatchRow",
    "comparison_csv",
    "comparison_html",
    "get_batch",
    "list_batches",
    "run_batch",
    "stop_batch",
    "submit_batch",
    "uploaded_rows",
]
