"""`moatcheck mcp` as a real process, with the SDK's own client."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from moatcheck.service import api


def test_an_assistant_checks_a_sentence_and_a_draft_and_is_told_of_its_slips(note, demo_filing):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "moatcheck", "mcp"], env=dict(os.environ)
    )

    async def converse():
        async with Client(command) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert {"verify_claim", "check_report", "get_figure", "search_filings"} <= tools
            assert "has no filing" in await call("search_filings", query="branches", ticker="TRNW")
            assert "`text` or as `path`" in await call("check_report")
            assert "Give `ticker`" in await call("check_report", text="Sales grew 5%.")

            draft = note("14.8").decode()
            report = await call("check_report", text=draft, filings=[str(demo_filing)])
            assert [(e["stated"], e["filed_value"]) for e in report["errors"]] == [
                ("14.8%", api.get_run(report["run_id"]).claims.facts[0].filed_value)
            ]
            claim = await call("verify_claim", claim="2024年の売上高は10.3%増。", ticker="trnw")
            assert [fact["verification_status"] for fact in claim["facts"]] == ["verified"]
            assert claim["facts"][0]["evidence"][0]["filing"] == "10-K.htm"
            sales = await call("get_figure", ticker="TRNW", metric="revenue", period="FY2024")
            assert [figure["value"] for figure in sales["figures"]] == ["$1,842.6 million"]
            assert "not found" in await call("get_figure", ticker="TRNW", metric="subscribers")
            found = await call("search_filings", query="How many branches?", ticker="TRNW")
            assert any("312" in passage["text"] for passage in found["passages"])
            assert (await call("list_filings"))["filings"][0]["period_end"] == "2024-12-31"

    asyncio.run(converse())
