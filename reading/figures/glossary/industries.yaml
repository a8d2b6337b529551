# More words, as in words.yaml: the English that filings use, then the phrases that mean it.
# A key is read before words.yaml applies, so it uses that file's keys: "output", not "production".
# Keys leave out "of", "in" and "for", which would be read as grammar in a Japanese sentence.
# A key with an underscore is one term. It keeps "fixed income" from being read as a kind of profit.
# An abbreviation here overrides a filing's own, so those with several common meanings are left out.

# Income statement
other income: 雑収入
nonoperating income: 営業外収益, 営業外収入
nonoperating: non operating
nonoperating expense: 営業外費用
nonoperating income expense: 営業外損益, 営業外収支
investment income: 投資収益, 運用収益, 資産運用収益, 投資収入
dividend income: 受取配当金, 受取配当, 配当収入
equity method income: 持分法投資利益, 持分法投資損益
comprehensive: 包括
accumulated other comprehensive income: AOCI, その他の包括利益累計額, その他包括利益累計額, 累積その他の包括利益
other comprehensive income: その他の包括利益, その他の包括損益
currency gain: 為替差益
currency loss: 為替差損
currency gain loss: 為替差損益
gain loss: 売却損益, 評価損益
translation: 換算差額
currency translation adjustment: 為替換算調整勘定, 為替換算調整額, 為替換算調整
currency translation: 為替換算, 外貨換算
remeasurement: 再測定
revaluation: 再評価, 評価替え
unrealized: unrealised, 未実現
unrealized gain: 含み益
unrealized loss: 含み損
unrealized gain loss: 含み損益
realized: realised
realized gain: 実現益, 実現利益
realized loss: 実現損, 実現損失
realized gain loss: 実現損益
nonrecurring: non recurring, 非経常, 非継続的
noncash: non cash, 非現金, 非資金
special item: 特別項目, 特殊項目
special: 特別
adjustment: 調整額, 調整項目
elimination: elims, 消去, 相殺消去
intersegment: inter segment, セグメント間, 部門間
intercompany: inter company, 会社間, グループ内
unallocated: 配賦不能, 未配賦, 未配分, 非配賦
allocation: 配賦, 配分
corporate expense: 全社費用, 全社経費, 本部費用, 本部経費
selling expense: 販売費, 販売経費
administrative: admin
administrative expense: 管理費, 事務費
fixed cost: 固定費
variable cost: 変動費
labor: labour, 労務, 労働
processing: 加工
salaries: 給料, 基本給
bonus: 賞与
commission: 販売手数料, 歩合
outsourcing: 外注, 外部委託, 業務委託
purchased services: 購入サービス, 外部サービス
professional fee: 専門家報酬, 専門家費用
occupancy cost: 店舗賃借関連費, 占有費用
utilities expense: 水道光熱費, 光熱費
maintenance: 整備, 保全
repair: 修繕, 修理, 補修
travel: 旅行, 旅費, 出張
shipping: 送料, 発送
handling: 荷役
packaging: 包装, 包材, 梱包
raw materials: raw mats, 原材料, 原料
supplies: 消耗品, 貯蔵品
promotion: promo, 販売促進
discount: 値引き, 値引, 割引
markdown: mark down, 値下げ販売
sales returns: 返品
refund: 返金, 還付, 払い戻し, 払戻
bad debt: 貸倒損失
integration: 統合
separation: 分離
spin_off: spin off, spinoff, スピンオフ, 分社化
merger: 合併, 経営統合
termination: 解除, 打ち切り
exit: 撤退
abandonment: 廃棄, 除却
transformation: 変革
depletion: 減耗償却, 減耗償却費
accelerated_depreciation: accelerated depreciation, 加速償却
accumulated depreciation: 減価償却累計額
accumulated amortization: 償却累計額
amortization: amort
depreciation: depr, deprec
useful life: 耐用年数
capitalized: capitalised, 資産計上, 資産化
donation: 寄付, 寄附, 寄付金
subsidy: 補助金, 助成金
disaster: 災害
wildfire: 山火事
covid: coronavirus, 新型コロナウイルス, 新型コロナ
inflation: インフレ
net income common shareholders: 普通株主帰属利益, 普通株主に帰属する純利益
attributable: 帰属, 親会社株主に帰属する, 親会社株主帰属
nopat: net operating profit after tax, 税引後営業利益
invested_capital: invested capital, 投下資本
reclassification: 組替, 組み替え, 組替調整, 振替
reconciliation: 調整表
subtotal: 小計
research: 研究

# Balance sheet
restricted cash: 拘束性現金, 拘束性預金, 制限付き現金, 制限付現金, 使途制限付現金
restricted: 制限付き, 制限付, 譲渡制限付, 譲渡制限付き
unrestricted: 非拘束, 制限なし
liquidity: 流動性
money_market: money market, マネーマーケット, マネー・マーケット
money_market fund: MMF
certificate deposit: 譲渡性預金
time deposit: 定期預金
debt securities: 負債証券, 債務証券, 負債性証券
equity securities: 持分証券, 持分有価証券, 資本性証券
nonmarketable: non marketable, 非市場性, 市場性のない
available_for_sale: available for sale, AFS, 売却可能
held_to_maturity: held to maturity, HTM, 満期保有, 満期保有目的
held_for_sale: held for sale, HFS, 売却目的保有, 売却目的, 売却予定
united states treasury securities: 米国債, 米国国債, 米財務省証券
government bond: 国債
municipal: muni, 地方債, 地方自治体, 自治体
mortgage backed securities: MBS, 住宅ローン担保証券, モーゲージ証券
asset backed securities: 資産担保証券
fair value: 公正価値, 時価
carrying value: 帳簿価額, 簿価, 帳簿価格
amortized cost: 償却原価
historical cost: 取得原価
other receivables: 未収入金, 未収金
notes receivable: 受取手形
financing receivables: 金融債権
receivables: A/R, 営業債権, 売掛債権, 債権
payables: A/P, 営業債務, 買掛債務, 買入債務
unbilled: 未請求
allowance doubtful accounts: 貸倒見積額
finished goods: 製品在庫, 完成品在庫
work process: WIP, 仕掛品, 仕掛かり品
obsolescence: 陳腐化
lifo: 後入先出法, 後入先出
fifo: 先入先出法, 先入先出
prepaid: pre paid, 前払, 前払い, プリペイド
prepayment: 前払金, 前渡金
accrued: 未払, 未払い, 未払金
unpaid claims: 未払保険金, 未払い保険金
noncurrent: 非流動
noncurrent liabilities: 固定負債
land: 土地, 用地
buildings: 建物
machinery: 機械
fixtures: 什器, 備品
leasehold improvements: 賃借物件改良費, リース物件改良費, 建物附属設備
construction progress: 建設仮勘定
long lived assets: 長期性資産, 長期資産
tangible: 有形
indefinite lived: 耐用年数を確定できない, 耐用年数不確定, 非償却
customer relationships: 顧客関係, 顧客関連資産
trade name: tradename, 商号
intellectual property: 知的財産, 知的財産権, 知財
process r&d: ipr&d, 仕掛研究開発, 仕掛研究開発費, 仕掛中の研究開発
affiliate: 関連会社, 関係会社
subsidiary: 子会社
unconsolidated: 非連結
joint venture: JV, 合弁, 合弁会社, 合弁事業, ジョイントベンチャー
variable interest entity: VIE, 変動持分事業体
related_party: related party, 関連当事者
common stock: 普通株式, 普通株
preferred: pref
preferred stock: 優先株式, 優先株
paid_in_capital: additional paid in capital, paid in capital, APIC, 資本剰余金, 払込剰余金, 資本準備金
par value: 額面
retained earnings: 内部留保, 留保利益
accumulated_deficit: accumulated deficit, 累積損失, 累積赤字, 累損, 欠損金
treasury stock: 金庫株, 自己株
redeemable: 償還可能
noncontrolling: NCI, 非支配株主持分, 非支配株主, 少数株主
shareholders: 株主
capital: 資本
tangible equity: TBV, 有形純資産, 有形簿価
tangible equity per_share: TBVPS
equity per_share: 一株純資産
days sales outstanding: DSO, 売上債権回転日数, 売掛金回転日数
days inventory: DIO, 在庫日数, 在庫回転日数, 棚卸資産回転日数
days payable outstanding: DPO, 仕入債務回転日数, 買掛金回転日数
days: 日数
inventory turnover: turns, stock turns, stock turn, inventory turns, 在庫回転率, 在庫回転数, 棚卸資産回転率
identifiable: 識別可能
definite lived: 耐用年数を確定できる

# Cash flow, dividends and buybacks
cash paid income tax: cash taxes, 法人税支払額, 法人税等の支払額, 納税額
interest paid: 利息支払額, 利息の支払額, 利払い額
capex: 設備投資支出, 有形固定資産の取得, 有形固定資産取得, 固定資産の取得, 資本投資
buybacks: repurchases of shares, 自己株式買付, 自社株式取得, 自社株の取得, 自社株の買い戻し, 株式買い戻し, 株式買戻し, 買戻し, バイバック
accelerated_buybacks: accelerated share repurchase, accelerated stock repurchase, accelerated buyback, ASR, 加速型自社株買い
special dividend: 特別配当
quarterly dividend: 四半期配当
declared: 宣言, 決議
retired: 消却
excise tax: 物品税
offering: 公募, 売出し, 売り出し
initial public offering: IPO, 新規株式公開, 新規上場
stock split: 株式分割
warrant: 新株予約権
withholding: 源泉徴収, 源泉
purchase consideration: 買収対価, 取得対価
consideration: 対価
business combination: 企業結合
synergy: シナジー

# Debt, derivatives and leases
long term debt: 長期借入金, 長期債務, 長期有利子負債
current portion: 一年内返済予定, 流動部分
senior notes: シニア債, シニアノート, 優先社債
subordinated: 劣後
subordinated debt: sub debt, 劣後債
convertible: 転換型
convertible notes: 転換社債, 転換社債型新株予約権付社債
term loan: タームローン, ターム・ローン
credit facility: コミットメントライン, 借入枠, 与信枠, クレジットファシリティ, 信用供与枠
letter credit: 信用状
secured: 有担保, 担保付, 担保付き
unsecured: 無担保
collateral: 担保
pledged: 差入, 差し入れ
nonrecourse: non recourse, 非遡及
principal: 元本, 元金
maturity: 満期, 償還期限, 返済期限
coupon: 表面利率
interest rate: 利率
fixed rate: 固定金利
floating rate: 変動金利
fixed: 固定
effective: 実効
weighted: wtd, 加重
unamortized: 未償却
unused: 未使用
undrawn: 未実行, 未引出
available: 利用可能
refinancing: refi, 借り換え, 借換, 借換え
extinguishment: 消滅, 早期償還, 繰上償還
covenant: 財務制限条項, コベナンツ
leverage: レバレッジ
interest coverage: インタレストカバレッジ, インタレスト・カバレッジ
rating: 格付け, 格付
investment grade: 投資適格
securitization: securitisation, 証券化
derivative: 金融派生商品
notional: 想定元本
forward contract: 先渡契約, 先渡し契約
currency forward contract: 為替予約
futures: 先物
counterparty: 取引相手
operating lease: オペレーティングリース, オペレーティング・リース
finance lease: ファイナンスリース, ファイナンス・リース
lease liabilities: リース債務
right use assets: 使用権資産, ROU assets
sublease: 転貸
lease cost: リース料
remaining lease term: 残存リース期間
lessor: 貸手, 貸し手
lessee: 借手, 借り手
minimum: 最低限
leaseback: リースバック
hedge: ヘッジ取引
interest rate swap: 金利スワップ
debentures: 無担保社債
undiscounted: 割引前
imputed interest: 利息相当額
present value: 現在価値
contractual: 契約上, 約定
sensitivity: 感応度
unobservable: 観察不能
agency: 政府機関

# Tax
federal: 連邦
statutory: 法定
state tax: 州税
deferred tax assets: DTA, 繰延税金資産
deferred tax liabilities: DTL, 繰延税金負債
valuation_allowance: valuation allowance, 評価性引当金, 評価性引当額, 評価引当金
unrecognized: unrecognised, 未認識
unrecognized tax benefits: UTB, 未認識税務ベネフィット, 未認識税務便益, 未認識の税務ベネフィット
uncertain tax position: 不確実な税務ポジション
tax benefit: 税務便益, 税務ベネフィット, 税務上の便益, 税務メリット
tax credit: 税額控除
loss_carryforward: net operating loss, net operating losses, net operating loss carryforward, operating loss carryforward, tax loss carryforward, loss carryforward, nol carryforward, NOL, 繰越欠損金
carryforward: carry forward, 繰越, 繰り越し
deduction: 損金算入, 所得控除
nondeductible: non deductible, 損金不算入
taxable: 課税
tax exempt: 非課税, 免税
repatriation: 本国送金, 本国還流, 資金還流
transition tax: 移行税
transfer price: 移転価格
undistributed: 未分配
audit: 監査
property tax: 固定資産税
sales_tax: sales tax, 売上税
value_added_tax: value added tax, VAT, 付加価値税
penalty: 加算税, 違約金, 課徴金
state aid: 国家補助
statute limitations: 時効, 除斥期間
jurisdiction: 法域, 税務管轄
unremitted: 未送金
reinvested: 再投資
local tax: 地方税

# Pensions and stock pay
defined benefit: 確定給付
defined_contribution: defined contribution, 確定拠出
postretirement: post retirement, 退職後
benefit obligation: 給付債務, 退職給付債務
plan assets: 年金資産, 制度資産
funded status: 積立状況, 積み立て状況
underfunded: 積立不足, 積み立て不足
service cost: 勤務費用
actuarial: 数理計算上, 保険数理
curtailment: 制度縮小
plan: 制度
restricted stock unit: RSU, 譲渡制限付株式ユニット, 制限付株式ユニット
performance stock unit: 業績連動型株式ユニット
stock option: ストックオプション, ストック・オプション
employee stock purchase plan: ESPP, 従業員株式購入制度, 従業員持株制度
granted: 付与
vested: 権利確定
unvested: non vested, nonvested, 権利未確定, 未確定
exercised: 行使, 権利行使
forfeited: 失効, 没収
dilutive: 希薄化効果, 希釈化
antidilutive: anti dilutive, 逆希薄化
stock compensation: stock based comp, share based comp, 株式報酬費, 株式に基づく報酬, 株式型報酬
employer contributions: 事業主拠出, 雇用主拠出, 会社拠出
net periodic benefit cost: 純期間給付費用, 退職給付費用
nonqualified: non qualified, 非適格
awards: 報奨, アワード
volatility: 変動性
directors: 取締役

# Commitments and contingencies
purchase obligation: 購入義務, 購入債務, 購買義務, 購入契約残高
unconditional: 無条件
noncancelable: non cancelable, non cancellable, noncancellable, 解約不能, 取消不能
contingent: 偶発, 条件付, 条件付き
guarantee: 債務保証, 保証債務
indemnification: 補償
damages: 損害賠償, 賠償金, 賠償
class action: 集団訴訟
plaintiff: 原告
antitrust: 反トラスト, 独占禁止法, 独禁法
regulatory: 規制
environmental: 環境対策, 環境関連
remediation: 浄化, 修復
asset retirement obligation: ARO, 資産除去債務
asbestos: 石綿, アスベスト
recall: リコール
self insurance: 自家保険
workers compensation: 労災, 労災保険, 労働者災害補償
personal injury: 人身傷害, 人身事故
performance obligation: 履行義務
current backlog: cRPO
concentration: 集中度
subsequent event: 後発事象

# Segments, channels and kinds of customer
reportable segment: 報告セグメント
operating segment: 事業セグメント
external: 外部, 外販, 社外
internal: 内部, 社内
third_party: third party, 3P, 第三者, サードパーティ, サードパーティー, サード・パーティ
first_party: first party, ファーストパーティ, ファーストパーティー
geographic: 地理的
export: 輸出
import: 輸入
small business: 中小企業, 小規模企業, 小規模事業者
middle_market: middle market, mid market, midmarket, 中堅企業, ミドルマーケット
institutional: 機関投資家
public: 公共, 公的
education: 教育, 文教
student: 学生
residential: resi, 住宅用, 家庭用, 居住用
nonresidential: non residential, non resi, nonres, 非住宅
commercial: 業務用, 商業用
agriculture: 農業, 農業用
contractor: 請負業者, 施工業者, 工事業者
dealer: 販売店, ディーラー
reseller: 再販業者, リセラー
retailer: 小売業者, 小売店
wholesaler: 卸売業者, 卸業者
agent: 代理人
broker: 仲介業者
brokerage: 仲介
aftermarket: アフター・マーケット, 市販用
replacement: 交換, 買い替え, 買替
installation: 据付, 据え付け, 設置
implementation: 導入支援
training: 研修
advisory: 助言
supply chain: 供給網, サプライチェーン, サプライ・チェーン
supply: 供給
transportation: 輸送, 運輸, 運送
storage: 貯蔵, 保管
legacy: 旧来型, 従来型
noncore: non core, 非中核, ノンコア
existing: 既存
emerging: 新興
developed_markets: developed market, 先進国, 先進国市場
developing_markets: developing market, 途上国, 発展途上国
seasonal: 季節, 季節商品
temporary: 臨時
hourly: 時給, 時間給
salaried: 月給制
nonmember: non member, 非会員
nonunion: non union, 非組合員, 非組合
collective bargaining: 団体交渉, 労働協約
hire: 新規採用
safety: 安全
injury: 負傷, 傷害
accident: 事故
satisfaction: 満足度
headquarters: HQ, 本部
office: オフィス, 事務所, 営業所
laboratory: lab, 研究所, 検査室
independent: 独立系
strategic: 戦略的
resources: 資源

# Regions that places.yaml does not hold
rest world: ROW, その他地域, その他の地域
international: 非米国
western: 西部
eastern: 東部
northern: 北部
southern: 南部
central: 中部
northeast: north east, 北東部
southeast: south east, 南東部
northwest: north west, 北西部
southwest: south west, 南西部
midwest: 中西部
west coast: 西海岸
east coast: 東海岸
gulf coast: メキシコ湾岸
gulf mexico: メキシコ湾
western europe: 西欧, 西ヨーロッパ
eastern europe: 東欧, 東ヨーロッパ
southeast asia: 東南アジア
nordic: 北欧
western hemisphere: 西半球
pacific: 太平洋
atlantic: 大西洋
caribbean: カリブ海, カリブ
oceania: 大洋州
mainland: 本土
hong kong: 香港
macau: macao
netherlands: オランダ
belgium: ベルギー
norway: ノルウェー
turkey: turkiye, トルコ
puerto rico: プエルトリコ
urban: 都市部
suburban: 郊外
rural: 農村部, 地方部

# Retail
gas station: 給油所, ガソリンスタンド
merchandise: merch, 物販
general merchandise: 一般商品, 総合商品
grocery: 食料雑貨
consumables: 消耗財, 消費用品
hardlines: hard lines, 耐久雑貨
softlines: soft lines
household products: 家庭用品
home furnishings: 家具・インテリア, 家庭用装飾品
decor: 装飾, インテリア
kitchen: 台所
lighting: 照明
outdoor: 屋外
indoor: 屋内
electronics: 電子機器
consumer electronics: 民生機器, 民生用電子機器
toys: 玩具, おもちゃ
sporting goods: スポーツ用品
jewelry: jewellery, 宝飾, 宝飾品, ジュエリー
watches: 腕時計, 時計
office supplies: 事務用品
books: 書籍
optical: 光学, 眼鏡, メガネ
hearing aid: 補聴器
tire: tyre, タイヤ
department store: 百貨店
convenience store: c store, コンビニ, コンビニエンスストア
supermarket: 食品スーパー
drugstore: drug store
physical store: 実店舗, リアル店舗
new store: 新規店, 新規店舗
company_operated store: 直営店, 直営店舗
company_operated: company operated
franchised store: FC店, フランチャイズ店
licensed store: ライセンス店, ライセンス店舗
distribution center: 物流センター, 配送センター, 物流拠点, 物流施設
fulfillment: fulfilment
pickup: 店頭受取, 店頭受け取り, 店舗受取
omnichannel: omni channel, オムニチャネル
gross merchandise volume: GMV, gross merchandise value, 流通総額, 流通取引総額, 総流通額
average order value: AOV, 平均注文額, 平均注文単価, 注文単価
average unit retail: AUR
units per transaction: UPT
seller: 出品者, 販売者, 売り手
buyer: 購入者, 買い手
visit: 来店, 来店回数
gift card: ギフトカード, 商品券
rewards: 特典, リワード
comparable sales: same restaurant sales, comparable restaurant sales, same shop sales, identical sales, identical store sales, ID sales, SSSG, 同一店舗売上高, 同一店舗売上, 既存店舗売上高, 既存店舗売上

# Restaurants
systemwide: system wide, システム全体, チェーン全体
systemwide sales: チェーン全店売上高, チェーン売上高
franchisee: 加盟店オーナー
refranchising: 再フランチャイズ化, リフランチャイズ, フランチャイズ化
average unit volume: AUV
restaurant: 飲食店
foodservice: food service, 外食, フードサービス
food cost: 食材費, 食材コスト
guest: 宿泊客, 来店客
drive thru: ドライブスルー
takeout: 持ち帰り, テイクアウト

# Food, drink and household goods
consumer products: 消費財
beer: ビール
spirits: 蒸留酒
alcohol: 酒類, アルコール
nonalcoholic: non alcoholic, ノンアルコール, 非アルコール
energy beverage: エナジードリンク, エナジー飲料
sports beverage: スポーツドリンク, スポーツ飲料
ready beverage: RTD
plant_based: plant based, 植物性, 植物由来
sweetener: 甘味料
sugar: 砂糖
confectionery: 製菓, 菓子類
frozen: 冷凍
refrigerated: 冷蔵
meat: 食肉, 精肉
beef: 牛肉
pork: 豚肉
chicken: 鶏肉
poultry: 家禽
seafood: 水産, 水産物
egg: 鶏卵
milk: 牛乳
prepared food: 加工食品, 調理済み食品, 惣菜
condiment: 調味料
spice: 香辛料
ingredient: 食品素材
nutrition: 栄養
supplement: サプリ, サプリメント
infant formula: 粉ミルク, 乳児用ミルク
baby: 乳幼児
diaper: おむつ, オムツ, 紙おむつ
feminine: 生理用品
detergent: 洗剤
laundry: 洗濯
oral care: 口腔ケア, オーラルケア
toothpaste: 歯磨き粉
beauty: 美容, ビューティ
tobacco: たばこ, 煙草
cigarette: 紙巻たばこ, 紙巻きたばこ, 紙巻タバコ, 紙巻きタバコ
heated tobacco: 加熱式たばこ, 加熱式タバコ
smoke_free: smoke free, 煙の出ない, スモークフリー
smokeless: 無煙
commodity: 市況商品
corn: トウモロコシ, とうもろこし
soybean: 大豆
wheat: 小麦
oilseed: 油糧種子
seed: 種子
crop protection: 農薬

# Apparel
outerwear: アウター, アウターウェア
underwear: 下着, 肌着
leather goods: 革製品, 皮革製品
luxury: 高級品, ラグジュアリー
youth: 若年層
textile: 繊維
cotton: 綿花
full_price: full price, 定価, 正価, フルプライス
off_price: off price, オフプライス

# Autos and parts
new vehicle: 新車
used_vehicle: used vehicle, used car, pre owned vehicle, 中古車
passenger car: 乗用車
commercial vehicle: 商用車
truck: トラック
electric vehicle: BEV, 電気自動車, 電動車
hybrid vehicle: HEV, ハイブリッド車
plug hybrid: PHEV, プラグインハイブリッド
internal combustion engine: 内燃機関, 内燃エンジン
motorcycle: 二輪車, 二輪, オートバイ
unit: 販売台数
unit output: 生産台数
wholesale unit: 卸売台数, 卸売販売台数
deliveries: 納車, 納車台数, 引渡台数, 引き渡し台数, 納入台数, 引渡戸数, 引き渡し戸数, 引渡し戸数
battery: 電池, 蓄電池
charging: 充電
energy storage: 蓄電, エネルギー貯蔵
autonomous: 自動運転, 自律
powertrain: パワートレイン, パワートレーン
transmission: 変速機, 送電
regulatory credit: 規制クレジット, 排出枠, 排出権クレジット
residual value: 残価, 残存価額, 残存価値
spare parts: 補修部品, 交換部品, 予備部品, スペアパーツ

# Pharmaceuticals
drug: 治療薬, 薬品
new drug: 新薬
generic: 後発医薬品, 後発品, 後発薬
biosimilar: バイオ後続品
biologic: 生物学的製剤, 生物製剤, バイオ医薬品
biopharmaceutical: biopharma, バイオファーマ
otc: over the counter, OTC医薬品, 市販薬, 一般用医薬品
therapy: 治療, 療法
gene: 遺伝子
cell: 細胞
antibody: 抗体
plasma: 血漿
clinical: 臨床
clinical trial: 臨床試験, 治験
preclinical: pre clinical, 前臨床, 非臨床
indication: 適応症
candidate: 候補品, 候補薬
upfront: up front, 契約一時金, 一時金
collaboration: 共同開発, 協業, 提携
alliance: アライアンス
exclusivity: 独占権, 独占販売権
patent expiration: 特許切れ, 特許満了, 特許失効
rare disease: 希少疾患, 希少疾病
disease: 疾患, 疾病
diabetes: 糖尿病
obesity: 肥満症, 肥満
hematology: haematology, 血液疾患, 血液内科, 血液がん
respiratory: 呼吸器
inflammation: 炎症
dermatology: derm, 皮膚科, 皮膚疾患
ophthalmology: 眼科領域, 眼疾患
gastroenterology: 消化器
renal: 腎臓, 腎疾患
liver: 肝臓, 肝疾患
hepatitis: 肝炎
antiviral: 抗ウイルス, 抗ウイルス薬
virology: ウイルス学
multiple_myeloma: multiple myeloma, 多発性骨髄腫
multiple_sclerosis: multiple sclerosis, 多発性硬化症
psoriasis: 乾癬
pain: 疼痛
aesthetics: 美容医療
animal: 動物, 動物用
animal health: 動物薬, 動物用医薬品
livestock: 家畜, 畜産
companion animal: 伴侶動物, コンパニオンアニマル
life sciences: 生命科学, ライフサイエンス
milestone: マイルストン, マイルストーン

# Medical technology
medical device: 医療機器, 医療用機器
instrument: 器具, 計測器
procedure: 症例, 症例数, 手技, 手技件数, 手術件数
robotic: ロボット, ロボット支援
hips: 股関節, 人工股関節
knees: 膝関節, 人工膝関節, ひざ関節
spine: 脊椎
trauma: 外傷
extremities: 四肢
heart: 心臓
structural heart: 構造的心疾患
heart failure: 心不全
heart valve: 心臓弁
cardiac rhythm: 不整脈, 心調律
vascular: 血管
neurovascular: 脳血管
neuromodulation: 神経刺激
catheter: カテーテル
endoscopy: 内視鏡
urology: 泌尿器, 泌尿器科
wound: 創傷
dental: 歯科
imaging: 画像診断
ultrasound: 超音波
molecular: 分子
reagent: 試薬
testing: 検査, 試験
sequencing: 配列解析
continuous glucose monitoring: CGM, 持続血糖測定, 持続血糖測定器
dialysis: 透析

# Managed care and providers
health insurance: 医療保険
medicare: 高齢者向け公的医療保険
medicare advantage: メディケアアドバンテージ, メディケア・アドバンテージ
medicaid: 低所得者向け公的医療保険
medical cost: 医療給付費, 医療コスト
medical care ratio: MBR, health benefits ratio, HBR, benefit expense ratio, medical benefits ratio, 医療給付費率, 医療コスト比率, メディカルロスレシオ, メディカル・ロス・レシオ
fee based: 手数料ベース, フィーベース, 手数料型
self funded: 自家保険型
value based: 価値ベース, バリューベース
pharmacy benefit: 薬剤給付, 薬剤給付管理
behavioral: behavioural, 行動医療, メンタルヘルス
provider: 医療機関, 医療提供者, プロバイダー
clinic: 診療所
nurse: 看護師
admissions: 入院件数, 入院患者数
inpatient: 入院
outpatient: 外来
emergency: 救急
bed: 病床, 病床数
payer: payor, 保険者, 支払者
reimbursement: 保険償還, 診療報酬
uninsured: 無保険, 付保対象外

# Banks
bank: 銀行
banking: 銀行業務
investment banking: 投資銀行, 投資銀行業務
lending: 貸付, 貸し出し
loan: 貸付金, 貸出債権
net interest income: 純利息収入, 純利息収益, 純金利利益, 正味受取利息, ネット金利収入, 資金収支
net interest margin: 純利ざや, 純利鞘, 純利息マージン, 純金利利ざや, 純金利利鞘, 利ザヤ, ネット・インタレスト・マージン
interest income: 金利収入, 金利収益, 利息収益
interest expense: 支払金利, 支払い利息, 金利負担, 利息負担
noninterest income: 非金利収入, 非金利収益, 非利息収入, 非利息収益
noninterest: 非利息
interest bearing: 有利息, 利付, 利付き, 有利子
noninterest bearing: 無利息, 無利子
earning_assets: earning assets, interest earning assets, 利付資産, 収益資産, 利息獲得資産
demand deposit: 要求払預金, 要求払い預金
checking: 当座預金
savings deposit: 貯蓄預金, 普通預金
brokered: ブローカー経由
funding: 資金調達
yield: 利回り
provision credit losses: PCL, 貸倒引当金繰入, 貸倒引当金繰入額, 貸倒引当金の繰入, 与信費用, 信用コスト, 与信コスト, 信用損失引当金繰入, 信用損失引当金繰入額, 与信関係費用
allowance credit losses: ACL, 信用損失引当金
allowance loan losses: ALLL, loan loss reserve, loan loss allowance
credit losses: 信用損失, 貸倒れ, 貸し倒れ
net charge off: NCO, 純貸倒償却, 純償却, ネットチャージオフ, ネット・チャージオフ
charge off: chargeoff, チャージオフ, 貸出金償却
recoveries: 償却債権取立益, 回収額
nonperforming loan: NPL
nonperforming assets: NPA, 不良資産
nonaccrual: non accrual, 未収利息不計上, 利息不計上
delinquency: delinquent, 延滞
delinquency rate: 延滞率
criticized: 要注意, 要注意先
foreclosed: 差し押さえ, 差押
origination: 組成, 新規実行, 融資実行
mortgage servicing rights: MSR
commercial real estate: CRE, 商業用不動産, 商業不動産
commercial industrial: C&I, 商工業
home_equity: home equity, ホームエクイティ, ホーム・エクイティ
personal: 個人用
efficiency_ratio: efficiency ratio, 効率性比率, 効率比率, 効率性レシオ, エフィシェンシーレシオ, エフィシェンシー・レシオ
pre provision: 引当前, 引当金繰入前
common equity tier: CET1
risk weighted assets: RWA, リスク加重資産, リスクアセット, リスク・アセット
supplementary leverage: SLR, 補完的レバレッジ比率
liquidity coverage: LCR, 流動性カバレッジ比率
net stable funding: NSFR, 安定調達比率
stress capital buffer: SCB, ストレス資本バッファー
standardized approach: 標準的手法
return average tangible common equity: ROTCE, 有形普通株主資本利益率, 有形自己資本利益率
tangible common equity: 有形普通株主資本
trust: 信託
overdraft: 当座貸越
account: 口座, 口座数, アカウント数
fixed_income: fixed income, フィクストインカム
bond: 債券
capital markets: 資本市場, キャピタルマーケッツ

# Cards and payments
purchase volume: 購入額, 購買額, ショッピング取扱高
cash volume: キャッシング取扱高, 現金取扱高
gross dollar volume: GDV
processing transaction: 処理件数, 処理取引件数, 決済処理件数
issuer: 発行会社, 発行体, イシュアー, イシュア
acquirer: アクワイアラー, アクワイアラ, 加盟店契約会社
interchange: インターチェンジ
assessment: 賦課金
co_brand: co brand, cobrand, co branded, cobranded, 提携カード, コブランド
contactless: 非接触, タッチ決済
remittance: 送金
installment: instalment, 分割払い, 割賦
take_rate: take rate, テイクレート, テイク・レート
fraud: 不正, 不正利用
late fee: 延滞手数料, 遅延損害金

# Insurance
property casualty: P&C, 損害保険, 損保
life insurance: 生命保険, 生保
annuity: 年金保険, 個人年金
variable annuity: 変額年金
fixed annuity: 定額年金
disability: 就業不能, 所得補償
long term care: 長期介護, 介護保険
homeowners: 住宅所有者, 住宅総合保険
personal lines: 個人保険, 個人向け保険
commercial lines: 企業保険, 企業向け保険
nonstandard: non standard, 非標準
net premiums written: NPW, NWP, 正味収入保険料, 正味計上保険料, 正味引受保険料
gross premiums written: GPW, GWP, 総収入保険料, 総計上保険料, 総引受保険料
direct premiums written: DPW, 元受保険料, 元受収入保険料
net premiums earned: NPE, NEP, 正味既経過保険料
premiums earned: 経過保険料
unearned premiums: 未経過保険料
ceded: 出再
reinsurance recoverable: 再保険回収可能額, 再保険金回収見込額
policyholder: 保険契約者
policies in_force: PIF, 保有契約件数, 保有契約数
in_force: in force, inforce, 保有契約
catastrophe: 自然災害, 大規模災害, 巨大災害
catastrophe losses: cat loss
loss adjustment expense: LAE, 損害調査費, 損害査定費
loss reserve: 支払備金, 損害準備金
future policy benefits: 責任準備金, 将来保険給付
ibnr: incurred but not reported, 既発生未報告
deferred policy acquisition cost: 繰延新契約費, 繰延保険契約獲得費用
policy acquisition cost: 新契約費, 契約獲得費用
underwriting: 引き受け, 保険引受
favorable: favourable, 有利な
unfavorable: unfavourable, 不利な
surplus: 剰余金
surrender: 解約返戻金
mortality: 死亡率
frequency: 頻度
severity: 損害規模
separate account: 特別勘定, 分離勘定
general account: 一般勘定
risk based capital: RBC比率

# Asset managers, brokers and exchanges
assets under custody: 保管資産, 保管資産残高, カストディ資産
assets under administration: AUA, 管理資産, 管理資産残高
customer assets: 預かり資産, 預り資産, 預かり資産残高
net flows: 純資金フロー, ネットフロー, 資金純増
management_fee: management fee, 運用報酬, 管理報酬, 運用手数料
performance fee: 成功報酬, 実績報酬
carried_interest: carried interest, キャリードインタレスト, キャリード・インタレスト
fee related earnings: FRE, 手数料関連利益
distributable: 分配可能
mutual fund: 投資信託, 投信, ミューチュアルファンド
etf: exchange traded fund, 上場投資信託
index: 指数
alternatives: alts, オルタナティブ, 代替投資
private_equity: private equity, プライベートエクイティ, プライベート・エクイティ, 未公開株
multi_asset: multi asset, マルチアセット, マルチ・アセット
wealth: 富裕層, ウェルスマネジメント, ウェルス・マネジメント
advisor: adviser
net asset value: NAV, 純資産価値
exchange: 取引所
clearing: 清算
listing: 上場
unlisted: 非上場, 未上場
trading volume: 出来高, 売買高, 売買代金
average daily volume: ADV, 日次平均出来高
open interest: 建玉, 建玉残高
margin_loan: margin loan, 信用取引貸付, 信用取引残高
securities lending: 証券貸借, 貸株
market_data: market data, 市場データ, マーケットデータ, マーケット・データ
analytics: 分析サービス
crypto: cryptocurrency, 暗号資産, 仮想通貨

# Real estate
real estate: 不動産
property: 物件, 物件数
ffo: funds from operations
adjusted ffo: AFFO
noi: net operating income, 純営業収益, 営業純収益, 営業純利益
rental revenue: 賃貸収入, 賃料収入, 賃貸収益, 家賃収入
base rent: 基本賃料
straight_line: straight line, 定額法
tenant: 入居者, 賃借人
vacancy: 空室, 空室率
occupancy: 入居稼働率, 賃貸稼働率, 占床率
gross leasable area: GLA, 総賃貸可能面積, 総賃貸面積
rentable: 賃貸可能
cap_rate: cap rate, capitalization rate, キャップレート, 還元利回り
redevelopment: 再開発
disposition: 物件売却
apartment: 賃貸住宅, アパート
multifamily: multi family, 集合住宅
single family: 戸建, 戸建て, 一戸建て
shopping center: ショッピングセンター, 商業施設
self storage: セルフストレージ, トランクルーム
senior housing: 高齢者住宅, シニア住宅, 高齢者向け住宅
tower: 鉄塔, 通信塔
colocation: co location
interconnection: 相互接続

# Software
annual contract value: ACV, 年間契約額, 年間契約価値
total contract value: TCV, 総契約額, 契約総額
monthly recurring revenue: MRR
net revenue retention: NRR, 売上継続率, 売上維持率, 純収益維持率, ネットリテンション
gross revenue retention: GRR
saas: software as a service
iaas: infrastructure as a service
paas: platform as a service
on_premise: on premise, on prem, オンプレミス, オンプレ
perpetual: 永久, 永続, 買い切り
term license: 期間ライセンス, 期限付きライセンス
consumption: 従量課金, 消費量
usage: 利用量, 使用量
seat: 座席, 座席数, シート数
calculated billings: 計算上の請求額
billings: ビリング, 請求高
customer acquisition cost: CAC, 顧客獲得コスト, 顧客獲得費用
internal use software: 自社利用ソフトウェア, 内部利用ソフトウェア
ai: artificial intelligence, 人工知能
generative ai: genai, gen ai, 生成ai
machine learning: 機械学習
cybersecurity: cyber security, サイバーセキュリティ, サイバーセキュリティー
information: 情報
operating system: 基本ソフト
human capital: 人的資本
design: 設計
engineering: エンジニアリング

# Internet and media
unique visitor: ユニークビジター, ユニークユーザー
page view: pageview, ページビュー
cost per click: CPC
advertiser: 広告主
ad_supported: ad supported, 広告付き, 広告付
publisher: 出版社
publishing: 出版
video: 動画, 映像
music: 音楽
audio: 音声
viewing: 視聴
viewer: 視聴者, 視聴者数
hours: 時間数
broadcast: 放送
television: TV, テレビ
film: 映画
theatrical: 劇場, 劇場公開
box office: 興行収入, 興収
programming: 番組
retransmission: 再送信
licensed content: ライセンス作品, ライセンスコンテンツ
sports rights: スポーツ放映権
newspaper: 新聞
magazine: 雑誌
circulation: 発行部数
theme park: テーマパーク
attendance: 入場者数, 入園者数, 来場者数, 動員数
ticketing: チケット販売
console: 家庭用ゲーム機, ゲーム機
gross bookings: 総予約額, 予約総額, グロスブッキング
reservation: 予約
trip: 乗車回数, トリップ数
ridesharing: ride sharing, rideshare, 配車, ライドシェア
driver: 運転手

# Telecoms
telecommunications: telecom, telco, 電気通信
communications: comms, 通信
mobile: 携帯
phone: 電話
wireless phone: 携帯電話
smartphone: smart phone, スマホ
wireline: 有線, 固定通信
fixed wireless: FWA, 固定無線
fiber: fibre, 光ファイバー, 光ファイバ, 光回線
connection: 回線, 回線数, 接続, 接続数
spectrum: 周波数, 周波数帯
satellite: 衛星, 人工衛星
postpaid: post paid, 後払い
gross additions: gross adds, 新規加入, 新規加入数
carrier: 通信事業者, 通信キャリア
average revenue per account: ARPA

# Semiconductors and hardware
semiconductor: semis
wafer: ウェハ, ウェハー, ウエハー, ウエハ, ウェーハ
foundry: 受託生産
analog: analogue
embedded: 組み込み, 組込, 組込み
microcontroller: マイコン
integrated circuit: 集積回路
radio frequency: 高周波
lithography: 露光
etch: エッチング
deposition: 成膜
metrology: 計測
assembly: 組立, 組み立て, 組立て
substrate: 基板
design win: デザインウィン, 採用獲得
hyperscale: hyperscaler
cloud service provider: クラウド事業者, クラウドサービス事業者
export control: 輸出規制, 輸出管理
excess inventory: 過剰在庫, 余剰在庫
pc: personal computer, パソコン
notebook: ノートパソコン, ノートpc
printing: 印刷
hard disk drive: ハードディスク
solid_state drive: solid state drive, SSD
component: 構成部品
contract manufacturing: 製造受託, 受託製造, 製造委託
book_to_bill: book to bill, BBレシオ, 受注出荷比率
processor: プロセッサ, プロセッサー

# Aerospace and defence
aerospace: 航空宇宙
aviation: 航空
military: 軍用, 軍事, 軍需
department defense: DoD, 国防総省
army: 陸軍
navy: 海軍
air force: 空軍
foreign military sales: 対外有償軍事援助
munitions: 弾薬
weapon: 兵器, 武器
combat: 戦闘
fighter: 戦闘機
tanker: 給油機, 空中給油機
unmanned: 無人, 無人機
submarine: 潜水艦
shipbuilding: 造船
marine: 船舶, 舶用
launch: 打ち上げ
classified: 機密
avionics: 航空電子機器
propulsion: 推進装置, 推進システム
fuselage: 胴体
narrowbody: narrow body, 狭胴機
widebody: wide body, 広胴機
freighter: 貨物機
business airplane: bizjet, ビジネスジェット
fixed price: 固定価格
cost_plus: cost plus, 実費償還, コストプラス
funded: 予算措置済み
unfunded: 予算未措置, 未積立
order: 確定受注, 確定発注, 受注額, 受注金額
cancellation: キャンセル, 取消, 取り消し
deferred output cost: 繰延生産費用, 繰延生産コスト, 繰延製造原価
output rate: 生産レート, 生産ペース
backlog: 受注残額, 手持ち受注, 手持受注, 残存パフォーマンス義務, 未履行義務

# Industrials
construction equipment: 建設機械, 建機
agriculture equipment: 農業機械, 農機
mining equipment: 鉱山機械
machine tool: 工作機械
power generation: 発電
generator: 発電機
compressor: 圧縮機
hydraulics: 油圧
bearings: 軸受, 軸受け
filtration: ろ過, 濾過
welding: 溶接
fastener: 締結部品
hvac: 空調, 冷暖房空調
refrigeration: 冷凍冷蔵
elevator: 昇降機
controls: 制御, 制御機器
electrification: 電化, 電動化
fire: 火災, 防火
measurement: 測定
waste: 廃棄物
landfill: 埋立, 埋め立て, 埋立処分場
collection: 収集
recycling: リサイクル, 再資源化
staffing: 人材派遣

# Rails, trucking and parcels
railroad: railway, 鉄道
railcar: rail car, 鉄道車両
freight revenue: 貨物収入, 運賃収入
revenue ton mile: RTM, 有償トンマイル, 収益トンマイル
gross ton mile: 総トンマイル
track: 線路, 軌道
crew: 乗務員
derailment: 脱線
accessorial: 付帯料金
demurrage: 滞留料, 留置料
truckload: 貸切輸送, トラックロード
ltl: less than truckload, 混載, 小口混載
dedicated: 専属
trailer: トレーラー
tonnage: トン数, 輸送トン数
weight: 重量
hundredweight: cwt
length haul: 輸送距離
empty mile: 空車距離, 空車走行
purchased transportation: 外注輸送費, 傭車費, 購入輸送費
package: 荷物, 小包, 宅配便
ground: 陸上輸送, 陸送
ocean: 海上, 海運
air freight: airfreight, 航空貨物
vessel: 船腹, 隻数
port: 港湾
fleet: 保有機材, 機材
diesel: 軽油

# Airlines, hotels and leisure
airline: 航空会社, エアライン
available seat mile: ASM, 有効座席マイル, 提供座席マイル, 供給座席マイル
revenue passenger mile: RPMs, 有償旅客マイル, 有償旅客マイル数
load factor: ロードファクター, 座席利用率, 有償座席利用率
flight: 便数, 運航便数
departures: 出発便, 出発便数
airport: 空港
landing fee: 着陸料
baggage: 手荷物
pilot: 操縦士
airplane fuel: ジェット燃料, 航空燃料
frequent flyer: マイレージ
regional: 地域航空
lodging: 宿泊
room night: 宿泊数, 泊数, 延べ宿泊数
room: 客室数, 室数
revpar: revenue per available room, 販売可能客室当たり売上, 販売可能客室当たり収益
average daily rate: 平均客室単価, 客室単価, 平均客室料金
leisure: レジャー, 観光
sports betting: スポーツ賭博, スポーツベッティング
onboard: 船内
timeshare: タイムシェア

# Homebuilders
homebuilding: home building, 住宅建設, 住宅建築
homebuilder: home builder, 住宅建設業者, 住宅メーカー
average selling price: 平均販売価格, 平均販売単価, 平均売価, 販売単価
lot: 区画, 区画数, 宅地
community count: 分譲地数, コミュニティ数
housing starts: 住宅着工, 住宅着工件数, 着工戸数
cancellation rate: キャンセル率
unsold: 未販売, 売れ残り
title insurance: 権原保険
roofing: 屋根材
insulation: 断熱材
aggregates: 骨材
concrete: 生コン

# Oil and gas
midstream: 中流, 川中
natural gas liquids: NGL, 天然ガス液
lng: liquefied natural gas, 液化天然ガス
liquefaction: 液化
oil sands: オイルサンド
shale: シェール
unconventional: 非在来型
conventional: 在来型
offshore: 洋上, 海洋, オフショア
onshore: 陸上, オンショア
deepwater: deep water, 深海, 大水深
basin: 盆地
oilfield: oil field, 油田
drilling: 掘削
rig: 掘削装置
acreage: 鉱区, 鉱区面積
proved reserve: 確認埋蔵量, 確定埋蔵量
undeveloped: 未開発
dry hole: 空井戸, 不成功井
lease operating expense: 操業費
realized price: 実現価格, 実現単価
cubic feet: 立方フィート
barrel daily: bpd, b/d
oil equivalent daily: boed, boe/d, boepd
gathering: 集ガス, 集荷
fractionation: 分留
petroleum: 石油製品
petrochemical: petchem, 石油化学, 石化
distillate: 留分, 中間留分
lubricant: lubes, 潤滑油
feedstock: 原料油
biofuel: バイオ燃料
ethanol: エタノール
hydrogen: 水素
carbon: 炭素
carbon capture: 炭素回収, 二酸化炭素回収
turnaround: 定期修理, 定修

# Utilities
utility: 公益, 公益事業
electric: 電気
regulated: 規制対象
unregulated: non regulated, nonregulated, 非規制, 規制対象外
rate_base: rate base, レートベース, 料金基盤
rate case: 料金改定申請, 料金審査
electric distribution: 配電
grid: 送電網, 電力網, 電力系統
generation: 発電量, 発電電力量
generation capacity: 発電容量, 発電能力, 設備容量
power factory: 発電所
purchased power: 購入電力, 電力購入
power purchase agreement: 電力購入契約, 電力販売契約
nuclear: 原子力, 原発
solar: 太陽光
wind: 風力
hydroelectric: hydro, 水力
geothermal: 地熱
fossil: 化石
renewable energy: 再エネ
megawatt: MW
gigawatt: GW, ギガワット
kilowatt hour: kwh, キロワット時
megawatt hour: mwh, メガワット時
gigawatt hour: gwh, ギガワット時
decommissioning: 廃炉, 廃止措置
outage: 停電
storm: 暴風雨
weather: 天候, 気象
degree day: 度日
water service: 水道, 上水道
wastewater: waste water, 下水, 排水

# Chemicals, paper and mining
industrial gas: 産業ガス, 工業ガス
coatings: コーティング
adhesive: 接着剤
resin: 樹脂
polymer: 重合体
intermediates: 中間体
additive: 添加剤
catalyst: 触媒
pigment: 顔料
titanium dioxide: 酸化チタン, 二酸化チタン
chlorine: 塩素
caustic soda: 苛性ソーダ
nitrogen: 窒素
phosphate: リン酸, リン酸塩
potash: カリ肥料, 塩化カリ
urea: 尿素
rubber: ゴム
containerboard: 段ボール原紙
corrugated: 段ボール
paperboard: 板紙
timberland: 森林, 林地
mining: 鉱業, 採掘, 鉱山
ore: 鉱石
iron ore: 鉄鉱石
ore grade: 品位, 鉱石品位
copper: 銅
gold: 金地金
gold output: 産金量, 金生産量
gold price: 金価格
silver: 銀地金
aluminum: aluminium, アルミ, アルミニウム
zinc: 亜鉛
uranium: ウラン
rare earth: 希土類, レアアース
precious metals: 貴金属
steel: 鉄鋼, 鋼材
steel mill: 製鉄所
scrap: 鉄くず
metallurgical coal: met coal, 原料炭
thermal coal: 一般炭
smelting: 製錬, 精錬
ounce: oz, オンス
byproduct: 副産物
sustaining cost: AISC
reclamation: 原状回復
