import pytest
from lxml import html

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.verify_report import verify_report
from moatcheck.pipeline.write_report import write_report
from moatcheck.settings import Settings


def points(*values):
    years = range(2025 - len(values), 2025)
    return [
        {"period": f"FY{year}", "end": f"{year}-12-31", "value": str(value)}
        for year, value in zip(years, values, strict=True)
    ]


def with_history(value="69000000", period="FY2024"):
    def edit(data):
        link, error, verified, forecast = (data["claims"][n - 1] for n in (2, 4, 7, 8))
        error["reading"] |= {"value": value, "unit": "USD", "period": period}
        error["history"] = points(-12_000_000, 48_000_000, 70_000_000, 96_000_000)
        verified["overtaken_by"] = points(330)[0]
        forecast |= {"reading": {"value": "9", "unit": "percent"}, "history": points(4.2, 6.1, 5)}
        link["assumption"] = {"driver": "revenue", "source": forecast["source"]}

    return edit


def charts(claims, number):
    page = html.document_fromstring(write_report(claims).html)
    return page.xpath(f"//*[@id='claim-{number}']//svg")


def test_an_error_is_drawn_against_its_periods_bar(checked_claims):
    (svg,) = charts(checked_claims(edit=with_history()), 4)
    loss, _, last_year, cited = svg.findall("rect")
    assert (cited.get("class"), cited.findtext("title")) == ("cited", "FY2024 96.00m")
    assert float(loss.get("y")) == pytest.approx(float(cited.get("y")) + float(cited.get("height")))
    assert 0 < float(svg.find("circle").get("cy")) - float(last_year.get("y")) < 2
    assert "FY2021 −12.00m, FY2022 48.00m" in svg.get("aria-label")
    assert svg.get("aria-label").endswith("The report, $69 million.")


def test_a_slip_of_scale_leaves_the_bars_readable(checked_claims):
    (svg,) = charts(checked_claims(edit=with_history("96000000000")), 4)
    assert float(svg.findall("rect")[-1].get("height")) > 50
    assert "off the scale" in svg.get("aria-label")


def test_an_error_is_not_drawn_over_other_periods(checked_claims):
    assert not charts(checked_claims(edit=with_history(period="FY2012")), 4)


def test_a_link_shows_the_history_behind_its_assumption(checked_claims):
    (svg,) = charts(checked_claims(edit=with_history()), 2)
    assert float(svg.find("line").get("y1")) < min(float(bar.get("y")) for bar in svg.iter("rect"))
    assert "FY2024 5.0%" in svg.get("aria-label")


@pytest.mark.parametrize(("language", "word"), [("en", "Stale"), ("ja", "古い数値")])
def test_an_overtaken_figure_is_marked_and_the_report_still_passes(checked_claims, language, word):
    claims = checked_claims(language, with_history())
    report = write_report(claims)
    assert word in report.html and word in report.markdown
    assert not verify_report(claims, report, starter_rulebook(), Settings()).mismatches
