format: 1
name: starter
credit: >-
  The rules, the patterns and the scores under examples/ are one portfolio manager's, from the public
  repository YH-05/finance, which calls its rules a draft. The wording, the cues and the points are
  model-written. The sentences in practice.yaml are model-written and model-labelled.
start: 50
ordinary_ceiling: 70
scale:
- {score: 90, meaning: {en: Compelling, ja: かなり納得}}
- {score: 70, meaning: {en: "Sound, with some proof", ja: おおむね納得}}
- {score: 50, meaning: {en: "Plausible, thinly proven", ja: もっともだが裏付けが薄い}}
- {score: 30, meaning: {en: Doubtful, ja: 疑わしい}}
- {score: 10, meaning: {en: Rejected, ja: 却下}}
brand_types:
- id: portfolio_management
  title: {en: Portfolio management, ja: ブランドポートフォリオ運営}
  question:
    en: Show how brands are picked and placed in each market, and what the past purchases returned.
    ja: ブランドを選び各市場へ配置する方法と、過去の買収のリターンを示す。
  when: [brand]
  cues: [(buy*|bought|acquir*) ... brands, brands ... (buy|bought|acquir*), (portfolio|stable|family) of ... brands, brand portfolio, (several|multiple) brands, multi brand,
    ブランド ... (買収|ポートフォリオ|見極め), (買収|複数) ... ブランド, マルチブランド, ブランド群]
- id: recognition
  title: {en: Recognition, ja: 認知・定番}
  question:
    en: Being known is an outward sign, and surveys count little. Explain what builds and sustains the brand.
    ja: 知名度は外形にすぎず、調査結果の重みは小さい。ブランドを築き保つ仕組みを説明する。
  when: [brand]
  cues: [household name, awareness, recogni*, (well|best) known, iconic, synonymous, default, de facto, top of mind, famous, familiar*, trusted,
    認知, 知名度, 代名詞, 定番, 第一想起, 誰もが知, デファクト, なじみ, 選ばれ続け]
- id: stored_value
  title: {en: Stored value, ja: 資産価値}
  question:
    en: Give resale prices against rivals' over time, and explain what keeps them up.
    ja: 再販価格の推移を競合と比べ、それを支える仕組みを説明する。
  cues: [(resale|residual|trade in|second hand) (value*|price*), (hold*|keep*|retain*) (its|their) value, store of value, like (money|cash|currency),
    リセール, 再販(価格|価値), 中古(価格|相場), 残価, 換金性, 値崩れしな]
- id: leadership
  title: {en: Leadership, ja: 経営陣のブランド・デザイン責任者}
  question:
    en: Show which decisions the design or brand head controls, and whether that would outlast the person.
    ja: デザイン・ブランド責任者の権限と、その人が去っても続く仕組みかを示す。
  cues: [chief (design|brand|creative) officer, (creative|artistic) director, (design|brand) (chief|head), head of (design|brand),
    (デザイン|ブランド)(責任者|担当役員|部門のトップ), クリエイティブ(・|)ディレクター, デザイナー ... (取締役|経営陣|役員)]
