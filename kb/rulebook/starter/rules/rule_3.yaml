id: rule_3
title: {en: Not shared by peers, ja: 同業他社にないもの}
question:
  en: Would comparable companies lack it?
  ja: 同業他社は持っていないものか。
guidance:
  en: A gatekeeper. What every peer has is the price of entry, however useful, and usually ends at 20 to 30.
  ja: ゲートキーパー。どれほど有用でも、同業がみな持つものは参加条件にすぎず、通常20〜30点にとどまる。
always: true
tests:
- when: [shared_by_peers]
  verdict: fail
  points: -20
  ceiling: 30
  reason:
    en: The report itself says that peers have this too.
    ja: 同業他社も持っていることをレポート自身が認めている。
- when: [commonplace]
  unless: [named_rival, measured_gap, market_fit]
  verdict: fail
  points: -20
  ceiling: 30
  reason:
    en: Most companies in an industry can say this, and nothing shows that peers cannot.
    ja: 同業の多くが言えることであり、他社にないという根拠が示されていない。
- when: [named_rival]
  unless: [other_kind_of_rival, outcome]
  verdict: pass
  reason:
    en: The report says that a named rival does not have it to the same degree.
    ja: 名指しした競合は同じ水準で持っていないと述べている。
- when: [measured_gap]
  unless: [other_kind_of_rival, outcome]
  verdict: pass
  reason:
    en: A comparison in numbers suggests that peers do not match it.
    ja: 数値の比較から、同業他社は及ばないとうかがえる。
would_raise:
  en: Show that the closest peers lack it.
  ja: 最も近い同業他社が持っていないことを示す。
examples:
- verdict: fail
  ticker: LLY
  text: {en: A worldwide sales force with ties to hospitals., ja: 病院とつながる世界的な営業網。}
- verdict: fail
  ticker: COST
  text: {en: Stores abroad are adapted to local tastes., ja: 海外店を現地の好みに合わせている。}
