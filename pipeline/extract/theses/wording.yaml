dropped:
  en: "The entry of {date} gives up the advantage “{label}”: “{quote}”"
  ja: "{date}の記述で、優位性「{label}」が取り下げられている:「{quote}」"
doubted:
  en: "The entry of {date} may undercut the advantage “{label}”, and no later one answers it: “{quote}”"
  ja: "{date}の記述は優位性「{label}」を弱めている可能性があり、その後の再確認は見当たらない:「{quote}」"
stretched:
  en: "The review of {date} adds an advantage that the initial report did not claim: “{quote}” Test it as a new thesis, not as confirmation of the old one."
  ja: "{date}のレビューで、期初レポートになかった優位性が加えられている:「{quote}」当初の仮説の裏付けではなく、新しい仮説として検証する必要がある。"
left_out:
  en: "“{label}” was argued earlier, but is not found in the list of advantages of {listed}: “{quote}” Unless it is there in other words, ask whether it was given up."
  ja: "以前に挙げていた「{label}」が、{listed}の優位性の一覧には見当たらない:「{quote}」言い換えでなければ、取り下げたのか確認したい。"
doubted_thesis:
  en: "The entry of {date} casts doubt on the thesis: “{quote}”"
  ja: "{date}の記述は、投資仮説に疑問を投げかけている:「{quote}」"
dropped_thesis:
  en: "The entry of {date} gives up a part of the thesis: “{quote}”"
  ja: "{date}の記述で、投資仮説の一部が取り下げられている:「{quote}」"
attached:
  en: "The initial case is in doubt, yet the entry of {date} keeps the call: “{quote}” Check whether the reasons for it have changed."
  ja: "当初の仮説が揺らいでいるのに、{date}の記述は判断を維持している:「{quote}」判断の理由がすり替わっていないか確認したい。"

rival: {en: It is about another company., ja: 他社についての記述である。}
risk: {en: "It is a risk, a doubt or a reason to sell.", ja: リスク・疑問・売却理由の記述である。}
industry: {en: It holds for the industry and not for this company alone., ja: 当社だけでなく業界全体に当てはまる記述である。}
result: {en: It reports a result and gives no lasting cause., ja: 実績の報告であり、持続する原因を述べていない。}
remark:
  en: It reads as a passing remark, or as a repeat that could not be tied to one advantage.
  ja: 付随的な言及か、どの優位性のものか特定できなかった繰り返しである。
