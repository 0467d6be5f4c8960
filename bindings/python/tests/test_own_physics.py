"""A game that moves its own bodies: step functions and fitting."""

import ctypes
import itertools
import random
from pathlib import Path

import pytest
from movement import HEIGHT, TICK, TILE, WIDTH, Memory, Terrain
from support import run_until

import baddie
from baddie import Body, Intent

LEVEL = "\n".join(["#..............#"] * 4 + ["#...........####"] * 2 + ["################"])
TERRAIN = Terrain(LEVEL.splitlines())
BOX = {"width": WIDTH / TILE, "height": HEIGHT / TILE}


def stage() -> baddie.Sim:
    sim = baddie.parse(LEVEL, tile_size=TILE)
    sim.add_player(None, 14, 3)
    return sim


def arrives_in_our_physics(sim: baddie.Sim, goblin: int) -> bool:
    body = Body(goblin, sim.get_actor(goblin).x, sim.get_actor(goblin).y)
    memory = Memory()
    while sim.outcome is None and sim.tick < 600:
        [intent] = sim.think([body])
        TERRAIN.step(body, memory, intent)
    return sim.outcome == "caught"


def test_a_step_function_plans_and_moves_and_is_restored() -> None:
    sims = [stage(), stage()]
    for sim in sims:
        sim.add_controller("ours", TERRAIN.step, Memory)
    goblin = sims[0].add_enemy("hunter", 1, 5, body=BOX, controller="ours")
    start = sims[0].snapshot()
    run_until(sims[0], "jumped")
    sims[1].restore(sims[0].snapshot())
    for sim in sims:
        run_until(sim, "caught")
    assert sims[0].snapshot() == sims[1].snapshot()
    sims[1].restore(start)
    assert arrives_in_our_physics(sims[1], goblin)


def test_memory_is_handed_over_and_kept() -> None:
    class Odometer(ctypes.Structure):
        _fields_ = (("ticks", ctypes.c_uint32),)

    def step(body: Body, memory: Odometer, _: Intent) -> None:
        memory.ticks += 1
        body.x = memory.ticks

    sim = baddie.parse(LEVEL, tile_size=TILE)
    sim.add_controller("odometer", step, Odometer)
    player = sim.add_player(None, 1, 5, controller="odometer")
    sim.set_memory(player, Odometer(100))
    sim.step()
    sim.step()
    assert sim.get_actor(player).x == pytest.approx(102, abs=0.01)


def chase(failing_call: int | None) -> tuple[bytes, int]:
    """Returns how it ended, and how often the step function was called."""
    calls = itertools.count()
    has_raised = False

    def step(body: Body, memory: Memory, intent: Intent) -> None:
        if next(calls) == failing_call:
            raise ZeroDivisionError
        TERRAIN.step(body, memory, intent)

    sim = stage()
    sim.add_controller("ours", step, Memory)
    while sim.outcome is None and sim.tick < 600:
        before = sim.snapshot()
        try:
            if len(sim.get_actors()) == 1:
                sim.add_enemy("hunter", 1, 5, body=BOX, controller="ours")
            else:
                sim.step()
        except ZeroDivisionError:
            has_raised = True
            assert sim.snapshot() == before
    assert (sim.outcome, has_raised) == ("caught", failing_call is not None)
    return sim.snapshot(), next(calls)


def test_an_exception_in_a_step_function_leaves_no_trace() -> None:
    end, calls = chase(None)
    for failing_call in range(0, calls - 1, calls // 40):
        assert chase(failing_call)[0] == end, failing_call


def test_a_body_is_fitted_to_play(tmp_path: Path) -> None:
    sim = stage()
    sim.add_fitter("hero", WIDTH, HEIGHT)
    with pytest.raises(baddie.UnfitError):
        sim.fit_body("hero")
    chance = random.Random(1)
    body = Body(0, 3 * TILE, 6 * TILE - HEIGHT / 2)
    memory = Memory()
    for tick in range(1800):
        if tick % 25 == 0:
            intent = Intent(x=chance.choice([-1, 0, 1]), jump=chance.random() < 0.4)
        sim.feed_fitter("hero", tick * TICK, body.x, body.y, intent, body.footing)
        TERRAIN.step(body, memory, intent)
    fit = sim.fit_body("hero")
    assert (fit.tick_rate, fit.is_steady) == (60, True)
    assert fit.error < TILE / 4
    assert arrives_in_our_physics(sim, sim.add_enemy("hunter", 1, 5, fitter="hero"))

    (tmp_path / "hero.toml").write_text(sim.get_body_file("hero"))
    sim.remove_fitter("hero")
    with pytest.raises(baddie.HandleError):
        sim.get_body_file("hero")
    later = stage()
    assert arrives_in_our_physics(later, later.add_enemy("hunter", 1, 5, body=tmp_path / "hero.toml"))
