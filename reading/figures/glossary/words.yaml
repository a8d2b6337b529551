# Shorthand and Japanese, carried into the English that filings use. Each key is English; the
# phrases after it are read as that English. Words that are not here are matched as they stand,
# and katakana by its sound.

# Statements
net income per_share: eps, earnings per share, earnings per common share, income per share, earnings per diluted share, 一株利益, 1株利益, 一株当たり利益, 1株当たり利益, 1株あたり利益, 一株あたり利益, 一株益
net income attributable to shareholders: net income attributable to, net earnings attributable to, net profit attributable to, earnings attributable to, profit attributable to
net income loss attributable to shareholders: net loss attributable to
class_a: class a, クラスA
class_b: class b, クラスB
class_c: class c, クラスC
dividend per_share: dps, 一株配当, 1株配当
equity per_share: bvps
per_share: per share, a share, per common share, /share, /sh, a diluted share, per diluted share, 一株当たり, 1株当たり, 1株あたり, 一株あたり, 1株につき, 1株, /株, 一株
net income loss: net loss, 純損失, 当期純損失, 最終赤字, 四半期純損失, 最終損, 最終損失
net income loss per_share: LPS, loss per share, net loss per share, loss per common share, net loss per common share, 1株当たり損失, 一株当たり損失, 1株当たり純損失
operating income loss: op loss, op. loss, operating loss, loss from operations, losses from operations, 営業損失, 営業赤字, 営業損
pretax income loss: pretax loss, pre tax loss, loss before income taxes, loss before taxes, loss before provision for income taxes, 税引前損失
gross profit loss: gross loss, 売上総損失
loss: losses, 損失, 赤字, 損
diluted: 希薄化後, 希薄化, 潜在株式調整後, dil
basic: 基本的, 希薄化前
sga as a percent of revenue: 販管費率, 販管費比率
r&d as a percent of revenue: 研究開発費率, r&d intensity, 研究開発費比率
cogs as a percent of revenue: 原価率, 売上原価率
continuing operations: 継続事業, cont ops
discontinued operations: 非継続事業
long term: 長期, LT, longterm
short term: 短期
current: 流動
noncurrent: non current
expense: exp, 費用, 費, 経費, 支出, コスト, 負担
charge: 引当, 引当金, 特別損失, チャージ, 特損
reversal: 戻入, 戻し入れ, 戻入れ
click: クリック
impression: インプレッション
provision: 引当金繰入, 繰入
allowance for credit losses: 貸倒引当金
advertising: ad, ads, 広告, 広告宣伝, 宣伝, 広宣
information technology: IT, 情報技術
operating: 営業活動
marketing: マーケティング, マーケ, 販促, 販促費, mktg
compensation: 人件費, 報酬, 給与, 賃金, wages, payroll
benefits: 給付, 福利厚生
fuel: 燃料, 燃油
rent: 賃料, 家賃
lease: リース, 賃借, 賃貸
tax: 税, 税金
deferred: 繰延
interest: 利息, 金利
litigation: 訴訟, lawsuit
settlement: 和解, 和解金
legal: 法務, 法的
fine: 制裁金, 罰金
pension: 年金
severance: 退職金, 退職費用
acquisition: 買収, acquired, acquire, acquiring, m&a, takeover, deal, 取得
divestiture: 売却, divested, disposal, divestment
gain: 売却益, 評価益, 特益
contingent consideration: 条件付対価, 条件付き対価, earnout, earn out
intangible: 無形, 無形固定資産
trademark: 商標, 商標権
obligation: commitment, 義務, 契約債務, コミットメント, 支払義務
purchase: 購入, 購買, 仕入, 仕入れ, 調達
investment: 投資, 出資
equity method: 持分法
ownership: stake, 持分, 持株比率, 出資比率
owned: own, owns, 自社保有, 保有, 所有, 自社所有
authorization: authorisation, authorized, authorised, 枠, 承認, 取得枠
remaining: 残, 残り, 残存, 未消化, left
issuance: 発行, issued, 増資
bond: 社債
commercial paper: コマーシャルペーパー
credit facility: revolver, 融資枠, 信用枠
repayment: 返済, 償還, repaid
proceeds: 調達額, 手取金
retained earnings: 利益剰余金
treasury: 自己株式
noncontrolling: non controlling, minority interest, 非支配持分, 少数株主持分
other: その他
non operating: 営業外
currency: fx, foreign exchange, foreign currency, forex, 為替
tariff: 関税
deposit: 預金, 預託, 供託, 納付
loan: 貸出, 貸出金, 融資, ローン
warranty: 保証
royalty: ロイヤルティ, ロイヤリティ
license: licence, licensing, ライセンス
fee: 手数料, 料金, フィー
incentive: インセンティブ, 奨励金
rebate: リベート
contract: 契約
segment: division, divisional, セグメント, 部門
average: avg, 平均, 期中平均
monthly: 月間, 月次, 月額
daily: a day, per day, /day, every day, each day, 毎日, 日量, 1日当たり, 1日あたり, 一日当たり, 1日, /日
weekly: 週間, 毎週
annual: 年間, yearly, 年次
quarterly: /qtr, /quarter, per quarter, 四半期ごと, 四半期

# Customers and sales
customer: client, 顧客, 顧客数, 客, 取引先, クライアント, 契約社数
membership: member, enrollment, enrolment, enrollee, subscriber, subs, 会員, 会員数, 加入者, 加入者数, 契約者, 契約者数, メンバー, 被保険者
membership fee: 会費, 年会費
paid: paying, 有料
additions: adds, 純増, 純増数
renewal: renew, renewed, 更新, 継続率
retention: 維持率, 定着率, リテンション
churn: 解約, 解約率
turnover: attrition, 離職, 回転
user: ユーザー, 利用者, ユーザー数
monthly active user: mau, maus
daily active user: dau, daus
active: アクティブ, 稼働
average revenue per user: arpu
annual recurring revenue: ARR
recurring: 経常, リカーリング, 継続課金
subscription: サブスクリプション, サブスク, 定額課金
bookings: ブッキング
billings: 請求額
order: 受注, 注文, 受注高, 発注
average selling price: asp, asps
price: pricing, px, 価格, 単価, 値上げ
mix: ミックス
large purchase: big ticket, 高額品, 高額商品
average ticket: 客単価, 平均客単価, basket size, ticket size, 客単, tkt
transaction: txn, txns, trx, 取引, 取引件数, 件数, 決済件数
customer transaction: 客数, 取引客数, 来店客数
traffic: 来店頻度, トラフィック, footfall, shopping frequency
comparable: 既存店, same store
online: web store, ecommerce, e commerce, e comm, ecom, EC, オンライン, eコマース, 電子商取引, ネット通販, 通販
digital: デジタル
direct: 直販, 直接, 直営, dtc, direct to consumer
indirect: 間接
channel: チャネル, 販路
wholesale: 卸売, 卸, 卸売り, ホールセール
retail: 小売, 小売り, リテール
distribution: 流通, 物流, 配送, 販売網
distributor: 代理店, 販売代理店
supplier: vendor, サプライヤー, 仕入先, 供給業者
partner: パートナー, 提携先
franchise: フランチャイズ
warehouse: 倉庫, 倉庫店, ウェアハウス
branch: 支店, 支社
location: 拠点, 拠点数
center: centre, センター
facility: 施設
factory: plant, 工場
manufacturing: manufactured, manufacture, 製造, 製
output: production, 生産, 生産量, 産出量
capacity: 能力, 生産能力, 処理能力
utilization: utilisation, 稼働率
shipment: shipped, 出荷, 出荷台数
deliveries: delivery, delivered, 納入, 引き渡し, 引渡し, 引渡, 納入機数, デリバリー
square foot: square feet, sq ft, sq. ft, sqft, square footage, 平方フィート, 売場面積, 売り場面積, 面積
new: 新規, 新
opened: opening, 出店, 開店, 新店, 開業, オープン
closed: closure, 閉店, 閉鎖, 退店
remodeled: remodel, 改装
relocated: relocation, 移転
country: countries, カ国, か国, ヶ国, ヵ国, 国
territory: 地域数
state: 州
city: 都市
brand: ブランド
private label: own brand, プライベートブランド, PB, 自社ブランド, 自主企画
product: 製品, 商品, プロダクト
service: svc, svcs, サービス
professional: プロフェッショナル, プロ
category: カテゴリー, カテゴリ
item: sku, skus, 品目, 品目数
patent: 特許
developer: 開発者
engineer: エンジニア, 技術者
application: app, アプリ, アプリケーション
full time: fulltime, フルタイム, 正社員, 常勤
part time: パートタイム, パート
union: unionized, unionised, 労働組合, 組合, 労組
women: female, 女性, womens, ウィメンズ, レディース
men: male, 男性, mens, メンズ
kids: children, 子供, キッズ
household: 世帯
cardholder: カード会員, カード保有者, カードホルダー
executive: エグゼクティブ
loyalty: ロイヤルティプログラム
government: 政府, 官公庁
largest: biggest, 最大, 最大手
top: 上位
consecutive: straight, in a row, running, 連続
dividend increase: 増配
dividend growth: 増配率
corporate: 本社, コーポレート
enterprise: 法人, エンタープライズ
consumer: 消費者, 個人, コンシューマー, コンシューマ
commercial: 民間, 商用, 商業
industrial: 産業, 工業, 産業用
content: コンテンツ
streaming: ストリーミング, 配信
technology: tech, 技術, テクノロジー
development: 開発
unit: 台数, ユニット
installed base: 稼働台数
traffic acquisition cost: tac, トラフィック獲得コスト, トラフィック獲得費用

# Technology
software: ソフトウェア, ソフトウエア, ソフト, SW
hardware: ハードウェア, ハードウエア, ハード, HW
cloud: クラウド
hybrid: ハイブリッド
infrastructure: infra, インフラ, インフラストラクチャー, インフラストラクチャ
consulting: コンサルティング, コンサル
automation: 自動化, オートメーション
security: セキュリティ, セキュリティー
data center: datacenter, data centre, データセンター, DC
data: データ
processing: processed, 処理, プロセッシング
network: networking, ネットワーク, ネットワーキング
compute: computing, コンピュート, コンピューティング, 演算
gaming: ゲーミング, ゲーム
graphics: グラフィックス
visualization: visualisation, 可視化, ビジュアライゼーション
semiconductor: 半導体
server: サーバー, サーバ
device: デバイス, 端末, 機器
platform: プラットフォーム
search: 検索
wearables: ウェアラブル
accessories: アクセサリー, アクセサリ, 付属品, 周辺機器
home: ホーム, 住宅
mainframe: メインフレーム
supercomputer: スーパーコンピューター, スーパーコンピュータ, スパコン
wireless: 無線, ワイヤレス
broadband: ブロードバンド
postpaid: ポストペイド
media: メディア
entertainment: エンターテインメント, 娯楽
support: サポート, 保守
solutions: ソリューション
signings: 契約高, 契約獲得額

# Finance and insurance
payment: 決済, 支払, 支払い, ペイメント
payment volume: 決済額, 決済高, 決済取扱高, 決済金額, tpv
cross border: クロスボーダー, 越境, 国境間
international transaction: 国際取引
card: カード
credential: クレデンシャル
token: トークン
merchant: 加盟店
financial institution: 金融機関
financing: ファイナンシング, 金融
credit: クレジット, 与信
debit: デビット
value added: 付加価値, VAS
assets under management: aum, 運用資産, 運用資産残高
premium: 保険料, プレミアム
premiums written: 収入保険料, 計上保険料, written premium
premiums earned: 既経過保険料, earned premium
insurance: 保険
policy: 保険契約
claims: 保険金, 請求
reserve: 準備金, 埋蔵量
underwriting: 引受
reinsurance: 再保険
noninterest: non interest, 非金利
charge off: 貸倒償却
nonperforming: non performing, 不良債権
mortgage: 住宅ローン

# Health
medical: 医療, メディカル
health: ヘルス, 健康
pharmaceutical: pharma, 医薬品, 医薬, 製薬
innovative: 革新的
pharmacy: 薬局, 調剤, 薬剤
prescription: scripts, script, 処方箋, 処方, 処方せん
oncology: がん, 癌, 腫瘍, オンコロジー, 抗がん剤
immunology: 免疫, イムノロジー
neuroscience: 神経科学, 神経, 中枢神経, 精神・神経
cardiovascular: 循環器, 心血管
pulmonary hypertension: 肺高血圧症, 肺高血圧
infectious disease: 感染症
vaccine: ワクチン
metabolism: 代謝
surgery: surgical, 外科, 手術
orthopaedics: orthopedics, ortho, 整形外科, 整形
vision: 眼科, ビジョン, 視力
electrophysiology: 電気生理
contact lens: コンタクトレンズ
diagnostics: 診断
patient: 患者
physician: doctor, 医師
hospital: 病院
employer: 雇用主
individual: 個人向け
community: コミュニティ
retirement: 退職者
risk based: リスクベース
cyberattack: cyber attack, サイバー攻撃

# Energy, industry and transport
upstream: 上流, 川上, アップストリーム, e&p
downstream: 下流, 川下, ダウンストリーム
energy: エネルギー
chemical: chem, chems, 化学, 化学品, ケミカル
specialty: speciality, 特殊, スペシャルティ, スペシャリティ
oil: 石油, 油
crude: 原油
natural gas: 天然ガス
gas: ガス
liquids: 液体, 液分
oil equivalent: boe, 石油換算, 原油換算
barrel: bbl, バレル
refining: refinery, 精製, 製油所
throughput: 処理量, 通油量
exploration: 探鉱
gasoline: ガソリン
electricity: 電力
renewable: 再生可能
emissions: 排出量, 排出
greenhouse gas: ghg, 温室効果ガス
structural: 構造的
savings: 削減額, 節減
airplane: aircraft, plane, jet, 航空機, 旅客機, 機体
commercial airplane: 民間機, 商用機
defense: defence, 防衛, 国防
space: 宇宙
program: programme, プログラム
engine: エンジン
automotive: auto, autos, 自動車, 車載, オートモーティブ
vehicle: 車両
equipment: 設備, 装置, 用具
parts: 部品
materials: 材料, 資材, 素材
building materials: 建材, 建築資材
construction: 建設
freight: 貨物, 運賃
carload: carloading, load, 貨車数, 輸送車両数, 積載車両数, カーロード
intermodal: インターモーダル, 複合輸送
bulk: バルク
coal: 石炭
grain: 穀物
fertilizer: 肥料
metals: 金属
minerals: 鉱物
forest: 林産
plastics: プラスチック
surcharge: サーチャージ
locomotive: 機関車
train: 列車
car: 貨車
velocity: 速度
dwell: 滞留時間, 滞留
length: 長さ
productivity: 生産性
route: 路線, ルート
mile: マイル
ton: tonne, トン
passenger: 旅客, 乗客
load factor: 搭乗率
occupancy: 入居率, 客室稼働率
room: 客室

# Consumer goods
food: 食品, 食料品
fresh: 生鮮
sundries: 雑貨, 日用品
non_food: 非食品, nonfood
beverage: drink, 飲料
sparkling: carbonated, 炭酸
soft drink: 清涼飲料
juice: 果汁, ジュース
water: 飲料水
coffee: コーヒー
tea: 茶
dairy: 乳製品
snack: スナック, 菓子
concentrate: 原液, 濃縮液
finished: 完成品, 最終製品
bottling: bottler, ボトリング, ボトラー
case: ケース
serving: 杯
restaurant: レストラン
footwear: shoe, sneaker, フットウェア, フットウエア, シューズ, 靴
apparel: clothing, アパレル, 衣料, 衣料品
denim: デニム
cosmetics: makeup, 化粧品, コスメ, メイクアップ, メイク
skincare: skin care, スキンケア
haircare: hair care, ヘアケア
fragrance: フレグランス, 香水
bath: バス用品
salon: サロン
appliance: 家電
furniture: 家具
tools: 工具
lumber: 木材
paint: 塗料
garden: 園芸, ガーデン
plumbing: 配管
electrical: 電材
flooring: 床材
ancillary: 付帯, 付随, 併設
demand: 需要
endorsement: エンドースメント, スポンサー契約
overhead: 間接費, オーバーヘッド
pre opening: preopening, 開業前, 開店前, 開店準備
shrink: shrinkage, 棚卸減耗
operating cash flow loss: cash used by operating activities, cash used in operating activities, cash used in operations, cash used by operations, cash flows used in operating activities, operating cash outflow
net debt to capital: net debt/cap, net debt/capital
price mix: P/M, 価格・ミックス, 価格/ミックス, price/mix, p/mix, px/mix
versus consensus: beat consensus of, beat estimates of, beat expectations of, above expectations of
gallon: gal
beat: ビート
irs: internal revenue service
free cash flow loss: free cash burn, free cash outflow, fcf burn
train length: 列車長
adjusted net income per_share: operating eps, operating earnings per share, op eps
net: ネット, 正味
special dividend: 特配
equity deficit: stockholders deficit, shareholders deficit, 債務超過
airline ticket: 航空券
rental car: レンタカー
department of justice: 司法省
one time: 一時, 一過性, 一時的
conversion: 変換, 転換率, コンバージョン
analytics: 分析, アナリティクス
carrying value: with a book value, net book value
average discount: average discount rate
credit loss: expected credit loss, expected credit losses
covid: コロナ, コロナ禍
