import pytest

from moatcheck.errors import OutsideServiceError
from moatcheck.kb.search.models.reranker import Reranker, shared_reranker
from moatcheck.settings import Settings

PASSAGES = [
    "Gross margin fell to 39% because steel cost more.",
    "We discuss gross margin later in the call.",
    "Our tax rate was 21%.",
]


@pytest.mark.parametrize("question", ["Why did gross margin fall?", "粗利益率が低下した理由は？"])
def test_the_answer_beats_a_passage_that_only_has_its_words(question):
    answer, mention, other = shared_reranker(Settings()).log_odds(question, PASSAGES)
    assert answer > mention + 2
    assert answer > -3 > other


def test_a_folder_that_holds_no_reranker_names_the_setting(tmp_path):
    with pytest.raises(OutsideServiceError, match="MOATCHECK_RERANKER"):
        Reranker(str(tmp_path), tmp_path / "models")
