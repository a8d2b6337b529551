"""Terms that mean something else in each other's company, in a claim and a label alike."""

from moatcheck.kb.figures.lines import Terms
from moatcheck.reading.figures.glossary import glossary

# What a note means by an amount that it names with one word.
_BY_ITSELF = {
    frozenset({"営業"}): "operating_income",
    frozenset({"最終"}): "net_income",
    frozenset({"最終", "profit"}): "net_income",
    frozenset({"research"}): "research_development",
    frozenset({"debt", "net"}): "net_debt",
}
# "Employs 900 people" and "regular full-time equivalent employees" are the headcount itself.
_OF_A_HEADCOUNT = frozenset({"peopl", "person", "equival", "regular", "activ", "換算"})


def in_unit(terms: Terms, unit: str) -> Terms:
    """The unit may decide too: a "gross margin" in dollars is gross profit."""
    if {"profit", "per_share"} <= terms:
        terms = terms - {"profit"} | {"net_income"}
    if {"cash", "oper"} <= terms and len(terms & glossary().metrics) == 1 and len(terms) < 4:
        terms = terms - {"cash", "oper"} | {"operating_cash_flow"}
    if terms - glossary().bases in _BY_ITSELF and unit in ("money", "plain"):
        return terms & glossary().bases | {_BY_ITSELF[terms - glossary().bases]}
    if "employees" in terms and unit != "money":
        terms -= _OF_A_HEADCOUNT
    if "営業" in terms and "profit" in terms:
        return terms - {"営業", "profit"} | {"operating_income"}
    if "shareholder_returns" in terms:
        ways = terms & {"dividend", "buybacks"}
        is_general = len(ways) != 1
        terms -= {"cash", "capit", "combin", *(ways if is_general else ["shareholder_returns"])}
    if {"net", "cash"} <= terms and not terms - {"net", "cash", "posit"} - glossary().light:
        return frozenset({"net_cash"})
    is_of_sales = terms.isdisjoint((*glossary().metrics, "ticket", "transact", "traffic", "basi"))
    if unit == "percent" and "compar" in terms and is_of_sales:
        return terms - {"compar"} | {"comparable_sales"}
    if "free_cash_flow" in terms:
        terms -= {"operating_cash_flow", "cash"}
    if "cash" in terms and terms & {"capex", "dividend", "buybacks"}:
        terms -= {"cash"}
    if "debt" in terms and terms & {"payment", "paid"}:
        terms |= {"repay"}
    if {"paid", "income_tax"} <= terms:
        terms = terms - {"paid", "income_tax", "cash"} | {"taxes_paid"}
    if {"loss", "per_share"} <= terms and not terms & glossary().metrics:
        terms |= {"net_income"}
    if "compar" in terms and "revenue" in terms:
        return terms - {"compar", "revenue", "stores"} | {"comparable_sales"}
    for comparable in terms & {"compar", "comparable_sales"}:
        if terms & glossary().signed - {comparable}:
            return terms - {comparable} | {"adjusted"}
    if unit == "percent" and "tax" in terms and not terms & glossary().metrics and len(terms) < 3:
        return terms - {"tax"} | {"tax_rate"}
    if unit == "percent" and terms - glossary().bases == {"invested_capital"}:
        return terms - {"invested_capital"} | {"roic"}
    if unit == "money" and terms == {"employees"}:
        return frozenset({"compens"})
    if unit == "money" and "payout_ratio" in terms:
        return terms - {"payout_ratio"} | {"dividend"}
    if unit == "money" and "gross_margin" in terms:
        return terms - {"gross_margin"} | {"gross_profit"}
    return terms
