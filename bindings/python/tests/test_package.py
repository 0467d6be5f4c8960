"""What `pip install` gives, and that it agrees with Rust."""

import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from support import PROJECT

import baddie

PINNED = (PROJECT / "crates/baddie-determinism/hashes.txt").read_text("utf-8").splitlines()
HEADER = (PROJECT / "crates/baddie-c/include/baddie.h").read_text("utf-8")


@pytest.mark.parametrize("line", PINNED)
def test_a_scene_ends_on_its_pinned_hash(line: str) -> None:
    name, ticks, pinned = line.split()
    sim = baddie.load_scene(PROJECT / "scenes" / f"{name.replace('classic-', 'classics/')}.toml")
    for _ in range(int(ticks)):
        sim.step()
    assert sim.hash == int(pinned, 16)


def test_every_c_function_is_there() -> None:
    functions = set(re.findall(r"^baddie_status baddie_(\w+)\(", HEADER, re.MULTILINE))
    assert "think" in functions
    assert functions - {*dir(baddie), *dir(baddie.Sim)} == set()


def test_the_stubs_have_every_kind_of_event() -> None:
    stubs = Path(baddie.__file__).with_name("_native.pyi").read_text("utf-8")
    listed = stubs.partition("_EventKind: TypeAlias")[2].partition("]")[0]
    kinds = re.findall(r"BADDIE_EVENT_(\w+) =", HEADER)
    assert re.findall(r'"(\w+)"', listed) == [kind.lower() for kind in kinds] != []


def test_the_manuals_examples_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"^```python\n(.*?)^```", (PROJECT / "docs/python.md").read_text("utf-8"), re.M | re.S
    )
    assert "while sim.outcome is None" in examples[0]
    exec("\n".join(examples), {})


def test_the_command_checks_a_level(tmp_path: Path) -> None:
    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(Path(sysconfig.get_path("scripts"), "baddie")), *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    (tmp_path / "easy.txt").write_text("E....P\n######\n")
    (tmp_path / "höh.txt").write_text("E.#.P\n" + "..#..\n" * 8 + "#####\n")
    assert run("check", "easy.txt", "--picture", "easy.png").returncode == 0
    assert (tmp_path / "easy.png").read_bytes().startswith(b"\x89PNG")
    assert run("route", "höh.txt", "--from", "0,8", "--to", "4,8").returncode == 1
    missing = run("check", "missing.txt")
    assert missing.returncode == 2
    assert missing.stderr.startswith("error: missing.txt")
    assert run("--version").stdout == f"baddie {baddie.__version__}\n"
