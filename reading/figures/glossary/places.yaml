# Places. A figure for one place is never taken for another's, or for the whole company's.
united_states: united states, US, U.S, U.S., USA, U.S.A, domestic, domestically, america, american, stateside, 米国, アメリカ, 国内, 米国内, 米
international: rest of the world, international, internationally, intl, int'l, overseas, abroad, outside america, foreign, non US, non U.S, non U.S., non united states, ex US, ex U.S, OUS, outside the US, outside the U.S, outside the U.S., outside the united states, outside of the united states, outside of the U.S, outside of the U.S., outside of the US, outside US, outside U.S, outside U.S., outside united states, 海外, 米国外, 米国以外, 国際, 国外, インターナショナル
north_america: N Am, N. Am, NorAm, N America, N. America, north america, north american, NA, NAM, 北米
americas: americas, 米州, 南北アメリカ, アメリカ大陸, 南北米
latin_america: latin america, latin american, latam, south america, south american, 中南米, ラテンアメリカ, 南米
emea: europe middle east africa, emea, europe middle east and africa, europe the middle east and africa, europe/middle east/africa, 欧州・中東・アフリカ, 欧州中東アフリカ, 欧州中東, ヨーロッパ・中東・アフリカ
europe: europe, european, 欧州, ヨーロッパ
asia_pacific: asia pacific, apac, asia pac, アジア太平洋, アジア・太平洋, アジアパシフィック, アジア・パシフィック
asia: asia, asian, アジア
china: gr china, gr. china, china, chinese, greater china, 中国, 中華圏, 大中華圏, グレーターチャイナ, 大中華
japan: japan, japanese, 日本
canada: canada, canadian, カナダ
mexico: mexico, mexican, メキシコ
brazil: brazil, ブラジル
argentina: argentina, アルゼンチン
india: india, インド
korea: korea, south korea, 韓国
taiwan: taiwan, 台湾
singapore: singapore, シンガポール
vietnam: vietnam, ベトナム
indonesia: indonesia, インドネシア
cambodia: cambodia, カンボジア
thailand: thailand, タイ
australia: australia, 豪州, オーストラリア
united_kingdom: united kingdom, UK, U.K, U.K., britain, 英国, イギリス
germany: germany, ドイツ
france: france, フランス
spain: spain, スペイン
italy: italy, イタリア
ireland: ireland, irish, アイルランド
switzerland: switzerland, スイス
russia: russia, ロシア
israel: israel, イスラエル
middle_east: middle east, 中東
africa: africa, アフリカ
emerging_markets: emerging market, 新興国, 新興国市場
