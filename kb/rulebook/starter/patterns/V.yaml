id: V
title: {en: "A named rival, a specific difference", ja: 競合との具体的な比較}
description:
  en: A direct competitor is named, and the difference from it is concrete.
  ja: 直接の競合を名指しし、その違いを具体的に述べている。
band: [70, 70]
rules: [rule_7]
when: [rival_in_claim, figures]
unless: [outcome, plan, other_kind_of_rival, market_fit, later_review, from_reviews, shared_by_peers]
examples:
- ticker: MNST
  text: {en: "It has five brands for five audiences, where Red Bull has one.", ja: 客層別に5ブランドを持ち、Red Bullは1つである。}
- ticker: LLY
  text: {en: Its pill is easier to mass-produce than Novo Nordisk's peptides., ja: 同社の飲み薬はNovo Nordiskのペプチドより量産しやすい。}
