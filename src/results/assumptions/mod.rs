//! What a result rests on, for the end of a report.
//!
//! A plain key has its sentence in its [entry](crate::scenario::keys). Any other has a small function here.

mod bookings;
mod crew;
mod gaps;
mod parties;
mod room;
mod seating;
mod walk_ins;
mod week;
mod wording;

pub(crate) use gaps::{not_modelled, not_modelled_in};

use crate::guests::{Listed, Source};
use crate::run::{Plan, Roster};
use crate::scenario::{Scenario, Service};
use crate::show::Topic;

/// One assumption as a sentence, or nothing where it has no bearing on the result.
type Line = Option<String>;
/// The lines of a topic. Each has the same place whatever the scenario, so that two can be set side by side.
type Lines = fn(&Basis<'_>) -> Vec<Line>;

const TOPICS: [(&str, Lines); 8] = [
    ("The shift", week::lines),
    ("The room", room::lines),
    ("The parties", parties::lines),
    ("Walk-ins", walk_ins::lines),
    ("Bookings", bookings::lines),
    ("Seating", seating::lines),
    ("Kitchen and servers", crew::lines),
    ("Money", crew::money),
];

/// Where the parties of a result came from, which decides what it rests on.
#[derive(Clone, Copy)]
enum Guests<'a> {
    Simulated(&'a Roster),
    /// A list, with nothing left to chance.
    Replayed,
}

/// One service, and what is known of its guests.
struct Basis<'a> {
    service: &'a Service,
    guests: Guests<'a>,
    /// The keys that a sweep varies. They may bring in parties that the scenario as given has none of.
    varied: &'a [&'a str],
}

impl<'a> Basis<'a> {
    fn new(service: &'a Service, guests: Guests<'a>) -> Self {
        Self {
            service,
            guests,
            varied: &[],
        }
    }

    fn drawn(service: &'a Service) -> Self {
        Self::new(service, Guests::Simulated(&Roster::Drawn))
    }

    fn varies(&self, section: &str) -> bool {
        let shift = self.service.shift.as_ref();
        let own = shift.map(|shift| format!("shifts.{}.", shift.name.to_lowercase()));
        self.varied.iter().any(|key| {
            let key = key.to_lowercase();
            let rest = own.as_ref().and_then(|own| key.strip_prefix(own));
            rest.unwrap_or(&key).starts_with(section)
        })
    }

    fn is_replay(&self) -> bool {
        matches!(self.guests, Guests::Replayed)
    }

    /// Whether it is of one actual night, for which no table is shut by chance.
    fn is_of_a_known_night(&self) -> bool {
        matches!(
            self.guests,
            Guests::Replayed | Guests::Simulated(Roster::Booked(_))
        )
    }

    fn draws_walk_ins(&self) -> bool {
        matches!(
            self.guests,
            Guests::Simulated(Roster::Drawn | Roster::Booked(_))
        ) && self.service.expected_walk_ins() > 0.0
    }

    fn draws_requests(&self) -> bool {
        matches!(self.guests, Guests::Simulated(Roster::Drawn)) && self.service.takes_bookings()
    }

    /// Whether a file gave a simulation any party from `source`.
    fn lists(&self, source: Source) -> bool {
        match self.guests {
            Guests::Simulated(Roster::Exactly(listed) | Roster::Booked(listed)) => {
                listed.iter().any(|party| party.source == source)
            }
            Guests::Simulated(Roster::Drawn) | Guests::Replayed => false,
        }
    }

    fn has_walk_ins(&self) -> bool {
        self.draws_walk_ins() || self.varies("walk_ins") || self.lists(Source::WalkIn)
    }

    /// Whether anyone asks the book for a slot.
    fn has_requests(&self) -> bool {
        self.draws_requests() || self.varies("bookings") || self.lists(Source::Request)
    }

    fn has_bookings(&self) -> bool {
        self.has_requests() || self.lists(Source::Booked)
    }

    fn topics(&self) -> Vec<Topic> {
        let mut topics = Vec::new();
        for (heading, lines) in TOPICS {
            let lines: Vec<String> = lines(self).into_iter().flatten().collect();
            if !lines.is_empty() {
                let heading = heading.to_owned();
                topics.push(Topic { heading, lines });
            }
        }
        topics
    }

    fn differences_from(&self, baseline: &Self) -> Vec<String> {
        let mut differences = Vec::new();
        let side_by_side = |(_, lines): (&str, Lines)| lines(baseline).into_iter().zip(lines(self));
        for pair in TOPICS.into_iter().flat_map(side_by_side) {
            match pair {
                (before, Some(own)) if before.as_ref() != Some(&own) => differences.push(own),
                (Some(before), None) => {
                    differences.push(format!("It goes without this: “{before}”"))
                }
                _ => {}
            }
        }
        differences
    }
}

pub(crate) fn of_scenario(scenario: &Scenario) -> Vec<Topic> {
    of_sweep(scenario, &[])
}

pub(crate) fn of_sweep(scenario: &Scenario, varied: &[&str]) -> Vec<Topic> {
    let basis = |service| Basis {
        varied,
        ..Basis::drawn(service)
    };
    if scenario.is_week() {
        let shifts = Vec::from_iter(scenario.services().iter().map(basis));
        week::topics(scenario, &shifts)
    } else {
        basis(scenario.first_service()).topics()
    }
}

pub(crate) fn of_plan(plan: &Plan) -> Vec<Topic> {
    if plan.scenario.is_week() {
        return of_scenario(&plan.scenario);
    }
    let first = plan.first();
    Basis::new(&first.service, Guests::Simulated(&first.roster)).topics()
}

/// The bookings of a room are those of its file.
pub(crate) fn of_a_room(service: &Service, bookings: Vec<Listed>) -> Vec<Topic> {
    let roster = Roster::Booked(bookings);
    Basis::new(service, Guests::Simulated(&roster)).topics()
}

pub(crate) fn of_replay(service: &Service) -> Vec<Topic> {
    Basis::new(service, Guests::Replayed).topics()
}

pub(crate) fn differences(name: &str, scenario: &Scenario, baseline: &Scenario) -> Topic {
    let heading = format!("What differs in {name}");
    let lines = if scenario.is_week() {
        week::differences(scenario, baseline)
    } else {
        Basis::drawn(scenario.first_service())
            .differences_from(&Basis::drawn(baseline.first_service()))
    };
    if lines.is_empty() {
        Topic::remark(&heading, "Nothing that is listed above.".to_owned())
    } else {
        Topic { heading, lines }
    }
}
