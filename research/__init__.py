"""Find evidence, never judge it: route, plan, gather, merge, assess, write.

Engines and specialists are presets in `data/`. `moatcheck.service.api.research` is the way in.
"""
