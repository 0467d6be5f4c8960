"""The game's own character controller, in pixels. Players and goblins share it."""

import ctypes
from dataclasses import dataclass

from baddie import Body, Intent

TILE = 32
WIDTH = 24
HEIGHT = 28
TICK = 1 / 60
RUN_SPEED = 210
ACCELERATION = 2400
JUMP_SPEED = 600
GRAVITY = 1600
MAX_FALL_SPEED = 640
COYOTE_TICKS = 5


class Memory(ctypes.Structure):
    """What it remembers besides the body. All zeros is at rest on the ground."""

    _fields_ = (("jump_held", ctypes.c_bool), ("airborne_ticks", ctypes.c_uint8))
    jump_held: bool
    airborne_ticks: int


def against_the_wall(centre: float, speed: float, half: float) -> float:
    """Where a centre is when its leading side, `half` ahead of it, touches the nearest tile line."""
    reach = half if speed > 0 else -half
    return round((centre + reach) / TILE) * TILE - reach


@dataclass
class Terrain:
    rows: list[str]

    def is_solid(self, column: int, row: int) -> bool:
        """As in baddie, the level has walls at its sides, and is open above and below."""
        if not 0 <= column < len(self.rows[0]):
            return True
        return 0 <= row < len(self.rows) and self.rows[row][column] == "#"

    def overlaps(self, body: Body) -> bool:
        left = int((body.x - WIDTH / 2 + 0.01) // TILE)
        right = int((body.x + WIDTH / 2 - 0.01) // TILE)
        top = int((body.y - HEIGHT / 2 + 0.01) // TILE)
        bottom = int((body.y + HEIGHT / 2 - 0.01) // TILE)
        solid = self.is_solid
        return solid(left, top) or solid(right, top) or solid(left, bottom) or solid(right, bottom)

    def step(self, body: Body, memory: Memory, intent: Intent) -> None:
        """Moves a body by one tick."""
        most = ACCELERATION * TICK
        body.vx += max(-most, min(most, intent.x * RUN_SPEED - body.vx))
        body.vy = min(body.vy + GRAVITY * TICK, MAX_FALL_SPEED)
        if intent.jump and not memory.jump_held and memory.airborne_ticks < COYOTE_TICKS:
            body.vy = -JUMP_SPEED
            memory.airborne_ticks = COYOTE_TICKS
        elif memory.jump_held and not intent.jump and body.vy < 0:
            body.vy /= 2
        memory.jump_held = intent.jump

        body.x += body.vx * TICK
        if self.overlaps(body):
            body.x = against_the_wall(body.x, body.vx, WIDTH / 2)
            body.vx = 0
        body.y += body.vy * TICK
        body.footing = "air"
        memory.airborne_ticks = min(memory.airborne_ticks + 1, COYOTE_TICKS)
        if self.overlaps(body):
            if body.vy > 0:
                body.footing = "ground"
                memory.airborne_ticks = 0
            body.y = against_the_wall(body.y, body.vy, HEIGHT / 2)
            body.vy = 0
