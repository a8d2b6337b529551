"""A period of the company's calendar, as `claims.json` holds it and as a reader sees it."""

from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import FiscalPeriod


def period_name(slot: Slot) -> str:
    year = f"FY{slot.year}"
    match slot.length:
        case 0:
            return f"{year} end" if slot.quarter == 4 else f"Q{slot.quarter} {year} end"
        case 1:
            return f"Q{slot.quarter} {year}"
        case 2 if slot.quarter % 2 == 0:
            return f"H{slot.quarter // 2} {year}"
        case 4 if slot.quarter == 4:
            return year
        case _:
            return f"{slot.length * 3}M to Q{slot.quarter} {year}"


def as_slot(period: FiscalPeriod) -> Slot:
    return Slot(period.year, period.quarter, period.length)


def as_period(slot: Slot) -> FiscalPeriod:
    return FiscalPeriod(year=slot.year, quarter=slot.quarter, length=slot.length)
