"""Whatever a program gets wrong is an ordinary exception."""

import ctypes
import gc
import math
import random
import subprocess
import sys
import time
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from inspect import signature
from typing import Any

import pytest
from support import ROOM

import baddie
from baddie import Body, HandleError, Intent, InvalidError, UnreadableError

ENDLESS: list[object] = []
ENDLESS.append(ENDLESS)


class Pointing(ctypes.Structure):
    _fields_ = (("things", ctypes.py_object * 2),)


class Huge(ctypes.Structure):
    _fields_ = (("bytes", ctypes.c_uint8 * 257),)


def driven_by(step: Callable[[Body, None, Intent], object]) -> baddie.Sim:
    sim = baddie.parse(ROOM)
    sim.add_controller("own", step)
    sim.add_player(None, 1, 1, controller="own")
    return sim


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda sim: sim.add_enemy("huntr", 0, 1), InvalidError, "hunter"),
        (lambda sim: sim.add_enemy("hunter", 0, 1, helth=2), InvalidError, "helth"),
        (lambda sim: sim.add_enemy("hunter", 0, 1, health="2"), InvalidError, "health"),
        (lambda sim: sim.add_enemy("hunter", 0, 1, body={"run_speed": math.nan}), InvalidError, "run_speed"),
        (lambda sim: sim.add_enemy("hunter", 0, 1, body=ENDLESS), InvalidError, "nested too deeply"),
        (lambda sim: sim.add_enemy("hunter", 0, 1, body=object()), TypeError, "`body` holds"),
        (lambda sim: sim.add_enemy("hunter", 0.5, 1), TypeError, "integer"),
        (lambda sim: sim.add_enemy("missing.toml", 0, 1), UnreadableError, "missing.toml"),
        (lambda sim: sim.get_actor(9), HandleError, "no actor 9"),
        (lambda sim: sim.think([Body(1, 0, 0), Body(1, math.inf, 0)]), InvalidError, r"bodies\[1\]"),
        (lambda sim: sim.think([(1, 0, 0)]), TypeError, r"bodies\[0\]"),
        (lambda sim: sim.press(1, Intent(look="north")), InvalidError, "north"),  # type: ignore[arg-type]
        (lambda sim: sim.restore(b"nonsense"), UnreadableError, "snapshot"),
        (lambda sim: sim.add_controller("own", 3), TypeError, "function"),
        (lambda sim: sim.add_controller("own", print, int), TypeError, "Structure"),
        (lambda sim: sim.add_controller("own", print, Pointing), TypeError, "pointers"),
        (lambda sim: sim.add_controller("own", print, Huge), InvalidError, "257"),
    ],
)
def test_a_wrong_argument_changes_nothing(
    call: Callable[[Any], object], kind: type[Exception], words: str
) -> None:
    sim = baddie.parse(ROOM)
    sim.add_player(None, 5, 1)
    before = sim.snapshot()
    with pytest.raises(kind, match=words):
        call(sim)
    assert sim.snapshot() == before


def test_any_arguments_give_an_answer_or_a_refusal() -> None:
    values: list[object] = [0, 1, 1, 2, -1, 2**31 - 1, -(2**31), 2**70, 0.5, 1e30, math.nan, None]
    values += ["", "#", "\0", "\ud800"]
    values += ["hunter", b"\0", [], [(0, 0), (1, 1)], Intent(1), [Body(1, 1e30, 0)]]
    chance = random.Random(1)
    answers = 0
    for name in sorted(set(dir(baddie.Sim)) - {"free", "tick", "hash", "outcome"}):
        if name.startswith("_"):
            continue
        sim = baddie.parse(ROOM)
        sim.add_player(None, 5, 1)
        method = getattr(sim, name)
        count = sum(it.kind != it.VAR_KEYWORD for it in signature(method).parameters.values())
        for _ in range(300 if count else 1):
            with suppress(TypeError, ValueError, OverflowError, HandleError, UnreadableError):
                method(*chance.choices(values, k=count))
                answers += 1
        sim.step()
    assert answers > 100


def test_a_freed_simulation_refuses_calls() -> None:
    with baddie.parse(ROOM) as sim:
        sim.step()
    sim.free()
    with pytest.raises(HandleError, match="freed"):
        sim.step()


@pytest.mark.parametrize("method", ["step", "free", "get_actors"])
def test_a_step_function_cannot_call_its_simulation(method: str) -> None:
    sim: baddie.Sim = driven_by(lambda *_: getattr(sim, method)())
    with pytest.raises(InvalidError, match="inside a step function"):
        sim.step()
    assert len(sim.get_actors()) == 1


def test_ctrl_c_in_a_step_function_gets_through() -> None:
    def step(*_: object) -> None:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        driven_by(step).step()


def test_threads_take_turns_even_in_a_step_function() -> None:
    # Sleeping hands the interpreter to a thread that then wants the simulation.
    sim = driven_by(lambda *_: time.sleep(0.0001))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: sim.step(), range(400)))
        assert sim.tick == 400
        calls = [pool.submit(sim.free if index == 20 else sim.step) for index in range(40)]
    assert {type(call.exception()) for call in calls} <= {type(None), HandleError}
    assert calls[20].exception() is None


def test_a_thread_that_steps_in_a_loop_keeps_no_other_out() -> None:
    sim = driven_by(lambda *_: time.sleep(0.001))

    def loop() -> None:
        for _ in range(10_000):
            sim.step()

    with ThreadPoolExecutor() as pool:
        looping = pool.submit(loop)
        while sim.tick < 10:
            pass
        sim.free()
    assert isinstance(looping.exception(), HandleError)


def test_python_exits_while_a_daemon_thread_is_in_a_step_function() -> None:
    program = """
import baddie, threading, time
sim = baddie.parse("..\\n##")
sim.add_controller("own", lambda *_: time.sleep(0.001))
sim.add_player(None, 0, 0, controller="own")
threading.Thread(target=lambda: [sim.step() for _ in range(10_000)], daemon=True).start()
time.sleep(0.05)
"""
    for _ in range(5):
        ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
        assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_simulation_that_its_step_function_holds_is_collected() -> None:
    class Game:
        def __init__(self) -> None:
            self.sim = driven_by(self.step)

        def step(self, *_: object) -> None:
            pass

    sim = weakref.ref(Game().sim)
    gc.collect()
    assert sim() is None
