cannot_tell:
  en: The report's words do not settle this.
  ja: レポートの記述からは判断できない。
like_example:
  en: "It resembles the rulebook's example: {example}"
  ja: "ルールブックの例に近い: {example}"
nothing_decides:
  en: No rule moves it from the starting score of {start}.
  ja: 起点の{start}点を動かすルールはない。
arithmetic:
  en: "By the rules: {steps} = {score}."
  ja: "ルールによる計算: {steps} = {score}。"
ceiling:
  en: "at most {ceiling} ({rule})"
  ja: "上限{ceiling}（{rule}）"
precedent:
  en: "toward {source}, which the reviewer scored {score}"
  ja: "評価者が{score}点とした{source}に近づける"
quoted:
  en: "{title} “{quote}”"
  ja: "{title}「{quote}」"
rule:
  en: rule {number}
  ja: ルール{number}
missed_rule:
  en: "Not applied before: {rule} ({title}). {reason}"
  ja: "{rule}（{title}）が適用されていなかった。{reason}"
over_ceiling:
  en: "It does not pass {rule} ({title}), so it can score {ceiling} at most."
  ja: "{rule}（{title}）を満たさないため、{ceiling}点が上限となる。"
pattern:
  en: "It matches pattern {pattern} ({title})."
  ja: "パターン{pattern}（{title}）に該当する。"
band:
  en: "Pattern {pattern} ({title}) scores {band}."
  ja: "パターン{pattern}（{title}）の評価は{band}点。"
recomputed:
  en: The score did not follow from its adjustments and the fact check, and was worked out again.
  ja: 点数が調整とファクトチェックの結果に合わないため、計算し直した。
