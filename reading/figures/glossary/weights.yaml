# Words that tell rows apart only when the other side says the opposite.
light: >-
  total, net, gross, segment, business, operations, reportable, operating, region, area, expense, cost, charge, common, stock, shares, class, diluted, basic, paid, payment, declared, attributable, shareholders, stockholders,
  shareowners, worldwide, global, globally, world, annual, quarterly, rate, value, balance, outstanding, count, program, category, line, provision, activities, item, 事業, 世界, 全世界, 全店, 領域, 分野, 地域, ビジネス, グローバル
opposites:
  - [diluted, basic]
  - [gross, net]
  - [current, noncurrent]
  - [direct, indirect]
  - [short, long]
  - [secured, unsecured]
  - [realized, unrealized]
  - [restricted, unrestricted]
# Where a minus sign changes the meaning. Elsewhere filings print costs and outflows either way.
signed: >-
  gross profit, gross margin, operating income, operating margin, ebit, ebit margin, ebitda, segment profit, pretax income, pretax margin, net income, net margin, profit, margin, operating cash flow, free cash flow, fcf margin,
  comparable sales, equity, roe, roa, roic
# Companies also give these without unusual items.
adjustable: >-
  net income, profit, operating income, segment profit, pretax income, ebit, ebitda, gross profit, margin, operating margin, gross margin, pretax margin, ebit margin, ebitda margin, net margin,
  tax rate, operating expenses, cogs, sga, r&d, operating ratio
# Few companies give these by segment.
company_wide: >-
  operating cash flow, investing cash flow, financing cash flow, free cash flow, debt, net debt, cash, equity, tax rate, buybacks, dividend, shareholder returns, payout ratio, total payout ratio,
  share count, per share, interest expense, roe, roic
# The parts of a rate of growth. A small bare number after one is a percentage.
drivers: volume, price, mix, currency, traffic, comparable, comparable sales, organic
# A fall in these is an improvement.
lower_is_better: >-
  operating ratio, combined ratio, loss ratio, expense ratio, medical care ratio, sga, operating expense, cogs, r&d, g&a, income tax, interest expense, tax rate, debt, net debt,
  expense, cost, churn, attrition, dwell, injury, accident, delinquency, shrink
# A percentage of these is already a rate of growth.
rates: comparable sales, comparable
# A row with one of these is another figure than the row without it.
qualifiers: authorization, maximum, minimum, accumulated, cumulative_total
# A figure with one of these is only some of the metric that it names.
narrowing: >-
  restricted, tangible, franchised, part time, temporary, short, shortfall, impairment, reserve, allowance, authorization, unbilled, overdue, obsolete, maintenance, discontinued
# Others who have sales and staff of their own.
outsiders: customer, distributor, supplier, dealer, partner, licensee, franchisee, joint venture, subsidiary, parent, affiliate, systemwide, addressable market
# A row with one of these is not the consolidated company's.
entities: parent, guarantor, obligor, investee
# What a company holds at a date, and what is done to it in a period: stores opened are not its stores.
holdings: debt, long, short, term, cash, inventory, employees, stores
actions: open, opening, closure, remodel, relocate, hire, repay, repaid, issue, issuance, refinance, charge, provision
# Near synonyms. One may stand for another, at a small cost to the fit.
alike:
  - membership, subscription, customer, user, people, individuals, cardholder, consumer
  - stores, warehouse, restaurant, location, branch, club
  - hardware, product, device, equipment
  - charge, reserve, accrual, accrued, provision
  - online, digital, website
  - price, ticket, per
  - order, backlog, undelivered, unfilled
  - retention, retain, renewal
  - ownership, owned, interest
  - acquisition, consideration, purchase
  - divestiture, sale, sell
  - volume, unit, carload, shipment, deliveries
  - securities, investment
  - amortization, d&a, depreciation
  - bond, debt
  - asia, asia pacific
  - traffic, transaction, frequency
  - deposit, paid, payment
  - employees, people, personnel
  - personnel, compensation
  - advertising, marketing
  - adjusted, constant currency
  - adjusted, organic
  - rent, rental
  - europe, emea
  - factory, facility
  - drug, pharmaceutical
# The metrics that writers take for one another.
confused:
  - gross margin, operating margin, ebit margin, pretax margin, net margin, operating ratio, tax rate, roic, roe
  - revenue, gross profit, operating income, ebit, pretax income, net income, operating cash flow, free cash flow
  - capex, d&a, buybacks, dividend, r&d, sga, sales and marketing, g&a
  - cash, debt, inventory, receivable, assets, equity, goodwill, deferred revenue, backlog
  - medical care ratio, expense ratio, loss ratio, combined ratio
  - revenue, comparable sales, volume

# What a term means for a company whose filings never use it.
otherwise:
  north america: united states and canada
