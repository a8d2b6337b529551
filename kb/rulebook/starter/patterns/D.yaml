id: D
title: {en: Nothing measurable, ja: 定性的で測定不能}
description:
  en: The claim is an impression, with no way to measure the difference or its effect.
  ja: 印象にとどまり、他社との差も効果も測る手段がない。
band: [10, 30]
rules: [rule_4]
when: [feeling]
unless: [measured_gap, named_rival]
examples:
- ticker: COST
  text: {en: A visit feels like a treasure hunt., ja: 来店は宝探しのように楽しい。}
