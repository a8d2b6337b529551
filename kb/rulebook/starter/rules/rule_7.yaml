id: rule_7
title: {en: An edge over the closest rivals, ja: 純粋競合に対する差別化}
question:
  en: Does it beat rivals that have the same business model?
  ja: 同じ事業モデルの競合に勝っているか。
guidance:
  en: A specific comparison with a named rival adds 10 to 20 points. Beating a different kind of business proves little, and costs 10 to 20.
  ja: 競合を名指しした具体的な比較は10〜20点の加点。異業態に勝つだけでは証明にならず、10〜20点の減点。
tests:
- when: [other_kind_of_rival]
  unless: [market_fit]
  verdict: fail
  points: -10
  reason:
    en: The comparison is not with a direct rival, which may have the same edge.
    ja: 比較の相手が直接の競合ではない。直接の競合も同じ強みを持つ可能性がある。
- when: [rival_in_claim]
  unless: [outcome, plan]
  verdict: pass
  points: 20
  reason:
    en: It states a difference from a named rival.
    ja: 競合を名指しして違いを述べている。
- when: [named_rival]
  unless: [outcome, plan]
  verdict: pass
  points: 10
  reason:
    en: Its evidence includes a comparison with a named rival.
    ja: 根拠の中に、競合を名指しした比較がある。
- when: [measured_gap]
  verdict: unknown
  reason:
    en: There is a comparison in numbers, but it does not set this strength against a named rival's.
    ja: 数値の比較はあるが、この強みを特定の競合と比べたものではない。
- when: [unmatched, figures]
  verdict: unknown
  reason:
    en: It says that rivals cannot match it, but names none.
    ja: 他社は及ばないと述べるが、競合を名指ししていない。
- when: [market_fit]
  verdict: unknown
  reason:
    en: It argues from the market's structure, and compares no rival by name.
    ja: 市場構造から論じており、特定の競合とは比べていない。
- verdict: fail
  points: -10
  reason:
    en: No edge is shown over a named rival with the same business model.
    ja: 同じ事業モデルの競合を名指しした差が示されていない。
would_raise:
  en: Name the closest competitor, and state the specific difference.
  ja: 最も近い競合を名指しし、具体的な差を述べる。
examples:
- verdict: pass
  ticker: ORLY
  text: {en: "It restocks five days a week, and AutoZone two or three.", ja: 補充は週5日で、AutoZoneは週2〜3日である。}
- verdict: fail
  ticker: COST
  text: {en: A warehouse club is cheaper to run than an ordinary shop., ja: 倉庫型店舗は一般の小売店より運営費が低い。}
