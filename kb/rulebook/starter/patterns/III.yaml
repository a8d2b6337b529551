id: III
title: {en: A repeatable process, ja: 再現性のある仕組み}
description:
  en: The report describes how the company does it, in a way that could be done again.
  ja: 会社がそれをどう行うのかを、繰り返せる手順として説明している。
band: [50, 70]
rules: [rule_1, rule_10]
when: [process]
unless: [outcome, plan, feeling, commonplace, market_fit, later_review, from_reviews, shared_by_peers, accessory]
examples:
- ticker: CHD
  text: {en: Every takeover target must pass the same five tests., ja: 買収候補はすべて同じ5つの基準で審査される。}
