"""Find evidence, never judge it.

`loop` takes a question through `route`, `plan/`, `gather/`, `assess/` and `write/`, and `lookup`
runs it for a fact check. Engines and specialists are presets in `data/`.
`moatcheck.service.api.research` is the way in.
"""
