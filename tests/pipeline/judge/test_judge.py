from concurrent.futures import ThreadPoolExecutor

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.judge import judge
from moatcheck.pipeline.judge.judge import judge_for
from moatcheck.settings import Settings


def test_checks_that_start_together_fit_one_judge(monkeypatch):
    fitted, fit = [], judge.Classifier
    monkeypatch.setattr(judge, "Classifier", lambda *given: fitted.append(given) or fit(*given))
    judge_for.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        judges = set(pool.map(judge_for, [starter_rulebook()] * 4, ["en"] * 4, [Settings()] * 4))
    assert len(judges) == len(fitted) == 1
