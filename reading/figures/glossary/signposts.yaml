# Words that open or end what a writer has in hand. Each entry is a regular expression, sought in
# the folded text of a heading or a sentence without regard to case.

# Results, as against the outlook.
results: '\b(?:results?|actuals?|review|recap|print|earnings|performance)\b|実績|決算|結果|着地|業績|おさらい|速報'
# A heading with these is about the year just ended.
annual: '10-?K|annual\ report|年次報告|年報|アニュアル|有報|有価証券報告書|annual\ review'
# The writer moves to another subject.
turn: >-
  ^\W*(?:(?:and|so|ok|okay)\W+)?(?:now|next|first|finally|lastly)\b
  |\b(?:turn(?:ing)?|mov(?:e|ing)|switch(?:ing)?|shift(?:ing)?|pivot(?:ing)?)\ (?:now\ |on\ |gears\ |your\ attention\ )?(?:on)?to\b
  |\b(?:start(?:ing)?|begin(?:ning)?)\ with\b|\b(?:looking|look)\ at\b|\bon\ to\b|次に|続いて
# One speaker gives way to another.
hand_over: '\b(?:(?:turn|hand|pass)\ (?:it|the\ call|things)|thank\ you,|thanks,)'
# The whole company, which ends a segment.
whole: >-
  ^\W*(?:company\b|会社(?![予計側はがのもG])|全体)|\b(?:consolidated|total\ company|company[\ -]?wide|enterprise[\ -]wide|group|overall|in\ total
  |across\ the\ (?:company|business|enterprise)|at\ (?:a|the)\ company\ level|balance\ sheet|p&l
  |income\ statement|cash\ flow|capital\ (?:allocation|return))\b|全社|連結|グループ全体|会社全体
# With a basis in the same sentence, it holds for all that follows.
throughout: >-
  \b(?:unless|all\ (?:\w+\ ){0,3}(?:figures|numbers|metrics|measures|results|references|comparisons|rates|commentary)
  |(?:are|be|is)\ (?:\w+\ ){0,2}(?:on|in)\ (?:an?\ )?[\w\-\ ]{5,30}\ (?:basis|terms)|(?:only|will)\ be\ referring)\b
  |以下|すべて|全て|断り|ベースで?(?:記載|表記|統一)
# The writer's own side, which ends a rival. "The company" and 当社 go on with the rival.
we: '\b(?:we|our|us)\b(?-i:(?<!US))|弊社|当方'
# A figure that is given as the newest.
latest: '\b(?:latest|most\ recent|currently|current|now|today)\b|直近|最新|現在|足元|足もと'
# As a sentence's subject, these are other companies.
peers: '(?:peers?|rivals?|competitors?)\b|競合|同業|他社|ライバル|あちら|先方|向こう[のはも]|相手は|対象会社'
# A company's name has these after it.
company: >-
  \ ?(?:,?\ (?:Inc|Corp|Corporation|Co|Industries|Holdings|Ltd|plc|AG|SE|NV)\b|社(?![内外長員債会])
  |(?:'s)?\ ?\((?-i:[A-Z]{1,5})(?:\ [A-Z]{2})?\)(?<!\(US\))|\ US\ Equity)
# A heading with a stranger's name and one of these may be about another company.
meeting: '\b(?:meeting|call|visit|read[\ -]?(?:across|through))\b|面談|取材|説明会|ミーティング|MTG|訪問|ヒア|エキスパート|\bexpert'
# With these it is, whether or not the name is recognised.
not_owned: >-
  \([^()]{0,24}(?:not\ (?:owned|held|covered)|[非未]保有|未上場|[仕出取委]\w先|サプライヤー|ライセンシー|比較用)
  |read[\ -]?(?:across|through)|読み替え|^(?:先方|仕入先|対象会社)側?の
# With these it is, if it has a stranger's name.
for_comparison: '\bnot\ (?:owned|held|covered)\b|非保有|未保有|比較(?:用|の|対象)|競合|同業'
# Capitalised in notes, and nobody's name.
jargon: >-
  IR|ESG|MTG|NDR|CMD|AGM|CEO|CFO|COO|CTO|Q&A|QA|KPI|M&A|AI|GPU|CPU|IT|TAM|FX|Buy|Hold|Sell|Neutral|Overweight
  |Underweight|Outperform|Underperform|OW|UW|Memo|Notes?|Update|Summary|Comments?|Investor|Analyst|Day
  |Conference|Call|Preview|Review|Recap|Highlights?|Takeaways?|Thesis|Initiation|Flash|Quick|Key|Web|Zoom|AM|PM|NY|CES
  |[ァ-ヺー]*(?:ミーティング|カンファレンス|コール|レビュー|メモ|コメント|アップデート|サマリー|ハイライト|フォロー|カバー|レポート)
