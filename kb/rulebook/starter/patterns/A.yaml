id: A
title: {en: Outcome offered as cause, ja: 結果を原因と取り違え}
description:
  en: Share, growth, profit or a track record is presented as the advantage, though it is what an advantage would produce.
  ja: シェア・成長・利益・実績は優位性が生む結果なのに、優位性そのものとして挙げている。
band: [10, 30]
rules: [rule_1]
when: [outcome]
unless: [market_fit]
examples:
- ticker: CHD
  text: {en: Faster growth abroad is now its engine., ja: 海外での成長加速が牽引役になった。}
- ticker: MNST
  text: {en: Its strength is its dominant market share., ja: 強みは圧倒的な市場シェアである。}
