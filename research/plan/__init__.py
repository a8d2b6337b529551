"""The research plan: its shape, how one is drawn up, and the checks before it is run."""

from moatcheck.research.plan.build import draw_up_plan
from moatcheck.research.plan.files import plan_schema, read_plan, write_plan
from moatcheck.research.plan.shapes import Phase, Plan, Section
from moatcheck.research.plan.validators import in_dependency_order, validate_plan

__all__ = [
    "Phase",
    "Plan",
    "Section",
    "draw_up_plan",
    "in_dependency_order",
    "plan_schema",
    "read_plan",
    "validate_plan",
    "write_plan",
]
