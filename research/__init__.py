"""Find evidence, never judge it: route, plan, gather, merge, assess, write.

- Route and plan: `prepare`, with `route`, `subject` and `plan/`.
- Gather: `queries` and `gather`, from `sources/`.
- Merge: `evidence` holds what was read. `extract` picks sentences by `attribution` and `relevance`,
  `merge` drops duplicates, `draft` fills the sections, and `conflicts` finds disagreements.
- Assess and write: `assess` and `quality`, then `cite` and `write/`.

`loop` runs them, and `lookup` runs the loop for a fact check.
Engines and specialists are presets in `data/`. `moatcheck.service.api.research` is the way in.
"""
