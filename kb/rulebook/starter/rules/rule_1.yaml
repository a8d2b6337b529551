id: rule_1
title: {en: "A cause, not an outcome", ja: 結果ではなく原因}
question:
  en: Does the claim name a capability or mechanism, or only an outcome such as share, growth or margin?
  ja: 能力や仕組みを挙げているか。シェア・成長・利益率といった結果にとどまっていないか。
guidance:
  en: >-
    An outcome costs 20 points and holds the score to 30; a named mechanism adds 10. A brand shows itself in
    portfolio management, recognition, stored value or leadership. All four are outward signs, so ask
    what builds and sustains it, and why this company could acquire the strength when rivals did not.
  ja: >-
    結果だけなら20点の減点で上限は30点、仕組みの説明があれば10点の加点。ブランド力はポートフォリオ運営、認知、資産価値、経営陣の4類型に表れるが、いずれも外形である。何がそれを築き保つのか、なぜ他社でなくこの会社が得られたのかを問う。
tests:
- when: [outcome]
  unless: [market_fit]
  verdict: fail
  points: -20
  ceiling: 30
  reason:
    en: This is a result of being strong. The claim does not say what produces it.
    ja: これは強さの結果であり、それを生む原因が示されていない。
- when: [mechanism]
  unless: [feeling, commonplace, plan, long_chain, accessory]
  verdict: pass
  points: 10
  reason:
    en: It names a capability or mechanism that could produce the results.
    ja: 成果を生みうる能力や仕組みを挙げている。
would_raise:
  en: Name the capability or asset behind the result, and say why this company could build it when rivals did not.
  ja: 成果の背後にある能力や資産を特定し、なぜ他社でなくこの会社が築けたのかを述べる。
examples:
- verdict: fail
  ticker: CHD
  text: {en: Acquired brands are growing faster overseas., ja: 買収したブランドの海外での伸びが速まっている。}
- verdict: fail
  ticker: MNST
  text: {en: It holds a commanding share of its home market., ja: 本国市場で圧倒的なシェアを握っている。}
- verdict: pass
  ticker: CHD
  text: {en: It screens takeover targets by fixed tests and moves them onto its own plants., ja: 買収候補を決まった基準で選別し、自社の工場に載せ替える。}
