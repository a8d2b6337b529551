# Everyday words that say nothing of what is measured. The keys are cues, as in cues.yaml.
# Any other file of the glossary wins over this one.
# Row labels lose these words too, so none may tell one row from another: not "prime" or "select".
# Nor may one loosen a figure or move it in time, as "approaching" and "historically" do.

up: >-
  skyrocketed, skyrocketing, soaring, soars, surging, surges, jumping, leaped, leaping, leaps, spiking,
  ballooning, swelling, swells, rebounding, rebounds, zoomed, vaulted, bounced back, upped, boost, upswing, upturn,
  upsurge, inched up, inched higher, crept up, crept higher, nudged up, nudged higher, ticked higher, moved up,
  moved higher, bumped up, ramped up, scaled up, perked up, ticking up, edging up, creeping up, inching up,
  trended up, trended higher, widens, hikes, boosting,
  急伸, 急騰, 高騰, 激増, 漸増, 逓増, 急拡大, 急上昇, 続騰, 反騰, 膨張, 増額, 上向, 跳ね上が, 切り上が, 引上げ,
  積み増, 積増し
down: >-
  slashed, slashing, tanked, nosedived, nose dived, dived, crashed, crumbled, shriveled, shrivelled, withered,
  ebbed, tapered, diminished, pared, downtick, downswing, falloff, inched down, inched lower, nudged down,
  nudged lower, ticked down, ticked lower, moved down, moved lower, drifted down, drifted lower, stepped down,
  pulled back, scaled back, trended down, trended lower, ticking down, edging down, plunging, plunges,
  plummeting, plummets, tumbling, tumbles, slumping, slumps, slipping, dipping, sagging, dwindling, eroding,
  erodes, narrowing, narrows, collapsing, compressing, softening,
  激減, 漸減, 逓減, 急落, 暴落, 続落, 反落, 下降, 急低下, 急縮小, 縮減, 減額, 減退, 落込み, 引下げ, 切り下が,
  萎ん, しぼん, しぼみ
better: >-
  bettered, ameliorated,
  良化, 持ち直
worse: >-
  worsening, worsens, deteriorating, deteriorates,
  劣化
flat: >-
  flattish, flatlined, stagnated, stagnant, little changed, held steady, unch,
  横ばい圏, 横バイ, よこばい, 据え置, 据置, 変化なし, 前期並み, 前年並, 前期並
yoy: >-
  year/year, yr over yr, yr on yr, yoy basis,
  対前年比, 対前年同期比, 対前期比, 昨年比, 昨年対比, 昨対比, 前期対比
qoq: >-
  qtr/qtr, qtr on qtr, qtr over qtr, quarter to quarter, linked quarter, linked quarter basis,
  対前四半期比, シーケンシャル
cagr: >-
  cagrs, compounded annual growth rate, compounded annually,
  年平均伸び率, 年平均増加率, 複利
versus: >-
  in comparison with, in comparison to, as against, as compared with, as compared to, as opposed to,
  にくらべ, に比較, に比して
break: >-
  alongside, coupled with, resulting in, resulted in, leading to, led to, causing, albeit, whilst, whereupon, conversely, that said, having said that, by contrast, in contrast,
  とはいえ, とは言え, けれども, けれど, 他方, 半面, 対照的に, ところが, しかも, そして, 但し
reason: >-
  on account of, in light of, in the wake of, by virtue of, on the heels of, on the strength of, courtesy of,
  stemming from, amidst, notwithstanding, fueled by, fuelled by, propelled by, buoyed by, spurred by,
  underpinned by, bolstered by, powered by, lifted by, pressured by, hampered by, dented by, dragged down by,
  weighed down by, held back by, caused by, prompted by, triggered by, tempered by, cushioned by, masked by
after_reason: >-
  を背景として, を主因に, を主因として, が主因で, に起因し, が奏功し, が功を奏し, に支えられ, にけん引され, に牽引され,
  にも関わらず, にも拘わらず, のせいで, を反映し, が響いて, がたたり
forecast: >-
  planning for, are planning, we plan, we continue to plan, foresee, foresees, envisage, envisages, envisions, predict, predicts, predicted, predicting, anticipating,
  forecasted, fcst, pencilled, penciled, penciling, aiming, aspires, aspiration, ambition, intends to,
  intend to, hopes to, hope to, slated to, on course, on pace, we reckon on, we modeled, we modelled,
  our forecasts, best case, worst case, blue sky, hypothetically, illustrative,
  見とおし, 中期経営計画, 中計, 目論, もくろ, 予期, 展望, 上方修正, 下方修正, 見据え, 狙う, 公算
modal: >-
  shall, unless, suppose, supposing, probably, presumably, possibly, perhaps, maybe, conceivably, unlikely,
  hopefully, supposedly, allegedly, reportedly, rumored, rumoured,
  かもしれ, おそらく, 恐らく, 多分, たぶん, であろう, と思われ, 仮に, とすると, 模様, 推測, 推察
consensus: >-
  guesstimate, street view, sell side estimate, our est, our ests, ests,
  アナリスト予想, 市場コンセンサス, 市場予測, 従来予想, 筆者予想, 当方予想
valuation: >-
  price objective, peg ratio, ev/revenue, ev/fcf, p/fcf, p/tbv, p/ffo, price to earnings, price to book,
  price to sales, sum of the parts, cost of capital, margin of safety, rerating, re rating, derating, de rating,
  undervalued, overvalued,
  割安, 割高, 企業価値, 株価純資産倍率, 本源的価値, 理論価格, 安全域, 投資判断, 益回り
part: >-
  contributor, contributors, headwinds, tailwinds, detracted, benefitted, impacting, dragged, overshot by,
  undershot by,
  押上げ, 押下げ, 下押し, 底上げ, かさ上げ, 嵩上げ, 上ぶれ, 下ぶれ, 上ブレ, 下ブレ, 向かい風, インパクト
cumulative: >-
  since inception, trough,
  通算, 創業以来, 設立以来, 上場以来, 年率換算
excluding: >-
  exclusive of, aside from, leaving aside, setting aside, backing out, stripped of, not counting, not including,
  barring,
  除外, のぞく, のぞい, のぞき
rival: >-
  archrival, arch rival, incumbents,
  競争相手, 同業者, 競合企業, コンペティター
negation: >-
  cannot, nowhere

verb: >-
  announces, announcing, unveiled, unveils, revealed, reveals, revealing, confirms, confirming, stating,
  indicates, indicating, mentioned, mentions, cited, cites, citing, highlighted, highlights, highlighting,
  flagged, flagging, touted, touts, emphasized, emphasised, emphasizes, underscored, underscores, underlined,
  underlines, acknowledged, acknowledges, admitted, admits, conceded, concedes, explained, explains, commented,
  remarked, told, tells, wrote, saying, noting, showing, disclosing, pointed out, points out, called out,
  demonstrated, demonstrates, illustrates, illustrated, suggests, suggested, argues, argued,
  boasted, boasting, enjoyed, enjoys, enjoying, sported, garnered, garners, amassed, attained, attains, reaped,
  reaps, raked in, rakes in, hauled in, pocketed, fetched, mustered, eked out, churned out, churns out,
  cranked out, spat out, turned in, clocked in, clocks in, clocked up, weighed in, weighs in, checked in,
  wound up, rounded out, wrapped up, capped off, notched up, tallied, tallies, achieves, achieving, landing at,
  sitting, hitting, hovered, hovers, hovering, lingered, stayed at, staying, seems, seemed, appears, appeared,
  proves, proved to be, turned out, witnessed, suffered, suffers, endured, shelled out, forked out,
  splashed out, splurged, devoted, devotes, funneled, funnelled, handed back, gobbled up, swallowed,
  ate, eats, eats up, possesses, possess, maintains, equaled, equated, worked out, translates to,
  translated to, translates into, boils down to, faced, faces, facing, experiencing, experiences, seen, seeing,
  incurring, incurs, recording, recognizing, constitutes, constituting, exhibited, underwent

noise: >-
  sum of, simultaneously, concurrently, collectively, nonetheless, nevertheless, moreover, furthermore, additionally, besides, likewise, similarly, accordingly,
  consequently, thus, hence, anyway, anyhow, incidentally, namely, specifically, in particular, particularly,
  especially, in fact, in sum, in summary, in brief, in a nutshell, in other words, in turn, in any case,
  in any event, after all, all told, all in all, on the whole, on balance, of course, for example, for instance,
  for context, for reference, for perspective, for the record, by the way, as a reminder, to be fair,
  to be sure, to be clear, to recap, to sum up, needless to say, not surprisingly, no doubt, without doubt,
  as usual, as always, once again, yet again, last but not least, firstly, secondly, thirdly, lastly, fyi, btw,
  imo, imho,
  importantly, crucially, critically, interestingly, curiously, oddly, surprisingly, unsurprisingly,
  unexpectedly, predictably, remarkably, strikingly, impressively, encouragingly, reassuringly, pleasingly,
  thankfully, fortunately, happily, luckily, unfortunately, sadly, regrettably, worryingly, disappointingly,
  alarmingly, tellingly, admittedly, frankly, honestly, obviously, evidently, plainly, certainly, definitely,
  surely, undoubtedly, undeniably, unquestionably, truly, genuinely, literally, precisely, exactly, absolutely,
  utterly, totally, entirely, completely, extremely, incredibly, exceptionally, extraordinarily, unusually,
  hugely, massively, vastly, enormously, tremendously, immensely, dramatically, drastically, markedly,
  materially, meaningfully, considerably, noticeably, appreciably, measurably, steeply, rapidly, swiftly,
  quickly, briskly, slowly, gradually, gently, mildly, moderately, marginally, fractionally, somewhat, fairly,
  quite, rather, pretty, nicely, handsomely, handily, easily, solidly, robustly, healthily, smartly, soundly,
  firmly, decisively, convincingly, consistently, reliably, relentlessly, stubbornly, persistently, abruptly,
  suddenly, duly, chiefly, principally, predominantly, ultimately, presently,
  superb, terrific, fantastic, fabulous, wonderful, splendid, spectacular, phenomenal, tremendous, amazing,
  astonishing, astounding, stunning, breathtaking, dazzling, incredible, formidable, admirable, commendable,
  creditable, laudable, praiseworthy, encouraging, reassuring, pleasing, gratifying, heartening, satisfying,
  attractive, compelling, appealing, lucrative, plump, chunky, punchy, lofty, blistering, scorching, sizzling,
  torrid, breakneck, brisk, buoyant, vigorous, sturdy, steady, gradual, dramatic, drastic, notable, noteworthy,
  noticeable, considerable, sizable, sizeable, enormous, immense, gigantic, colossal, monstrous, monumental,
  gargantuan, vast, outsized, outsize, ample, generous, comfortable, unprecedented, unmatched, unrivaled,
  unrivalled, unparalleled, eye popping, eye watering, eye catching, jaw dropping, mind boggling, rock solid,
  best ever, record breaking, record setting, all time high, all time low, best in class, world class,
  top notch, strongest, weakest,
  awful, terrible, dreadful, dismal, abysmal, horrible, horrendous, atrocious, woeful, dire, grim, bleak,
  gloomy, ugly, nasty, brutal, painful, punishing, bruising, lousy, mediocre, middling, lackluster, lacklustre,
  underwhelming, uninspiring, unimpressive, unremarkable, tepid, anemic, anaemic, sluggish, subdued, muted,
  feeble, meager, meagre, paltry, measly, puny, scant, skimpy, tiny, minuscule, trivial, negligible, slender,
  razor thin, wafer thin, worrying, worrisome, troubling, alarming, disturbing, sobering, shocking, startling,
  surprising, disappointment, unwelcome, unfortunate, tough, challenging, choppy, lumpy, messy, noisy,
  interesting, obvious, evident, crucial, pivotal, standout, highlight, lowlight, bright spot, silver lining,
  crown jewel, cash cow, workhorse, mainstay, linchpin, lynchpin, juggernaut, behemoth, powerhouse,
  bread and butter, good news, bad news, key takeaway, key takeaways, upshot, punchline, kicker, testament,
  thing, stuff, datapoint, data point, recap, in our view, in my view, in our opinion, in my opinion,
  to our mind, we would note, we highlight, we observe, recall that, note that, bear in mind, keep in mind,
  worth noting, it is worth noting, earnings call, conference call, press release, earnings release,
  earnings report, shareholder letter,
  さらに, 加え, 加わ, 加味, ちなみに, つまり, すなわち, 即ち, したがって, 従って, 要するに, 結局, 実際, 事実, 実は,
  もちろん, 勿論, 無論, 当然, やはり, やっぱり, 改めて, あらためて, 例えば, たとえば, 具体的, とりわけ, なかでも,
  ことさら, いずれも, いずれにせよ, ともあれ, ともかく, とにかく, そもそも, あくまで, あくまでも, まさに, まさしく, もはや,
  ようやく, 漸く, ついに, 遂に, とうとう, 相変わらず, あいかわらず, 引続き, ひきつづき, 今回, 今般, 目下, 同時に,
  総じて, 全般, 全般的, 総合的, 最終的に, 結果的, 端的, 正直, 一応, 一層, いっそう, 益々, ますます, なんと, 何と,
  何より, なにより, 言うまでもなく, いうまでもなく, 周知,
  非常に, 極めて, きわめて, 大変, とても, かなり, 随分, ずいぶん, 格段, 段違い, 桁違い, 遥かに, はるかに, 著し, 顕著,
  劇的, 飛躍的, 爆発的, 驚異的, 驚異, 急速, 急激, 急ピッチ, 緩やか, ゆるやか, 徐々に, 次第に, じわじわ, じりじり,
  若干, やや, わずか, 多少, 少々, 少し, 幾分, いくぶん, 軽微, 確実, 明確, 明白, 明らか, 鮮明, 如実, 一貫, 軒並み,
  着々, しっかり, 力強, 底堅, 手堅, 根強,
  良好, 絶好調, 快調, 盤石, 磐石, 堅実, 堅固, 強固, 強力, 強靭, 優秀, 秀逸, 出色, 抜群, 卓越, 傑出, 突出, 屈指,
  随一, 圧巻, 見事, 立派, 上々, 上出来, 素晴らし, すばらし, 目覚まし, めざまし, 際立, 旺盛, 活況, 潤沢, 豊富, 十分,
  充分, 充実, 巨額, 巨大, 莫大, 膨大, 多額, 健闘, 善戦, 躍進, 快走, 好業績, 好決算, 好材料, 好印象, 好感, 朗報,
  魅力, 魅力的, 印象的, 特筆, 記録的, 歴史的, 史上最高, 過去最低, 最高水準, 最高値, 高位, 低位, 高止まり, 異例,
  未曾有, 空前, ポジティブ, ネガティブ, サプライズ,
  不振, 不調, 低迷, 苦戦, 苦境, 停滞, 失速, 不冴え, 冴え, 厳し, 深刻, 脆弱, 貧弱, 残念, 失望, 物足り, 期待外れ,
  悪材料, 懸念, 懸念材料, 不安, 心配, 難点, 弱点, 課題, 痛手, 重荷, 重石, 足かせ, 足枷, 伸び悩, 頭打ち, 一服,
  足踏み,
  言及, 説明, 指摘, 強調, 表明, 明記, 記載, 言明, 判明, 示唆, 意味, 物語, 裏付, 裏づけ, 証左, 証拠, 象徴, 留意,
  着目, 注視, 注意, 印象, 所感, 感想, 見解, 考察, 概要, 概況, 要点, 要約, 総括, 結論, 特徴, 特長, 状況, 状態,
  傾向, 基調, 動向, 局面, 様子, 格好, 内容, 背景, 理由, 重要, 最重要, 焦点, 論点, 話題, 主役, 原動力, 牽引役,
  けん引役, 大黒柱, ドル箱, 収益柱, 収益源, 主軸, 根幹, 叩き出, たたき出, 弾き出, はじき出, 稼ぎ出, 捻出, 堅持, 享受,
  発揮, 披露, 決算発表, 決算説明会, 決算資料, 決算短信, 説明会, 電話会議, 年次報告書, 有価証券報告書, 四半期報告書,
  開示資料, 財務諸表, 損益計算書, 貸借対照表, キャッシュフロー計算書, キャッシュ・フロー計算書, バランスシート, プレスリリース,
  注記, 出所, 出典, 上記, 下記, 前述, 上述, 後述, 先述, 筆者, 私見, 本稿, 本レポート, ハイライト, コメント,
  トレンド, ペース
