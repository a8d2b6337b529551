"""Government registers: NIH grants and US patent applications."""

from moatcheck.research.gather.sources.page import Query, SourceError
from moatcheck.research.gather.sources.service import Batch, Service, exact_words, next_offset


class Reporter(Service):
    name = "reporter"

    def batch(self, query: Query, cursor: int | None) -> Batch:
        search = {
            "operator": "and",
            "search_field": "projecttitle,abstracttext,terms",
            "search_text": query.text,
        }
        body = {"criteria": {"advanced_text_search": search}, "offset": cursor or 0}
        reply = self.post("/v2/projects/search", {**body, "limit": query.limit}).json()
        pages = [
            self.record(
                f"https://reporter.nih.gov/project-details/{project['appl_id']}",
                project.get("project_title"),
                project.get("abstract_text"),
                "primary",
                project.get("project_start_date"),
                award=project.get("award_amount") and f"${project['award_amount']:,}",
                organisation=(project.get("organization") or {}).get("org_name"),
            )
            for project in reply["results"]
        ]
        return pages, next_offset(cursor, len(pages), reply["meta"]["total"])


class Uspto(Service):
    name = "uspto"
    needs_key = True

    def batch(self, query: Query, cursor: int | None) -> Batch:
        body = {
            "q": " AND ".join(exact_words(query.text)),
            "pagination": {"offset": cursor or 0, "limit": query.limit},
        }
        try:
            path = "/api/v1/patent/applications/search"
            reply = self.post(path, body, {"X-API-KEY": self.key}).json()
        except SourceError as error:
            if error.status == 404:
                return [], None  # Its way of saying that no record matches.
            if error.status in (401, 403):
                raise SourceError(f"{error}; check MOATCHECK_USPTO_API_KEY") from None
            raise
        pages = []
        for application in reply["patentFileWrapperDataBag"] if reply["count"] else []:
            facts = application["applicationMetaData"]
            number = application.get("applicationNumberText")
            url = (
                f"https://patentcenter.uspto.gov/applications/{number}"
                if number
                else f"https://patents.google.com/patent/US{facts['patentNumber']}"
            )
            pages.append(
                self.record(
                    url,
                    facts.get("inventionTitle"),
                    "",
                    "primary",
                    facts.get("filingDate"),
                    patent=facts.get("patentNumber"),
                    applicant=facts.get("firstApplicantName"),
                )
            )
        return pages, next_offset(cursor, len(pages), reply["count"])
