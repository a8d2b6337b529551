id: rule_6
title: {en: "Structural, not an accessory", ja: 構造的か補完的か}
question:
  en: Is it central to the business and hard to copy, or an accessory?
  ja: 事業の中核にあって模倣しにくいか。付随的なものではないか。
guidance:
  en: A strength that the business model depends on has scored about 70, and a side attraction about 20.
  ja: 事業モデルの土台となる強みは70点前後、付随的な呼び物は20点前後と評価されてきた。
tests:
- when: [accessory]
  unless: [hard_to_copy, measured_gap, named_rival]
  verdict: fail
  points: -30
  reason:
    en: It is a side attraction that a rival could add without changing its business.
    ja: 付随的な要素で、競合は事業を変えずに取り入れられる。
- when: [hard_to_copy]
  unless: [outcome, plan, feeling, commonplace, long_chain]
  verdict: pass
  points: 10
  reason:
    en: The report argues that it is built into the business and slow or costly to copy.
    ja: 事業に組み込まれ、模倣に時間や費用がかかると論じている。
would_raise:
  en: Say what it would cost a rival, in years or money, to copy it.
  ja: 競合が模倣するのに要する年数や費用を示す。
examples:
- verdict: pass
  ticker: ORLY
  text: {en: A network of hubs restocks every store several times a day., ja: ハブ網が全店に日に何度も補充する。}
- verdict: fail
  ticker: COST
  text: {en: Cheap fuel tempts members to visit., ja: 安いガソリンで会員の来店を誘う。}
