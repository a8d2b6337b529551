id: rule_2
title: {en: Something the company has, ja: 名詞で言える属性}
question:
  en: Is it an attribute that can be put as a noun, or an activity that the company is engaged in?
  ja: 名詞で表せる、会社が持つ属性か。単に取り組んでいる活動ではないか。
guidance:
  en: Expanding, investing and shifting are activities. The advantage is whatever lets the company do them better.
  ja: 拡大・投資・転換は活動である。優位性とは、それを他社より上手に行える理由のほうである。
tests:
- when: [plan]
  unless: [market_fit]
  verdict: fail
  reason:
    en: It describes what the company is doing, not something that it has.
    ja: 会社が持つものではなく、行っている活動を述べている。
- when: [mechanism]
  unless: [outcome, feeling]
  verdict: pass
  reason:
    en: It is an asset or ability that the company holds.
    ja: 会社が保有する資産または能力である。
would_raise:
  en: Restate it as an asset or ability that would remain if the activity stopped.
  ja: 活動をやめても残る資産や能力として言い直す。
examples:
- verdict: fail
  ticker: CHD
  text: {en: It is moving its mix toward richer categories., ja: 利幅の厚い分野へ構成を移しつつある。}
- verdict: pass
  ticker: COST
  text: {en: The ability to develop own-label goods., ja: 自社ブランド品の開発力。}
