id: I
title: {en: A difference shown in numbers, ja: 数値で示された差別化}
description:
  en: A relevant figure is set beside a rival's or the industry's, and the gap is meaningful.
  ja: 関連する数値を競合や業界と並べており、その差に意味がある。
band: [70, 90]
rules: [rule_4]
when: [measured_gap]
unless: [outcome, plan, other_kind_of_rival, later_review, from_reviews, shared_by_peers]
examples:
- ticker: COST
  text: {en: It loses 9% of its staff a year and the industry over 20%., ja: 年間の離職率は9%で、業界は20%超である。}
- ticker: CHD
  text: {en: Its sales per employee lead its peer group., ja: 従業員当たり売上は同業で首位である。}
