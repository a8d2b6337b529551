# Words that say how a figure is used, not what it measures. English cues match exactly as written.
# A phrase is listed once. A key of two words gives it two cues.
up: >-
  percentage increase, percent increase, percentage rise, up, ahead by, swollen, sprang, shot up, ticked up, edged up, edged higher, picked up, rallied, mushroomed, rocketed, firmed, fattened, rose, rise, rises, risen, rising, grew, grow, grows, grown, growing, increased, increase, increases, increasing, climbed, climbing, climbs, jumped, jump, jumps,
  surged, surge, soared, gained, gaining, advanced, expanded, expanding, expansion, expands, higher, lifted, raised, hike, hiked, leapt, swelled, ballooned, rebounded, uptick,
  spiked, accelerated, boosted, widened, widening, 増, 増加, 増え, 増や, 伸び, 伸長, 上昇, 拡大, 急増, 高ま, 上が, 上げ, 引き上げ, プラス, アップ, 膨ら, 積み上が, 上積み, 増大, 上伸, 続伸
down: >-
  落とし, 減らし, 減配, 取り崩, percentage decrease, percent decrease, percentage decline, percentage reduction, percentage drop, gave up, gives up, given up, giving up, gave back, given back, down, were off, was off, is off, are off, thinned, thinning, dwindled, cratered, plummeted, skidded, slimmed, faded, waned, receded, edged down, edged lower, 目減, fell, fall, falls, fallen, falling, declined, decline, declines, declining, decreased, decrease, decreases, decreasing, dropped, drop, drops, dropping, slipped, slid, sliding,
  slide, shrank, shrunk, shrinking, shrinks, contracted, contraction, contracting, lower, lowered, cut, reduced, reduction, sank, sunk, plunged, tumbled, dipped, dip, eased, slumped,
  collapsed, compressed, compression, eroded, erosion, narrowed, shed, trimmed, softened, retreated, sagged, 減, 減少, 減り, 減っ, 減ら, 低下, 縮小, 下落, 急減, 下が, 下げ, 落ち, 落ち込, 引き下げ, ダウン, 削っ, 削り, 削る, 削減, 圧縮, 縮ん, 縮み, 低減
better: improved, improving, improvement, improves, better, recovered, leveraged, 改善, 向上, 好転, 回復
worse: worsened, worse, deteriorated, deterioration, deleveraged, deleverage, weakened, 悪化
down growth: 減少率, 下落率, 低下率
growth: percentage growth, growth rate, growth percentage, growth, 成長, 成長率, 伸び率, 伸長率, 増加率
change: percentage change, percent change, percentage difference, change, changed, changes, variance, chg, moved, swing, difference, delta, 増減, 増減率, 変化, 変化率, 変動, 前年差
"off": "off"
now: now, currently, today, at present, nowadays, 現在, 現状, 足元, 足もと, 今では, いまや, 今や
# These give a direction only straight after a figure: "5% more", not "more than 5%".
then_up: heavier, more than, above, ahead of, ahead, over and above, faster, larger, bigger, greater, 上回, 多, 高い, 高く, 超過
then_down: lighter, less than, fewer than, below, behind, short of, smaller, cheaper, 下回, 少な, 低い, 低く, 目減り
# "5% more trucks" is of the trucks.
then_up amount: more
then_down amount: fewer
in_the_black: 黒字
# These verbs name a profit.
verb used: used, consumed, consuming, absorbed, absorbing, drained, ate up, soaked up, a use of
verb part: averaged
verb earned: earned, earns, earn
earned loss: lost, losing
# A profit without the minority's share.
attributable: to common, for common, available to common, after minorities, excluding minorities, net of minorities, after minority interests, after noncontrolling interests, 少数株主持分控除後, 非支配持分控除後, attributable to shareholders, attributable to stockholders, attributable to shareowners, attributable to common, attributable to owners, attributable to the parent, attributable to the company, 株主に帰属する, 親会社株主に帰属する, 株主帰属
flat: flat, unchanged, 横ばい, 横這い, 前年並み, 変わらず
revenue_up: 増収, 増収率
revenue_down: 減収, 減収率
profit_up: 増益, 増益率
profit_down: 減益, 減益率
yoy: >-
  yoy, y/y, yy, y o y, year on year, year over year, yr/yr, yr to yr, year to year, on the year, in a year, in one year, 一年で, vs ly, vs py, 前年比, 前年同期比, 前期比, 前年度比, 対前年, 昨対, 前年同期差, 前年同四半期比, 前年対比, 同期比
qoq: qoq, q/q, qq, q o q, quarter on quarter, quarter over quarter, sequential, sequentially, seq, 前四半期比, 前q比, 前 q 比, 前期間比, 対前四半期, 直前四半期比
cagr: cagr, compound annual growth rate, compound annual growth, compound annual rate, compound rate, compounded, compounding, compound, annualized, annualised, 年平均成長率, 年率, 年平均, 年複利
yearly: a year, per year, per annum, p.a, p.a., pa, annually, each year, every year, /yr, /year, 毎年, /年
from: from, から, より
to: to, へ, まで
arrow: →, ->, ⇒
as: as
forecast topic: 織り込むのは, 織り込んでいるのは
becomes: became, becomes, has become, turned into, turns into, gave way to, reversed into
breakdown: 別
added: added, adding, add
by: by
of: of, の
of pronoun: of that
on pronoun: on that
in pronoun: for that, in that
in: in, for, at, within, across, into, during, among, inside, through, throughout, via, 向け, における, において, での, では, で, に, を
"on": on, over
per: per, for each, for every, /, 当たり, あたり, 当り, につき
versus: ←, on top of, where there had been, where it had been, instead of, rather than, v, vs, vs., versus, against, compared with, compared to, relative to, than, v., cf, に対し, に対して, 対, と比べ, に比べ, と比較, 比
since: since, between, 以降, 以来
and: and, plus, +, &, as well as, および, 及び, ならびに, 並びに, や, ・
defined: calculated as, defined as, computed as, measured as
of_which: of which, o/w
with: with, w/, including, incl, includes, included, include, comprising, consisted of, consists of, consisted primarily of, 含む, 含め, 込み
when: when
before: before
after: after
break: >-
  but, while, whereas, though, although, yet, so, which, that, who, whose, where, meaning, leaving, lowering, making, giving, implying, taking, bringing, or, then, however, meanwhile, even as, until,
  一方, ものの, ながら, ただし, しかし, また, なお, ため, ので, だが, たが, るが, すが, いが, つつ, ほか, 反面
reason: >-
  due to, because, despite, driven by, led by, thanks to, owing to, helped by, hurt by, offset by, flattered by, aided by, boosted by, weighed by, reflecting, reflects, reflected, amid, as a result of, attributable to,
  related to, on the back of, following, given, in spite of, supported by, resulting from, resulted from, according to, per management
after_reason: 下でも, 下にあっても, であっても, でありながら, ながらも, により, によって, を受け, を背景に, に伴い, に伴う, のおかげで, が響き, が効き, もあり, があり, もあって, にもかかわらず, の影響で, の中でも, 中でも, のもとでも, もとで, が重く, が牽引し, がけん引し
topic: "は, が, も, :, ="
share: >-
  share, mix of, proportion, percentage, percent of, as a share of, as a percentage of, as a percent of, as a proportion of, % of, account for, accounts for, accounted for, accounting for, represent, represents,
  represented, representing, make up, makes up, made up, making up, comprise, comprised, comprises, constitute, constituted, penetration, ratio, 占め, 構成比, 比率, 割合, 比重, ウェイト, ウエイト, 構成比率, 構成
share rate: 率
among: に占める, のうち, うち, に対する, out of, divided by
of_revenue: of each revenue dollar, of every revenue dollar, of each sales dollar, of every sales dollar, of each dollar of revenue, of every dollar of revenue, of each dollar of sales, of every dollar of sales, 対売上, 対売上高, 売上比, 売上高比, 売上比率, 売上高比率, 対売上比, 対売上高比, 対売上高比率, 売上構成, 売上構成比, 売上高構成比, of every dollar, on the dollar, of each dollar
forecast: >-
  中長期, 巡航, 視野, 射程, 道筋, 年内, 数年で, 数年後, ノーマライズ, plus or minus, looking ahead, looking forward, fast forward, suppose, supposing, imagine, our numbers, my numbers, 自分の数字, 自分の見立て, bull, bear, bullケース, bearケース, stress case, ストレスケース, アルゴ, アルゴリズム, algo, long term algorithm, growth algorithm, 中長期目標, ours, framework, 弱気ケース, 強気ケース, ベースケース, 弱気なら, 強気なら, 掲げ, 据置き, 据え置, 上方修正, 下方修正, 従来予想, 中計, 会社G, 従前, 会社ガイド, ガイド, 横置き, expect, expects, expecting, forecast, forecasts, forecasting, we model, i model, our model, my model, modelling, modeling, we estimate, i estimate, we project, management projects, company projects, projected, projection, guidance, guide, guides, guided, guiding, outlook, target,
  targets, targeting, targeted, we see, i see, we assume, i assume, assume, assumes, assuming, assumption, assumptions, pencil, pencilling, anticipate, anticipates, calls for, hope to, hopes to, intend to, intends to, aspire to, long term model, plans to, planned, plan to, aims, aim, goal, we look for, looking for,
  i'm at, we're at, we are at, i am at, base case, bull case, bear case, scenario, expected to, is expected, are expected, on track, underwrite, going forward, out years,
  予想, 予測, 見込, 見通し, 目標, 想定, 計画, ガイダンス, 試算, 期待, 前提, 今後, 目指, 予定, 仮定, シナリオ, 将来, 中期的, 見積, 織り込, 上乗せ, と置, 方針
modal: >-
  の条件, が条件, できる, 可能, 最終的に, と思う, と考え, そう, するリスク, implies, imply, committed to, laid out, at the midpoint, 必要, たい, 恐れ, my, long run, 長期的, 計算になる, ていく, ていこう, will, should, would, could, may, might, ought, likely, if, 'll, won't, going to, set to, poised, needs to, worth, potential, upside, downside,
  だろう, でしょう, しよう, なろう, れよう, とみる, と見る, とみて, と見て, で見てい, でみてい, 可能性, すれば, なれば, れば, なら, 場合, はず, 余地, しうる, そうだ
consensus: >-
  the midpoint, BBG, 会予, 社予, 弊予, 会社予, 市場予, 予想比, St, consensus, cons, cons., street, the street, estimate, estimates, est, est., expected, expectation, expectations, our number, whisper, コンセンサス, コンセ, 市場予想, 会社予想, 当社予想, 弊社予想, 事前予想, 会社計画, 推定, 推計
valuation: >-
  アップサイド, ダウンサイド, wt, 組入, 組み入れ, 保有比率, 期待収益率, 期待リターン, expected return, fcf yld, price target, target price, PT, TP, fair value estimate, my fair value, our fair value, intrinsic value, p/e, PE, PER, pbr, p/b, p/s, psr, ev/ebitda, ev/sales, ev/ebit, EV, enterprise value, multiple, multiples, valuation, market cap, market capitalization,
  market capitalisation, share price, stock price, dividend yield, fcf yield, free cash flow yield, earnings yield, wacc, discount rate, terminal value, terminal growth, terminal multiple, terminal rate, terminal margin, terminal g, dcf, sotp, trades at, trading at, trade at, trades on, the shares, the stock, irr, last close, closing price, position size,
  目標株価, 株価, 株価収益率, 時価総額, バリュエーション, 適正株価, 理論株価, フェアバリュー, 妥当, 配当利回り, fcf利回り, 割引率, マルチプル, 上値, 下値, 終値, 永久成長率, 資本コスト
self: the company, company, the group, group, the firm, firm, we, our, management, mgmt, consolidated, companywide, company wide, firmwide, overall, 当社, 全社, 連結, 会社, 全体, グループ, 経営陣, 会社側, 弊社
pronoun: it, its, they, their, them, this, these, those, the business, the brand, the latter, the former, 同社, 同, その, この, これ, それ, 当該
that_part: >-
  the unit, this unit, a segment, a division, a region, the segment, this segment, that segment, the division, this division, that division, the region, this region, that region,
  地域全体, 部門全体, セグメント全体, 同事業, 同部門, 同セグメント, 同地域, 同分野, この部門, この事業, この地域, このセグメント, 当部門, 当セグメント
# These are parts too, but never a place.
that_part that_product: the category, this category, that category, 同ブランド, 同製品, 同サービス, 同カテゴリー
rival: a company with, a business with, 買収した会社, 買収した企業, big three, big four, for comparison, by comparison, あちら, 先方, peer, peers, rival, rivals, competitor, competitors, competition, industry, sector, market, 競合, 同業, 他社, ライバル, 業界, 市場, ピア, 同業他社, 競合他社, 向こう, 相手, 対象会社, 買収先, 買収対象
inflow: inflow, inflows, 流入
verb inflow: brought in, brings in
loss: usage, cash usage, deficit, negative, outflow, outflows, burn, burned, burnt, burning, in the red, minus, 流出, マイナス, 欠損, swallowed
excluding: aside, taking out, after considering, after giving effect to, normalizing for, normalized for, back out, backing out, outside, outside of, ignoring, absent, but for, leaving aside, aside from, exclude, excludes, excluding, adjust for, adjusted for, adjusting for, leaving out, w/o, excl, ex, except, without, stripping out, strip out, net of, apart from, other than, less, を戻す, を戻せ, 足し戻, 除く, 除い, 除き, 除け, 以外, 控除後, を控除, を引い, 抜き, 抜い, 差し引
part: >-
  faster than, slower than, in euros, in yen, 円ベース, ユーロベース, as fast as, as quickly as, included in, included within, が入って, が含まれ, contributed, contribute, contributes, contribution, contributing, adds to, impact, impacted, headwind, tailwind, drag, hit from, benefited, effect, incremental, additional, extra, saved, shaved, beat by, missed by,
  寄与, 貢献, 押し上げ, 押し下げ, 影響, 要因, 効果, 逆風, 追い風, 追加, 上振れ, 下振れ
cumulative: combined company, 合算, sum to, sums to, add up to, adds up to, record for, exited, exiting, exit rate, stack, stacked, two year basis, two year stack, 2年スタック, スタック, cumulative, cumulatively, to date, run rate, lifetime, peak, 累積, ランレート, 年換算, ピーク, 上限, 下限
respectively: respectively, それぞれ, 各々, 順に
negation: not, no, never, neither, nor, n't, without any, no longer, ない, なかっ, ず, ません
verb: >-
  cleared, was worth, were worth, pushed, pushes, drove, sent, supplied, survived, counted, work in, works in, employ about, is, are, was, were, be, been, being, has, have, had, having, 's been, do, does, did, came, come, comes, came in, coming, come in, comes in, stood, stands, stand, standing, reached, reach, reaches, reaching, hit, hits, totaled, totalled, totals,
  totaling, totalling, amounted, amounting, amounts to, posted, posting, printed, recorded, booked, booking, logged, generated, generates, generating, generate, produced, produces, earning, brought, brings, took, takes, take, took in,
  made, makes, make, ran, runs, run, sits, sat, sit, held, holds, hold, holding, carries, carried, carry, carrying a, ended, ends, ending, finished at, finished the, finished with, closed the, closed at, closed with, exited, remained, remains, remain, stayed, stays, landed, topped, tops,
  exceeded, exceeds, passed, surpassed, crossed, spent, spends, spend, spending, paid out, pays, pay, got, gets, get, went, goes, go, saw, sees, shows, showed, show, shown, said, says, say, reports, disclosed, discloses, noted, put, puts,
  sold, sells, operates, operated, operate, serves, served, serve, serving a, boasts, counts, keeps, kept, threw off, throws off, managed, manages, achieved, equals, equal, equalled, equates, works out, incurred, recognized, recognised, handles, handled, covers, covered,
  ring up, rings up, rung up, rang up, racked up, ran up, chalked up, adds up to, added up to, ended up, finished, chipped in, chipping in, supplies, compares, can,
  marked, marks, registered, clocked, notched, pulled in, drew, looks, looked, means, meant, gives, gave, allowed, experienced, reporting, maintained, maintaining, provided, invested, ploughed, plowed, poured, returned, distributed, received, collects, collected, powers, spans, supports, completed
noise: >-
  payable within, payable over, payable to, accelerating, decelerating, slowing, moderating, swung, positive, set a, nobody, everyone, everybody, yesterday, lately, range, front, end of our guidance, end of our outlook, end of the guidance, operational performance, operational results, operational data, operational highlights, operational metrics, operational statistics, operational excellence, operational efficiency, operational efficiencies, operational improvements, operational execution, operational discipline, operational leverage, i'll, i will, i would, i'd, i am, we set, in addition, proud, pleased, to report, announce, announced, board of directors, our board of directors, the board of directors, our board, the board, a bit, approximate, approached, 中身, 台前半, 台半ば, 台後半, don't, 増収下でも, 減収下でも, 増収下, 減収下, evidenced, unrestricted, accordingly, midyear, 純額, 単純, instead, to be exact, 比較, 分解, upward of, depts, dept, 過去最大級, すべて, 全て, operational data, operational highlights, operational metrics, operational statistics, therefore, re, proof, tally, bill, 留意点, a, an, the, all, also, already, still, only, just, again, even, alone, itself, very, much, most, such, same, some, any, each, every, both, either, another, further, too, here, there, what, how, why, i, my, me, you, he, she, his, her, us, out, back, away, well, far, ago, once, ever,
  about, around, roughly, approximately, approx, nearly, almost, close to, circa, c., ca, like, something, under, near, at least, at most, actually, indeed, really, clearly, notably, mainly, primarily, largely, mostly, partly, partially, slightly, modestly, sharply, significantly,
  substantially, strongly, steadily, quietly, recently, finally, simply, merely, barely, comfortably, fully, alas, strong, solid, healthy, robust, weak, soft, modest, sharp, steep, huge, massive, hefty, big, small, large, little, impressive, remarkable, record, respectable, mere,
  whopping, staggering, striking, enviable, thin, fat, good, great, decent, nice, tidy, handsome, high, low, stellar, disappointing, heavy, meaningful, significant, substantial, slight, headline, full, whole, entire, combined, aggregate, together, altogether, in all, overall total,
  figure, figures, level, levels, result, results, amount, amounts, number, numbers, basis, terms, line, side, period, periods, time, point, pace, base, actual, actuals, fiscal, year, years, quarter, quarters, month, months, week, weeks, end, latest, recent, last, first, prior, previous, past,
  date, print, reference, note, e.g, i.e, etc, inc, corp, corporation, co, ltd, plc, unaudited, thousands, millions, billions, million, billion, thousand, dollars, dollar, usd, percent, balance sheet, income statement, cash flow statement, filing, filings, annual report, release, core business, one,
  beat expectations, beat estimates, beat consensus, above expectations, than expected, as expected, in line, w, we note, we think, i think, we believe, worth of, key, main, major, important, mighty, story, case in point,
  実績, 計上, 記録, 達し, 達成, 到達, 着地, 水準, 規模, 推移, 維持, 確保, 堅調, 好調, 低調, 軟調, 順調, 大幅, 小幅, 微, 着実, 過去最高, 最高, 過去最大, 高水準, 低水準, 高, 低, 大き, 小さ, 依然, 引き続き, 既に, すでに, 直近, 時点, 決算, 業績, 結果, 数字, 数値, 金額, 額, 総額, 数, 合わせ,
  総, 約, 程度, 前後, 強, 弱, 超, 以上, 以下, 未満, 近, ベース, 基準, 主力, 主要, 中核, 柱, 内訳, によれば, によると, みれば, 見れば, 言えば, いえば, as a whole, as well, as a result, upwards of, north of, in excess of, shy of, as of, such as, as much as, as many as, 全, 各, 等, 分, 幅, 単独, 単体, 自体, 期間, 期, 年, 月, 末, 中, 内, 上, 側, 面, 点, 的, 化, 性, 済, 用, 系, 関連, 見, 続, 止, 留, 稼, 投じ, 充て, 支払っ, 実施, 発表, 開示, 公表,
  報告, 示, 有, 持, 抱え, 擁, 誇, 展開, 運営, 運用, 生み, 生ん, 創出, 獲得, 転じ, 転換, 突破, 及, 至, 迫, 行, 使, 出, 入, 得, 乗, 残し, 残っ, 目立, 牽引, けん引, 加速, 減速, 鈍化, 安定, 圧倒, 特に, 実に, 僅か, 更に, 一段, 一転, 再び, 初めて, 同様, 相当, 概ね, 参考, 注, 確認, 注目, 予想を上回, 予想を下回,
  予想外, 想定外, 予想以上, 想定線, 想定通り, 予想通り, 想定以上, 想定内, 計画通り, 市場予想を上回, 市場予想を下回, コンセンサスを上回, コンセンサスを下回, ドル, 米ドル, 百万, 億, 単位, 指標, 項目, 残高, 本業, 重視, 肝心, 看板, 屋台骨, 稼ぎ頭, 会計年度, 年度, 通年, 当たる, あたる, にあたり, 厚, 薄, 重, 軽, 並, 好, 良, 悪
summed: 計, 合計, 合わせて, 併せて, 都合
