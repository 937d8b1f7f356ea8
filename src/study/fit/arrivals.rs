//! The `[walk_ins]` and `[bookings]` sections: who comes when, and how reliably.

use std::collections::BTreeMap;

use super::moments::Moments;
use super::values::{AS_IN_FLOOR, rounded, set_or_assume};
use super::visits::delay;
use crate::error::Fault;
use crate::guests::SourceKind;
use crate::history::{Status, Visit};
use crate::numerals::counted;
use crate::scenario::{Node, Scenario};
use crate::time::{Hours, Millis};

/// Fewer services than this say nothing of how nights vary.
pub(super) const FEWEST_SERVICES: usize = 5;
const FEWEST_LEAVERS: usize = 5;
const PERIOD: Millis = Millis::minutes(30);
/// Bookings are made for multiples of this.
const ROUND_TIME: Millis = Millis::minutes(5);
const HIGHEST_NIGHT_CV: f64 = 10.0;

// In minutes, where neither the history nor the floor file says.
const TYPICAL_PATIENCE: u32 = 25;
const TYPICAL_PATIENCE_SD: u32 = 10;
const TYPICAL_FLEXIBILITY: u32 = 30;

/// A history's parties, as walk-ins and bookings.
pub(super) struct Arrivals<'a> {
    floor: &'a Scenario,
    demand: &'a [Visit],
    walk_ins: Vec<&'a Visit>,
    booked: Vec<&'a Visit>,
    services: usize,
    has_status: bool,
    /// Whether the history tells walk-ins from bookings.
    says_who: bool,
}

impl<'a> Arrivals<'a> {
    pub(super) fn of(
        floor: &'a Scenario,
        demand: &'a [Visit],
        services: usize,
        has_status: bool,
    ) -> Self {
        let hours = floor.service.hours;
        let says_who = demand.iter().any(|visit| visit.source.is_some());
        // Where the file does not say who booked, round times give a book away.
        let usual_source = if says_who || (has_status && has_round_times(hours, demand)) {
            SourceKind::Booked
        } else {
            SourceKind::WalkIn
        };
        let (walk_ins, booked) = demand.iter().partition(|visit| {
            let source = visit.source.unwrap_or(usual_source);
            source == SourceKind::WalkIn && visit.status != Status::NoShow
        });
        Self {
            floor,
            demand,
            walk_ins,
            booked,
            services,
            has_status,
            says_who,
        }
    }

    pub(super) fn write(&self, document: &mut Node) {
        self.write_walk_ins(document);
        if !self.booked.is_empty() {
            self.write_bookings(document);
        } else if self.lacks_the_floors_bookings() {
            let rates = document.entry("bookings").entry("per_hour");
            *rates = if self.says_who {
                rates.clone().noted(AS_IN_FLOOR)
            } else {
                Node::number(0).noted("assumed: any who booked are among the walk-ins")
            };
        }
    }

    fn lacks_the_floors_bookings(&self) -> bool {
        let end = self.floor.service.hours.last_arrival;
        self.booked.is_empty() && self.floor.demand.requests.per_hour.total(end) > 0.0
    }

    /// A list of walk-ins says nothing of the book. A till has the booked parties too, who must not count twice.
    pub(super) fn keeps_unseen_bookings(&self) -> bool {
        self.says_who && self.lacks_the_floors_bookings()
    }

    /// Says what became of a kind of party that the floor file has and the history has not.
    pub(super) fn warning(&self) -> Option<Fault> {
        let end = self.floor.service.hours.last_arrival;
        let has_walk_ins = self.floor.demand.walk_ins.per_hour.total(end) > 0.0;
        let message = if self.keeps_unseen_bookings() {
            "the history has only walk-ins, so [bookings] is kept, and its parties come on top of them; \
             make bookings.per_hour 0 if you take none"
        } else if self.lacks_the_floors_bookings() {
            "the history does not say who booked, so all its parties count as walk-ins and \
             bookings.per_hour becomes 0; the rest of [bookings] is kept"
        } else if self.walk_ins.is_empty() && has_walk_ins {
            "the history has only bookings, so walk_ins.per_hour becomes 0; \
             put it back if your walk-ins are not in the export"
        } else {
            return None;
        };
        Some(Fault::in_file(&self.floor.file, message))
    }

    fn write_walk_ins(&self, document: &mut Node) {
        let typical_patience = Node::table([
            ("mean", Node::number(TYPICAL_PATIENCE)),
            ("sd", Node::number(TYPICAL_PATIENCE_SD)),
        ]);
        // In a section that the owner wrote, a key that is left out means its default.
        let typical_patience = document
            .get("walk_ins")
            .is_none()
            .then_some(typical_patience);
        let section = document.entry("walk_ins");
        section.set("per_hour", self.rates(&self.walk_ins, "walk-ins"));
        set_or_assume(
            section,
            "night_cv",
            night_cv(self.demand),
            Some(Node::number(0)),
        );
        set_or_assume(
            section,
            "patience",
            patience(&self.walk_ins),
            typical_patience,
        );
    }

    fn write_bookings(&self, document: &mut Node) {
        let booked = &self.booked;
        let is_new = document.get("bookings").is_none();
        let section = document.entry("bookings");
        let percent = 100.0 * booked.len() as f64 / self.demand.len() as f64;
        *section = section.clone().noted(format!(
            "{percent:.0}% of parties; those whom the book turned away are not in the file"
        ));
        section.set("per_hour", self.rates(booked, "bookings"));
        let typical_flexibility = is_new.then(|| Node::number(TYPICAL_FLEXIBILITY));
        set_or_assume(section, "flexibility", None, typical_flexibility);
        let no_show = self.has_status.then(|| no_show_share(booked));
        set_or_assume(section, "no_show", no_show, Some(Node::number(0)));
        set_or_assume(section, "late", lateness(booked), Some(Node::number(0)));
    }

    fn rates(&self, visits: &[&Visit], who: &str) -> Node {
        let services = counted(self.services, "service");
        let mut note = format!("measured: {} {who} in {services}", visits.len());
        if !self.says_who {
            note += &format!("; that they were {who} is assumed");
        }
        per_hour(self.floor.service.hours, visits, self.services).noted(note)
    }
}

/// Whether nine times in ten are round.
fn has_round_times(hours: Hours, demand: &[Visit]) -> bool {
    let is_round = |visit: &&Visit| (visit.time + hours.opens).0 % ROUND_TIME.0 == 0;
    demand.iter().filter(is_round).count() * 10 >= demand.len() * 9
}

/// The rate in each period, written only where it changes.
fn per_hour(hours: Hours, visits: &[&Visit], services: usize) -> Node {
    let end = hours.last_arrival.min(Millis::DAY);
    let periods = end.round_up(PERIOD).0 / PERIOD.0;
    let mut counts = vec![0_usize; periods as usize];
    for visit in visits {
        let period = visit.time.min(end - Millis::TICK).0 / PERIOD.0;
        counts[period as usize] += 1;
    }
    let opens_on_a_minute = hours.opens.0 % Millis::MINUTE.0 == 0;
    let mut changes = Vec::new();
    let mut rate_before = None;
    for (period, count) in counts.into_iter().enumerate() {
        let start = Millis(PERIOD.0 * period as i64);
        let minutes = PERIOD.min(end - start).as_minutes();
        let rate = count as f64 / services as f64 * 60.0 / minutes;
        if rate_before != Some(rate) {
            let key = if opens_on_a_minute {
                hours.clock(start)
            } else {
                start.to_string()
            };
            changes.push((key, rounded(rate, 2)));
        }
        rate_before = Some(rate);
    }
    Node::table(changes)
}

/// The spread of parties a night, less what Poisson arrivals would show anyway.
fn night_cv(demand: &[Visit]) -> Option<Node> {
    let mut by_date = BTreeMap::new();
    for visit in demand {
        *by_date.entry(visit.date).or_insert(0.0) += 1.0;
    }
    let nights: Moments = by_date.into_values().collect();
    match (nights.mean(), nights.sd()) {
        (Some(mean), Some(sd)) if nights.count >= FEWEST_SERVICES => {
            let extra_variance = (sd * sd - mean).max(0.0);
            let cv = (extra_variance.sqrt() / mean).min(HIGHEST_NIGHT_CV);
            Some(rounded(cv, 3).noted(format!("measured: {} services", nights.count)))
        }
        _ => None,
    }
}

/// All the time waited over the number who left: the estimate of an exponential patience that most never reach.
fn patience(walk_ins: &[&Visit]) -> Option<Node> {
    let mut leavers = Moments::default();
    let mut stayers = Moments::default();
    for visit in walk_ins {
        if let Some(wait) = visit.gave_up_after {
            leavers.push(wait.as_minutes());
        }
        if let Some(wait) = delay(visit).filter(|&wait| wait > 0.0) {
            stayers.push(wait);
        }
    }
    if leavers.count < FEWEST_LEAVERS {
        return None;
    }
    let mean = rounded((leavers.sum + stayers.sum) / leavers.count as f64, 1);
    let note = format!(
        "measured: {} who left, and {} who waited and sat",
        leavers.count, stayers.count
    );
    Some(Node::table([("dist", Node::text("exponential")), ("mean", mean)]).noted(note))
}

fn no_show_share(booked: &[&Visit]) -> Node {
    let all = booked.len();
    let absent = booked
        .iter()
        .filter(|visit| visit.status == Status::NoShow)
        .count();
    rounded(absent as f64 / all as f64, 3).noted(format!("measured: {absent} of {all} bookings"))
}

fn lateness(booked: &[&Visit]) -> Option<Node> {
    let delays: Moments = booked.iter().filter_map(|visit| delay(visit)).collect();
    let mean = delays.mean()?;
    let sd = delays.sd()?;
    // All zeros means that the file has one time for both.
    if mean == 0.0 && sd == 0.0 {
        return None;
    }
    let late = Node::table([
        ("dist", Node::text("normal")),
        ("mean", rounded(mean, 1)),
        ("sd", rounded(sd, 1)),
    ]);
    Some(late.noted(format!(
        "measured: {} bookings, from booked to seated, so any wait is in it",
        delays.count
    )))
}
