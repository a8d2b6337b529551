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
  |\b(?:start(?:ing)?|begin(?:ning)?)\ with\b|\b(?:looking|look)\ at\b|\b(?:on|back)\ to\b|振り返|次に|続いて
# The years that the last comparison ran over.
same_span: >-
  \b(?:over|in|during|across)\ (?:the\ same|that(?:\ same)?|those(?:\ same)?)\ (?:\w+[\ -]){0,2}(?:period|span|stretch|time|years)\b
  (?!\ (?:last|a\ year|of|in\ \d))|同期間|[こそ]の間|同じ(?:期間|間|\ ?\d\ ?年)
# What would have been, whose figures are results worked over.
what_if: >-
  \b(?:(?:would|could|might)(?:\ not)?(?:'ve|\ have)|(?:had|were)\ it\ not|(?:put|add)(?:t?ing)?\ (?:that|it|them|those)\ back)\b
  |^\W*(?:had\b|if\b(?!\ (?:you|we)\ (?:look|turn|take\ a\ look|think|go|move|want|recall|step))|at\ an?\ (?=.*\bwould\b))|仮に|(?:[っしい]た|だった)ら[、,]|なければ|なかりせば|ていれば|とすれば
  |(?:直す|戻す|引く|加える|足す|置く|ならす|均す|調整する|当てる)と(?![いの])
# A time that is not now, and has no date.
another_time: >-
  \b(?:(?:before|during|in)\ the\ (?:\w+\ )?(?:pandemic|crisis|recession|downturn|boom)|pre-(?:covid|pandemic)
  |at\ (?:the|its)\ (?:peak|trough|time|height)|back\ then|historically|used\ to\ be|through\ the\ cycle
  |when\ (?:we|I)\ (?:first\ )?(?:bought|invested))\b
  |コロナ[前禍期]|危機[のの時]|リーマン|ショック[時前後]|当時|かつて|ピーク時|[不好][況調]時|開始時|購入時|局面|平常?時|過去平均|歴史的に
# A sentence that opens so is about some part that was named before.
within: '\W*(?:t?here,|(?:in|within|for|at)\ (?:these|those)\ |(?:now,?\ )?let(?:\ me|''s)\ talk\ about\ )|ここでは|そこでは'
# The text sets another company beside this one.
contrast: '\b(?:(?:by|in)\ (?:contrast|comparison)|player|yardstick)\b|比較対象|番手'
# A buyback's or a dividend's amount as it is promised, and not as it is paid.
promised: '\b(?:announc|authori[sz]|approv|remain|unveil|launch)|\bnew\b|発表|決議|承認|設定|枠'
# Said of an amount of cash or debt, these give what moved and not what is held.
act: 'rais(?:ed|ing)|generat(?:ed|ing|es)|used|consumed|burn(?:ed|t)|spent|took|paid'
# One speaker gives way to another.
hand_over: '\b(?:(?:turn|hand|pass)\ (?:it|the\ call|things)|thank\ you,|thanks,)'
# The whole company, which ends a segment.
whole: >-
  ^\W*(?:company\b|会社(?![予計側はがのもG])|全体)|\b(?:consolidated|total\ company|company[\ -]?wide|enterprise[\ -]wide|group|overall|in\ total
  |across\ the\ (?:company|business|enterprise)|at\ (?:a|the)\ company\ level|balance\ sheet|p&l
  |income\ statement|cash\ flow|capital\ (?:allocation|return))\b|(?:全社|連結)(?!(?:売上高?|利益)?の\ ?約?[\d半過])|グループ全体|会社全体
# With a basis in the same sentence, it holds for all that follows.
throughout: >-
  \b(?:unless|all\ (?:\w+\ ){0,3}(?:figures|numbers|metrics|measures|results|references|comparisons|rates|commentary)
  |(?:are|be|is)\ (?:\w+\ ){0,2}(?:on|in)\ (?:an?\ )?[\w\-\ ]{5,30}\ (?:basis|terms)|(?:only|will)\ be\ referring
  |(?:figures|numbers|metrics|results|comparisons|rates)\ (?:that\ )?(?:I|we)\b[\w'\ ]{4,30}\ (?:are|will\ be))\b
  |以下|すべて|全て|断り|ベースで?(?:記載|表記|統一)
# The writer's own side, which ends a rival. "The company" and 当社 go on with the rival.
we: '\b(?:we|our|us)\b(?-i:(?<!US))|弊社|当方'
# A figure that is given as the newest.
latest: '\b(?:latest|most\ recent|currently|current|now|today)\b|直近|最新|現在|足元|足もと'
# As a sentence's subject, these are other companies.
peers: '(?:peers?|rivals?|competitors?)\b|競合|同業|他社|ライバル|あちら|先方|向こう[のはも]|相手は|対象会社'
# A remark or a title that is wholly about them.
of_peers: '\W*(?:競合|同業|ライバル)(?:他社|各社)?(?:[はも]|\W*$)'
# A company's name has these after it.
company: >-
  \ ?(?:,?\ (?:Inc|Corp|Corporation|Co|Industries|Holdings|Ltd|plc|AG|SE|NV)\b|社(?![内外長員債会])
  |(?:'s)?\ ?\((?-i:[A-Z]{1,5})(?:\ [A-Z]{2})?\)(?<!\(US\))|\ US\ Equity)
# A heading with a stranger's name and one of these may be about another company.
meeting: '\b(?:meeting|call|visit|read[\ -]?(?:across|through))\b|面談|取材|説明会|ミーティング|MTG|訪問|ヒア|エキスパート|\bexpert'
# With these it is, whether or not the name is recognised.
not_owned: >-
  \([^()]{0,24}(?:not\ (?:owned|held|covered)|[非未]保有|未上場|[仕出取委]\w先|サプライヤー|ライセンシー|比較[用の対])
  |read[\ -]?(?:across|through)|読み替え|^(?:先方|仕入先|対象会社)側?の
# With these it is, if it has a stranger's name.
for_comparison: '\bnot\ (?:owned|held|covered)\b|非保有|未保有|比較(?:用|の|対象)|競合|同業'
# Capitalised in notes, and nobody's name.
jargon: >-
  IR|ESG|MTG|NDR|CMD|AGM|CEO|CFO|COO|CTO|Q&A|QA|KPI|M&A|AI|GPU|CPU|IT|TAM|FX|Buy|Hold|Sell|Neutral|Overweight
  |Underweight|Outperform|Underperform|OW|UW|Memo|Notes?|Update|Summary|Comments?|Investor|Analyst|Day
  |Conference|Call|Preview|Review|Recap|Highlights?|Takeaways?|Thesis|Initiation|Flash|Quick|Key|Web|Zoom|AM|PM|NY|CES
  |Moats?|Worries|Concerns|Points?|Positives|Negatives|Catalysts?|Drivers?|Background|Overview|Conclusion|Verdict|Momentum
  |Happened|Checks?|Watch|Todo|Next|Bottom|Line|Appendix|Governance|Rating|Stance|Pros|Cons
  |[ァ-ヺー]*(?:ポイント|リサーチ|ガバナンス|アクティビスト|リスク|トピックス?|カタリスト|ドライバー|スタンス|レーティング|チェック|ストーリー|モート|マネジメント|テーマ|ノート|イベント|トレンド|データ|ビュー|アクション|モメンタム|ポジション|ニュース|インプリケーション)
  |[ァ-ヺー]*(?:ミーティング|カンファレンス|コール|レビュー|メモ|コメント|アップデート|サマリー|ハイライト|フォロー|カバー|レポート)
