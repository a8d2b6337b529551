# Capitalised or katakana words that are not the name of a company.
words: >-
  A An The It Its They Their We Our I My He She You This That These Those There Here What Which Who Nobody
  No None Nothing Neither Few Most Many Some Any Each Every All Both One Two Three Other Others Another Such
  And But So Yet If As At By In On For From With Without While Where When Because Since Unlike Against Even
  Only First Second Third Fourth Fifth Finally Management Mgmt Customers Clients Users Members Buyers Shoppers
  Rivals Peers Competitors Investors Suppliers Banks Retailers Hospitals Doctors People Sales Revenue Margins
  Growth Scale Price Prices Size Share Data Cloud Software Services Startups Smaller Small Independent Local
  Switching Moving Migrating Porting
  Traditional Generic Legacy New January February March April May June July August September October November
  December US U.S USA UK EU America American Americas North South Latin Europe European Asia Asian China Chinese
  Japan Japanese India Mexico Canada Germany EMEA APAC AI IT EC PB PC TV CPU GPU EV ICE API APIs SaaS SMB SME OEM DIY
  DTC D2C B2B CRM ERP ESG DX R&D M&A SG&A IP FDA SEC GAAP Non-GAAP EPS CAGR OPM GPM ROE ROIC ROI FCF EBIT EBITDA ASP ARPU
  ARR NRR YoY QoQ FY CY GDP CPI KPI USD PER No.1 Moat Q K
  シェア コスト データ モデル ニーズ ペース ピーク ベース ケース レベル リスク ルール ツール チーム ゼロ プロ ネット ソフト ハード アプリ
  アジア アメリカ ヨーロッパ インド メキシコ カナダ ドル インフレ コロナ トップ ライバル ピア メディア テレビ ラジオ バス ガス エネルギー
  トラック スーパー コンビニ ホテル タクシー パソコン スマホ オンプレ オンプレミス ジェネリック バイオシミラー ベンチャー スタートアップ
  バイヤー リーダー エンジニア スタッフ ドライバー オーナー マネージャー デザイナー クリエイター カスタマー メンバー ファン アルゴリズム
  ロイヤルティ フランチャイズ パイプライン リピート メンテナンス ラインアップ ラインナップ サブスク サブスクリプション コミュニティ ロボット
  ワクチン ポイント オペレーション ライセンス マネジメント キャッシュ サポート イメージ ブーム トレンド サイクル コア ハブ ルート ミックス
  ガイダンス コンセンサス マージン ノウハウ スケール インフラ サイト チャネル カテゴリー セグメント ビジネス グループ スピード デザイン
  ライン センサー スキャナー モーター バッテリー メモリ パレット コンテナ タンク ポンプ パイプ ケーブル カメラ レンズ フロア スペース
  コード テスト ミス トラブル クレーム オフィス アカウント メニュー プラン セール クーポン ギフト ゲーム スポーツ ニュース ファッション
  キャラクター スキル アイデア テーマ タイプ サイズ パターン ステップ ハードル メリット デメリット プラス マイナス ローン プレミアム
katakana_endings: >-
  メーカー ブランド ストア チェーン ショップ サービス システム ユーザー プレーヤー プレイヤー ベンダー サプライヤー ネットワーク
  プラットフォーム ソフトウェア ハードウェア オンライン クラウド サーバー センター コスト モデル データ ツール カード ドラッグ
  マーケティング プログラム プロセス ソリューション コンテンツ ディーラー パートナー ポートフォリオ レストラン チップ エンジン
