"""Points, sizes and speeds are in your own units. Cells count from 0,0 at the top left."""

import ctypes
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Final, Literal, TypeAlias, TypeVar, final, overload

from typing_extensions import Buffer, Self

from baddie import Facing, Footing

_Path: TypeAlias = str | PathLike[str]
_Option: TypeAlias = bool | float | _Path | Sequence[_Option] | Mapping[str, _Option] | None
_Cell: TypeAlias = tuple[int, int]
_Outcome: TypeAlias = Literal["caught", "crashed"]
_MoverState: TypeAlias = Literal["running", "stopped", "gone"]
_Move: TypeAlias = Literal["walk", "climb", "jump", "air jump", "wall jump", "dash", "fall", "drop"]
_EventKind: TypeAlias = Literal[
    "started", "stopped", "state_changed", "jumped", "landed", "died", "caught",
    "attacked", "hurt", "fired", "shot", "missile_stopped", "collected", "pushed",
    "tile_changed", "stunned", "recovered", "invulnerable", "vulnerable", "knocked", "revived",
    "team_changed", "sprung", "entered_link", "left_link", "stomped", "spawned", "shouted",
    "told", "animated", "hit", "limited",
]  # fmt: skip
_Memory = TypeVar("_Memory", bound=ctypes.Structure)

__all__ = [
    "VERSION",
    "Actor",
    "Body",
    "Event",
    "Fighter",
    "Fit",
    "Info",
    "Intent",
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
    "Waypoint",
    "load",
    "load_scene",
    "parse",
    "run_program",
]

VERSION: Final[str]

def run_program(arguments: Sequence[str]) -> int:
    """Runs the `baddie` program, and returns its exit status."""

def parse(rows: str, **options: _Option) -> Sim:
    """Opens a simulation of a level drawn as lines of text."""

def load(path: _Path, **options: _Option) -> Sim:
    """Opens a simulation of a text, CSV, Tiled, LDtk or Moving AI file. Show `get_info().warnings`."""

def load_scene(path: _Path, **options: _Option) -> Sim:
    """Opens a simulation of a scene file, with its actors. It takes `tile_size`, `y_up` and `origin`."""

@final
class Body:
    """The centre of a box, and its speed a second. With no `facing`, it turns with its intent."""

    actor: int
    x: float
    y: float
    vx: float
    vy: float
    footing: Footing
    facing: Facing | None
    def __new__(
        cls,
        actor: int,
        x: float,
        y: float,
        vx: float = 0.0,
        vy: float = 0.0,
        footing: Footing = "ground",
        facing: Facing | None = None,
    ) -> Self: ...

@final
class Sim:
    """A level with its players and enemies. Methods have the names of the C functions."""

    def free(self) -> None:
        """Frees it now. The garbage collector and `with` do this too."""
    @property
    def tick(self) -> int:
        """The number of steps taken."""
    @property
    def hash(self) -> int:
        """Two runs that differ in this have diverged."""
    @property
    def outcome(self) -> _Outcome | None:
        """How a player's run first ended."""
    def get_info(self) -> Info: ...
    def get_spawns(self) -> list[Spawn]:
        """Players come first."""
    def get_tiles(self) -> list[str]:
        """A string for each row."""
    def set_tile(self, column: int, row: int, tile: str) -> None:
        """Changes a tile to a character of a text level. Brains notice by themselves."""
    def get_floor(self, column: int, row: int) -> tuple[float, float]: ...
    def set_floor(self, column: int, row: int, left: float, right: float) -> None:
        """Makes a tile a slope or a low block, with these heights at its sides."""
    def get_cost(self, column: int, row: int) -> int: ...
    def set_cost(self, column: int, row: int, cost: int) -> None:
        """Makes top-down routes avoid a cell, as if it were 1 to 255 tiles across."""
    def add_enemy(self, brain: _Path, column: int, row: int, **options: _Option) -> int:
        """Takes the name of a built-in brain or the path of a brain file, and returns the enemy's id."""
    def add_player(self, brain: _Path | None, column: int, row: int, **options: _Option) -> int:
        """Adds one whom the enemies chase. With no brain, the game drives it."""
    def remove(self, actor: int) -> None: ...
    def get_actors(self) -> list[Actor]:
        """Every player and living enemy, in the order added."""
    def get_actor(self, actor: int) -> Actor: ...
    def press(self, actor: int, intent: Intent) -> None:
        """Sets what an actor with no brain presses, until it is set again."""
    def set_assist(self, actor: int, **options: _Option) -> None:
        """Replaces the help that a ship gets, from `assist` and `assist_params`."""
    def set_health(self, actor: int, health: int) -> None: ...
    def knock(self, actor: int, x: float, y: float, vx: float, vy: float) -> None:
        """Throws an actor from a point. baddie moves it from then on."""
    def make_noise(self, x: float, y: float, reach: float) -> None: ...
    def signal(self, actor: int | None, name: str) -> None:
        """Sends a signal that a brain file may wait for, to one actor or to all."""
    def add_team(self, name: str) -> None: ...
    def set_team(self, actor: int, team: str) -> None: ...
    def stun(self, actor: int, seconds: float) -> None: ...
    def make_invulnerable(self, actor: int, seconds: float) -> None: ...
    def knock_back(self, actor: int, vx: float, vy: float) -> None:
        """Throws an actor from where it is. For a body that the game moves, see `get_pushes`."""
    def revive(self, actor: int, column: int, row: int, health: int | None = None) -> None:
        """Stands a player in a cell, whole by default, and clears the outcome."""
    def clear_outcome(self) -> None: ...
    def get_fighter(self, actor: int) -> Fighter: ...
    def get_overrides(self, actor: int) -> Overrides: ...
    def step(self) -> None:
        """Runs one tick, and moves every body that `think` has never been given."""
    def think(self, bodies: Iterable[Body]) -> list[Intent]:
        """Runs one tick with bodies where the game has put them, and returns what each presses."""
    def get_events(self) -> list[Event]:
        """What happened on the last tick."""
    def get_pushes(self) -> list[Push]: ...
    def get_bounces(self) -> list[Push]: ...
    def get_missiles(self) -> list[Missile]: ...
    def get_launches(self) -> list[Missile]: ...
    def get_lines(self, layer: str) -> list[Line]:
        """The debug lines of a layer, such as `links`, `route`, `sight` or `bodies`."""
    def snapshot(self) -> bytes:
        """Everything that decides what happens next. It is the same on every machine."""
    def restore(self, snapshot: Buffer) -> None:
        """Goes to a snapshot of any simulation that was opened with the same level."""
    def restore_adapted(self, snapshot: Buffer) -> int:
        """Loads a save whose level may have been patched, and returns how many actors it had to move."""
    def add_mover(
        self, path: Sequence[Sequence[float]], width: float, height: float, speed: float, **options: _Option
    ) -> int:
        """Adds a platform or a saw whose centre goes through these points, and returns its index."""
    def add_timed(
        self,
        column: int,
        row: int,
        to_column: int,
        to_row: int,
        tile: str,
        on: float,
        off: float,
        offset: float = 0.0,
    ) -> None: ...
    def add_spring(self, column: int, row: int, height: float) -> None: ...
    def add_conveyor(self, column: int, row: int, to_column: int, speed: float) -> None: ...
    def add_link(self, column: int, row: int, to_column: int, to_row: int, **options: _Option) -> int: ...
    def report_mover(self, mover: int, x: float, y: float) -> None:
        """Says where the game has put the centre of a mover. Call it before each tick."""
    def set_mover_state(self, mover: int, state: _MoverState) -> None: ...
    def set_link_open(self, link: int, is_open: bool) -> None: ...
    def set_link_team(self, link: int, team: str | None) -> None: ...
    def finish_link(self, actor: int) -> None:
        """Says that the game has taken an actor through its custom link."""
    def get_transit(self, actor: int) -> int | None:
        """The index of the link that an actor is in."""
    def get_movers(self) -> list[Mover]: ...
    def get_timed(self) -> list[Timed]: ...
    def get_links(self) -> list[Link]: ...
    @overload
    def add_controller(
        self, name: str, step: Callable[[Body, None, Intent], object], memory: None = None
    ) -> None: ...
    @overload
    def add_controller(
        self, name: str, step: Callable[[Body, _Memory, Intent], object], memory: type[_Memory]
    ) -> None:
        """Adds your movement code, for the option `controller`. `step` changes the body and its memory."""
    def set_memory(self, actor: int, memory: Buffer) -> None:
        """Hands over what your real controller remembers about an actor."""
    def forget_moves(self) -> None:
        """Drops the moves that were proven with step functions. An exception in one does this too."""
    def find_route(
        self, from_column: int, from_row: int, to_column: int, to_row: int, **options: _Option
    ) -> Route:
        """Makes the quickest trip with an imagined body. Having no route is not an error."""
    def get_waypoints(self) -> list[Waypoint]:
        """The start and every tick of the last route that was found."""
    def bake_graph(self, **options: _Option) -> bytes: ...
    def add_graph(self, graph: Buffer, **options: _Option) -> None: ...
    def set_planning_budget(self, steps: int) -> None:
        """Limits the planning of a tick: 6,000 steps by default, and at least 100."""
    def add_fitter(self, name: str, width: float, height: float) -> None: ...
    def remove_fitter(self, name: str) -> None: ...
    def feed_fitter(
        self, name: str, time: float, x: float, y: float, intent: Intent, footing: Footing | None = None
    ) -> None:
        """Gives a fitter one physics step: the body before it, and the buttons held during it."""
    def fit_body(self, name: str) -> Fit:
        """Works out the body for the option `fitter`, or raises `UnfitError`."""
    def get_body_file(self, name: str) -> str: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...

@final
class Intent:
    """What a gamepad could say. A button is true while it is held."""

    x: Final[float]
    y: Final[float]
    """From -1 to 1, growing as your own does. In a platformer, y climbs ladders."""
    jump: Final[bool]
    drop: Final[bool]
    attack: Final[bool]
    dash: Final[bool]
    look: Final[Facing | None]
    def __new__(
        cls,
        x: float = 0.0,
        y: float = 0.0,
        jump: bool = False,
        drop: bool = False,
        attack: bool = False,
        dash: bool = False,
        look: Facing | None = None,
    ) -> Self: ...

@final
class Info:
    """A simulation as a whole."""

    tick: Final[int]
    hash: Final[int]
    width: Final[int]
    height: Final[int]
    scrolled: Final[float]
    world: Final[Literal["platformer", "topdown", "flight"]]
    outcome: Final[_Outcome | None]
    warnings: Final[list[str]]
    """Signs that the level's file was misread."""

@final
class Spawn:
    """A cell where the level says that someone starts."""

    column: Final[int]
    row: Final[int]
    is_player: Final[bool]

@final
class Actor:
    """A player or an enemy, by the centre of its box."""

    id: Final[int]
    x: Final[float]
    y: Final[float]
    vx: Final[float]
    vy: Final[float]
    footing: Final[Footing]
    facing: Final[Facing]
    width: Final[float]
    height: Final[float]
    health: Final[int]
    is_player: Final[bool]
    is_alive: Final[bool]
    state: Final[str]
    current_move: Final[_Move | None]
    """A cue for animation."""

@final
class Fighter:
    """How an actor stands in a fight. Times are in ticks."""

    team: Final[str]
    stunned_for: Final[int]
    invulnerable_for: Final[int]
    knockback_x: Final[float]
    knockback_y: Final[float]
    lives: Final[int | None]
    max_health: Final[int]
    is_stunned: Final[bool]
    is_invulnerable: Final[bool]
    is_respawning: Final[bool]

@final
class Push:
    """The velocity to give an actor for a knock-back or a bounce."""

    actor: Final[int]
    by: Final[int | None]
    vx: Final[float]
    vy: Final[float]

@final
class Overrides:
    """What the state of an actor's brain changes about it. A number is None where the body's own holds."""

    animation: Final[str]
    speed_x: Final[float | None]
    speed_y: Final[float | None]
    jump_height: Final[float | None]
    gravity: Final[float | None]
    floats: Final[bool]
    """Its velocity is its intent times its speed, on both axes."""
    through: Final[bool]
    """It collides with no terrain."""
    invulnerable: Final[bool]

@final
class Missile:
    """A missile, by the centre of its box."""

    name: Final[str]
    owner: Final[int | None]
    x: Final[float]
    y: Final[float]
    width: Final[float]
    height: Final[float]
    vx: Final[float]
    vy: Final[float]
    gravity: Final[float]
    altitude: Final[float | None]
    """How far over its place to draw a lob that is seen from above."""
    ticks_left: Final[int]
    damage: Final[int]
    through: Final[bool]

@final
class Event:
    """Something that happened on a tick. `baddie.h` says what each kind means."""

    kind: Final[_EventKind]
    actor: Final[int | None]
    by: Final[int | None]
    cell: Final[_Cell | None]
    amount: Final[int]
    """Health, ticks, an index, or the code of a tile's character."""
    name: Final[str]
    """A state, a cause, a team, a link, an animation or a message."""
    velocity: Final[tuple[float, float] | None]
    """For `knocked` and `stomped`."""
    missile: Final[Missile | None]
    """For `fired`."""

@final
class Mover:
    """A platform or a saw, by the centre of its box. That is None while it is gone."""

    name: Final[str]
    state: Final[_MoverState]
    x: Final[float | None]
    y: Final[float | None]
    width: Final[float]
    height: Final[float]
    tile: Final[str]

@final
class Timed:
    """Cells between two corners that come and go."""

    at: Final[_Cell]
    to: Final[_Cell]
    tile: Final[str]
    is_on: Final[bool]

@final
class Link:
    """A door, a teleporter or a move of the game's own, which leads from `at`."""

    name: Final[str]
    team: Final[str | None]
    at: Final[_Cell]
    to: Final[_Cell]
    time: Final[float]
    both_ways: Final[bool]
    is_open: Final[bool]
    is_custom: Final[bool]

@final
class Line:
    """One straight piece of a debug shape."""

    start: Final[tuple[float, float]]
    end: Final[tuple[float, float]]
    label: Final[str]

@final
class Route:
    """Whether a body can get from one cell to another, and if not, which move fails and why."""

    arrives: Final[bool]
    seconds: Final[float]
    reason: Final[str | None]
    fails_from: Final[_Cell | None]
    fails_to: Final[_Cell | None]

@final
class Waypoint:
    """The body after one tick of a route, and what was pressed during it."""

    x: Final[float]
    y: Final[float]
    vx: Final[float]
    vy: Final[float]
    footing: Final[Footing]
    intent: Final[Intent]
    current_move: Final[_Move | None]

@final
class Fit:
    """How far to trust a fitted body."""

    error: Final[float]
    """Three in four of its jumps stay this near to the player's."""
    seconds: Final[float]
    tick_rate: Final[int]
    lag: Final[int]
    is_steady: Final[bool]
    unseen: Final[list[str]]
    """What the player never tried, as advice."""
