"""The room games. Each file here is one: its name is the option's value, and `MODE` its rules."""

import pkgutil
from importlib import import_module

from inkling.game.mode import RoomMode

_found = {
    x.name: import_module(f"{__name__}.{x.name}").MODE for x in pkgutil.iter_modules(__path__)
}
MODES: dict[str, RoomMode] = dict(sorted(_found.items(), key=lambda each: each[1].order))
