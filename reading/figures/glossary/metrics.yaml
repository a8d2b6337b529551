# What can be measured. Each key is one term; the phrases after it all mean that term, in a report
# or in a filing's row. The longest phrase wins. Plurals are understood. A phrase in CAPITALS
# matches only in capitals.
revenue: net rev, 年商, sales of goods and services, of goods and services, of products and services, revenue, sales, net sales, net revenue, operating revenue, net operating revenue, sales to customers, rev, revs, top line, topline, sales and other operating revenue, total revenue, 売上高, 売上, 売り上げ, 売上げ, 売上収益, 収益, 純収益, 営業収益, 純売上高, 純売上, 収入, 営業収入, 総収入, 総収益, 総売上高, トップライン, 年商, 販売額, 販売高, 営収, 総売上, 商品売上
cost_of_revenue: cost of revenue, cost of sales, cost of goods sold, cogs, costs of revenue, cost of products sold, merchandise costs, costs of sales, cost of net revenue, 売上原価, 原価
gross_profit: gross profit, GP, gross income, gross profit dollars, gross margin dollars, 売上総利益, 粗利益, 粗利, 総利益, 粗利額, 売上総利
gross_margin: gross margin, gross profit margin, gross margin percentage, gross margin rate, gross profit rate, gpm, GM, 売上総利益率, 粗利益率, 粗利率, 総利益率, グロスマージン, 粗利マージン
operating_income: operating income, operating profit, income from operations, earnings from operations, operating earnings, profit from operations, op income, op inc, op profit, op. income, op. profit, OP, OI, operating result, 営業利益, 営業損益, 営利, 営業益, 事業利益, 営業黒字
operating_margin: operating margin, operating income margin, operating profit margin, op margin, op. margin, opm, OM, OP margin, 営業利益率, 営業マージン, 売上高営業利益率, 営利率, 営業損益率
ebit: ebit, earnings before interest and taxes
ebit_margin: ebit margin, ebitマージン, ebit率
ebitda: 償却前営業利益, ebitda
ebitda_margin: ebitda mgn, ebitda margin, ebitdaマージン
segment_profit: segment profit, segment income, segment earnings, セグメント利益, 部門利益
pretax_income: 税前, pretax income, pre tax income, pretax profit, pre tax profit, pretax earnings, pre tax earnings, income before income taxes, net income before income taxes, net income before taxes, loss before income taxes, income before taxes, income before tax, earnings before income taxes, earnings before taxes, earnings before tax, profit before tax, income before provision for income taxes, earnings before provision for income taxes, earnings before provision for taxes on income, income from continuing operations before income taxes, income before federal income taxes, pbt, PTI, ebt, 税引前利益, 税引き前利益, 税前利益, 税引前当期純利益, 税引前純利益, 税金等調整前当期純利益, 経常利益, 税引前損益, 税引前, 税引き前
pretax_margin: pretax margin, pre tax margin, pre tax income margin, pretax profit margin, 税引前利益率, 税前利益率
net_income: after tax income, after tax earnings, 純利, net income, net earnings, net profit, profit after tax, after tax profit, bottom line, NI, NP, npat, 純利益, 当期純利益, 当期利益, 最終利益, 純損益, 最終損益, 当期純損益, 四半期純利益, 税引後利益, 純益, 最終益, 当期益, 最終黒字, 当期純益
net_margin: net margin, net profit margin, net income margin, net earnings margin, npm, 純利益率, 当期純利益率, 売上高純利益率, 最終利益率
profit: profit, earnings, income, 利益, 損益, 稼ぎ
margin: mgn, margin, profit margin, profitability, 利益率, マージン
operating_expenses: operating expense, operating charges, opex, operating cost, costs and expenses, operating costs and expenses, 営業費用, 営業経費
sga: overheads, sg&a, sga, selling general and administrative, selling and administrative, selling marketing and administrative, sales general and administrative, 販管費, 販売管理費, 販売費及び一般管理費, 販売費および一般管理費, 販売費・一般管理費, 販売・一般管理費, 販売一般管理費, 販管
general_admin: general and administrative, g&a, 一般管理費, 管理費
sales_marketing: 販売・マーケ費, 販売マーケ費, sales and marketing, selling and marketing, s&m, 販売・マーケティング費, 営業・マーケティング費, セールス&マーケティング費, 販売マーケティング費
research_development: research and development, r&d, research spending, research spend, research budget, research development and engineering, rd&e, 研究開発費, 研究開発, 研究開発投資, 開発費, 研開費, 研究費, 研究開発支出
depreciation_amortization: depreciation and amortization, depreciation and amortisation, d&a, depreciation depletion and amortization, depreciation and depletion, dd&a, 減価償却費及び償却費, 償却負担
depreciation: depreciation, 減価償却費, 減価償却
amortization: amortization, amortisation, 償却費, 償却
stock_compensation: stock based compensation, share based compensation, stock compensation, equity compensation, sbc, stock comp, equity based compensation, 株式報酬, 株式報酬費用, 株式ベース報酬
interest_expense: int exp, int expense, interest exp, interest expense, interest cost, interest and debt expense, interest bill, 支払利息, 利息費用, 金利費用, 利払い, 利払, 支払金利, 金利負担
interest_income: interest income, 受取利息, 利息収入
net_interest_income: net interest income, nii, 純金利収入, 純金利収益, 資金利益, 純受取利息
net_interest_margin: net interest margin, nim, 純金利マージン, 利ざや, 利鞘
income_tax: income tax, income tax expense, provision for income taxes, income tax provision, tax expense, provision for taxes on income, tax provision, 法人税, 法人税等, 法人所得税, 税金費用, 税費用
taxes_paid: cash taxes, taxes paid, cash taxes paid, tax payments, 納税額, 法人税等の支払額, 法人税の支払額
tax_rate: effective tax rate, tax rate, effective income tax rate, etr, 実効税率, 税率, 税負担率
software_capex: capitalization of software development costs, capitalized software development costs, ソフトウェア資産化額
operating_cash_flow: operating cash flow, operations generated, operations produced, cash flow from operations, cash flows from operations, cash from operations, cash provided by operations, cash provided by operating activities, cash flow from operating activities, cash flows from operating activities, cash from operating activities, cash generated by operating activities, cash generated from operations, cash generated by operations, cash flows provided by operating activities, cash flow provided by operating activities, operating activities, operating cashflow, operating cash, op cash flow, op cf, ocf, cfo, cffo, 営業キャッシュフロー, 営業キャッシュ・フロー, 営業cf, 営業活動によるキャッシュフロー, 営業活動によるキャッシュ・フロー, 営業活動によるcf, 営業活動cf, 営cf, 営業キャッシュ
investing_cash_flow: investing cash flow, cash used in investing activities, cash provided by investing activities, cash flow from investing activities, cash flows from investing activities, cash used by investing activities, cash flows used in investing activities, investing activities, 投資キャッシュフロー, 投資cf, 投資活動によるキャッシュフロー, 投資活動によるキャッシュ・フロー, 投資活動によるcf
financing_cash_flow: financing cash flow, cash used in financing activities, cash provided by financing activities, cash flow from financing activities, cash flows from financing activities, cash used by financing activities, cash flows used in financing activities, financing activities, 財務キャッシュフロー, 財務cf, 財務活動によるキャッシュフロー, 財務活動によるキャッシュ・フロー, 財務活動によるcf
free_cash_flow: after capex, after capital expenditure, after capital spending, 設備投資控除後, 設備投資を差し引いた, 設備投資を引いた, free cash generation, free cash flow, fcf, free cashflow, free cash, フリーキャッシュフロー, フリー・キャッシュフロー, フリー・キャッシュ・フロー, フリーcf
fcf_margin: free cash flow margin, fcf margin, fcfマージン, フリーキャッシュフローマージン
cash_flow: cash flow, cashflow, cash generation, キャッシュフロー, キャッシュ・フロー
capex: capital expenditure, capex, capital spending, capital spend, capital investment, purchases of property and equipment, purchases of property plant and equipment, purchase of property and equipment, additions to property plant and equipment, additions to property and equipment, payments for property plant and equipment, payments to acquire property plant and equipment, payments for acquisition of property plant and equipment, 設備投資, 設備投資額, 資本的支出, 資本支出, 設投, 有形固定資産の取得, 固定資産の取得, 設備支出
buybacks: BB, 自己株, shares retired, retired shares, buyback, buy back, share buyback, stock buyback, repurchase, repurchased, repurchasing, share repurchase, stock repurchase, repurchases of common stock, repurchase of common stock, common stock repurchase, common share repurchase, purchases of treasury stock, acquisition of treasury stock, treasury stock purchases, purchase of treasury stock, purchases of stock for treasury, treasury stock purchases, common stock acquired, bought back, buying back, own stock, own shares, 自社株買い, 自社株買, 自社株, 買戻し, 自己株式取得, 自己株式の取得, 自己株取得, 自社株取得, 自己株買い, 買い戻し, B/B, 自己株買, 自社株式取得, 株式買戻し
dividend: div, dividend, cash dividend, divs, divi, 配当, 配当金, 配当総額, 配当支払い, 配当支払, 配当額, 現金配当
shareholder_returns: returned, returning, total returned, shareholder return, capital return, returned to shareholders, returned to stockholders, returned to shareowners, shareholder distribution, distributions to shareholders, cash returned, returns to shareholders, 株主還元, 総還元, 還元額, 還元
payout_ratio: payout ratio, dividend payout ratio, dividend payout, payout, 配当性向
total_payout_ratio: total payout ratio, 総還元性向, 還元性向, 還元率, 総還元率
cash: 手元, cash, cash and cash equivalents, cash and equivalents, cash and equivs, cash balance, cash on hand, cash pile, cash position, cash & equivalents, 現金, 現預金, 現金及び現金同等物, 現金および現金同等物, 現金同等物, 現金・現金同等物, 手元資金, 手元現金, 現金残高, 手元流動性, キャッシュ
securities: marketable securities, ST investment, short term investment, 有価証券, 市場性有価証券, 短期運用, 短期投資
receivables: accounts receivable, receivable, trade receivable, 売掛金, 売上債権, 売掛, 未収, 未収金, 未収入金, AR残高
inventory: inventory, inventories, merchandise inventories, merchandise inventory, 在庫, 棚卸資産, たな卸資産, 商品在庫, 棚卸, inv
payables: accounts payable, payable, 買掛金, 仕入債務, 買掛, A/P
ppe: property plant and equipment, property and equipment, pp&e, ppe, fixed assets, 有形固定資産
goodwill: goodwill, のれん
assets: assets, total assets, 総資産, 資産, 資産合計
current_assets: current assets, 流動資産
liabilities: liabilities, total liabilities, liability, 総負債, 負債合計
owed: 負債
current_liabilities: current liabilities, 流動負債
working_capital: working capital, 運転資本, 運転資金
current_ratio: current ratio, 流動比率
debt: debt, borrowings, gross debt, debt load, indebtedness, interest bearing debt, 有利子負債, 借入金, 借入, 債務, 負債残高, 借金
net_debt: net debt, 純有利子負債, ネット有利子負債, 純負債, ネットデット, 純債務, 純借入, ネット借入, ネット負債
net_cash: net cash position, ネットキャッシュ, 純現金, 純キャッシュ, ネット現金
debt_to_equity: debt to equity, d/e, d/eレシオ, 負債資本倍率
net_debt_to_capital: net debt to capital, net debt to total capital, net debt/cap, net debt/capital, net gearing, ネット負債資本比率, 純負債資本比率, ネット負債比率, 純負債比率
debt_to_capital: debt/cap, debt/capital, debt to capital, debt to total capital, debt to cap, 負債比率, 負債資本比率
equity: partners capital, 親会社株主持分, 株主持分, shareholders equity, stockholders equity, shareowners equity, total equity, equity, book value, 株主資本, 自己資本, 純資産, 資本合計
equity_ratio: equity ratio, 自己資本比率, 株主資本比率
deferred_revenue: deferred rev, deferred revenue, def rev, unearned revenue, 繰延収益, 前受収益, 繰延売上, 前受金, 前受
backlog: backlog, order book, order backlog, remaining performance obligation, rpo, 受注残, 受注残高, 残存履行義務, バックログ, 注残, 受注残額
share_count: share count, shares issued and outstanding, issued and outstanding shares, shares of common stock outstanding, shares of common stock issued and outstanding, shares outstanding, outstanding shares, weighted average shares, weighted average shares outstanding, weighted average number of shares, diluted share count, 発行済株式数, 発行済み株式数, 株式数, 株数
roe: return on equity, roe, return on average equity, return on average common shareholders equity, return on shareholders equity, 自己資本利益率, 株主資本利益率
roa: return on assets, roa, return on average assets, 総資産利益率
roic: return on invested capital, roic, 投下資本利益率, 投下資本収益率
roce: return on capital employed, return on average capital employed, roce, 使用資本利益率
operating_ratio: operating ratio, OR, 営業係数, 営業比率, オペレーティング・レシオ, オペレーティングレシオ
combined_ratio: combined ratio, コンバインドレシオ, コンバインド・レシオ, 合算比率
loss_ratio: claims and claims adjustment expense ratio, loss and loss adjustment expense ratio, loss and lae ratio, loss and loss expense ratio, loss ratio, claims ratio, 損害率
expense_ratio: expense ratio, operating cost ratio, cost ratio, 経費率, 事業費率, 営業費用率, 営業コスト比率, 営業費用比率
medical_ratio: medical care ratio, medical loss ratio, medical cost ratio, medical benefit ratio, mcr, mlr, 医療費率, 医療損害率, 医療費比率, 医療給付率, メディカルケアレシオ, メディカル・ケア・レシオ, 医療保険損害率
comparable_sales: comparable sales, comparable store sales, comparable store net sales, comparable net sales, same store sales, comp sales, comp store sales, comp, comps, sss, like for like sales, lfl, 既存店売上高, 既存店売上, 既存店成長率, 既存店増収率, コンプ, コンプス, 既存店伸び率, 既存店成長
employees: colleagues, teammates, team members, HC, workforce of, employee, headcount, head count, heads, workforce, staff, associates, workers, people employed, employs, employed, employing, fte, ftes, 従業員, 従業員数, 社員, 社員数, 人員, 人員数, 人数, 職員数
stores: store, store count, shop, store base, 店舗, 店舗数, 店数
impairment: written down, written off, wrote down, wrote off, impairment, write down, writedown, write off, impairment loss, 減損, 減損損失, 評価損, 評価減
restructuring: restructuring, リストラ, 構造改革, 事業再編, 再編
volume: 物量, volume, vol, vols, 数量, 販売数量, 販売量, ボリューム, 取扱高, 取扱量, 輸送量
market_share: market share, share of the market, share of market, シェア, 市場シェア, 市場占有率, 占有率
share_price: share price performance
market_size: tam, addressable market, market size, 市場規模
assets_managed: assets under management, total assets under management, AUM, 運用資産, 運用残高, 運用資産額, 運用資産残高
