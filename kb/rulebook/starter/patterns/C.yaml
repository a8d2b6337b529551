id: C
title: {en: A long chain of causes, ja: 因果の飛躍}
description:
  en: Three or more unproven steps lie between the premise and the benefit.
  ja: 前提から効果までに、裏付けのない因果が3段階以上ある。
band: [20, 30]
applies_to: [advantage, link]
rules: [rule_5]
when: [long_chain]
unless: [measured_gap, named_rival, market_fit]
examples:
- ticker: MNST
  text: {en: "Its buyers earn less, so they use convenience stores, so they buy by habit, so they stay loyal.", ja: 客は低所得なのでコンビニを使い、習慣で買うため、離れない。}
