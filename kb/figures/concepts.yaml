# What analysts call the standard XBRL concepts. A concept that is not here goes by its row's label.
revenue:
  - Revenues
  - RevenueFromContractWithCustomerExcludingAssessedTax
  - RevenueFromContractWithCustomerIncludingAssessedTax
  - SalesRevenueNet
  - RevenuesNetOfInterestExpense
  - RegulatedAndUnregulatedOperatingRevenue
cost of revenue: [CostOfRevenue, CostOfGoodsAndServicesSold, CostOfGoodsSold]
gross profit: [GrossProfit]
operating income: [OperatingIncomeLoss]
operating expenses: [OperatingExpenses, CostsAndExpenses]
pretax income:
  - IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
  - IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
net income: [NetIncomeLoss, ProfitLoss, NetIncomeLossAvailableToCommonStockholdersBasic, IncomeLossFromContinuingOperations]
diluted eps: [EarningsPerShareDiluted, IncomeLossFromContinuingOperationsPerDilutedShare]
basic eps: [EarningsPerShareBasic]
eps: [EarningsPerShareBasicAndDiluted]
sg&a: [SellingGeneralAndAdministrativeExpense]
g&a: [GeneralAndAdministrativeExpense]
sales and marketing: [SellingAndMarketingExpense]
r&d: [ResearchAndDevelopmentExpense, ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost]
advertising expense: [AdvertisingExpense]
d&a: [DepreciationDepletionAndAmortization, DepreciationAndAmortization, DepreciationAmortizationAndAccretionNet]
depreciation: [Depreciation]
stock compensation: [ShareBasedCompensation, AllocatedShareBasedCompensationExpense]
interest expense: [InterestExpense, InterestExpenseNonoperating, InterestAndDebtExpense]
net interest income: [InterestIncomeExpenseNet]
income tax: [IncomeTaxExpenseBenefit]
cash taxes: [IncomeTaxesPaid, IncomeTaxesPaidNet]
tax rate: [EffectiveIncomeTaxRateContinuingOperations]
operating cash flow: [NetCashProvidedByUsedInOperatingActivities, NetCashProvidedByUsedInOperatingActivitiesContinuingOperations]
investing cash flow: [NetCashProvidedByUsedInInvestingActivities]
financing cash flow: [NetCashProvidedByUsedInFinancingActivities]
capitalized software development costs: [PaymentsToDevelopSoftware, PaymentsForSoftware]
capex: [PaymentsToAcquirePropertyPlantAndEquipment, PaymentsToAcquireProductiveAssets, SegmentExpenditureAdditionToLongLivedAssets]
acquisitions: [PaymentsToAcquireBusinessesNetOfCashAcquired, PaymentsToAcquireBusinessesGross, BusinessCombinationConsiderationTransferred1]
buybacks:
  - PaymentsForRepurchaseOfCommonStock
  - StockRepurchasedAndRetiredDuringPeriodValue
  - StockRepurchasedDuringPeriodValue
  - TreasuryStockValueAcquiredCostMethod
  - StockRepurchasedAndRetiredDuringPeriodShares
  - StockRepurchasedDuringPeriodShares
  - TreasuryStockSharesAcquired
remaining buyback authorization: [StockRepurchaseProgramRemainingAuthorizedRepurchaseAmount1]
dividends: [PaymentsOfDividends, PaymentsOfDividendsCommonStock, PaymentsOfOrdinaryDividends, DividendsCommonStockCash, DividendsCommonStock, DividendsCash]
dividend per share: [CommonStockDividendsPerShareDeclared, CommonStockDividendsPerShareCashPaid]
cash: [CashAndCashEquivalentsAtCarryingValue, Cash]
marketable securities: [MarketableSecuritiesCurrent, ShortTermInvestments, AvailableForSaleSecuritiesDebtSecuritiesCurrent, OtherShortTermInvestments]
noncurrent marketable securities: [MarketableSecuritiesNoncurrent, AvailableForSaleSecuritiesDebtSecuritiesNoncurrent, LongTermInvestments]
cash and marketable securities: [CashCashEquivalentsAndShortTermInvestments]
receivables: [AccountsReceivableNetCurrent, ReceivablesNetCurrent]
inventory: [InventoryNet, InventoryFinishedGoodsNetOfReserves, InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings, RetailRelatedInventoryMerchandise]
payables: [AccountsPayableCurrent]
property and equipment: [PropertyPlantAndEquipmentNet]
goodwill: [Goodwill]
assets: [Assets]
current assets: [AssetsCurrent]
liabilities: [Liabilities]
current liabilities: [LiabilitiesCurrent]
equity: [StockholdersEquity, StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest]
debt: [LongTermDebt, DebtLongtermAndShorttermCombinedAmount, DebtAndCapitalLeaseObligations, LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities, DebtInstrumentCarryingAmount]
long term debt: [LongTermDebtNoncurrent, LongTermDebtAndCapitalLeaseObligations]
current debt: [LongTermDebtCurrent, DebtCurrent, LongTermDebtAndCapitalLeaseObligationsCurrent]
short term debt: [ShortTermBorrowings, CommercialPaper, NotesAndLoansPayable, OtherShortTermBorrowings]
deferred revenue: [ContractWithCustomerLiabilityCurrent, ContractWithCustomerLiability, DeferredRevenueCurrent]
backlog: [RevenueRemainingPerformanceObligation]
diluted share count: [WeightedAverageNumberOfDilutedSharesOutstanding]
basic share count: [WeightedAverageNumberOfSharesOutstandingBasic]
share count: [CommonStockSharesOutstanding, EntityCommonStockSharesOutstanding]
