"""Commands for maintainers."""

import importlib
import pkgutil
from collections.abc import Callable
from types import ModuleType
from typing import Any


def gather(package: ModuleType, name: str) -> dict[str, Callable[[], Any]]:
    """The dictionaries called `name` in all of a package's modules, joined into one."""
    found: dict[str, Callable[[], Any]] = {}
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        found.update(getattr(importlib.import_module(module.name), name, {}))
    return found
