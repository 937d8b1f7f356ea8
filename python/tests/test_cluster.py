import os
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import maitre
import pytest
from distributed import Client, LocalCluster

BISTRO = "scenarios/bistro.toml"


@pytest.fixture(scope="module")
def client():
    # Made before any test changes folder, so the workers cannot find the scenarios by their paths.
    options = {"host": "127.0.0.1", "processes": True, "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_gives_the_same_figures(client, command):
    Path("mine.toml").write_text(Path(BISTRO).read_text().replace("pooled", "locked"))
    studies = {
        "simulate mine.toml": lambda **how: maitre.simulate("mine.toml", **how),
        f"simulate {BISTRO} --book scenarios/tonight.csv": lambda **how: maitre.simulate(
            BISTRO, book="scenarios/tonight.csv", **how
        ),
        f"compare {BISTRO} mine.toml": lambda **how: maitre.compare(BISTRO, "mine.toml", **how),
        f"sweep {BISTRO} --vary demand=0.5:1.5:0.5": lambda **how: maitre.sweep(BISTRO, "demand=0.5:1.5:0.5", **how),
    }
    for arguments, study in studies.items():
        assert (
            study(runs=301, client=client).to_dict() == study(runs=301).to_dict() == command(f"{arguments} --runs 301")
        )


def test_a_killed_worker_changes_nothing(client):
    workers = client.run(os.getpid)
    with ThreadPoolExecutor() as pool:
        study = pool.submit(maitre.simulate, BISTRO, runs=150_000, client=client)
        while not (holders := [worker for worker, keys in client.has_what().items() if keys]):
            assert not study.done()
            time.sleep(0.01)
        assert not study.done()
        os.kill(workers[holders[0]], signal.SIGKILL)
        assert study.result().to_dict() == maitre.simulate(BISTRO, runs=150_000).to_dict()
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != set(workers.values())


def test_a_workers_error_reaches_the_caller(client):
    with pytest.raises(maitre.MaitreError, match="35,000 years"):
        maitre.simulate("scenarios/classic.toml", set={"parties.1.stay": 5e7}, demand=500, runs=2, client=client)


@pytest.mark.parametrize("manual", ["docs/python.md", "tests/released/manual.md"])
def test_the_examples_in_the_docs_run(client, manual):
    page = (Path(__file__).resolve().parents[2] / manual).read_text()
    names = {"client": client}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(re.sub(r"client = Client\(.*", "", example), names)
    assert len(names["best"]) == 4


def test_ctrl_c_stops_the_wait(client):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.simulate(BISTRO, runs=1_000_000, client=client)


def test_workers_are_soon_idle_after_ctrl_c(client):
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.simulate(BISTRO, runs=10**10, client=client)
    # With one thread each, a worker can answer only once its last task has ended.
    answers = [client.submit(os.getpid, workers=[worker], pure=False) for worker in client.nthreads()]
    assert len({answer.result(timeout=60) for answer in answers}) == 2


def test_a_task_of_long_services_has_few_runs(client, monkeypatch):
    sizes = []
    run_batch = maitre._dask.run_batch

    def count_tasks(dask, batch, is_cancelled):
        sizes.append(len(batch))
        return run_batch(dask, batch, is_cancelled)

    monkeypatch.setattr(maitre._dask, "run_batch", count_tasks)
    monkeypatch.setattr(maitre._dask, "MOST_PARTIES_A_TASK", 1000)
    # A run has about 600 parties, so no task can take two.
    maitre.simulate("scenarios/friday.toml", set={"walk_ins.per_hour": 120}, runs=40, client=client)
    assert sizes == [40]


def test_tallies_add_up_over_batches_and_stages(client, monkeypatch):
    monkeypatch.setattr(maitre._dask, "MOST_RUNS_A_TASK", 3)
    monkeypatch.setattr(maitre._dask, "MOST_TASKS_A_THREAD", 2)
    monkeypatch.setattr(maitre._dask, "MOST_PARTS_A_SPLIT", 3)
    there = maitre.sweep(BISTRO, "demand=1,2", runs=20, client=client)
    assert there.to_dict() == maitre.sweep(BISTRO, "demand=1,2", runs=20).to_dict()


def test_a_result_comes_back_from_a_worker(client):
    there = client.submit(maitre.simulate, Path(BISTRO).resolve(), runs=5).result()
    here = maitre.simulate(BISTRO, runs=5)
    assert there.to_dict() == here.to_dict()
    assert there.records().equals(here.records())
