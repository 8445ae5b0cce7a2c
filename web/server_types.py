"""Write src/server.ts from the Structs in the server's `views.py` and `events.py` files.

With --check, fail if the file is out of date instead.
"""

import json
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from types import ModuleType

from msgspec import Struct, inspect

import inkling
from inkling.live.events import Event

TARGET = Path(__file__).parent / "src/server.ts"
HEADER = "/** What the server sends. web/server_types.py writes this: run `make format`. */"
PLAIN: dict[type[inspect.Type], str] = {
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",  # In base64.
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class Declarations:
    """Each Struct that is met becomes an interface of the same name."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def name(self, struct: type[Struct]) -> str:
        return self._type(inspect.type_info(struct))

    def _type(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType():
                return self._declare(kind)
            case inspect.UnionType(types):
                return " | ".join(dict.fromkeys(map(self._type, types)))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.EnumType(cls):
                return " | ".join(json.dumps(each.value) for each in cls)
            case inspect.ListType(item):
                return f"({inner})[]" if "|" in (inner := self._type(item)) else f"{inner}[]"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self._type, items))}]"
            case inspect.DictType(_, value):
                return f"Record<string, {self._type(value)}>"
        return PLAIN[type(kind)]

    def _declare(self, kind: inspect.StructType) -> str:
        name = kind.cls.__name__
        if self._classes.setdefault(name, kind.cls) is not kind.cls:
            raise SystemExit(f"Two views are named {name}")
        # A default is sent like any other value. Only UNSET, which has none here, is left out.
        members = {
            x.encode_name + "?" * (not x.required and x.default is x.default_factory): self._type(
                x.type
            )
            for x in kind.fields
        }
        self.interfaces[name] = interface(name, members)
        return name


def interface(name: str, members: dict[str, str]) -> str:
    body = "".join(f"  {key}: {kind};\n" for key, kind in members.items())
    return f"export interface {name} {{\n{body}}}"


def modules(name: str) -> list[ModuleType]:
    package = Path(inkling.__file__).parent
    paths = sorted(each.relative_to(package.parent) for each in package.rglob(f"{name}.py"))
    return [import_module(".".join(each.with_suffix("").parts)) for each in paths]


def views() -> list[type[Struct]]:
    return [
        each
        for module in modules("views")
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Struct)
        and each.__module__ == module.__name__
    ]


def generate() -> str:
    declared = Declarations()
    for view in views():
        declared.name(view)
    events = modules("events")
    received = [x for module in events for x in vars(module).values() if isinstance(x, Event)]
    acks = {each.name: declared.name(each.ack) for each in received}
    sent = defaultdict(list)
    for view, event in (each for module in events for each in module.SENT.items()):
        sent[event].append(declared.name(view))
    listeners = {event: f"(view: {' | '.join(names)}) => void" for event, names in sent.items()}
    structs = [text for _, text in sorted(declared.interfaces.items())]
    tables = [interface("Acks", acks), interface("ServerEvents", listeners)]
    return "\n\n".join([HEADER, *structs, *tables]) + "\n"


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(generate(), encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != generate():
        raise SystemExit(f"{TARGET} is out of date: run `make format`")
