# Scores by the portfolio manager in YH-05/finance. The wording is model-written.
- ticker: CHD
  company: Church & Dwight
  number: 1
  claim:
    en: Church & Dwight is skilled at choosing which brands to buy and at absorbing them.
    ja: Church & Dwightは、買うべきブランドを見極め、取り込むことに長けている。
  support:
    en: Acquired brands make up 85% of sales, and candidates must pass five tests, including a first or
      second place in their category and low capital needs. In FY23 the company examined four deals and
      walked away over price or doubts about lasting growth, and it has enlarged its deal team. Purchases
      such as TheraBreath and Hero are moved onto existing plants and distribution to cut costs.
    ja: 売上の85%は買収で得たブランドで、候補はカテゴリー2位以内、資本負担の軽さなど5条件で絞り込む。FY23は4件を調べたうえで価格や成長の続きにくさを理由に見送り、担当部門の人数も増やした。TheraBreathやHeroなどは自社の工場と販路に載せて費用を下げている。
  score: 70
  link:
    en: Careful selection and post-deal savings keep the M&A and buyback part of EPS growth at a low-single-digit
      rate.
    ja: 選別と買収後のコスト削減が、EPS成長のうちM&Aと自社株買いによる1桁台前半の分を支える。
  link_score: 70
  patterns:
  - I
  - III
  reason:
    en: Criteria, staffing and abandoned deals make the selection skill believable; integration is less
      proven because no return or payback measure is given. The growth contribution matches 15 years of
      history.
    ja: 基準・人員・見送った案件から選別力は納得できる。統合力は投資回収の指標がなく裏付けが弱い。成長寄与は過去15年の実績と合う。
- ticker: CHD
  company: Church & Dwight
  number: 2
  claim:
    en: A lean organisation gives Church & Dwight the highest sales per employee in its industry.
    ja: 無駄の少ない組織により、Church & Dwightの従業員当たり売上は同業で最も高い。
  support:
    en: The bonus pool is set at 25% of gross profit each year, so all staff gain from removing waste.
      Sales per employee have led large consumer-goods companies for several years. Headcount and factories
      are trimmed after each acquisition.
    ja: 賞与の財源は毎年、売上総利益の25%と決まっており、無駄を省くほど全社員が報われる。従業員当たり売上は大手消費財の中で数年来トップにある。買収のたびに人員と工場も整理してきた。
  score: 70
  link:
    en: Lower overhead for the same sales yields low-single-digit growth from operating leverage.
    ja: 同じ売上を少ない販管費でこなせるため、営業レバレッジで1桁台前半の成長が加わる。
  link_score: 70
  patterns:
  - I
  reason:
    en: The pay formula is a concrete incentive that explains the productivity. Knowing how peers pay
      would strengthen it. Leverage follows if wage levels are similar across the industry.
    ja: 賞与の算式は生産性を説明する具体的な動機づけである。同業の報酬制度がわかればなお良い。賃金水準が同程度ならレバレッジは効く。
- ticker: CHD
  company: Church & Dwight
  number: 3
  claim:
    en: A range split 40% value and 60% premium shields Church & Dwight from swings in consumer spending.
    ja: 低価格品4割・高価格品6割という品ぞろえが、消費の波からChurch & Dwightを守る。
  support:
    en: Arm & Hammer detergent costs about half as much as Tide and ranks second with a 14% share. At
      the premium end, Hero rose from 0.2% to 18% of acne care. In 2Q FY25, five of seven main brands
      gained share while domestic organic sales fell 1.0%.
    ja: Arm & Hammerの洗剤はTideのほぼ半値で、シェア14%の2位につける。高価格側ではHeroがニキビケアで0.2%から18%に伸びた。FY25第2四半期は国内のオーガニック売上が1.0%減るなか、主力7ブランドのうち5つがシェアを上げた。
  score: 50
  link:
    en: One tier grows whichever way shoppers trade, making 5% sales growth more likely.
    ja: 消費者が節約と高級志向のどちらに振れても一方が伸びるので、5%増収の実現性が増す。
  link_score: 70
  patterns:
  - III
  reason:
    en: The split alone is not the strength; the skill of steering it as conditions change would be. The
      acquisition evidence helps somewhat. Diversification does make the sales target more likely.
    ja: 構成比そのものは強みではなく、環境に応じて構成を操る力なら強みになる。分散により増収目標の確度は上がる。
- ticker: CHD
  company: Church & Dwight
  number: 4
  claim:
    en: Acquired brands now spread abroad faster and have become the engine of Church & Dwight's international
      growth.
    ja: 買収したブランドの海外進出が速まり、Church & Dwightの海外成長を引っ張るようになった。
  support:
    en: Recent quarterly reviews report Hero reaching 40 countries in about ten months, where a rollout
      used to take two to three years, with 50 countries planned for FY25. Organic growth is put at about
      90% for Hero and 70% for TheraBreath. The young, digitally fluent staff who came with Hero may have
      helped.
    ja: 最近の四半期レビューでは、以前は2〜3年かかった海外展開をHeroが約10か月で40か国まで進め、FY25は50か国を見込む。オーガニック成長率はHeroが約90%、TheraBreathが約70%とされる。Heroとともに加わったデジタルに強い若手が一因の可能性がある。
  score: 30
  link:
    en: Faster rollouts lift the international part (long-term guidance +8%) of 5% sales growth.
    ja: 展開の速さが、5%増収のうち海外分（長期計画は+8%）を押し上げる。
  link_score: 50
  patterns:
  - A
  reason:
    en: Faster growth is an outcome, and the strength behind it is not identified. It was built up from
      later reviews. The link agrees with company guidance but lacks a cause.
    ja: 成長の加速は結果で、背後の強みが特定されていない。後のレビューから組み立てられた主張である。接続は会社計画と合うが原因を欠く。
- ticker: CHD
  company: Church & Dwight
  number: 5
  claim:
    en: Church & Dwight is deliberately moving its mix toward more profitable personal-care products.
    ja: Church & Dwightは、利幅の厚いパーソナルケアへ事業構成を意図的に移している。
  support:
    en: Since FY21 its purchases have been personal-care brands such as TheraBreath and Hero. Quarterly
      reviews show gross margin falling from 45.5% in FY19 to 41.9% in FY22, then recovering to 45.0%
      in 2Q FY25. Management says margins could pass their pre-pandemic level.
    ja: FY21からの買収先はTheraBreathやHeroなどパーソナルケアのブランドである。四半期レビューによれば、粗利率はFY19の45.5%からFY22に41.9%へ下がり、FY25第2四半期に45.0%へ戻った。会社側は感染拡大前の水準も超えうるとしている。
  score: 30
  link:
    en: A richer mix adds 25–50 basis points of gross margin and feeds low-single-digit operating leverage.
    ja: 構成の変化で粗利率が25〜50bp上がり、1桁台前半の営業レバレッジにつながる。
  link_score: 50
  patterns:
  - A
  - F
  reason:
    en: A mix shift is a plan or an outcome; the strength would be the ability to manage the portfolio.
      The company's real model is to buy brands and run them more efficiently. If the shift continues,
      margins would benefit.
    ja: 構成の変化は方針か結果であり、強みと呼べるのはポートフォリオを運営する力のほうである。変化が続けば利益率には効く。
- ticker: CHD
  company: Church & Dwight
  number: 6
  claim:
    en: Church & Dwight creates demand through digital marketing skill and a steady flow of new products.
    ja: Church & Dwightは、デジタル販促の力と途切れない新製品で需要を生み出している。
  support:
    en: Digital channels took 82% of FY24 marketing spend, and management told an investor day that returns
      had improved. New products add 1–1.5 points or more to organic growth each year, which runs at 4–5%
      against 2–3% for its categories. Online sales are targeted to rise from 20% of the total in FY23
      to 30% in FY33.
    ja: FY24は販促費の82%をデジタルに充て、会社は投資家説明会で費用対効果が上がったと述べた。新製品は毎年1〜1.5ポイント以上を上乗せし、市場の2〜3%に対して4〜5%のオーガニック成長が続く。ネット販売の比率はFY23の20%からFY33に30%を目指す。
  score: 50
  link:
    en: Marketing and launches secure the 1–1.5 points that new products contribute to 5% sales growth.
    ja: 販促と新製品投入が、5%増収のうち新製品による1〜1.5ポイントを確かなものにする。
  link_score: 90
  patterns:
  - D
  reason:
    en: The figures earn some credit, but neither the origin of the skill nor an edge over peers is shown.
      The link is very strong because marketing and launches drive sales in household goods (pattern II).
    ja: 数値は評価できるが、能力の源泉も同業との差も示されていない。家庭用品は販促と新製品が売上を動かすため、接続は非常に強い。
- ticker: CHD
  company: Church & Dwight
  number: 7
  claim:
    en: Church & Dwight's management works to explicit targets and makes decisions with discipline.
    ja: Church & Dwightの経営陣は、はっきりした目標に沿って節度ある判断を下す。
  support:
    en: The framework is described as five acquisition tests, a 7–11% growth target and long-term guidance
      of 4% organic growth, 25–50 basis points of gross margin and 8% EPS growth. The organic goal was
      raised from 3%. Four possible deals were dropped in FY23 over price or durability.
    ja: 経営の枠組みとして、買収の5条件、7〜11%の成長目標、長期計画（オーガニック+4%、粗利率+25〜50bp、EPS+8%）が挙げられる。オーガニックの目標は3%から引き上げられた。FY23には価格や持続性を理由に4件の買収を取りやめた。
  score: 50
  link:
    en: Shared numerical goals align the organisation and make overall EPS growth of 7–11% more likely.
    ja: 数値目標の共有で組織の足並みがそろい、EPS成長7〜11%全体の実現性が増す。
  link_score: 90
  patterns:
  - III
  - D
  reason:
    en: Numerical frameworks and declined deals give substance to a kind of claim that is usually only
      words. The 7–11% is the analyst's estimate, wrongly presented as a company target. Strong planning
      and execution would deliver the goals.
    ja: 数値の枠組みと見送った案件が、言葉だけになりがちな主張に中身を与えている。7〜11%は会社目標ではなくアナリストの推定である。
