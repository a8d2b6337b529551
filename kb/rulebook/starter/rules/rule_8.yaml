id: rule_8
title: {en: "A strength, not a strategy", ja: 戦略は優位性ではない}
question:
  en: Is it a strength, or a choice that any management could make?
  ja: 強みか。どの経営陣でも選べる方針にすぎないのではないか。
guidance:
  en: A plan typically scores 30 to 50. Where a real strength lies behind a strategic headline, score the strength.
  ja: 方針は通常30〜50点。戦略の見出しの裏に本物の強みがあるなら、その強みを評価する。
tests:
- when: [plan]
  unless: [market_fit]
  verdict: fail
  points: -20
  ceiling: 50
  reason:
    en: This is a management decision, and a rival could take the same one.
    ja: 経営上の選択であり、競合も同じ選択ができる。
- when: [mechanism]
  unless: [outcome, feeling]
  verdict: pass
  reason:
    en: It rests on something already built, not on a plan.
    ja: 計画ではなく、すでに築かれたものに基づいている。
would_raise:
  en: Show what lets this company carry out the plan better than a rival that chose the same.
  ja: 同じ方針をとる競合より上手に実行できる理由を示す。
examples:
- verdict: fail
  ticker: CHD
  text: {en: Management has chosen to concentrate on personal care., ja: 経営陣はパーソナルケアへの集中を選んだ。}
- verdict: pass
  ticker: ORLY
  text: {en: Existing depots make new stores profitable even in thin markets., ja: 既存の物流拠点により、小さな商圏でも新店の採算が合う。}
