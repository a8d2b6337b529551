"""The ways into moatcheck, and the work that they share.

Ways in:    `api` (Python, and the only public module), `cli`, `web`, `mcp`
The work:   `checking`, `filings`, `knowledge`, `feedback`, `coverage`, `removal`, `researching`,
            `evaluating`
Queued:     `jobs` runs checks and research on workers, and `batches` makes a job of each row
Shared:     `options` and `uploads` come in; `progress`, `outputs` and `results` go out;
            `search_process` loads search beside a check on the command line
"""
