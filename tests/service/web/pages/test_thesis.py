from moatcheck.service import api
from moatcheck.service.checking import DEMO


def test_what_is_struck_on_the_page_is_set_aside_and_can_be_brought_back(visit):
    visitor = visit()
    first = api.check(DEMO / "report.md", filings=DEMO / "10-K.htm", run_id="one")
    last = first.claims.advantages[-1]
    # The fields of the actions that were not chosen are sent too.
    sent = {"claim": last.id, "into": "", "quote": "", "name": "", "reviewer": "Desk"}
    shown = visitor.submit(
        "/checks/one/edits", action="strike", approve="yes", next="/checks/one/thesis", **sent
    )
    assert "Approved" in shown.text

    second = api.check(DEMO / "report.md", ticker="TRNW", run_id="two").claims
    assert last.source not in [advantage.source for advantage in second.advantages]
    number = [aside.source for aside in second.set_aside].index(last.source) + 1
    assert f'name="aside" value="{number}"' in visitor.get("/checks/two/thesis").text
    visitor.submit("/checks/two/edits", action="strike", aside=number, **sent)
    api.approve_feedback(None, by="Desk")

    third = api.check(DEMO / "report.md", ticker="TRNW").claims
    assert [each.source for each in third.advantages] == [
        each.source for each in first.claims.advantages
    ]
    assert "/checks/two/thesis#edits" in visitor.get("/feedback").text
