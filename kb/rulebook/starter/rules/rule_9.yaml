id: rule_9
title: {en: The facts are right, ja: 事実誤認がない}
question:
  en: Are the facts offered for it right?
  ja: 根拠とされた事実は正しいか。
guidance:
  en: >-
    A gatekeeper, applied by the fact check after everything else. A contradicted supporting fact sends the
    claim to 10, and facts that the filings do not disclose cost 10 to 20. The claim is never deleted.
  ja: >-
    ゲートキーパーで、ファクトチェックが最後に適用する。根拠の事実が開示と矛盾すれば10点、開示で確認できなければ10〜20点の減点。主張そのものは削除しない。
applies_to: [advantage, link]
always: true
tests:
- when: [contradicted_fact]
  verdict: fail
  reason:
    en: The filings contradict a fact that it rests on.
    ja: 根拠とされた事実が開示資料と矛盾する。
- when: [verified_fact]
  verdict: pass
  reason:
    en: The filings confirm at least one supporting fact, and contradict none.
    ja: 根拠の事実の少なくとも1つを開示資料で確認でき、矛盾はない。
- verdict: unknown
  reason:
    en: No supporting fact has been confirmed or contradicted.
    ja: 確認または否定できた根拠の事実がない。
would_raise:
  en: Correct the figure, and check that the argument still follows from the right one.
  ja: 数値を訂正し、正しい数値でも論旨が成り立つか確かめる。
examples:
- verdict: fail
  ticker: MNST
  text: {en: Operating margins were quoted as gross margins to show a rise that never happened., ja: 営業利益率を粗利率として引用し、実在しない改善を示した。}
