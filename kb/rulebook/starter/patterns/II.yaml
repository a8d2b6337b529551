id: II
title: {en: "A short, traceable route to growth", ja: 直接的で検証可能なCAGR接続}
description:
  en: One or two steps lead to a driver of growth that disclosures report.
  ja: 1〜2段階で、開示資料で追える成長要因に届く。
band: [90, 90]
applies_to: [link]
rules: [rule_5]
when: [traceable, growth_input]
unless: [long_chain, relayed_steps, indirect, later_review, from_reviews]
examples:
- ticker: CHD
  text: {en: Launches supply the points of growth that the company reports for new products., ja: 新製品投入が、会社の開示する新製品の成長寄与を生む。}
