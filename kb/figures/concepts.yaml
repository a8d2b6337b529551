# What analysts call the standard US GAAP and IFRS concepts. A concept that is not here goes by its row's label.
revenue:
  - Revenues
  - RevenueFromContractWithCustomerExcludingAssessedTax
  - RevenueFromContractWithCustomerIncludingAssessedTax
  - SalesRevenueNet
  - SalesRevenueGoodsNet
  - SalesRevenueServicesNet
  - Revenue
  - RevenueFromContractsWithCustomers
  - RevenuesNetOfInterestExpense
  - RegulatedAndUnregulatedOperatingRevenue
cost of revenue: [CostOfRevenue, CostOfGoodsAndServicesSold, CostOfGoodsSold, CostOfSales]
gross profit: [GrossProfit]
operating income: [OperatingIncomeLoss, ProfitLossFromOperatingActivities]
operating expenses: [OperatingExpenses, CostsAndExpenses]
pretax income:
  - ProfitLossBeforeTax
  - IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
  - IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
net income: [NetIncomeLoss, ProfitLoss, NetIncomeLossAvailableToCommonStockholdersBasic, ProfitLossAttributableToOwnersOfParent]
net income continuing operations: [IncomeLossFromContinuingOperations]
diluted eps: [EarningsPerShareDiluted, DilutedEarningsLossPerShare]
diluted eps continuing operations: [IncomeLossFromContinuingOperationsPerDilutedShare]
basic eps: [EarningsPerShareBasic, BasicEarningsLossPerShare]
eps: [EarningsPerShareBasicAndDiluted]
sg&a: [SellingGeneralAndAdministrativeExpense]
g&a: [GeneralAndAdministrativeExpense, AdministrativeExpense]
sales and marketing: [SellingAndMarketingExpense]
r&d: [ResearchAndDevelopmentExpense, ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost]
compensation expense: [LaborAndRelatedExpense]
advertising expense: [AdvertisingExpense]
d&a: [DepreciationDepletionAndAmortization, DepreciationAndAmortization, DepreciationAmortizationAndAccretionNet]
depreciation: [Depreciation]
stock compensation: [ShareBasedCompensation, AllocatedShareBasedCompensationExpense]
interest expense: [InterestExpense, InterestExpenseNonoperating, InterestAndDebtExpense, FinanceCosts]
net interest income: [InterestIncomeExpenseNet]
income tax: [IncomeTaxExpenseBenefit, IncomeTaxExpenseContinuingOperations]
cash taxes: [IncomeTaxesPaid, IncomeTaxesPaidNet]
tax rate: [EffectiveIncomeTaxRateContinuingOperations]
operating cash flow: [NetCashProvidedByUsedInOperatingActivities, NetCashProvidedByUsedInOperatingActivitiesContinuingOperations, CashFlowsFromUsedInOperatingActivities]
other income and expense: [NonoperatingIncomeExpense]
investing cash flow: [NetCashProvidedByUsedInInvestingActivities, NetCashProvidedByUsedInInvestingActivitiesContinuingOperations, CashFlowsFromUsedInInvestingActivities]
financing cash flow: [NetCashProvidedByUsedInFinancingActivities, NetCashProvidedByUsedInFinancingActivitiesContinuingOperations, CashFlowsFromUsedInFinancingActivities]
capitalized software development costs: [PaymentsToDevelopSoftware, PaymentsForSoftware]
capex: [PaymentsToAcquirePropertyPlantAndEquipment, PaymentsToAcquireProductiveAssets, SegmentExpenditureAdditionToLongLivedAssets, PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities]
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
dividends paid: [PaymentsOfDividends, PaymentsOfDividendsCommonStock, PaymentsOfOrdinaryDividends, DividendsPaid]
dividends declared: [DividendsCommonStockCash, DividendsCommonStock, DividendsCash]
dividend per share: [CommonStockDividendsPerShareDeclared, CommonStockDividendsPerShareCashPaid]
cash: [CashAndCashEquivalentsAtCarryingValue, Cash, CashAndCashEquivalents]
marketable securities: [MarketableSecuritiesCurrent, ShortTermInvestments, AvailableForSaleSecuritiesDebtSecuritiesCurrent, OtherShortTermInvestments]
noncurrent marketable securities: [MarketableSecuritiesNoncurrent, AvailableForSaleSecuritiesDebtSecuritiesNoncurrent, LongTermInvestments]
cash and marketable securities: [CashCashEquivalentsAndShortTermInvestments]
receivables: [AccountsReceivableNetCurrent, ReceivablesNetCurrent]
inventory: [InventoryNet, InventoryFinishedGoodsNetOfReserves, InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings, RetailRelatedInventoryMerchandise, Inventories]
payables: [AccountsPayableCurrent]
property and equipment: [PropertyPlantAndEquipmentNet, PropertyPlantAndEquipment]
goodwill: [Goodwill]
assets: [Assets]
current assets: [AssetsCurrent, CurrentAssets]
liabilities: [Liabilities]
current liabilities: [LiabilitiesCurrent, CurrentLiabilities]
equity: [StockholdersEquity, StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest, Equity, EquityAttributableToOwnersOfParent]
debt: [LongTermDebt, DebtLongtermAndShorttermCombinedAmount, DebtAndCapitalLeaseObligations, LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities, DebtInstrumentCarryingAmount, Borrowings]
long term debt: [LongTermDebtNoncurrent, LongTermDebtAndCapitalLeaseObligations]
current debt: [LongTermDebtCurrent, DebtCurrent, LongTermDebtAndCapitalLeaseObligationsCurrent]
short term debt: [ShortTermBorrowings, CommercialPaper, NotesAndLoansPayable, OtherShortTermBorrowings]
deferred revenue: [ContractWithCustomerLiabilityCurrent, ContractWithCustomerLiability, DeferredRevenueCurrent]
backlog: [RevenueRemainingPerformanceObligation]
diluted share count: [WeightedAverageNumberOfDilutedSharesOutstanding]
basic share count: [WeightedAverageNumberOfSharesOutstandingBasic]
share count: [CommonStockSharesOutstanding, EntityCommonStockSharesOutstanding]
