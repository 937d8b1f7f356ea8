//! A host who taps at random.

use maitre::front::{Choice, Focus};
use maitre::{Options, Reading, Scenario, quote};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Host, ROOM, walk_in};
use crate::support::{input, runs};

fn offers(host: &Host, rng: &mut ChaCha8Rng) -> Vec<Choice> {
    let view = host.view(None);
    let parties = Vec::from_iter(
        view.waiting
            .iter()
            .chain(&view.to_come)
            .chain(&view.seated)
            .chain(&view.called_off),
    );
    let focus = match (
        rng.random_range(0..10),
        view.slots.choose(rng),
        parties.choose(rng),
    ) {
        (0, Some(slot), _) => {
            return host
                .desk()
                .call(rng.random_range(1..7), slot.minute, &Options::default())
                .unwrap()
                .buttons;
        }
        (1, ..) if view.troubled > 0 => {
            return host.desk().reseating(&Options::default()).unwrap().buttons;
        }
        (1 | 2, ..) => return Vec::from_iter(view.next),
        (3, ..) => Focus::Table {
            id: view.tables.choose(rng).unwrap().id.clone(),
        },
        (4..7, _, Some(party)) => Focus::Party { party: party.party },
        _ => walk_in(rng.random_range(1..9)),
    };
    let free = Vec::from_iter(
        view.tables
            .iter()
            .filter(|table| table.has_room)
            .map(|table| table.id.clone()),
    );
    let count = if rng.random_bool(0.15) {
        rng.random_range(1..3)
    } else {
        0
    };
    let picked = Vec::from_iter(free.sample(rng, count).cloned());
    let choices = host.desk().view(Some(&focus), &picked).choices.unwrap();
    let places = choices.places.into_iter().take(3).map(|place| place.choice);
    choices
        .buttons
        .into_iter()
        .chain(choices.amendments)
        .chain(places)
        .collect()
}

#[test]
#[ignore = "slow"]
fn all_that_is_offered_can_be_done_and_the_quotes_are_those_of_the_room_s_file() {
    let rules = "\nseating = { queue = 'first-come', hold_after = 10 }\nservers = { count = 2, parties_each = 3 }\nbookings = { assign = 'locked' }";
    let examples = ["bistro", "ramen", "late-bar"]
        .map(|name| std::fs::read_to_string(format!("scenarios/{name}.toml")).unwrap());
    let mut compared = 0;
    for (toml, seed) in [ROOM.to_owned(), ROOM.to_owned() + rules]
        .iter()
        .chain(&examples)
        .cycle()
        .zip(0..15)
    {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let scenario = Scenario::from_toml("room", toml).unwrap();
        let mut host = Host::of(toml, None, -15.0);
        for step in 0..130 {
            host.minute += f64::from(rng.random_range(0..6));
            if let Some(choice) = offers(&host, rng).choose(rng) {
                host.take(choice);
            }
            let view = host.view(None);
            if view.shut.is_some() || step % 5 > 0 {
                continue;
            }
            let (quotes, file) = (
                host.desk().quotes(&runs(10)).unwrap(),
                host.desk().room_csv(),
            );
            assert_eq!(quotes.parties.len(), view.waiting.len(), "{file}");
            let mut closed = Vec::new();
            for command in host.journal.taps.iter().flat_map(|tap| &tap.commands) {
                match command {
                    maitre::Command::Close { table } => closed.push(table.clone()),
                    maitre::Command::Open { table } => closed.retain(|other| other != table),
                    _ => {}
                }
            }
            if closed.len() == view.tables.len() {
                continue;
            }
            let own = quote(
                &scenario.with_closed(&closed).unwrap(),
                &input(&file),
                &Reading::default(),
                &view.clock,
                &[],
                &runs(10),
            )
            .unwrap();
            let rounded = own.quotes().iter().map(|party| {
                (
                    party.size,
                    party.wait.p80.map(|wait| (wait / 5.0).ceil() * 5.0),
                )
            });
            for (size, quote) in rounded {
                assert_eq!(quotes.sizes[&size], quote, "{file}");
            }
            let seated = file
                .lines()
                .filter(|line| line.contains(",seated,") || line.contains(",paid,"))
                .count()
                - 1;
            let census = format!("has {seated} part");
            assert!(
                crate::support::prose(&own).contains(&census),
                "{census} at {}: {file}",
                view.clock
            );
            compared += 1;
        }
        let log =
            maitre::inspect([&input(host.desk().log_csv())], &Reading::default(), None).unwrap();
        assert_eq!(log.set_aside(), [], "{}", host.desk().log_csv());
    }
    assert!(compared > 200, "{compared}");
}
