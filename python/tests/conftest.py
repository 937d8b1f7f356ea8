import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command line, and returns its JSON or else its error."""

    def run(arguments):
        binary = os.environ.get("MAITRE", ROOT / "target/debug/maitre")
        done = subprocess.run([binary, *arguments.split(), "--format", "json"], capture_output=True, text=True)
        return json.loads(done.stdout) if done.returncode in (0, 1) else done.stderr

    return run
