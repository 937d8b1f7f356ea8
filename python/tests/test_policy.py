import os
import pickle
import signal
import threading
import time

import maitre
import pytest

FRIDAY = "scenarios/friday.toml"
BISTRO = "scenarios/bistro.toml"


def first_fit(room):
    return next(((party, party.options[0]) for party in room.waiting if party.options), None)


def largest_first(room):
    room.waiting.sort(key=lambda party: -party.size)
    return first_fit(room)


def nobody(room):
    return None


@pytest.mark.parametrize("scenario", [FRIDAY, BISTRO])
@pytest.mark.parametrize(("policy", "queue"), [(first_fit, "first-fit"), (largest_first, "largest-first")])
def test_a_built_in_rule_in_python_gives_the_same_figures(scenario, policy, queue):
    with pytest.warns(maitre.MaitreWarning, match='"first-come" has no effect'):
        ours = maitre.simulate(scenario, policy=policy, set={"seating.queue": "first-come"}, runs=30, demand=1.3)
    built_in = maitre.simulate(scenario, set={"seating.queue": queue}, runs=30, demand=1.3)
    assert ours.to_dict() == built_in.to_dict()
    assert ours.records().equals(built_in.records())


@pytest.mark.parametrize(
    "study",
    [
        lambda **how: maitre.compare(FRIDAY, "scenarios/friday-more-twos.toml", runs=3, threads=2, **how),
        lambda **how: maitre.sweep(FRIDAY, "service.reset=0,10", runs=3, **how),
        lambda **how: maitre.optimize(BISTRO, sizes=[2, 4], join=2, budget=100, **how),
    ],
)
def test_every_study_follows_the_policy(study):
    ours = study(policy=largest_first, demand=2).to_dict()
    assert ours == study(set={"seating.queue": "largest-first"}, demand=2).to_dict()
    assert ours != study(demand=2).to_dict()


def test_the_room_shows_its_tables():
    rooms = []

    def watch(room):
        rooms.append(room)
        return first_fit(room)

    maitre.simulate(FRIDAY, policy=watch, guests=["time,size,stay", "10,2,500", "20,2,30"])
    first, second = rooms
    assert (first.now, second.now) == (10, 20)
    assert [(party.size, party.waited, party.booked) for party in second.waiting] == [(2, 0, False)]
    (taken,) = (table for table in second.tables if not table.free)
    assert (taken.id,) == first.waiting[0].options[0]
    assert 20 < taken.expected_free < 500


@pytest.mark.parametrize("policy", [nobody, lambda room: None])
def test_a_result_keeps_its_policy_when_pickled(policy):
    result = maitre.simulate(FRIDAY, policy=policy, runs=1)
    assert result.to_dict()["metrics"]["seated"]["value"] == 0
    pickled = pickle.dumps(result)
    assert pickle.loads(pickled).records().equals(result.records())
    assert __name__.encode() not in pickled


def test_an_exception_comes_out_as_itself():
    error = LookupError("mine")

    def fail(room):
        raise error

    with pytest.raises(LookupError) as raised:
        maitre.simulate(FRIDAY, policy=fail, threads=4)
    assert raised.value is error


@pytest.mark.parametrize(
    ("policy", "complaint"),
    [
        (lambda room: (room.waiting[0], ("nowhere",)), "not among its options"),
        (lambda room: room.waiting[0], r"must return \(party, option\)"),
        (lambda room: (maitre.Party(2, 0, False, []), ("1",)), "choose one of room.waiting"),
        ("first-fit", "expected a function"),
    ],
)
def test_an_illegal_answer_is_refused(policy, complaint):
    with pytest.raises(maitre.MaitreError, match=complaint):
        maitre.simulate(FRIDAY, policy=policy, runs=1)


def test_a_policy_does_not_go_to_a_cluster():
    with pytest.raises(maitre.MaitreError, match="policy= or client=, not both"):
        maitre.simulate(FRIDAY, policy=first_fit, client=object())


@pytest.mark.parametrize("policy", [first_fit, lambda room: time.sleep(3600)])
def test_ctrl_c_stops_even_a_policy_that_is_stuck(policy):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.simulate(FRIDAY, policy=policy, runs=10**10)


def test_records_that_would_contradict_the_figures_are_refused():
    rules = [first_fit]
    result = maitre.simulate(FRIDAY, policy=lambda room: rules[-1](room), runs=3, demand=1.5)
    rules.append(largest_first)
    for each in (result, pickle.loads(pickle.dumps(result))):
        with pytest.raises(maitre.MaitreError, match="answered differently"):
            each.records()
