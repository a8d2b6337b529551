id: rule_5
title: {en: A direct route to growth, ja: 成長への直接的な経路}
question:
  en: Does it reach market size, share or margin in one or two steps that can be checked?
  ja: 検証できる1〜2段階で、市場規模・シェア・利益率に届くか。
guidance:
  en: >-
    Judge the link as though the advantage were certain. A short route that disclosures track can reach
    90; a long chain or an unexplained number gets 20 to 50. A stronger advantage raises both the size of
    the contribution and its likelihood, so do not treat the two apart.
  ja: >-
    優位性は確かだと仮定して接続だけを評価する。開示で追える短い経路は90点まで、長い連鎖や根拠のない数値は20〜50点。優位性が強いほど寄与の大きさも確度も高まるので、両者を切り離さない。
applies_to: [link]
always: true
tests:
- when: [long_chain]
  verdict: fail
  points: -20
  reason:
    en: It takes three or more causal steps to reach growth, and any of them could fail.
    ja: 成長に届くまでに3段階以上の因果があり、どこで切れてもおかしくない。
- when: [relayed_steps]
  verdict: fail
  points: -20
  reason:
    en: It takes three or more causal steps to reach growth, and any of them could fail.
    ja: 成長に届くまでに3段階以上の因果があり、どこで切れてもおかしくない。
- when: [indirect]
  verdict: fail
  points: -20
  reason:
    en: The effect on growth is indirect or only hoped for.
    ja: 成長への効果が間接的、または期待にとどまる。
- when: [traceable, growth_input]
  verdict: pass
  points: 40
  reason:
    en: The route is short, and disclosures will show whether it is working.
    ja: 経路が短く、進み具合を開示資料で確かめられる。
- when: [presupposes_growth]
  verdict: unknown
  reason:
    en: The benefit arrives only if sales grow, and the link does not show that they will.
    ja: 効果は増収が前提だが、その増収の根拠は示されていない。
- when: [direct, growth_input]
  verdict: pass
  points: 20
  reason:
    en: It reaches a driver of growth or margin in one or two steps.
    ja: 1〜2段階で成長や利益率の要因に届いている。
- when: [figures]
  verdict: unknown
  reason:
    en: It gives a number, but not the steps from the advantage to that number.
    ja: 数値はあるが、優位性からその数値に至る過程が示されていない。
- when: [growth_input]
  verdict: unknown
  reason:
    en: It names a driver of growth, but does not size the effect or say how to check it.
    ja: 成長の要因は挙げているが、効果の大きさも確かめ方も示していない。
would_raise:
  en: Go through volume, price, share or margin in one or two steps, size the effect, and name the disclosed line that will show it.
  ja: 数量・価格・シェア・利益率のいずれかに1〜2段階でつなぎ、寄与の大きさと、それを確認できる開示項目を示す。
examples:
- verdict: pass
  ticker: COST
  text: {en: "Safer openings abroad sustain the growth that comes from new stores.", ja: 海外出店のリスク低下が、新店による成長を持続させる。}
- verdict: fail
  ticker: COST
  text: {en: "Contented staff serve better, which pleases shoppers, which lifts sales.", ja: 社員の満足が接客を良くし、客が喜び、売上が伸びる。}
