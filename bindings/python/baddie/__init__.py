"""Enemy AI for 2D tile games. Open a `Sim` with `parse` or `load`, add actors, and step it."""

from typing import Literal, TypeAlias

from baddie._errors import BugError, Error, HandleError, InvalidError, UnfitError, UnreadableError
from baddie._native import (
    VERSION,
    Actor,
    Body,
    Event,
    Fighter,
    Fit,
    Info,
    Intent,
    Line,
    Link,
    Missile,
    Mover,
    Overrides,
    Push,
    Route,
    Sim,
    Spawn,
    Timed,
    Waypoint,
    load,
    load_scene,
    parse,
)

__version__ = VERSION

Footing: TypeAlias = Literal["ground", "air", "ladder"]
"""What holds a platformer body up."""

Facing: TypeAlias = Literal["right", "down", "left", "up"]
"""The way that a body looks, as seen on the screen."""

__all__ = [
    "Actor",
    "Body",
    "BugError",
    "Error",
    "Event",
    "Facing",
    "Fighter",
    "Fit",
    "Footing",
    "HandleError",
    "Info",
    "Intent",
    "InvalidError",
    "Line",
    "Link",
    "Missile",
    "Mover",
    "Overrides",
    "Push",
    "Route",
    "Sim",
    "Spawn",
    "Timed",
    "UnfitError",
    "UnreadableError",
    "Waypoint",
    "load",
    "load_scene",
    "parse",
]
