"""Refuses, by name, the parts of CP-SAT's interface that brood lacks."""

from typing import TYPE_CHECKING, NoReturn


class Unsupported(NotImplementedError, AttributeError):
    """A call or a parameter that brood does not have."""


def refuse(owner: str, name: str) -> NoReturn:
    """Raise Unsupported."""
    raise Unsupported(f"{owner}.{name} is not supported by brood")


class Partial:
    """A class that has only some of the attributes of CP-SAT's."""

    __slots__ = ()

    if not TYPE_CHECKING:  # A type checker should still report a missing attribute.

        def __getattr__(self, name):
            if name.startswith("_") or not type(self).__module__.startswith("brood."):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            refuse(type(self).__name__, name)
