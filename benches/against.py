"""This build against another: `python3 benches/against.py OTHER_MAITRE [ROUNDS]`, after `cargo build --release`.

Rounds are interleaved on one thread, and each side's best counts. Instructions are counted by valgrind, if it is there.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORKLOADS = [
    "simulate benches/week40.toml",
    "simulate benches/room40-booked.toml --runs 3200",
    "simulate benches/room40.toml --runs 3200 --set seating.queue=largest-first",
    "simulate benches/room40.toml --runs 6400",
    "simulate benches/mmc20.toml --runs 128",
    "tune scenarios/bistro.toml --budget 30000",
]


def command(program: Path, workload: str) -> list[str]:
    return [str(program), *workload.split(), "--threads", "1"]


def seconds(program: Path, workload: str) -> float:
    """Of the processor, so that other work on the machine counts for less."""
    before = os.times()
    subprocess.run(command(program, workload), cwd=ROOT, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def instructions(program: Path, workload: str) -> float:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
    counted = subprocess.run([*counter, *command(program, workload)], cwd=ROOT, check=True, capture_output=True)
    return float(re.findall(rb"I +refs: +([\d,]+)", counted.stderr)[0].replace(b",", b""))


def main(other: Path, rounds: int) -> None:
    programs = [other.resolve(), ROOT / "target/release/maitre"]
    print("| Workload | Other, s | This, s | Times as fast | Instructions, millions |\n|---|--:|--:|--:|--:|")
    for workload in WORKLOADS:
        turns = [[seconds(program, workload) for program in programs] for _ in range(rounds)]
        theirs, ours = map(min, zip(*turns, strict=True))
        counts = [f"{instructions(program, workload) / 1e6:,.0f}" for program in programs if shutil.which("valgrind")]
        print(f"| `{workload}` | {theirs:.2f} | {ours:.2f} | {theirs / ours:.2f} | {' against '.join(counts)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 7)
