"""Coverage, rechecks, batches and removal, as a browser with no script uses them."""

import csv
import io
import re

import lxml.html

from moatcheck.service import api
from moatcheck.service.jobs.attempt import Attempt, take
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import unfinished_jobs


def work():
    with snapshot(Settings()) as connection:
        waiting = unfinished_jobs(connection)
    for job in waiting:
        Attempt(take(job.id, "a worker", Settings()), Settings(), lambda: False).run()
    return len(waiting)


def main_of(reply):
    return " ".join(lxml.html.fromstring(reply.text).xpath("string(//main)").split())


def test_coverage_has_the_newest_drafts_without_the_sample_and_its_csv_follows_the_sort(
    visit, note, demo_filing, rival_filing
):
    visitor = visit()
    old = api.check(api.Upload("old.md", note()), filings=demo_filing)
    api.check(api.Upload("new.md", note("14.8")))
    rival = note().replace(b"Tarnwick Supply (TRNW)", b"Corvane")
    api.check(api.Upload("rival.md", rival), filings=rival_filing)
    visitor.submit(f"/checks/{old.run.id}/again")
    visitor.submit("/demo")
    assert work() == 2
    page = lxml.html.fromstring(visitor.get("/coverage?sort=contradicted").text)
    table = visitor.get(page.xpath("//a[@download]/@href")[0]).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [row["report"] for row in rows] == ["new.md", "rival.md"]
    assert rows[0]["advantages_on_wrong_figure"] == "0"


def test_a_recheck_lists_what_an_added_filing_settles_and_goes_with_its_check(
    visit, note, demo_filing
):
    visitor = visit()
    older = api.Upload("older.htm", re.sub(rb"\b202(?=\d\b)", b"201", demo_filing.read_bytes()))
    earlier = api.check(api.Upload("note.md", note("14.8")), filings=older)
    api.add_filings(demo_filing, index=False)
    address, twice = (visitor.submit("/rechecks").url.path for _ in range(2))
    assert (twice, work()) == (address, 1)
    assert "14.8% → +10.3%" in main_of(visitor.get(address))

    later = api.list_runs()[0]
    removal = f"/checks/{later.id}/remove"
    assert f"Also remove {earlier.run.id}" in main_of(visitor.get(removal))
    assert "no longer in this workspace" in main_of(visitor.submit(removal, also=earlier.run.id))
    assert (api.list_runs(), visitor.get(address).status_code) == ([], 404)


def test_feedback_that_was_kept_is_offered_again(visit, note, demo_filing):
    visitor = visit()
    id = api.check(api.Upload("note.md", note("14.8")), filings=demo_filing).run.id
    api.submit_feedback(id, 1, reviewer="Y", verdict="verified")
    removal = f"/checks/{id}/remove"
    assert "Net sales grew 14.8%" in main_of(visitor.get(removal))
    assert "Net sales grew 14.8%" in main_of(visitor.submit(removal))
    assert len(api.list_feedback()) == 1
    visitor.submit(removal, feedback="true")
    assert api.list_feedback() == []


def test_a_batch_can_be_refused_and_stopped(visit, note):
    visitor = visit()
    assert "Choose at least one report" in main_of(visitor.submit("/batches"))
    address = visitor.submit("/batches", files={"reports": ("a.md", note())}).url.path
    assert "Stopped" in main_of(visitor.submit(f"{address}/stop"))
    assert "a.md" in main_of(visitor.get("/batches"))
