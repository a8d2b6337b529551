"""What every later release must keep. `public_surface.txt` may gain words, and never lose one."""

import dataclasses
import inspect
import re
from pathlib import Path

from pydantic import BaseModel
from typer.main import get_command

from moatcheck.schemas.publish import published_schema
from moatcheck.service import api
from moatcheck.service.cli import app
from moatcheck.service.web import create_app

PINNED = Path(__file__).with_name("public_surface.txt")
DOCS = Path(__file__).parents[2] / "docs"
INTERNAL = ("Frame", "FiscalPeriod")


def members(value):
    """A class's fields, or a function's parameters. `=` marks those that may be left out."""
    if inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        names = [p.name if p.default is p.empty else f"{p.name}=" for p in parameters]
        positional = sum(p.kind != p.KEYWORD_ONLY for p in parameters)
        return [*names[:positional], "*", *names[positional:]]
    if issubclass(value, BaseModel):
        return list(value.model_fields)
    return [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []


def commands(command, name):
    flags = (flag for p in command.params for flag in (*p.opts, *p.secondary_opts))
    yield name, [flag if flag.startswith("-") else flag.upper() for flag in flags]
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


def routes():
    """Each with its parameters and its body's fields, and then each body that they send back."""
    schema = create_app(worker=False).openapi()
    shapes, bodies = schema["components"]["schemas"], set()
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            names = [p["name"] for p in route.get("parameters", ()) if p["in"] == "query"]
            for body in re.findall(r"schemas/([\w-]+)", str(route.get("requestBody"))):
                names += shapes[body]["properties"]
                bodies.add(body)
            yield f"{method.upper()} {path}", names
    listed_elsewhere = {*bodies, *INTERNAL, *api.__all__, *dict(claims_json())}
    for name, shape in shapes.items():
        if name not in listed_elsewhere:
            yield f"JSON {name}", list(shape.get("properties", ()))


def claims_json():
    schema = published_schema("verify_claims")
    for name, shape in {schema["title"]: schema, **schema["$defs"]}.items():
        if name not in INTERNAL:
            yield name, list(shape["properties"])


def surface():
    parts = [
        *((f"api.{name}", members(getattr(api, name))) for name in api.__all__),
        *commands(get_command(app), "moatcheck"),
        *routes(),
        *((f"claims.json {name}", fields) for name, fields in claims_json()),
    ]
    return [" ".join([f"{name}:", *words]) for name, words in parts]


def test_the_public_surface_is_the_pinned_one():
    pinned = PINNED.read_text(encoding="utf-8").splitlines()
    assert surface() == pinned, f"Add what is new to {PINNED.name}. Put back what has gone."


def test_the_manual_names_every_public_function():
    manual = (DOCS / "python.md").read_text(encoding="utf-8")
    functions = [name for name in api.__all__ if inspect.isfunction(getattr(api, name))]
    assert [name for name in functions if f"{name}(" not in manual] == []
