"""The ways into moatcheck, and the work that they share.

Ways in:    `api` (Python, and the only public module), `cli`, `web`
The work:   `checking`, `filings`, `knowledge`, `feedback`, `researching`, `evaluating`
Queued:     `jobs` runs checks, batches and research on workers
Shared:     `options` and `uploads` come in; `progress` and `outputs` go out
"""
