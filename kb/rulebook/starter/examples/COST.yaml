# Scores by the portfolio manager in YH-05/finance. The wording is model-written.
- ticker: COST
  company: Costco
  number: 1
  claim:
    en: Treating staff well keeps them at Costco and lets know-how build up.
    ja: 従業員を大切にする経営で人が辞めにくく、Costcoには知見がたまっていく。
  support:
    en: Staff turnover is 9% (13% in the year to August 2021), against more than 20% for the industry.
      The report credits generous benefits. It argues that long service builds skills and service quality
      that rivals would struggle to copy.
    ja: 離職率は9%（2021年8月期は13%）で、業界の20%超より低い。レポートは手厚い待遇を理由に挙げる。長く勤める人が技能と接客の質を高め、他社はまねしにくいと論じる。
  score: 70
  link:
    en: Lower hiring and training costs add to 0.25% operating leverage, and contented staff give better
      service, which supports same-store sales.
    ja: 採用・教育費の節約が0.25%の営業レバレッジに寄与し、満足した社員の接客が既存店売上も支える。
  link_score: 20
  patterns:
  - I
  reason:
    en: 'A meaningful gap against the industry suggests something durable that builds loyalty. The link
      is a leap (pattern C): leverage mostly depends on sales growth, and service matters little in a
      warehouse.'
    ja: 業界との差は大きく、持続的な何かがあるとうかがえる。接続は飛躍で、レバレッジは主に増収次第であり、倉庫店で接客の重みは小さい。
- ticker: COST
  company: Costco
  number: 2
  claim:
    en: Costco makes shopping entertaining, which sets its customer experience apart.
    ja: Costcoは買い物そのものを娯楽にしており、それが他にない顧客体験になっている。
  support:
    en: The report lists theatrical merchandise and displays as a feature of the business model. This
      is said to separate Costco from online retailers and to raise visit frequency and basket size.
    ja: レポートは、見て楽しめる商品や陳列を事業モデルの特色に数える。これがネット通販との違いになり、来店回数と購入額を増やすという。
  score: 10
  link:
    en: Treasure-hunt shopping prompts renewals and impulse purchases, feeding same-store growth of 5–6%.
    ja: 掘り出し物を探す楽しさが会員更新と衝動買いを促し、既存店の5〜6%成長につながる。
  link_score: 20
  patterns:
  - D
  reason:
    en: Retailers commonly say this, and neither the difference nor its effect can be measured. A narrow
      range also leaves little scope for treasure hunting.
    ja: 小売業がよく言うことで、差も効果も測れない。品目が少ないため宝探しの余地も小さい。
- ticker: COST
  company: Costco
  number: 3
  claim:
    en: Costco's warehouse format gives it a cost structure of its own.
    ja: 倉庫型の店づくりが、Costcoに固有のコスト構造をもたらしている。
  support:
    en: Stores are designed to keep running costs down, and most goods go on the floor in the packaging
      they arrived in. This is said to allow low prices and profit together. A competitor would have to
      rebuild its whole model to match it.
    ja: 店は運営費を抑える設計で、商品の大半は届いた荷姿で並べられる。これにより安さと利益が両立するという。他社が追随するには事業の形を丸ごと変える必要がある。
  score: 50
  link:
    en: Cheap operations underpin 0.25% operating leverage and make the 2–2.5% growth from new stores
      achievable.
    ja: 運営費の低さが0.25%の営業レバレッジの土台となり、出店による2〜2.5%成長も実行しやすくする。
  link_score: 50
  patterns:
  - G
  reason:
    en: The format beats ordinary retailers, but no edge over Sam's Club or BJ's is shown. Quicker payback
      helps openings; the leverage figure is a stretch.
    ja: 一般の小売には勝るが、Sam's ClubやBJ'sとの差は示されていない。回収の速さは出店に効くが、レバレッジの数値には無理がある。
- ticker: COST
  company: Costco
  number: 4
  claim:
    en: Running its own deliveries gives Costco an edge in the last mile.
    ja: 配送を自前で担うことが、Costcoのラストマイルの強みになっている。
  support:
    en: Costco has taken delivery in-house, mainly for bulky goods, to secure supply and lower costs.
      Buying a delivery company doubled capacity in the year to August 2021. The report says this gives
      it control of the customer's experience up to the door.
    ja: Costcoは供給の安定と費用減を狙い、かさばる商品を中心に配送を自社へ取り込んだ。運送会社の取得で、2021年8月期の配送能力は前の年の倍になった。玄関先までの顧客体験を自ら管理できるとされる。
  score: 50
  link:
    en: Delivery savings supply part of 0.25% operating leverage and help online sales, about 10% of the
      total.
    ja: 配送費の節約が0.25%の営業レバレッジの一部となり、売上の約1割を占めるネット販売も後押しする。
  link_score: 50
  patterns: []
  reason:
    en: Owning the final customer contact matters, but scope, progress and benefit relative to other retailers
      are unclear. Turning variable costs into fixed ones adds leverage, though it may be no more than
      a reclassification.
    ja: 顧客との最後の接点を持つ意味はあるが、範囲・進捗・他社比の効果が不明である。変動費の固定費化は付け替えにすぎない可能性がある。
- ticker: COST
  company: Costco
  number: 5
  claim:
    en: Costco has a model for adapting its stores to each foreign market.
    ja: Costcoは、進出先ごとに店を合わせ込む手法を持っている。
  support:
    en: Abroad, 80% of selling space is tailored to local demand. Combining a standard format with local
      adjustment is said to improve the odds of success and sustain growth in newer markets.
    ja: 海外店では売り場の80%をその国の需要に合わせている。共通の型と現地向けの調整を組み合わせることで成功しやすくなり、新しい市場で成長が続くという。
  score: 20
  link:
    en: Local adaptation lowers the risk of openings in countries such as France and China, sustaining
      2–2.5% growth from new stores.
    ja: 現地化がフランスや中国などでの出店リスクを下げ、出店による2〜2.5%成長を持続させる。
  link_score: 90
  patterns:
  - B
  reason:
    en: Many expanding companies claim to localise, and little here is specific. If it does work, it bears
      directly on openings, which are led by foreign markets (pattern II).
    ja: 現地化は海外展開する企業の多くが掲げ、固有の点が乏しい。機能するなら、海外主導の出店に直接効く。
- ticker: COST
  company: Costco
  number: 6
  claim:
    en: Cheap fuel gives Costco a system for drawing members to its stores.
    ja: 安いガソリンが、Costcoに会員を呼び込む仕掛けになっている。
  support:
    en: Fuel is about 10% of sales and is priced low to attract visits. The report treats the lost gross
      margin as an investment in more frequent contact with members.
    ja: ガソリンは売上の1割ほどで、来店を促すため安く売られる。粗利率の目減りは、会員との接触を増やすための投資と位置づけられる。
  score: 20
  link:
    en: More frequent visits and new sign-ups indirectly support same-store growth of 5–6%.
    ja: 来店回数と新規入会が増え、既存店の5〜6%成長を間接的に支える。
  link_score: 20
  patterns:
  - B
  reason:
    en: Suburban shopping centres often have fuel nearby, so the pull is small and the feature is an accessory.
      It may maintain visits but is unlikely to drive growth.
    ja: 郊外の商業施設には給油所が近いことが多く、集客力は小さく付随的である。来店の維持には役立っても成長は生みにくい。
- ticker: COST
  company: Costco
  number: 7
  claim:
    en: Costco's ability to develop own-label products is a competitive strength.
    ja: 自社ブランド品を開発する力が、Costcoの競争上の強みである。
  support:
    en: The report names price and own label (Kirkland) as Costco's strengths against Amazon, with goods
      20% cheaper on average. In-house products are said to improve margins and to stand apart on both
      price and quality.
    ja: レポートはAmazonと比べた強みに価格と自社ブランド（Kirkland）を挙げ、平均で2割安いとする。自社開発品は利幅を改善し、値段と品質の両面で違いを生むという。
  score: 70
  link:
    en: Exclusive products support same-store growth of 5–6%, and a higher own-label mix helps margins.
    ja: ここでしか買えない商品が既存店の5〜6%成長を支え、その比率の上昇が利幅にも効く。
  link_score: 50
  patterns:
  - V
  reason:
    en: Kirkland is well known and gives leverage over branded suppliers; data on its contribution would
      help. Own label partly displaces branded sales, though it can enlarge baskets.
    ja: Kirklandは知名度が高く、メーカーへの交渉力にもなる。寄与のデータがあればなお良い。自社ブランドは他の商品の売上を一部置き換える。
