id: F
title: {en: Plan presented as strength, ja: 戦略を優位性と混同}
description:
  en: A decision, initiative or investment is presented as the advantage, though rivals could choose the same.
  ja: 競合も選べる意思決定・施策・投資を、優位性として挙げている。
band: [30, 50]
rules: [rule_8, rule_2]
when: [plan]
unless: [market_fit]
examples:
- ticker: CHD
  text: {en: It is steering the business toward higher-margin products., ja: 利益率の高い製品へ事業の舵を切っている。}
