# Scores by the portfolio manager in YH-05/finance. The wording is model-written.
- ticker: MNST
  company: Monster
  number: 1
  claim:
    en: Monster has a dominant brand and market share, above all in the US.
    ja: Monsterは、特に米国で抜きん出たブランドとシェアを持つ。
  support:
    en: It holds about 37% of US energy drinks, level with Red Bull, and the pair kept 70–85% between
      them through a decade of new entrants. Challengers tend to peak within one or two years. Monster
      promotes itself through sports events instead of mass advertising.
    ja: 米国のエナジー飲料でRed Bullと並ぶ約37%を握り、参入が相次いだ10年間も2社で70〜85%を保った。新顔の多くは1〜2年で頭打ちになる。宣伝はマス広告ではなくスポーツイベントで行う。
  score: 50
  link:
    en: Share and brand secure shelf space and price rises, supporting 8% sales growth and perhaps lifting
      the margin contribution from 0% to 1%.
    ja: シェアとブランドで棚と値上げを確保し、8%増収を支える。利益率の寄与も0%から1%へ上がりうる。
  link_score: 50
  patterns:
  - A
  reason:
    en: Share is an outcome. The report says little about how the brand is built and maintained, such
      as targeting, launch planning or spending. The link through steady growth and pricing earns partial
      credit.
    ja: シェアは結果である。狙う客層・投入計画・支出など、ブランドを築き保つ方法の説明が乏しい。安定成長と値上げによる接続は一部評価できる。
- ticker: MNST
  company: Monster
  number: 2
  claim:
    en: The Coca-Cola alliance gives Monster international distribution and room to expand.
    ja: Coca-Colaとの提携で、Monsterは海外の販路と伸びしろを得ている。
  support:
    en: Coca-Cola bought 16.7% in 2015 (now 19.63%) and opened nearly all its foreign markets to Monster.
      Monster's share is 13% worldwide against 37% in the US. Foreign sales rose 13.7% excluding currency
      in 2Q24, and China volume rose 51% in 4Q23.
    ja: Coca-Colaは2015年に16.7%を出資し（今は19.63%）、海外販路のほぼすべてをMonsterに開いた。シェアは米国の37%に対し、世界では13%である。海外売上は2Q24に為替を除き13.7%、中国の数量は4Q23に51%増えた。
  score: 30
  link:
    en: Ready-made distribution contributes heavily to 8% sales growth and frees cash for the 2% from
      buybacks and M&A.
    ja: 出来上がった販路が8%増収に大きく効き、浮いた資金が自社株買いとM&Aの2%分に回る。
  link_score: 50
  patterns:
  - G
  reason:
    en: Red Bull owns its distribution and Celsius has PepsiCo, so the alliance is not clearly better
      than what rivals have. It does help foreign volume, but the buyback effect is overstated.
    ja: Red Bullは自前の販路を、CelsiusはPepsiCoを持ち、この提携が勝るとは言えない。海外の数量には効くが、自社株買いへの効果は過大である。
- ticker: MNST
  company: Monster
  number: 3
  claim:
    en: Monster keeps innovating, widening its range and responding quickly to changing tastes.
    ja: Monsterは製品開発を重ね、品ぞろえを広げて好みの変化に素早く応えている。
  support:
    en: Management cites the zero-sugar Ultra line as a sales driver, and the fitness drink Reign has
      grown since its 2019 launch. Newer rivals tend to serve one niche, while Monster covers several.
      Its share held at 37% as Celsius reached about 10%.
    ja: 会社は無糖のUltraを増収の柱に挙げ、運動向けのReignも2019年の発売から伸びている。新興勢は単一分野に偏りがちだが、Monsterは複数を手がける。Celsiusが約10%に達してもシェア37%を守った。
  score: 50
  link:
    en: Timely products keep existing drinkers and add new ones, supplying the volume in 8% sales growth.
    ja: 時流に合う製品が既存客をつなぎ新規客を呼び、8%増収のうち数量分を生む。
  link_score: 70
  patterns: []
  reason:
    en: Innovation is inferred from stable share, with no account of the development process or its sales
      effect. Successful products would lift volume, although marketing matters too.
    ja: シェアの安定から開発力を推測しているだけで、開発の過程も売上への効果も示されていない。製品が当たれば数量は伸びる。
- ticker: MNST
  company: Monster
  number: 4
  claim:
    en: Owning several brands lets Monster reach different consumers and spread its risk.
    ja: 複数のブランドを持つことで、Monsterは異なる客層に届き、リスクも分散できる。
  support:
    en: Its five brands have separate audiences, such as Predator for emerging markets, Reign for fitness
      and Bang, bought in July 2023, for women and younger drinkers. Red Bull sells under one name. Offering
      a set of brands helps in shelf negotiations, and Walmart has added space.
    ja: 5つのブランドは客層が別で、Predatorは新興国、Reignは運動する人、2023年7月に買ったBangは女性と若者を狙う。Red Bullは一つの名前でしか売らない。まとめて提案できるので棚の交渉に有利で、Walmartは売り場を広げた。
  score: 70
  link:
    en: Each added brand brings new customer groups and volume toward 8% sales growth.
    ja: ブランドが増えるたびに新しい客層と数量が加わり、8%増収に寄与する。
  link_score: 70
  patterns:
  - V
  reason:
    en: Filling defined customer and regional segments with suitable brands is persuasive and strengthens
      its hand with retailers. Unlike single-brand Red Bull, it can recruit new groups, which adds volume.
    ja: 客層と地域ごとに適したブランドを当てる点は説得力があり、小売との交渉力も増す。単一ブランドのRed Bullと違い新しい客層を得られる。
- ticker: MNST
  company: Monster
  number: 5
  claim:
    en: Habitual buying by lower-income North Americans gives Monster a loyal customer base.
    ja: 北米の低所得層に飲む習慣が根づいており、Monsterの客は離れにくい。
  support:
    en: Management said at 1Q24 results that its customers have lower incomes than Red Bull's. The report
      reasons that they use convenience stores daily, buy by routine and face shelves with only three
      or four options, so they rarely switch. A 3.5% fall in store traffic in 2Q24 is treated as temporary.
    ja: 会社は1Q24の決算で、顧客の所得はRed Bullより低めだと述べた。この層は毎日コンビニに寄って決まった品を買い、棚には3〜4種類しかないため乗り換えにくい、とレポートは推論する。2Q24の来店客3.5%減は一時的とみる。
  score: 30
  link:
    en: Repeat purchases provide a stable base for 8% sales growth, though one exposed to the economy.
    ja: 繰り返しの購入が8%増収の安定した土台になる。ただし景気には左右される。
  link_score: 50
  patterns:
  - C
  reason:
    en: Going from low income to convenience-store habits to loyalty is a leap, and the same exposure
      was a reason for the sell call. Real loyalty would steady sales; data on repeat buyers and price
      sensitivity is missing.
    ja: 低所得からコンビニの習慣、忠誠心へと進むのは飛躍で、同じ点が売り判断の理由でもあった。再購入や価格感応度のデータがない。
- ticker: MNST
  company: Monster
  number: 6
  claim:
    en: Scale and an efficient cost base are raising Monster's gross margin and leave room for operating
      leverage.
    ja: 規模と効率的なコスト体質でMonsterの粗利率は上がっており、営業レバレッジの余地もある。
  support:
    en: Gross margin is given as 35.5% in 2020, 25.1% in 2022, 54.1% in 1Q24 and 54.2% in 4Q24. The rise
      is attributed to pricing, cheaper inputs and the buying and freight benefits of a 37% US share.
      A price increase of about 5% was set for November 2024.
    ja: 粗利率は2020年35.5%、2022年25.1%、1Q24が54.1%、4Q24が54.2%と示される。上昇の理由は値上げ、原料安、米国シェア37%による調達と物流の効率だという。2024年11月には約5%の値上げが組まれた。
  score: 10
  link:
    en: The margin contribution, now 0%, could be revised up once Bang's turnaround and freight costs
      ease.
    ja: 現在0%とする利益率の寄与は、Bangの再建費と物流費が落ち着けば引き上げられる。
  link_score: 50
  patterns:
  - E
  reason:
    en: The 2020 and 2022 figures are operating margins. Gross margin had been in the 50s and 60s since
      2015, so the claimed improvement does not exist. If the scale benefit were real, 8% growth would
      give some leverage.
    ja: 2020年と2022年の数値は営業利益率である。粗利率は2015年以降50〜60%台で、主張された改善は存在しない。
