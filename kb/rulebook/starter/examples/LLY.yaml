# Scores by the portfolio manager in YH-05/finance. The wording is model-written.
- ticker: LLY
  company: Eli Lilly
  number: 1
  claim:
    en: Eli Lilly pursues several very large drug markets at once.
    ja: Eli Lillyは、複数の巨大な医薬品市場を並行して攻めている。
  support:
    en: It has Mounjaro and orforglipron in obesity, donanemab and earlier antibodies in Alzheimer's disease,
      and Verzenio in breast cancer. The report contrasts this with Novo Nordisk's focus on GLP-1 injections
      and Eisai and Biogen's on Alzheimer's. Losing in one market would therefore hurt it less.
    ja: 肥満にはMounjaroとorforglipron、アルツハイマー病にはdonanemabと初期段階の抗体、乳がんにはVerzenioがある。GLP-1注射に絞るNovo Nordiskや、アルツハイマー病に絞るエーザイ・Biogenとは対照的だとされる。ひとつの市場で負けても痛手は小さい。
  score: 50
  link:
    en: Independent product cycles deliver steady sales growth of 10–12%, with no gross-margin gain assumed.
    ja: 製品ごとに山の時期が異なるため10〜12%の増収が安定する。粗利率の改善は見込まない。
  link_score: 70
  patterns:
  - B
  reason:
    en: Breadth helps against narrow drugmakers, but all the majors have several products. Managing these
      markets well earns some credit. Early positions in large markets can drive sales, and assuming no
      margin gain is sensible.
    ja: 専業メーカーには有利だが、大手はみな複数の製品を持つ。大市場での先行は増収につながり、利益率の改善を見込まない点も妥当である。
- ticker: LLY
  company: Eli Lilly
  number: 2
  claim:
    en: Eli Lilly's small-molecule GLP-1 pill is technically distinct from competing drugs.
    ja: Eli Lillyの低分子GLP-1飲み薬は、競合薬と技術的に異なる。
  support:
    en: Orforglipron is chemically synthesised, whereas Novo Nordisk's Wegovy and Ozempic are peptides,
      so it is easier to make at scale; such drugs typically cost a low-single-digit percentage of sales
      to produce. Patients do not need to inject it. Lilly is put at least three years ahead in this class.
    ja: Novo NordiskのWegovyやOzempicがペプチドなのに対し、orforglipronは化学合成で量産しやすく、この種の薬の原価は通常、売上の数%にとどまる。患者は注射をしなくてよい。この分野でLillyは少なくとも3年先行するとされる。
  score: 70
  link:
    en: Ample, cheap supply wins share, supporting 10–12% sales growth and 1–2% from gross margin.
    ja: 安く大量に供給できることでシェアを取り、10〜12%の増収と粗利率による1〜2%の寄与を支える。
  link_score: 70
  patterns:
  - I
  - V
  reason:
    en: Differences from Novo's pill in dosing limits and manufacturing are concrete and explained. Why
      Lilly was able to choose this route is not. A better product should gain share and bring leverage.
    ja: Novoの飲み薬との服用制限や製法の違いは具体的である。なぜLillyがこの道を選べたかは説明がない。優れた製品はシェアを得るだろう。
- ticker: LLY
  company: Eli Lilly
  number: 3
  claim:
    en: Eli Lilly attacks Alzheimer's disease through several mechanisms in parallel.
    ja: Eli Lillyは、アルツハイマー病に複数の作用機序で同時に取り組んでいる。
  support:
    en: Its programmes include donanemab, a BACE inhibitor, several phase 1 antibodies and a PET diagnostic.
      Eisai and Biogen are described as relying on Leqembi alone. The breadth is said to allow combinations
      and treatment matched to disease stage.
    ja: 開発品にはdonanemab、BACE阻害薬、第1相の抗体が複数あり、PET診断薬も持つ。エーザイ・BiogenはLeqembi一本とされる。手札が多いぶん、併用や病期に応じた治療を組めるという。
  score: 30
  link:
    en: More treatment options improve the odds of winning share, contributing moderately to 10–12% sales
      growth and nothing to gross margin.
    ja: 治療の選択肢が多いほどシェアを得やすく、10〜12%の増収に中程度寄与する。粗利率への寄与はない。
  link_score: 30
  patterns: []
  reason:
    en: Several approaches to one disease need not confer an edge, nor steady earnings. Failure rates
      are high, and one successful mechanism would probably take most of the market.
    ja: 一つの疾患に複数の手法で臨んでも優位や収益の安定にはつながらない。失敗率は高く、成功した一つの機序が市場の大半を取るだろう。
- ticker: LLY
  company: Eli Lilly
  number: 4
  claim:
    en: Long experience has given Eli Lilly know-how in running Alzheimer's trials.
    ja: 長年の経験から、Eli Lillyはアルツハイマー病の治験運営に通じている。
  support:
    en: The report counts more than 15 years of continuous work since phase 3 trials in late 2016. Lilly
      kept investing after failures in the late 2010s and learned from them. It also built ties with regulators
      and with hospitals in the US, Europe and Japan.
    ja: レポートは、2016年末の第3相試験から15年超にわたり開発を続けてきたと数える。2010年代後半の失敗後も投資をやめず、教訓を得た。規制当局や日米欧の病院とのつながりも築いた。
  score: 50
  link:
    en: 'Know-how raises the chance of approval, not the growth rate: no sales contribution and 0.5% from
      gross margin.'
    ja: この知見が高めるのは成長率ではなく承認の見込みで、売上への寄与はゼロ、粗利率は0.5%とする。
  link_score: 30
  patterns: []
  reason:
    en: Accumulated knowledge is plausible, but the dates do not support 15 years. Alzheimer's sales are
      already in the forecast, so a zero contribution wrongly separates likelihood from size.
    ja: 知見の蓄積はありうるが、日付からは15年にならない。売上は予想に入っているのに寄与をゼロとするのは、確度と大きさの誤った分離である。
- ticker: LLY
  company: Eli Lilly
  number: 5
  claim:
    en: Mounjaro has established Eli Lilly's market position and brand in GLP-1 drugs.
    ja: Mounjaroにより、Eli LillyはGLP-1薬での地位とブランドを築いた。
  support:
    en: Launched in 2Q 2022, Mounjaro has sold slightly above expectations despite tight supply. Prescribing
      habits are still forming in obesity, where Novo Nordisk is the only earlier entrant. Familiarity
      among doctors and patients is expected to ease the launch of orforglipron.
    ja: 2022年第2四半期発売のMounjaroは、供給が限られるなかでも予想をやや上回って売れている。肥満治療では処方の習慣がまだ固まっておらず、先行するのはNovo Nordiskだけである。医師と患者になじみがあるため、orforglipronも受け入れられやすいとみる。
  score: 50
  link:
    en: Mounjaro (peak sales of $10bn or more) and its successor provide most of 10–12% sales growth,
      with no gross-margin gain.
    ja: Mounjaro（ピーク売上100億ドル以上）と後継薬が10〜12%増収の大半を担う。粗利率の改善は見込まない。
  link_score: 70
  patterns: []
  reason:
    en: Chronic patients tend to stay, and the installed base brings scale. Loyalty may not carry over
      to a drug with different efficacy, side effects or dosing. If it does, the sales effect is large.
    ja: 慢性疾患の患者は離れにくく、規模も得られる。ただし効果・副作用・用法の違う薬に愛着が移るとは限らない。移れば売上への効果は大きい。
- ticker: LLY
  company: Eli Lilly
  number: 6
  claim:
    en: Eli Lilly has a worldwide network of medical institutions and the means to keep doctors informed.
    ja: Eli Lillyは、世界の医療機関とのつながりと、医師へ情報を届ける体制を持つ。
  support:
    en: Selling Cymbalta, insulin and cancer drugs built relationships across the US, Europe, Japan and
      emerging markets. Sales and medical staff work in local languages and support clinical research.
      New drugs can reuse these channels and be adopted sooner.
    ja: Cymbalta、インスリン、抗がん剤の販売を通じ、日米欧と新興国に関係を広げてきた。営業と学術の担当者が現地の言葉で対応し、臨床研究も支援する。新薬はこの経路に乗せられるので普及が早い。
  score: 30
  link:
    en: Reusing the network adds 1–2% to sales growth and 1–2% through selling-cost leverage.
    ja: 既存網の使い回しで、増収に1〜2%、販管費の効率化で1〜2%が加わる。
  link_score: 50
  patterns:
  - B
  reason:
    en: The network is useful, but every global drugmaker has one. Some sales and cost benefit is credible;
      the percentages are unexplained.
    ja: 有用な網だが、世界的な製薬会社はどこも持っている。売上と費用への一定の効果は認めるが、数値の根拠がない。
