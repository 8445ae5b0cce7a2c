"""The pages. Each folder here is one feature, with its routes, jobs, views and templates.

Its `__init__.py` holds `FEATURE` and imports nothing heavy, since it is read even when it is off.
"""

import pkgutil
from importlib import import_module

from inkling.feature import Feature

FEATURES: dict[str, Feature] = {
    each.name: import_module(f"{__name__}.{each.name}").FEATURE
    for each in pkgutil.iter_modules(__path__)
}
OPTIONAL = tuple(name for name, each in FEATURES.items() if each.optional)
