"""The protocols, one file each. A subclass of `Protocol` is known by its name in lower case."""

from importlib import import_module
from pkgutil import iter_modules

from ethogram.collect.protocol import Protocol


def protocols() -> dict[str, type[Protocol]]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {protocol.__name__.lower(): protocol for protocol in Protocol.__subclasses__()}
