"""Goblins hunt you with the same movement code as yours. Arrows and space move you."""

import argparse
import sys

import pygame
from movement import HEIGHT, TICK, TILE, WIDTH, Memory, Terrain

import baddie

LEVEL = """\
#########################
#.......................#
#.P.....................#
#####...................#
#.......####............#
#.......................#
#..............###......#
#.......................#
#..................###..#
#.........E.............#
#........####...#.......#
#...............#.......#
#..E............#.....E.#
#########################"""


class Game:
    def __init__(self) -> None:
        self.sim = baddie.parse(LEVEL, tile_size=TILE)
        self.terrain = Terrain(self.sim.get_tiles())
        self.sim.add_controller("ours", self.terrain.step, Memory)
        box = {"width": WIDTH / TILE, "height": HEIGHT / TILE}
        for spawn in self.sim.get_spawns():
            if spawn.is_player:
                self.player = self.sim.add_player(None, spawn.column, spawn.row, body=box)
            else:
                self.sim.add_enemy("hunter", spawn.column, spawn.row, body=box, controller="ours")
        self.bodies = [baddie.Body(actor.id, actor.x, actor.y) for actor in self.sim.get_actors()]
        self.memories = [Memory() for _ in self.bodies]
        self.catchers: set[int | None] = set()

    def tick(self, pressed: baddie.Intent) -> None:
        self.sim.press(self.player, pressed)
        intents = self.sim.think(self.bodies)
        for body, memory, intent in zip(self.bodies, self.memories, intents, strict=True):
            self.terrain.step(body, memory, intent)
        self.catchers.update(event.by for event in self.sim.get_events() if event.kind == "caught")

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill("#171a21")
        for row, tiles in enumerate(self.terrain.rows):
            for column, tile in enumerate(tiles):
                if tile == "#":
                    screen.fill("#4d5466", (column * TILE, row * TILE, TILE, TILE))
        for line in self.sim.get_lines("route"):
            pygame.draw.aaline(screen, "#ffcc4d", line.start, line.end)
        for body in self.bodies:
            colour = "#59b3ff" if body.actor == self.player else "#ff6659"
            box = (body.x - WIDTH / 2, body.y - HEIGHT / 2, WIDTH, HEIGHT)
            pygame.draw.rect(screen, colour, box, border_radius=4)
        score = f"Arrows and space. Caught by {len(self.catchers)} of {len(self.bodies) - 1}"
        screen.blit(font.render(score, True, "white"), (8, 8))


def play(game: Game, screen: pygame.Surface, font: pygame.font.Font) -> None:
    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        game.tick(baddie.Intent(x=keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], jump=keys[pygame.K_SPACE]))
        game.draw(screen, font)
        pygame.display.flip()
        clock.tick(1 / TICK)


def check(game: Game, screen: pygame.Surface, font: pygame.font.Font, picture: str) -> None:
    while len(game.catchers) < len(game.bodies) - 1:
        game.tick(baddie.Intent())
        if game.sim.tick == 150:
            game.draw(screen, font)
            pygame.image.save(screen, picture)
        if game.sim.tick == 1200:
            sys.exit("a goblin never arrived")
    print(f"every goblin arrived within {game.sim.tick} ticks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", metavar="PICTURE", help="stand still until every goblin arrives")
    picture = parser.parse_args().check
    pygame.init()
    game = Game()
    screen = pygame.display.set_mode((len(game.terrain.rows[0]) * TILE, len(game.terrain.rows) * TILE))
    font = pygame.font.Font(None, 24)
    if picture:
        check(game, screen, font, picture)
    else:
        play(game, screen, font)


if __name__ == "__main__":
    main()
