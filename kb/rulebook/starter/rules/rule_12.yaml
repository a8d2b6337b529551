id: rule_12
title: {en: Rooted in the initial report, ja: 期初レポートが起点}
question:
  en: Was it in the initial report, or did it grow out of later reviews?
  ja: 期初レポートにあった主張か。後の四半期レビューから膨らんだものではないか。
guidance:
  en: Quarterly reviews should test the initial thesis. A claim assembled from later good news loses 10 to 20 points.
  ja: 四半期レビューは期初の仮説を検証する場である。後の好材料から組み立てた主張は10〜20点の減点。
applies_to: [advantage, link]
always: true
tests:
- when: [later_review]
  verdict: fail
  points: -20
  reason:
    en: It first appears in a later review, not in the initial thesis.
    ja: 期初の仮説にはなく、後のレビューで初めて現れた主張である。
- when: [from_reviews]
  verdict: fail
  points: -20
  reason:
    en: It is built from recent quarters' news, not from the initial thesis.
    ja: 期初の仮説ではなく、最近の四半期の材料から組み立てられている。
- when: [initial_report]
  verdict: pass
  reason:
    en: It belongs to the initial report.
    ja: 期初レポートに含まれる主張である。
- verdict: unknown
  reason:
    en: The report has no dated section to tell its origin by.
    ja: 日付のある節がなく、主張の起点を判断できない。
would_raise:
  en: Tie it to the initial thesis, or argue it afresh with evidence that goes beyond recent quarters.
  ja: 期初の仮説と結びつけるか、直近の四半期にとどまらない根拠で論じ直す。
examples:
- verdict: fail
  ticker: CHD
  text: {en: A few good quarters abroad were written up as a new strength., ja: 海外の好調な数四半期を新たな強みとして書き加えた。}
