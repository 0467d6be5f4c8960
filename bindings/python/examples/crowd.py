"""Python's side of the benchmark in crates/baddie-c/examples/crowd.rs."""

import sys
from time import perf_counter_ns

import baddie

TICKS = 420


def open_sim(rows: str) -> baddie.Sim:
    sim = baddie.parse(rows)
    player, *hunters = sim.get_spawns()
    sim.add_player(None, player.column, player.row)
    for spawn in hunters:
        sim.add_enemy("hunter", spawn.column, spawn.row)
    return sim


def main(mode: str, rows: str) -> None:
    sim = open_sim(rows)
    twin = open_sim(rows) if mode == "think" else None
    for _ in range(TICKS):
        if twin:
            bodies = [
                baddie.Body(it.id, it.x, it.y, it.vx, it.vy, it.footing, it.facing)
                for it in twin.get_actors()
            ]
            started = perf_counter_ns()
            sim.think(bodies)
            print(perf_counter_ns() - started)
            twin.step()
        else:
            started = perf_counter_ns()
            sim.step()
            print(perf_counter_ns() - started)
    print(sim.hash)


if __name__ == "__main__":
    main(*sys.argv[1:])
