"""Each call passes its arguments on, and reports what the engine did."""

import copy
import pickle
from pathlib import Path

import pytest
from support import PROJECT, ROOM, run_until

import baddie
from baddie import Intent

BRAINS = PROJECT / "scenes/classics/brains"


def test_a_chase_is_in_the_games_units_and_is_the_same_after_a_restore() -> None:
    sim = baddie.parse(ROOM, tile_size=(16, 8), y_up=True, origin=[100, 50], seed=None)
    player = sim.add_player(None, 7, 1, body={"width": 0.5, "height": 1}, facing="left")
    goblin = sim.add_enemy("hunter", 0, 1)
    it = sim.get_actor(player)
    assert (it.x, it.y, it.width, it.height, it.facing, it.footing) == (220, 62, 8, 8, "left", "ground")
    start = sim.snapshot()
    caught = run_until(sim, "caught")
    end = sim.get_info()
    assert (caught.actor, caught.by, end.outcome, end.width, end.height) == (player, goblin, "caught", 10, 3)
    sim.restore(bytearray(start))
    assert (sim.tick, sim.outcome) == (0, None)
    assert (run_until(sim, "caught"), sim.get_info()) == (caught, end)
    patched = baddie.parse("##........\n##........\n##########")
    assert patched.restore_adapted(start) == 1


def test_a_seed_has_64_bits() -> None:
    assert len({baddie.parse(ROOM, seed=seed).hash for seed in (None, 0, 1, 2**63, 2**64 - 1)}) == 4


def test_a_level_is_read_and_edited(tmp_path: Path) -> None:
    (tmp_path / "level.txt").write_text("E..P\n####")
    sim = baddie.load(tmp_path / "level.txt", tile_size=16, world="platformer")
    assert [(it.column, it.row, it.is_player) for it in sim.get_spawns()] == [(3, 0, True), (0, 0, False)]
    sim.set_tile(2, 1, "=")
    assert sim.get_tiles() == ["....", "##=#"]
    sim.set_floor(1, 0, 4, 8)
    sim.set_cost(2, 0, 9)
    assert (sim.get_floor(1, 0), sim.get_cost(2, 0)) == ((4, 8), 9)


def test_fights() -> None:
    sim = baddie.parse(ROOM, tile_size=10)
    player = sim.add_player(None, 8, 1, health=2, max_health=5)
    goblin = sim.add_enemy("hunter", 1, 1)
    sim.add_team("wolves")
    sim.set_team(goblin, "wolves")
    sim.stun(goblin, 1)
    sim.make_invulnerable(goblin, 2)
    it = sim.get_fighter(goblin)
    assert (it.team, it.stunned_for, it.invulnerable_for, it.lives) == ("wolves", 60, 120, None)
    sim.knock_back(player, -30, -40)
    assert run_until(sim, "knocked", 1).velocity == pytest.approx((-30, -40), abs=0.01)
    assert [(push.actor, round(push.vx), round(push.vy)) for push in sim.get_pushes()] == [(player, -30, -40)]
    sim.set_health(player, 0)
    assert run_until(sim, "died", 1).actor == player
    sim.revive(player, 5, 1)
    assert (sim.get_actor(player).health, sim.get_actor(player).x, sim.outcome) == (5, 55, None)
    run_until(sim, "caught")
    sim.clear_outcome()
    assert sim.outcome is None
    sim.knock(player, 25, 5, 0, 0)
    sim.remove(goblin)
    assert [(it.id, it.x, it.y) for it in sim.get_actors()] == [(player, 25, 5)]


def test_a_brain_file_fires_and_is_stomped() -> None:
    sim = baddie.load_scene(PROJECT / "scenes/classics/archer.toml", tile_size=16)
    fired = run_until(sim, "fired")
    assert fired.missile is not None
    assert fired.missile.owner == fired.actor
    assert sim.get_launches() == [fired.missile]
    assert [it.name for it in sim.get_missiles()] == [fired.missile.name]

    sim = baddie.parse(ROOM)
    player = sim.add_player(None, 9, 1)
    walker = sim.add_enemy(BRAINS / "walker.toml", 4, 1)
    assert sim.get_overrides(walker).animation == sim.get_actor(walker).state
    sim.knock(player, 4.5, 0.5, 0, 5)
    run_until(sim, "stomped")
    assert [(it.actor, it.by, it.vy < 0) for it in sim.get_bounces()] == [(player, walker, True)]


def test_a_brain_file_hears_signals_and_noises() -> None:
    sim = baddie.parse(ROOM)
    imp = sim.add_enemy(Path(__file__).with_name("listener.toml"), 1, 1)
    sim.signal(None, "wake")
    assert run_until(sim, "state_changed", 2).name == "awake"
    sim.make_noise(4.5, 1.5, 8)
    assert (run_until(sim, "state_changed", 2).name, sim.get_actor(imp).state) == ("alert", "alert")


def test_a_ship_is_assisted() -> None:
    sim = baddie.parse("..........\n" * 3 + "##########", world="flight")
    ship = sim.add_player(None, 1, 1, assist=["bumpers"])
    sim.press(ship, Intent(y=1))
    for _ in range(60):
        sim.step()
    assert sim.get_actor(ship).is_alive
    sim.set_assist(ship)
    run_until(sim, "died")


def test_moving_parts() -> None:
    sim = baddie.parse(ROOM, tile_size=10)
    ferry = sim.add_mover([(15, 5), (45, 5)], 20, 4, 30, name="ferry", loop=True)
    sim.add_timed(6, 0, 7, 0, "^", 1, 2)
    door = sim.add_link(0, 1, 9, 1, name="door", custom=True, open=False)
    sim.report_mover(ferry, 30, 5)
    sim.step()
    [mover] = sim.get_movers()
    assert (mover.name, mover.y, mover.width) == ("ferry", 5, 20)
    assert mover.x == pytest.approx(30, abs=1)
    sim.set_mover_state(ferry, "gone")
    assert sim.get_movers()[0].x is None
    assert [(it.at, it.to, it.tile, it.is_on) for it in sim.get_timed()] == [((6, 0), (7, 0), "^", True)]
    sim.set_link_open(door, True)
    sim.set_link_team(door, "players")
    assert [(it.at, it.to, it.team, it.is_open) for it in sim.get_links()] == [
        ((0, 1), (9, 1), "players", True)
    ]

    player = sim.add_player(None, 0, 1)
    sim.press(player, Intent(y=-1))
    assert run_until(sim, "entered_link").name == "door"
    assert sim.get_transit(player) == door
    sim.finish_link(player)
    assert run_until(sim, "left_link").cell == (9, 1)
    sim.add_conveyor(8, 2, 9, -30)
    sim.add_spring(8, 1, 10)
    assert run_until(sim, "sprung").actor == player


def test_routes_and_graphs() -> None:
    ledge = "......\n....##\n....##\n######"
    stubby = {"jump_height": 1.25}
    sim = baddie.parse(ledge, tile_size=32)
    route = sim.find_route(0, 2, 5, 0, body=stubby)
    assert (route.arrives, route.reason, route.fails_from, route.fails_to) == (
        False,
        "too high",
        (3, 2),
        (4, 0),
    )
    assert sim.find_route(0, 2, 5, 0).reason is None
    assert any(it.intent.jump and it.current_move == "jump" for it in sim.get_waypoints())
    assert sim.get_waypoints()[-1].x == pytest.approx(176, abs=16)
    graph = sim.bake_graph(body=stubby)
    baddie.parse(ledge).add_graph(graph, body=stubby)
    with pytest.raises(baddie.UnreadableError):
        baddie.parse(ledge).add_graph(graph)
    sim.add_player(None, 0, 2)
    assert {line.start[1] for line in sim.get_lines("bodies")} == {68, 96}


def test_bodies_and_intents_are_values() -> None:
    for value in (baddie.Body(1, 0.1, 2, 3, 4, "air", "up"), Intent(-1, 0.5, dash=True, look="left")):
        assert (
            copy.copy(value) == pickle.loads(pickle.dumps(value)) == eval(repr(value), vars(baddie)) == value
        )
    assert Intent(jump=True) != Intent()
