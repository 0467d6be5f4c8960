from pathlib import Path

import baddie

PROJECT = Path(__file__).parents[3]
ROOM = "..........\n..........\n##########"


def run_until(sim: baddie.Sim, kind: str, most_ticks: int = 600) -> baddie.Event:
    for _ in range(most_ticks):
        sim.step()
        for event in sim.get_events():
            if event.kind == kind:
                return event
    raise AssertionError(f"no {kind} in {most_ticks} ticks")
