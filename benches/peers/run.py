"""Runs maitre beside its peers: `python3 benches/peers/run.py [ROUNDS]`. It builds and installs what it needs.

Rounds are short and interleaved, and each side's best counts, because a shared machine is noisy. maitre is timed as
a whole process, with every statistic and its JSON; the peers time only their own loops.
"""

import json
import math
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGET = HERE / "target"
MAITRE = ROOT / "target/release/maitre"
RUST = [str(TARGET / "release/peers")]
PYTHON = [str(TARGET / "venv/bin/python"), str(HERE / "models.py")]


def output(*command: object) -> str:
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass
class Side:
    name: str
    workload: str
    runs: int
    command: list[str] | None = None
    """None for maitre itself."""
    threads: int = 1
    has_answer: bool = True
    best: float = math.inf
    """Nanoseconds a party."""
    answers: list[tuple[float, float]] = field(default_factory=list)

    def maitre(self, runs: int, seed: int) -> dict[str, dict[str, dict[str, float]]]:
        flags = ["--runs", runs, "--seed", seed, "--threads", self.threads, "--format", "json"]
        return dict(json.loads(output(MAITRE, "simulate", ROOT / f"benches/{self.workload}.toml", *flags)))

    def take_turn(self, turn: int) -> None:
        if self.command:
            parties, wait, lost, seconds = map(float, output(*self.command, self.runs, turn * self.runs).split())
        else:
            start = time.perf_counter()
            result = self.maitre(self.runs, turn + 1)
            seconds = time.perf_counter() - start
            parties = self.runs * sum(outcome["value"] for outcome in result["outcomes"].values())
            wait, lost = (result["metrics"][name]["value"] for name in ("wait_mean", "lost_share"))
        self.best = min(self.best, 1e9 * seconds / parties)
        self.answers.append((wait, lost))

    def answer(self) -> list[float]:
        return [sum(column) / len(column) for column in zip(*self.answers, strict=True)]

    def agrees(self) -> bool:
        """Whether its mean wait and lost share lie within four standard errors of a long run of maitre."""
        reference_runs = {"mmc20": 640}.get(self.workload, 64_000)
        metrics = self.maitre(reference_runs, 0)["metrics"]
        widening = math.sqrt(1 + reference_runs / (self.runs * len(self.answers)))
        estimates = (metrics["wait_mean"], metrics["lost_share"])
        pairs = zip(self.answer(), estimates, strict=True)
        return all(abs(ours - true["value"]) <= (true["high"] - true["low"]) * widening for ours, true in pairs)


def prepare() -> None:
    output("cargo", "build", "--release", "--manifest-path", ROOT / "Cargo.toml")
    output("cargo", "build", "--release", "--manifest-path", HERE / "Cargo.toml", "--target-dir", TARGET)
    output(sys.executable, "-m", "venv", TARGET / "venv")
    output(PYTHON[0], "-m", "pip", "install", "--quiet", "-r", HERE / "requirements.txt")


def main(rounds: int) -> None:
    prepare()
    sides = [
        Side("maitre", "mmc20", 320),
        Side("simcore", "mmc20", 200, [*RUST, "simcore"]),
        Side("SimPy", "mmc20", 1, [*PYTHON, "simpy-mmc20"]),
        Side("Ciw", "mmc20", 1, [*PYTHON, "ciw"]),
        Side("a bare loop", "mmc20", 64, [*RUST, "bare-mmc20"]),
        Side("the limit: no calendar", "mmc20", 64, [*RUST, "no-calendar"]),
        Side("maitre", "room40", 16_000),
        Side("maitre on two threads", "room40", 32_000, threads=2),
        Side("SimPy", "room40", 80, [*PYTHON, "simpy-room40"]),
        Side("a bare loop", "room40", 6400, [*RUST, "bare-room40"]),
        Side("the limit: draws alone", "room40", 6400, [*RUST, "draws"], has_answer=False),
        Side("maitre", "room40-booked", 3200),
        Side("SimPy", "room40-booked", 20, [*PYTHON, "simpy-room40-booked"]),
    ]
    for turn in range(rounds):
        for side in sides:
            side.take_turn(turn)

    print("| Workload | Program | ns a party | Against maitre | Mean wait | Lost |\n|---|---|--:|--:|--:|--:|")
    for side in sides:
        ours = next(other for other in sides if side.workload == other.workload)
        answer = "{:.2f} | {:.1%}".format(*side.answer()) if side.has_answer else " | "
        print(f"| {side.workload} | {side.name} | {side.best:,.0f} | {side.best / ours.best:.2f} | {answer} |")
    if wrong := [side.name for side in sides if side.command and side.has_answer and not side.agrees()]:
        sys.exit(f"These disagree with maitre: {', '.join(wrong)}")
    print("\nAll agree on the answer.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
