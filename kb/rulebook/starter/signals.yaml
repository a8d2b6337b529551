# What the judge can notice in a claim. Rules and patterns refer to these by id.
# In a cue: (a|b|) is a choice, * the rest of a word, ... a short gap, {n} a number,
# @ another company's name, ^ and $ the start and end of the sentence.
- id: named_cause
  meaning: {en: "A real source of strength is named, whatever else the sentence says.", ja: 文の他の部分にかかわらず、強さの源泉を挙げている。}
  scope: claim
  cues:
  - (economies of scale|scale economies|ability to|know how|skill (at|in)|skilled at|switching cost*|network effect*|cost (structure|base)|lean|patent*|proprietary)
  - (規模の(経済|利点)|(る|す|く|む|う)力(が|は|も|を)|ノウハウ|仕組み|スイッチングコスト|ネットワーク効果|コスト構造|特許|(組織|体制|技術|能力)により)
- id: outcome
  meaning: {en: A result is offered as the advantage., ja: 結果を優位性として挙げている。}
  scope: claim
  cues:
  - (being|is|as|remains) the (world's |industry's |country's |nation's |)(largest|biggest|number one|no.1|no. 1|market leader|most profitable|fastest growing|best selling) ... (advantage|moat|strength|edge)
  - (moat|advantage|strength|asset|edge) is (simply |really |just |)(its|the|that) ... (share|record|growth|profitab*|margins|returns|leadership|largest|number one)
  - (share|record|margin*|growth|returns|profitability|leadership|size) ... (is|are) (itself|themselves|in itself)
  - (シェア|実績|利益率|収益性|成長率|成長|首位|トップ|no.1|最大手|roe|roic|地位) ... (自体|そのもの|こそ)
  - (シェア|実績|利益率|収益性|収益力|成長率|高成長|首位|最大手|roe|roic|増配)(の高さ|であること|の地位|)(が|は|も)(、|)(同社の|当社の|)(最大の|大きな|何よりの|)(強み|優位|競争優位|堀|moat|参入障壁)
  overruled_by: [named_cause]
  hints:
  - market (share|leader*|position)
  - (largest|biggest|number one|no.1|no. 1|dominant|dominance|leading|leader|leadership|most profitable|fastest growing|best selling)
  - (track record|record of|consecutive|years of growth|in a row|straight years|unbroken)
  - (high*|superior|best in class|industry leading|rising|fat|strong) ... (margin*|returns|roic|roe|profitability|growth|cash flow|cash generation|share|backlog)
  - (シェア|首位|最大手|世界最大|業界最大|トップ|no.1|実績|連続|高収益|高成長|収益性|収益力|利益率|増配|roe|roic|キャッシュ創出|受注残|成長を)
- id: mechanism
  meaning: {en: "A capability, asset or mechanism is named.", ja: 能力・資産・仕組みを挙げている。}
  scope: claim
  cues:
  - (know how|knows how|capabilit*|ability|skill*|expertise|knack|learned to|process*|system*|platform*|network*|ecosystem*|infrastructure|engine|model|format|franchise)
  - (patent*|licen*|permit*|rights|contract*|proprietary|in house|own label|private label|data|dataset|database|technolog*|design*|integrat*|installed base|relationships|footprint|fleet|plants|sites|brand*)
  - (switching cost*|lock in|locks in|scale|density|embedded|cost (base|structure|position|advantage)|purchasing power|buying power|access to|owns|owning|ownership)
  - (because|lets|allows|enables|so it can|so that|which means|gives|keeps|makes it|by *ing)
  - (仕組み|ノウハウ|能力|技術|開発力|調達力|提案力|営業力|運営力|購買力|交渉力|ブランド|する力|の力|体制|基盤|網|ネットワーク|エコシステム|プラットフォーム|特許|免許|認可|契約|データ|資産|設計|自社|自前|内製|一貫|統合|規模|密度|構造|モデル|手法|知見|スイッチング|乗り換え|切り替え|により|ことで|ため|できる)
- id: process
  meaning: {en: A repeatable way of working is described., ja: 繰り返せる手順を説明している。}
  cues:
  - (know how|knows how|knack|learned to|playbook|repeatable|routine*|criteria|hurdle rate*|screens|review process|a process|its process|method*|discipline*|skilled at|skill (in|at|of)|ability to)
  - (ノウハウ|手法|手順|プロセス|基準|規律|目利き|開発力|調達能力|運営力|育てる|見極め|再現性|型化|標準化|長けて|知見)
- id: plan
  meaning: {en: A decision or initiative is offered as the advantage., ja: 意思決定や施策を優位性として挙げている。}
  scope: claim
  cues:
  - (its|the|management's|*'s|*s'|company's|this|a|an) (bold |new |recent |aggressive |strategic |early |)(decision|appetite|plan|plans|push|pivot|move|bet|commitment|intention|initiative|willingness|ambition) (to|into|toward|towards|on|away|for)
  - (management|mgmt|the board|the company|it) (has |is |)(decided|chosen|chose|plans|intends|aims|pledged|committed) to
  - (軸足を|舵を切|方針(が|は|も|を|こそ|自体|そのもの)|に注力して|を加速し|中期経営計画|を打ち出し|に踏み切|経営判断|戦略(が|は|も|こそ|自体|そのもの) ... (強み|優位|差別化))
  overruled_by: [named_cause]
  hints:
  - (strateg*|plan|plans|initiative*|programme|program|decision|push|pivot*|shift*|expansion|expanding|investing|investment*|entering|entry into|rollout|rolling out|focus*|restructuring|buyback*|acquisition*|moving|pursu*|accelerat*|transformation|road map|willingness|ambition|appetite|spending|policy)
  - (戦略|方針|計画|施策|注力|シフト|転換|進出|参入|展開|拡大|投資|加速|推進|強化|取り組|移して|進めて|買収|m&a|改革|再編|自社株買い|攻めて|姿勢|掲げ|ロードマップ|乗り出)
- id: commonplace
  meaning: {en: A trait that most companies in an industry can claim., ja: 同業の多くが持つ特徴である。}
  scope: claim
  overruled_by: [named_cause]
  hints:
  - (worldwide|global|nationwide|international|broad|wide|extensive|diversified|full|comprehensive) ... (network|presence|footprint|reach|range|portfolio|line|selection|assortment|sales force|base|offering|distribution|infrastructure|operations)
  - (long standing|long term|close|deep|strong|good) ... (relationships|ties|partnerships)
  - (experienced|seasoned|talented|strong|dedicated|skilled|capable) (management|team|leadership|workforce|employees|staff|engineers|sales*)
  - (customer (service|support|focus|relationships)|quality|mobile app|app|apps|online|website|omnichannel|loyalty (program*|scheme)|easy to|convenien*|sustainab*|esg|local tastes|each market|balance sheet|safety|compliance|24/7)
  - (世界中|世界各|グローバル|全国|幅広い|豊富な|多様な|経験豊|優秀な|品質|アプリ|オンライン|オムニチャネル|ポイント|会員制度|サポート|顧客志向|きめ細か|現地|長年の関係|信頼関係|分散|利便性|esg|財務|資金力|b/s|品ぞろえ|品揃え|安全)
- id: shared_by_peers
  meaning: {en: The report admits that peers have it too., ja: 同業他社も持つとレポートが認めている。}
  cues:
  - (table stakes|industry standard practice|common (to|across|in) the (industry|sector))
  - (as|so) do (its |all |most |the |)(peers|rivals|competitors)
  - like (all|every|most) (of |)(its |the |other |)(peer*|rival*|competitor*)
  - (peers|rivals|competitors|everyone else) (also |all |)(have|has|offer|offers|do|does|run|runs) (the same|much the same|this too|it too|one too|similar|likewise)
  - (everyone|everybody|every (rival|competitor|peer)) (else |in the (industry|trade|sector) |)(has|does|uses|offers|runs|can) ... the same
  - (他社|競合|同業|各社)(各社|)(も|でも)(同様|同等|同じ|持って|備えて|導入|提供して)
  - (業界共通|業界では一般的|業界では当たり前)
- id: feeling
  meaning: {en: An impression that cannot be measured., ja: 測れない印象である。}
  scope: claim
  cues:
  - (magic*|mystique|aura|vibe*|soul|special something|hard to (put into words|define|describe|quantify)|je ne sais quoi|you can feel|emotional pull)
  - (魔法|オーラ|言葉にできない|言葉では|数字には表れない|数字に表れない|数字では測れない|ワクワク|わくわく|空気感|得も言われぬ)
  hints:
  - (culture|spirit|passion*|dna|love*|feel*|emotion*|delight*|fun|joy|entertain*|excit*|vision*|ethos|mindset|energy|cool*|charisma*|heritage|experience|pride|mission|intangible|purpose|values|sentiment*|creed|obsess*)
  - (文化|社風|風土|精神|情熱|dna|愛|楽し|娯楽|感動|魅力|雰囲気|世界観|理念|カリスマ|夢|体験|誇り|憧れ|熱量|センス)
- id: accessory
  meaning: {en: A side attraction., ja: 付随的な呼び物である。}
  cues:
  - (loss leader*|perk|perks|freebie*|giveaway*|side business|sideline|nice to have|food court*|free (coffee|samples|parking|wifi|gift*))
  - (priced low|sold cheap*|at cost) to (attract|draw|pull|lure)
  - (おまけ|客寄せ|目玉商品|ロスリーダー|副業的|無料サンプル|来店を促すため)
- id: hard_to_copy
  meaning: {en: It is said to be slow or costly to copy., ja: 模倣が難しいと述べている。}
  cues:
  - (hard|difficult|impossible|costly|expensive|struggle|years|decades) to (copy|replicate|match|imitate|reproduce|duplicate|rebuild|build|dislodge|displace)
  - (cannot|can't|could not|nobody can|no one can|no rival can) (be |easily |quickly |)(cop*|replicat*|match*|reproduc*|rebuil*|imitat*)
  - (irreplaceable|barrier* to entry|entry barrier*|switching cost*|lock in|locked up|have to rebuild|exclusive|patent*)
  - (模倣|真似|まね|再現|追随|代替|複製)(でき|しにく|が難し|は難し|困難|は困難|が困難|不可|は容易で|するには)
  - (参入障壁|スイッチングコスト|乗り換えにく|追いつけ|独占的|特許)
- id: declined
  meaning: {en: "Something was declined, abandoned or failed.", ja: 見送り・撤退・失敗の実例がある。}
  cues:
  - (walk* away|turn* down|turn* away|passed on|declin* to|refus*|abandon*|shelved|killed|scrapped|exited|pulled out|withdrew|said no|says no|rejected|forgo*|forwent|after failures|(deals|projects|bids) were dropped)
  - (見送|断念|撤退|中止|取りやめ|打ち切|辞退|断っ|断る|失敗後|失敗から|手を引)
- id: named_rival
  meaning: {en: A difference from a rival that is named., ja: 競合を名指しした違いがある。}
  cues: &comparisons
  - (than|unlike|versus|vs|vs.|against|ahead of|compared (with|to)|whereas|relative to|contrast* ... with|(edge|advantage|lead|premium) over|beats|outspend*|outsell*|outbid*|undercut*|outperform*|dwarfs|exceeds|(twice|double|triple|times|half) (that of|as * as|the * of|)) (rival |that of |those of |at |for |either |)@
  - (moving|switching|migrating|porting|a move|a switch|defecting) to @
  - than (*ing|* at|* of|* from|* for) @
  - (while|where|neither|nor) @
  - whereas ... @
  - "@ still (has|have|needs|pays)"
  - "@ (has|have) (barely|only|just|half|fewer|less)"
  - (that|which|something|what) @ (gave up|has (tried|lost|failed)|had to|dropped|sold off|outsourced)
  - "{n} ... (;|,) @ (does|manages|has|gets|takes|needs|runs|admits to|is at|makes) (only |just |about |){n}"
  - "; @(, ...,|) (takes|needs|buys|rents|relies|manages only|has to)"
  - "@ (and @ |or @ |)(simply |still |)(cannot|can't|can not|could not|lack|lacks|does not|doesn't|do not|don't|has no|have no|has not|hasn't|has never|has yet|would need|would have to|has only|struggl*|trails|lags)"
  - (against|versus|vs|vs.|compared with|compared to) ... (at|for) @
  - (twice|double|triple|times|half|above|below) @'s
  - "@(系|社|など|等|)(には|にも|では|でも)(ない|無い|... (でき(ない|ず|ぬ|ません)|ない|ありません|難しい|困難))"
  - "@(系|社|など|等|)に(ない|無い|(真似|まね|模倣|再現)(でき|し))"
  - "@(系|社|)(が|は|も|の) ... (持たな|持って(い|)な|でき(ない|ず|ていな|ません)|追いつけ|及ば|どまり|とどま|止まり|劣|遅れ|にすぎ|に過ぎ|頼る|頼って|依存)"
  - "@(は|が|には) ... (なし|不能|不可|られない|得な)"
  - "@('s *|'s * *|'s * * *) (cannot|can't|lack|lacks|does not|doesn't|do not|don't)"
  - "@(, ...,|) (cannot|can't)"
  - (rival*|competitor*|peer*), @, (cannot|can't|lacks|does not|has no)
  - "(;|, but|, and) @ ... (and|but|so) (cannot|can't|lacks)"
  - (that|which|something|a *|an *) @ (and|or|nor) @
  - "@ (must|has to|have to|still (relies|rely|buys|buy|rents)|outsource*|depends on|relies on|never)"
  - "@ ... (競合|他社|勢)(に|より|と) ... (差をつけ|差を付け|上回|勝|優)"
  - "@(系|社|)(の ... |)(より|と比べ|に比べ|に比し|と比較|に対し|に対する|と違い|と違って|と異なり|と異なって|とは違|とは異な|とは対照|を(大きく|大幅に|はるかに|)(上回|下回|凌|しの|引き離|圧倒)|に(勝|先行|差を)|との差|比で|対比)"
  - "@の(約|およそ|)({n}(倍|割|分の)|半分|半額)"
  - "@(は|には) ... (しか(持|な|でき)|手が出せ|望めな|後ろにい|後れ)"
  - "{n}(%|倍|ドル|店|基|日|年|人|件|社)(に対し|に対して|で)(、|)@(は|が|の)"
- id: rival_in_claim
  meaning: {en: The claim itself is a difference from a named rival., ja: 主張そのものが、名指しした競合との違いである。}
  scope: claim
  cues: *comparisons
- id: unmatched
  meaning: {en: "Rivals, though none is named, are said to be unable to match it.", ja: 競合は名指ししないが、他社には及ばないと述べている。}
  scope: claim
  cues:
  - (no (direct |real |other |)(rival|competitor|challenger|entrant)|(nobody|no one) else|the only|(entrant*|rival*|competitor*|newcomer*) ... (years|decades))
  - (唯一|(他社|競合|同業)(に|には)(ない|無い)|(新規参入|後発|競合|他社) ... (築けな|再現でき|追随でき|年単位|年かか))
- id: measured_gap
  meaning: {en: A figure is set beside a rival's or the industry's., ja: 数値を競合や業界と並べている。}
  cues:
  - (against|versus|vs|vs.|compared with|compared to|than) ... {n} ... (at|for) (@|(the |its |most |a typical |)(industry|sector|peer*|rival*|competitor*|nearest|closest|next))
  - (against|versus|vs|vs.|compared with|compared to|than|above|below|twice|double|triple|times|half) (@'s|@ at|(the |an |its |a |)(industry|sector|peer*|rival*|competitor*|nearest|closest)) ... {n}
  - "{n} ... (against|versus|vs|vs.|compared with|compared to|than|above|below|twice|double|triple|times|half|ahead of) (that of |)(@|(the |an |its |a |)(industry|sector|peer*|rival*|competitor*|nearest|closest))"
  - (led|leads|highest|lowest|best) ... (per (employee|store|unit|square foot)) ... (industry|peers)
  - (当たり|あたり) ... (同業|業界|大手) ... (最も|トップ|首位)
  - (業界|同業|競合|他社)(平均|各社|大手|)(の|は|が|では)(約|およそ|推定で|同|)(usd|＄|週|年|){n}
  - "@(社|)の(約|およそ|推定|同|)(usd|＄|週|年|){n} ... (より|に対|と比|に比|上回|下回|引き離|凌|しの|倍|差)"
  - "{n} ... @(社|)(の|は|では)(約|およそ|推定で|同|)(usd|＄|週|年|){n}"
  - (against|versus|vs|vs.|compared with|compared to) (about|roughly|around|some|only|just|c.|~|) (＄|){n}(%|bn|m| billion| million| percent|) at *
  - "{n} ... (;|,) @ ... (only|just|barely|a mere) (about |~|c.|)(＄|){n}"
  - "{n}(%|倍|ドル|)に対し(て|)(、|)@ ... {n}"
  - "{n}(%|) (to|against|versus) @'s {n}"
  - "{n}(%|) ... (;|,) @ (does|manages|gets|runs|admits to|is at) (only |just |about |){n}"
  - "@の ... (は|が)(約|){n}(%|倍|割|億|万|ドル) ... (とどま|止まり|どまり|過ぎ|すぎ)"
  exceptions: ["{n}(%|bn|m| billion| million| percent|) at (the (end|start|peak|time)|year end|end)"]
- id: other_kind_of_rival
  meaning: {en: The comparison is with a different kind of business., ja: 比較の相手が異なる業態である。}
  scope: claim
  cues:
  - (than|over|against|unlike|versus|vs|vs.|that|which|no) (a |an |the |any |most |)(traditional|conventional|legacy|ordinary|generic|small*|independent|local|regional|mom and pop|online only|pure play online|brick and mortar|physical|offline|manual|paper*|do it yourself|in house|startups|start ups|new entrants|private label*|unbranded|department store*|supermarket*)
  - (従来型|従来の|旧来|伝統的|汎用|一般の|一般的な|中小|零細|個人経営|地場|専業|異業種|新興企業|ノーブランド|プライベートブランド|百貨店|手作業|紙) ... (に対する|に対して|より|と比べ|に比べ|にはない|にない|には真似|にはまね|では難し|と違い|と異なり)
  overruled_by: [named_rival, measured_gap]
  exceptions: ["than (＄|){n}", than (before|ever|expected|inflation|last), (以前|前年|昨年|想定|予想|何)より,
    rather than, (than|over|unlike|that|which|no) (its |any |most |other |direct |the |)(peer*|rival*|competitor*|one else), (他社|競合|同業)(には|に|より|と)]
  hints:
  - (than|(edge|advantage|lead) over|unlike|versus|vs|compared (with|to)|cannot (match|offer|approach|get|copy)|can't (match|offer|approach|get|copy)|lack|that no)
  - (に対する|に対して|より(も|高|低|安|速|早|優|有利)|と比べ|に比べ|にはない|にない|と違い|と異なり|には(真似|まね|でき))
- id: market_fit
  meaning: {en: The market's structure is matched to the company's position., ja: 市場構造と会社のポジションを対応づけている。}
  cues:
  - (market|industry|market's|industry's) structure
  - (structure|economics) of (the|this) (market|industry)
  - (market|industry|structure|business) (that |which |)(rewards|favours|favors|pays for)
  - (in|is|are) (a|an) (* |* * |)(market|industry|business|trade|sector|category|game|duopoly|oligopoly) (where|in which|that is won|won (by|on)|decided by)
  - in (a|an|this) (* |)(fragmented|consolidating|winner take *|two sided|two player|three player) (* |)(market|industry|trade|sector)
  - (る|く|い|な|た|む|う|つ|ぶ)(市場|業界)(、|です|だから|だ$|で(あって|あり|ある|、)|において|では、|なので|のため)
  - (market|industry) ... (mostly|largely|mainly) (of |)(independent*|small|family owned)
  - (市場|業界) ... (多く|大半)(は|が)(独立|中小|零細|個人)
  - (分散(した|型の|)|寡占|複占)(市場|業界)(で|において)
  - (寡占|複占)(で|であり|のため|下で)(、|,)
  - (勝負|次第|がすべて|が物を言う)の(市場|業界|商売|事業)
  - (この|その)(商売|需給)(で|では)(、|最)
  - (each|every *|everyone|buyers|customers|both sides) (joins|join|picks|pick|chooses|choose|goes to|go to|flock to) (the|whichever) * (with|that has) the (most|largest|lowest|widest)
  - (so|therefore|where) (the|whoever) ... (wins|survives|takes all|sets the price)
  - (2|二|ふた|3|三)(つ|社)しかな ... (だけ|のみ|握)
  - 勝者総取り
  - (市場|業界|産業)(の|)構造
  - この(構造|市場)(の中|の下|のもと|において|では|で)
  - (で|が)(決まる|左右する|分ける)(この|)(市場|業界)
  overruled_by: [other_kind_of_rival]
  hints:
  - (fragmented|duopoly|oligopoly|winner take*|whoever|two sided|natural monopoly|independents|commodity|only (two|three)|(the|this) (market|industry)('s|) (is|has)|(this|such a) (market|industry)|decides who|favou*rs)
  - (the (cheapest|lowest cost|biggest|largest|nearest) (firm|producer|supplier|operator|provider|processor|player)|the one with the (most|lowest)|buyers* (pay|pays) for)
  - ((利益|需要|注文|顧客|客)(が|は)(集ま|集中|流れ)|新設 ... (不可能|できな|難し)|この(商売|世界|事業)(で|は|に)|十年(以上|)を要)
  - (分散(市場|した|して|し、)|寡占|複占|乱立|集約|独立店|(市場|業界)(は|では)|新規参入|有利にな|勝敗|構造的|唯一の競合|(2|二|3|三)社しか)
- id: from_reviews
  meaning: {en: It is drawn from recent quarters' news., ja: 最近の四半期の材料に基づいている。}
  cues:
  - (quarterly reviews|(add|adding|added) ... (as a new|to (the|our) (thesis|list))|a new (advantage|moat|pillar|leg)|not in (the|our) (initial|original))
  - (四半期レビュー|新たな(競争|)(優位性|強み|柱)|(優位性|強み)(として|に)(追加|加え))
- id: brand
  meaning: {en: It is about a brand., ja: ブランドについての主張である。}
  cues: [brand*, household name, marque, logo, ブランド, 知名度, 代名詞]
- id: growth_input
  meaning: {en: A driver of growth or margin is named., ja: 成長や利益率の要因を挙げている。}
  scope: claim
  cues:
  - (volume*|price*|pricing|reprice*|share|margin*|mix|revenue*|rev|sales|units|orders|cost*|leverage|openings|new stores|comps|arpu|asp|subscri*|members|customers|fees|retention|renewal*|opm|gpm|eps|earnings|profit*|growth|cagr|ebit*)
  - (数量|価格|単価|値上げ|シェア|利益|利幅|採算|原価|粗利|マージン|構成|ミックス|売上|収益|増収|件数|コスト|費|レバレッジ|出店|既存店|客数|会員|成長)
- id: direct
  meaning: {en: The effect is one step away., ja: 効果が直接的である。}
  scope: claim
  cues:
  - (direct*|straight|drops* through|flows* through|falls* to|one for one|mechanically|automatically|each|every|translates|converts|turns|mix|increases|multiplied|priced on|hence|=)
  - (add|adds|adding|lift|lifts|raise|raises|remove|removes|cut|cuts|lower|lowers|wins|win|brings|yields|supply|supplies|supplying|deliver*|secure*|provide|lets|because|good for|worth|yields)
  - (直接|直結|そのまま|たびに|ごとに|につれ|比例|比率|×|押し上げ|積み上が|構成比|ミックス|を生む|加わ|を担う|まかな|賄|比重|ので|ぶん|反映され)
- id: traceable
  meaning: {en: Disclosures will show the effect., ja: 効果を開示資料で追える。}
  scope: claim
  cues:
  - (disclos*|publish*|track*|trace*|verif*|checkable|observable|visible in|shows* up in|can (be |)(follow*|check*|see*|watch*|monitor*|read)|(reported|reports|broken out|breaks out) ... (quarter*|year|separately|line|segment)|10 k|10 q)
  - (開示|確認でき|確かめ|検証でき|検証可能|追跡|追える|追うこと|公表|決算で|モニター|観測でき)
  exceptions: [(not|never|no longer) (be |separately |)(disclos*|publish*|track*|report*), undisclosed, (cannot|can't), track record, 非開示, 開示(は|が|されて|して|)(い|)な, できな]
- id: presupposes_growth
  meaning: {en: The benefit needs sales to grow first., ja: 効果が増収を前提としている。}
  scope: claim
  cues:
  - (if|provided|assuming|as long as|so long as|once|should) (the |)(volume*|sales|revenue*|demand|growth|traffic|comps)
  - (operating|fixed cost|cost) leverage
  - (増収|売上|数量|需要|成長) ... (続けば|戻れば|すれば|伸びれば|増えれば|前提)
  - レバレッジ
- id: indirect
  meaning: {en: The effect is indirect or only hoped for., ja: 効果が間接的、または期待にとどまる。}
  scope: claim
  cues:
  - (indirect*|eventually|ultimately|one day|some day|in time|in turn|halo|hope*|somehow|goodwill|buzz|morale|word of mouth)
  - (間接的|ひいては|いずれ|やがて|巡り巡|めぐりめぐ|口コミ|士気|イメージ|話題)
- id: long_chain
  meaning: {en: One thing leads to another three times or more., ja: 因果が3段階以上連なっている。}
  scope: claim
  at_least: 3
  hints:
  - (->|→|⇒|=>)
  - (, which|, who|, so|, then|and then|and so|and that|and thus|in turn|in time|eventually|ultimately|one day|leads to|leading to|thereby)
  - (goodwill|buzz|morale|word of mouth|halo|happ*|aspiration*|reputation|awareness)
  - (should|will|would|could|ought to) * *(,| *,| * *,)
  - (し|り|み|び|え|げ|せ|き|ぎ|ち|め|れ|で|じ)(、|,)
  - (それが|ひいては|やがて|いずれ|巡り巡|口コミ|士気|安心感|話題|評判|好感)
  exceptions: [disclos*, know how, 開示, ノウハウ, 仕組み, 体制, 能力]
