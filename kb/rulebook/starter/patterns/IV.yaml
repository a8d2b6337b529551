id: IV
title: {en: The position suits the market, ja: 市場構造とポジションの合致}
description:
  en: The market's structure is analysed, and the company holds the position that it rewards.
  ja: 市場構造を分析し、その構造が報いるポジションを会社が占めていると示している。
band: [90, 90]
rules: [rule_11]
when: [market_fit]
unless: [later_review, from_reviews, shared_by_peers]
examples:
- ticker: ORLY
  text: {en: "The market is full of small independents, and its network lets it absorb them.", ja: 市場には小さな独立店が多く、自社の物流網でそれらを取り込める。}
