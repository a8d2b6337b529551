# How reports mark their advantages and growth links. Cues are written as in a rulebook.

# What a heading says its section is about. The first zone that matches wins.
zones:
  risk:
  - (risk*|concern*|threat*|bear case|go wrong|worr*|weakness*|caveat*|not enough|downside|headwind*|watch*|disclaimer*|disclosures|negatives|cons|change (my|our) mind|be wrong)
  - (リスク|懸念|留意|注意|課題|弱み|脅威|死角|免責|ネガティブ)
  - (weak spot*|against|would sell|reasons to sell|弱点|心配|売却(を|の|)(検討|理由)|売り理由|ダウンサイド)
  - (objection*|pushback|counter argument*|devil's advocate|(sell|exit) (trigger*|criteria|discipline)|反対意見|反論|(降りる|売却|撤退|売り)(の|)(条件|基準))
  rivals:
  - (^(the |key |main |)(competitors|rivals|peers|competition|competitive landscape)$|(競合|同業|他社)(の|)(整理|状況|動向|環境|企業|他社|各社|$)|業界(環境|動向|構造)|(市場|競争)環境)
  - ^(業界|市場)(の|)(規模|動向|概要|見通し|)$
  moat:
  - (moat*|advantage*|strength*|edge|edges|competitive (position*|analysis)|differentiat*|thesis|investment case|bull case|franchise|barriers|pillars|positives|pros|in its favo*r|attractions|durab*|defensib*)
  - (why ... (own|win*|like|buy*|hold|good|special|last*|different)|what ... (good|like|special|protects|different|apart|right)|reasons to)
  - (優位|強み|つよみ|強さ|競争力|堀|参入障壁|差別化|投資(ポイント|仮説|テーマ|理由|の根拠|魅力)|評価(する|)(点|ポイント|理由)|保有(する|)理由|(判断|推奨|買い|強気|保有)(の|)(根拠|理由|ポイント)|注目(点|ポイント)|魅力|なぜ|勝てる|勝ち続け)
  growth:
  - (cagr|growth (driver*|algorithm|outlook|case|model|bridge|assumption*|link*)|(to|for|into) growth|drivers|^growth$|long term (outlook|view)|成長(ドライバー|シナリオ|見通し|要因|性|率|へ|と|の))
  summary:
  - (summary|bottom line|conclusion*|takeaway*|in brief|tl;dr|要約|要旨|サマリー|結論|結語|まとめ)
  valuation:
  - (valuation|price target|target price|estimates|forecasts|recommendation|rating|バリュエーション|株価|投資判断|業績予想)
  results:
  - (results|financials|numbers|the print|earnings|the quarter|the year|balance sheet|cash flow|capital (return*|allocation)|segments|guidance|overview|performance|snapshot|recap|description|^about|profile|history|esg|^industry$|catalyst*|appendix)
  - (業績|決算|実績|財務|株主還元|セグメント|概要|概況|沿革|事業内容|ガイダンス|(直近|足元|最近)の)
  jottings:
  - (q&a|questions|(field|call|meeting|visit|peer|competitor) notes|(site|store|plant) visit*|channel checks|to do|follow up*|housekeeping|assumptions)
  - (質疑|問答|回答|ヒアリング|視察|取材|面談|宿題|雑感|雑記|備忘|競合(メモ|動向|各社)|前提の)

titles:
  # Within a section of advantages, these head the link to growth, or a part of one advantage.
  link: [cagr, (link|route|path) to growth, growth (link|impact|contribution), 成長(への|との), (利益率|マージン|業績|収益)への]
  # These open a section of their own, even there.
  section:
  - ^(business |company |)(description|overview|profile|esg)$
  - ^(事業|会社|企業|)(概要|内容)$
  - ^(バリュエーション|株主還元|(投資の|)結論|まとめ|(直近|足元|最近)の ...)$
  - ^(competitive |)(advantages|strengths|moat)$
  - ^(当社の|同社の|)(中長期(の|的|的な)|)(競争|)(優位性|優位|強み)$
  part: [^(evidence|proof|support|data|why|mechanism|claim|comparison|so what|note|notes|comment*|details|content*|view|item)$, ^(根拠|裏付け|主張|理由|補足|データ|競合比較|コメント|内容|項目|詳細|備考|見方)$]

# In the title of a dated entry that opens with another company's name.
entries:
  nobody:
  - ^(ir|ceo|cfo|coo|esg|mtg|hq|ndr|pm|q|a|ai|us|call|notes|earnings|results|investor|analyst|management|mgmt)( day|)$
  - ^(スモール|グループ|オンライン|トップ)
  # Ratings, and the cities that analysts travel to.
  - ^(ow|uw|ew|buy|hold|sell|ny|nyc|sf|la|new york|london|boston|ニューヨーク|ロンドン|ボストン)$
  not_held: [not (held|owned|covered), read across, read through, peer*, competitor*, rival*, for reference, 非保有, 競合, 同業, 参考, 比較]
  reports:
  - ^(the |)(results|earnings|{n}q*|q{n}|{n}h|fy*|ir|investor day|conference|meeting|mtg)
  - ^(の|社の|社|)(決算|中間|通期|{n}(-|~){n} 月|面談|取材|説明会|ミーティング|カンファレンス|訪問|{n} 年 {n} 月期)
  - 10-(k|q)
  visit: [visit*, trip, tour, hq, 見学, 出張, 視察, 説明会, investor day, 本社]

speech:
  # Only a company says these of itself. An analyst's "we" models, rates and expects.
  own_voice:
  - our (* |)(customers|clients|consumers|employees|associates|colleagues|teams|people|partners|shareholders|business|businesses|company|products|brands|stores|operations|segment|segments|results|performance|strategy|guidance|backlog|balance sheet)
  - we('ve| have|) (also |)(delivered|generated|launched|returned|repurchased|grew|announced|achieved|ended|opened|signed|invested|paid)
  - (we('re| are)|i('m| am)) (very |)(pleased|proud|excited|committed)
  - (thank you|good (morning|afternoon|evening)|(the|this|today's) call|slide {n})
  - (私ども|当社グループ|(て|で)(まいり|参り)ま|ご説明(いた|申し上げ|し|させ)|ご覧(ください|いただ)|ご清聴)
  - (let me (turn|start|begin|walk|close)|(i'll|i will) (now |)(turn|hand|cover)|^(now |)(turning|moving) to|welcome to|operator)
  # And only an analyst says these.
  analyst: [price target, target price, we rate, overweight, underweight, 目標株価, 投資判断]

marks:
  # It sets the company above its rivals, where other praise compares it with nothing.
  outdoes:
  - (is|are|remains|remain|be|(this|that|it) as|gives? us) (a|an|our|clear|real|key|competitive) (* |* * |)(advantage|advantages|differentiator*|moat*|competitive edge|strengths)
  - (is|are|remains) one of our ... (advantages|strengths)
  - (our (* |)(advantage|moat|edge) (of|in|is|comes|lies)|(set|sets|setting) us apart|(differentiates|distinguishes) us|what (* |)(differentiates|distinguishes)|gives? us (an|the) edge|barriers to entry)
  - (unmatched|unrivaled|unrivalled|unequaled|unequalled|second to none|(hard|difficult|impossible) to (copy|replicate|match))
  - (no other (* |)(company|brand|*er|*or)|(no one|nobody) else|no (competitor|rival)|(than|unlike) (any other (* |)(company|product|brand|device|*er|*or)|anyone|any competitor|(our |its |the |)(competit*|peers|rivals)))
  - (competitors|rivals|peers|others) (lack|cannot|can't|do not have|don't have)
  - ((we are|we're|is|as|remains?) the (* |)only|only we can)
  - (have|has|offer*|operate*|own|owns) (by far |)the (industry's |world's |)(largest|broadest|deepest|widest|lowest cost)
  - (largest|broadest|deepest|widest|lowest cost) ... in (the|our) industry
  - ((他社|競合)(に|で|が|)(は|の|)(ない|真似|まね|模倣|追随)|(当社|弊社|私ども|我々)(の|ならではの|だけの)(最大の|)(強み|優位)|(強み|優位性|差別化要因|参入障壁)(です|であり|でござい|とな)|唯一|随一|業界(最大|首位|トップ))
  points_back:
  - ^(and |so |)((we|i) (see|view|believe|think) |)(this|that|it|these)('s| is| are| as| remains| gives| sets)
  - ^(これ|それ|ここ)(が|は|も|こそ)
  courtesy: [thank, grateful, gratitude, congratulat*, proud of, 感謝, 御礼, お礼]
  named:
  - (advantage*|moat*|edge|strength|strengths|differentiat*|barrier*|sets ... apart|distinguish*|competitive (weapon|asset|position)|(great*|strong*|best|key|real|main|biggest) asset|protects|trump card|secret|superpower|pillar)
  - (強み|強さ|優位|(得難い|ない|ぬ)資産|競争力|差別化|障壁|堀|武器|源泉|持ち味|真骨頂|魅力|長所|底力)
  asset:
  - (know how|knows how|knack|learned to|capabilit*|ability|expertise|skill*|network*|ecosystem|platform|switching cost*|lock* in|scale|density|brand*|patent*|proprietary|exclusive|culture|installed base|pricing power|process|discipline|relationships|irreplaceable|flywheel|sticky|loyal*|owning|ownership|in house|asset|trust|habit|reputation|franchise)
  - (ノウハウ|仕組み|能力|技術力|開発力|ブランド|の力|る力|網|ネットワーク|エコシステム|基盤|体制|特許|独自|独占|文化|社風|規模の|スイッチング|価格決定力|交渉力|購買力|提案力|営業力|囲い込|資産|循環|蓄積|勝者総取り|力(が|も|は|を|あり|に))
  effect:
  - (gives|lets|allows|enables|makes (it|leaving|them|switching)|keeps|has (built|earned|produced|created|assembled)|locks|shuts out|so it can|so that)
  - (を可能に|を実現|を生んで|を備え|を持つ|を有し|を築|根付|根づ|呼び込|引き留め|つなぎ留め|できる|力あり)
  compares:
  - (cannot|can't|could not) (match|copy|replicate|offer|approach|get|do|touch|afford|reproduce|reach|equal)
  - (slow|costly|years|decades|difficult|expensive) to (build|rebuild|copy|replicate|match)
  - (rivals|peers|competitors|others) (lack|cannot|can't|do not|don't|struggle)
  - (no (rival|competitor|other|one else)|nobody else|unmatched|unrivalled|unrivaled|unique*|hard to (copy|replicate|match)|unlike|lower ... cost* than|the only)
  - (にはない|にない|真似|まね|模倣|再現でき|追随|追いつけ|築けな|埋め(られ|得)な|唯一|随一|他社|競合)
  adverse:
  - (criticis*|slow*|declin*|volatil*|lags|behind|negative)
  - (批判|減速|悪化|低迷|低下|下落|押し下げ|押下げ|マイナス|遅れ|後れ|変動|振れ|期待できな|とどま|不透明|見込み$)
  profile:
  - (founded|headquarter*|spun off|ipo|ceo|cfo|buyback*|dividend*|consists of)
  - (からなる|で構成|事業を(持|展開)|を(手掛け|手がけ|運営)|創業し|設立|に上場|就任|ceo|cfo|自社株|配当|株主|借入|(会社|メーカー|企業)$)
  ordinal:
  - ^(first|second|third|fourth|fifth|sixth|seventh|firstly|secondly|thirdly|finally|lastly|last|next|one|two|three|four|five|six)(,|:)
  - ^(the|a|my|our|its) (first|second|third|fourth|fifth|sixth|final|last|next) (is|advantage|strength|edge|moat|reason|pillar|source|leg|point)
  - ^(then there (is|are)|start with)
  - ^(第(一|二|三|四|五|六|七|{n})(に|の|は)|(一|二|三|四|五|六|ひと|ふた|{n})(つ|点)(目|め)|まず|次に|最後に)
  further:
  - (also|another|further|too|as well|in addition|on top of|besides|just as|equally|^and|^then|^plus|less (visible|obvious)|add to that|moreover|finally)
  - (さらに|加えて|また|もう(一|ひと|1)つ|このほか|も ... (強み|優位|武器|見逃せ|挙げ|差別化|競争|真似|まね|資産|障壁|堀))
  introduces:
  - (two|three|four|five|six|seven|several|{n}|following|these) (real |main |key |durable |competitive |distinct |)(advantages|strengths|moats|reasons|pillars|sources|things)
  - (set out below|as follows|listed below|^below)
  - (^以下|以下(の|で|、)|次の(とおり|通り|{n}|三|四|五|六)|({n}|三|四|五|六)(つ|点)(ある|あり|に整理|に集約|だ|です|である|の強み|の優位|挙げ))
  denies:
  - (no|not a|not an|little|without a|lacks a) (real |lasting |durable |competitive |)(moat|advantage|edge)
  - (take|takes|taking|took) advantage
  - ((with|by|on|saw|from|showed) strength in|strength (across|of the dollar)|edge* (up|down|higher|lower)|(dollar|currency|continued|broad based) strength)
  - (優位性|強み|堀)(は|が|とは|では)(ない|言えな|いえな|乏し)
  shared:
  - (industry wide|whole industry|across the industry|every (vendor|rival|player)|everyone|everybody|not (unique|specific|special)|nothing special)
  - (業界(全体|共通|の話|として|は|では)|市場(全体|の話)|各社|(同業|競合|他社)(に|で|)も|同業並|他社並|固有の ... (ない|ません)|差に(は|)なら|一般に)
  supposes:
  - (^if|would (sell|exit|worry)|sell (if|when)|unless|were to|なら ... べき$|場合$|時$|とき$|たら(売|見直|撤退)|売(却|り)を(検討|考え)|売却の条件)
  itself: [当社, 自社, 自前, its own, the company]
  reasons: [because, so, which, since, lets, ので, ため, から, おかげ, ことで, により, によって, あって]
  concedes:
  - ^(but|however|admittedly|granted|that said|to be fair|of course|pushback|caveat|objection|counterpoint|(i|we) (concede|admit|grant))
  - ^(ただ|しかし|もっとも|とはいえ|反論|一方で)
  header: ["^(to|from|cc|date|re|subject|author|analyst):", "^(宛先|差出人|件名|日付|作成者|担当):"]
  risk:
  - (risk*|threat*|worr*|concern*|erod*|could (hurt|end|lose|fall|squeeze|undo)|vulnerab*|headwind*|lawsuit*|litigation|antitrust|tariff*|dislike|(don't|do not) like)
  - (弱点|弱み|心配|リスク|懸念|おそれ|恐れ|脅威|逆風|注意|留意|訴訟|関税|かねない)
  valuation:
  - (price target|target price|fair value|fv|p/e|multiple of|{n}(x| times) (earnings|that|fy*|our|my|forward)|dcf|discounted cash|upside|overweight|underweight|we rate|initiat* (at|coverage|with)|the (stock|shares) (is|are|trade*))
  - (目標株価|株価|per{n}|投資判断|割安|割高|バリュエーション)
  aside:
  - ^(separately|elsewhere|meanwhile|incidentally|turning to|as for|by the way|unrelated*|on (another|a separate) note|for (reference|the record))
  - ^(なお|ちなみに|ところで|余談|参考まで|話は変わ|別件)
  explains:
  - ^(the reason|that is because|this is because|behind (this|that|these)|what (makes|explains)|the explanation)
  - (背景には|理由は|これを支え|その源泉|からだ|ためだ|からである|ためである)
  growth:
  - (growth|grow*|cagr|compound*|margin*|revenue*|rev|sales|earnings|eps|profit*|leverage|top line|comps|volume*|share gains|pricing|arpu|asp|opm|gpm|ebit*|a year|per year|{n}(bp*|pt*))
  - (成長|増収|増益|売上|収益|利益|粗利|マージン|単価|数量|レバレッジ|伸び|シェア拡大)
  growth_rate:
  - (cagr|compound*|growth (rate|forecast|algorithm)|(points|point|pt*|bp*) (of|to|a year|per year)|(we|i) (model|forecast|expect|assume)|(our|my) ... (growth|forecast)|{n}(%| percent) (a year|per year|annually|p.a.))
  - (成長率|年率|年平均|年(＋|+|){n}(%|pt|ポイント)|のうち)
  ahead:
  - (should|will|would|ought to|expect*|can keep|could|over time|going forward|out years|through (fy*|20{n})|long term|medium term|eventually|ultimately|each|every|if|each (new|additional|extra)|every (new|additional|extra)|project*|forecast*)
  - (見込|だろう|でしょう|しよう|期待|今後|中期|長期的|将来|とみる|と見る|とみて|と見て|と考え|見通し|れば|えば|けば|めば|たびに|はず|予想|想定)
  causes:
  - (drive*|driving|lift*|add*|support*|underpin*|assume ... in (our|my)|feed*|flow*|drop* through|translat*|contribut*|sustain*|raise*|push*|pull*|boost*|fuel*|worth|accounts for|means|lets|deliver*|provide*|expand*|widen*|accelerat*|straight|directly|converts|turns|brings|bring|make for|enlarges|rely on|because|thus|therefore|hence|follows|->|→)
  - (寄与|貢献|押し上げ|つなが|繋が|結びつ|直結|支え|もたら|牽引|けん引|上乗せ|効く|効き|改善|高ま|上昇|引き上げ|積み上|説明|賄|加速|資する|を上げ|を高め|を伸ば|となるため)
  arrows: [^(->|→|⇒), (->|→|⇒) ... (->|→|⇒)]
  mechanical: [straight, directly, mechanically, one for one, underpin*, そのまま, 直結, 直接]
  background:
  - ^(the|this) (* |* * |)(market|industry) (is|has|consists)
  - (fragmented|duopoly|oligopoly|nobody will)
  - (^... (市場|業界)(は|では)|(事業|市場)環境)
  refers_back:
  - (this|that|these|those|such) (* |)(advantage*|moat|edge|strength*|scale|network|power|position|density|lock in|capabilit*|loyalty|stickiness|brand)
  - ^(this|that|it) (should|will|supports|underpins|feeds|is worth|adds|shows up|flows|translates|drives|gives us)
  - (この|その|これらの|こうした)(強み|優位|仕組み|ブランド|力|基盤|構造)
  - (これにより|これが|その結果|^(これ|それ)(も|は|こそ)|^(この|その)(需給|市場|業界|条件|環境))
  - ^(this|that)(, too,| too|) is (also |)(a|an|another) (* |)(advantage|strength|edge|moat)
  past:
  - (rose|fell|grew|was|were|declined|increased|decreased|reached|came in|drove|lifted|added|contributed|expanded|improved|widened|narrowed|borne out|beat|missed|hit|climbed|jumped|slipped|shrank|dropped|doubled|earned|(up|down) from|y/y|yoy|yy|last (year|quarter))
  - ({n}(%|％)(増収|減収|増益|減益)|だった|でした|となった|ました|した$|てきた$|前年(同期|)比|前期比|証拠|証左|まで(伸び|上昇|改善|拡大|低下|増え)(、|し、))
  reported:
  - ^(management|mgmt|the (ceo|cfo|company)) (highlighted|said|noted|stressed|reiterated|pointed|cited|talked)
  - (との説明|とのコメント|と説明|を強調|と述べた)
  guidance: [guid*, management (expects|targets|sees), consensus, ガイダンス, 会社(計画|予想), コンセンサス]
  adopts:
  - (add*|count*|promot*|elevat*|treat*|regard*|see|becom*|emerg*) ... (new|another|additional|further|as an|as a) ... (advantage|moat|edge|strength|pillar)
  - (new|additional|next) (competitive |)(advantage|moat|edge|pillar)
  - (新た|新しい) ... (優位|強み|堀|柱)
  - (優位性|強み)(として|に|と)(追加|加え|位置づけ|位置付け|認定|評価)
  holds:
  - (intact|unchanged|no change|on track|still holds|reaffirm*|confirm*|no sign*|not (seen|eroding|weaken*|broken|lost)|no (evidence|loss|erosion))
  - (変更なし|変わらず|変わりな|変化なし|不変|健在|見られず|見られな|みられな|再確認|崩れていな|揺らいでいな|想定(通り|どおり|線)|問題な|とは(見|み)ない|壊れていな|疑っていな)
  erodes:
  - (no longer|erod*|erosion|weaken*|narrow(ed|ing)|undermin*|broken|not (held|holding|playing out|materiali*)|(lost|losing|loses|ceded) ... (share|customer*|contract*|account*|to)|caught up|catching up|(was|were) wrong|defect*|churn (rose|jumped|is rising)|fading|faded|in doubt|matched)
  - ((が|は|も)崩れ|揺ら|薄れ|薄ま|失われ|失っ|奪われ|毀損|剥落|追いつかれ|(に|で)負けて|差(が|は) ... (縮|小さ)|疑問|解約が増(加|えた|えて)|(仮説|前提|見立て) ... 成り立たな|実現し(なかった|ていない)|見誤|(想定|見立て|読み|仮説|前提)(が|は)外れ|離脱|流出|弱ま|陰り|(シェア|優位性|競争力|更新率|継続率)(の|が|は|)低下)
  doubts:
  - (doubt*|not (really |)a moat|on watch|under review|not (so |)sure|less (sure|convinced|confident)|question mark|(not as|less) (strong|durable|sticky)|overrated|overstated)
  - (疑(わし|って|い|問|念)|保留|割り引いて(見|み|考)|あやし|(呼ぶ|言う|見る)のは(無理|早計|苦し)|呼んだのは|呼べる(の|)か|要再考|再考|自信がな|怪し|言い過ぎ|過大評価|(思って|考えて|想定して)いたほど|「？」|見直(す|しが)必要|緩んで|考えを改め|呼んでよい|思ったほど|もはや ... ない|とは(言い難|言えなく)|修正が必要)
  wonders:
  - (perhaps|maybe|may (just|only|simply)|(i|we) wonder|かもしれ|のでは(ないか|$)|ではないか|のかな|気がして)
  negates:
  - (not|never|no|nothing|isn't|doesn't|hasn't|didn't)
  - (ない|なかった|なくな ...|ません|ず|ぬ|にくい|難い|乏しい|薄い)(だろう|ようだ|らしい|と思う|でした|)$
  # It sets what is against what was expected.
  deflates:
  - (merely|after all|turn* out|supposed to|rather than|used to|any more|anyone can|than (i|we) (thought|expected))
  - (だけ(だ|で(は|しか)|かも|に見|の)|に(すぎ|過ぎ)|でしかな|どころか|はず(が|だ(が|った)|な?の)|のに、|もはや|もう ... ない|結局|今や|今では|というより|ではなく|てきたが|ていたが|(という|との)(話|見方|前提|見立て|仮説|説明)(は|が)|(以前|かつて)(ほど|の))
  drops:
  - (drop*|remov*|delet*|strik*|struck|withdr*|tak*|took|cross*|comes) ... (from|off|out of) (the |our |my |)(thesis|list|moat*|advantages|strengths|reasons)
  - (no longer (count|see|regard|claim|an advantage|a moat|an edge|part of)|(give|giving|gave) up on|^(dropped|deleted|removed))
  - (abandon*|withdraw*|retract*|drop*) (the|this|that|our|my) (* |* * |)(thesis|argument|claim)
  - (優位|優位性|強み|つよみ|仮説|見立て|論点|項|シナリオ|ストーリー|moat|堀|柱|欄|表|リスト|根拠) (から|を|に|として|)(は|)(、|)(一旦|いったん|)(外(す|し)|落と(す|し)|消(す|し)|削除|除外|取り下げ|撤回|放棄|断念|数えない|数えず|失われた)
  - (優位性|強み|moat|堀) (に|と|として)(は|)(数える|入れる|呼ぶ|挙げる)のは(やめ|止め)
  - (もはや ... (優位性|強み)(とは言え|では)な|優位性は(存在し|)なかった)
  - (^削除|今回(で|)削除|抹消|^取り下げ|(見立て|仮説)は(誤り|間違))
  weakness:
  - ^(the |a |its |)(main |key |big* |)(weak*|risks|risk|concern*|worr*|against|threat*|negatives|downside)(:| is| are| spot*)
  - ^(一方|他方|)(、|)(主な|最大の|)(弱点|弱み|懸念|リスク|心配|課題|脅威)(点|材料|要因|)(は|:|として)
  - ((を|に)警戒|が(心配|不安|気がかり|気掛かり|気になる)|懸念(が|も)(ある|残る)|(注意|留意)(が必要|したい))(する|している|だ|です|)$
  - (we|i) (worry|fear|are wary|am wary)
  turns:
  - ^(also|another|in addition|on top of|besides|moreover|plus|さらに|加えて|また|もう(一|ひと|1)つ|このほか)
  - も ... (強み|優位|武器|差別化)
  # The strength that the sentence names is another company's.
  of_another:
  - ((あちら|向こう|先方|同社|彼ら) ... (強み|優位|売り|武器)|^(競合|同業)の ... は)
  - (their|rival's|competitor's) (main |real |key |)(advantage|strength|edge|moat)
  - (と|、と)(先方|会社)は言う
  buys: [buying, acquir*, to buy, stake in, を ... (買収|取得), に出資, 買収を]
  esg: [esg, sustainalytics, msci, (risk|vendor|external) score, ^score, ^(スコア|評点), (外部|社内|リスク|総合)(スコア|評点)]
  thesis:
  - (thesis|original case|initial (case|view|report)|premise|moat|advantage*|edge|期初|当初|仮説|前提|優位|強み)
  initial: [original (case|thesis|view), initial (case|view|thesis|report), premise, 期初, 当初, 前提]

# A sentence with one of these gives another's rating, or a growth rate that is not the forecast.
calls:
  not_ours: [consensus, sell side, broker*, street, moody's, s&p, credit rating, esg, msci, コンセンサス, セルサイド, 格付, 場合, if]
  not_ahead: [past, "last {n}", historic*, since, delivered, compounded, 過去, 実績, 直近, 会社(計画|目標), target*]

# What a growth input is called.
drivers:
  market: [market growth, market, tam, industry growth, 市場(成長|拡大|規模|), 業界成長]
  share: [market share, share gain*, (take|taking|gain|gaining|win|winning) share, ^share, (市場|)シェア]
  price: [price/mix, p/m, pricing, price, prices, asp, arpu, take rate, 値上げ, 単価, 価格, 価格/ミックス]
  margin: [margin*, opm, gpm, operating leverage, 利益率, マージン, 粗利率, 営業レバレッジ]
  buybacks: [buyback*, buy back*, bb, share (count|repurchase*), repurchase*, 自社株(買い|), 買(い|)戻し, 株数(減|)]
  revenue: [revenue*, rev, sales, top line, comps, organic growth, 売上(高|), 増収(率|), 純収益, 収入, トップライン]
  earnings: [eps cagr, eps, earnings, 一株利益, 利益成長]

# What an advantage is said to do to an input, in the words of a note's own list of them.
effects:
  price:
  - (pricing|price* (goes|go|rises|up|ahead|increase*|premium)|raise* price*|premium|charge* more)
  - (値上げ|価格決定|単価|プレミアム|高い(値|価格)|(値|価格)が ... 高|定価|価格転嫁)
  margin:
  - ((operating|gross|incremental|high*|wide*) margin*|margins|(low*|unit|fixed|cheap*) cost*|cost (ratio|advantage|base|per)|per (ton|unit))
  - (原価|粗利|利益(率|が)|マージン|低コスト|低いコスト|コスト(が低|を下|を抑|削減|優位|競争)|費用が|手数料率|儲か|費が ... (安|低|下が|かから|いら))
  share:
  - ((win*|take*|gain*|keep*) ... (share|customer*)|retention|churn|switching|renewal*)
  - (シェア(を|が|拡大)|解約|失注|乗り換え|乗換|替えな|離れ(ず|ない)|客を(連れ|呼|取)|呼べる|来店|スイッチング|置き換え)
  revenue: [recurring, revenue stream*, 収入を, 安定収益, 継続収入, 積み上がる]

labels:
  opening:
  - ^(first|second|third|fourth|fifth|sixth|finally|lastly|next|then|also|and|but|so|which|hence|thus|therefore|so what|in practice|that's why|that is why|that|because|then there (is|are)|there('s| is| are)|(we|i) (also |)(count|like)|lastly|plus|in addition|moreover|bulls are right that|(we|i) (think|believe|expect|see)|the fact that|(* |* * |)(reason|thing i like|advantage|point) is that|its|the|a|an)
  - ^(第(一|二|三|四|五|六|七|{n})(に|の(強み|優位性)は|は)|なお|そこで|一方|他方|当社の特徴は|(一|二|三|四|五|六|{n})(つ|点)(目|め)(の強み|)(は|に)|まず|次に|最後に|さらに|また|加えて|に加え|追加で|上記のほか)
  verb:
  - (is|are|has|have|gives|give|lets|let|keeps|keep|makes|make|sets|puts|allows|allow|enables|means|creates|provides|lies in|comes from|rests on|remains|knows|owns|runs|holds|locks|spreads|can|differentiates|distinguishes|confers|leaves|must|cannot|can't|will|would|could|may|should|was|were|do|does|don't|sit|sits|beats|goes|go|get|gets|pay|pays|buy|buys|sells|takes|turns|wins|earns|helps|help|allow|create|provide|mean|remain|lowers|cuts|raises|protects|drives|feeds|brings|delivers|produces|supports|ties|stops|amounts|counts|matters|shows|stay|stays|rely|relies|know|employs|operates|controls|uses|treats|offers|reaches|serves|attracts|draws|explains|underpins|works|come|comes|pairs|combines|bundles|ships|charges|spends|costs it)
  empty_subject:
  - (advantage|moat|edge|strength|asset|reason|pillar|company|^case|thing|^it|^they|^anyone|valuable|important)( also|)( {n}|)$
  - ^(nothing|what|my take|note|why|thesis|claim|point|a|q|answer|結論|追記|補足|備考|注|参考|所見|所感|理由|根拠|評価|仮説)( |)({n}|)$
  - ^(当社の|同社の|)(優位性|強み|競争優位性)({n}|)$
  - ^(and|という)
  - (他社|競合|同業|当社)$
  of_rivals: [^(他社|競合|同業|後発)(は|には|も|の), (で|、)(他社|競合|同業)(は|が|には)]
  asset_noun:
  - (力|網|仕組み|ノウハウ|体制|基盤|資産|構造|モデル|文化|実績|ブランド|ネットワーク|技術|地位|シェア|戦略|こと|点|高さ|厚み|関係|コスト|循環|権益|方針|改革|人材|存在|加速|慣れ|権|蓄積|データ|規模|立地|組み合わせ|契約|効果)$
