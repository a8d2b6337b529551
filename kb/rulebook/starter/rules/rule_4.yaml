id: rule_4
title: {en: Backed by numbers, ja: 定量的な裏付け}
question:
  en: Do relevant numbers support it, and can they be traced in disclosures?
  ja: 関連する数値の裏付けがあり、開示資料で追えるか。
guidance:
  en: Numbers that show a difference add about 20 points. Having none costs 10 to 20, and what cannot be measured at all is rejected.
  ja: 差を示す数値は約20点の加点。数値がなければ10〜20点の減点で、そもそも測れないものは却下する。
tests:
- when: [feeling]
  unless: [figures, named_rival]
  verdict: fail
  points: -40
  reason:
    en: It rests on an impression. Neither the difference nor its effect can be measured.
    ja: 印象に基づく主張で、他社との差もその効果も測れない。
- when: [feeling]
  unless: [measured_gap, named_rival]
  verdict: fail
  points: -20
  reason:
    en: It rests on an impression, which the figures given do not measure.
    ja: 印象に基づく主張で、挙げられた数値はそれを測っていない。
- when: [measured_gap]
  unless: [outcome, plan, other_kind_of_rival]
  verdict: pass
  points: 20
  reason:
    en: The difference from others is put in numbers.
    ja: 他社との差が数値で示されている。
- when: [figures]
  verdict: pass
  reason:
    en: Figures are offered for it. A bonus would need the same figure for a peer.
    ja: 裏付けの数値がある。加点には同業の同じ数値との比較が必要である。
- unless: [mechanism, named_rival]
  verdict: fail
  points: -20
  reason:
    en: Neither a figure nor a mechanism is offered for it.
    ja: 裏付けとなる数値も仕組みも示されていない。
- verdict: fail
  points: -10
  reason:
    en: No figure is offered for it.
    ja: 裏付けとなる数値が示されていない。
would_raise:
  en: Give a disclosed figure that measures the strength, beside the same figure for a peer.
  ja: 強みを測る開示数値を、同業他社の同じ数値と並べて示す。
examples:
- verdict: pass
  ticker: COST
  text: {en: "Staff turnover is 9%, where the industry's is over 20%.", ja: 離職率は9%で、業界は20%を超える。}
- verdict: fail
  ticker: COST
  text: {en: Shopping there is fun., ja: そこでの買い物は楽しい。}
