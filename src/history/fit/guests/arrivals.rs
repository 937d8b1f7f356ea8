//! The `[walk_ins]` and `[bookings]` sections: who comes when, and how reliably.

use super::sample::{Sample, Timed};
use super::shrinkage::{beside_kin, scaled_to, smoothed};
use super::{Guests, HistoryTraits, SOURCES, patience};
use crate::error::Diagnostic;
use crate::guests::SourceKind;
use crate::history::evidence::nights::{FEWEST_SERVICES, covers_a_night};
use crate::history::evidence::visits::delay;
use crate::history::fit::bunching;
use crate::history::fit::values::{AS_IN_FLOOR, rounded, set_or_assume};
use crate::numerals::counted;
use crate::read::{Status, Visit};
use crate::scenario::{Editor, Service, Written, noted};
use crate::stats::Moments;
use crate::time::{Hours, Millis};

const HIGHEST_NIGHT_CV: f64 = 10.0;
/// The sd of a patience, as a share of its mean.
const PATIENCE_SPREAD: f64 = 0.4;

/// Of bookings, where only a till tells of them.
const TYPICAL_NO_SHOWS: f64 = 0.05;

// In minutes, where neither the history nor the floor file says.
const TYPICAL_PATIENCE: f64 = 25.0;
const TYPICAL_PATIENCE_OF_THE_BOOKED: f64 = 45.0;
const TYPICAL_LATENESS: f64 = 3.0;
const TYPICAL_LATENESS_SD: f64 = 7.0;
const TYPICAL_FLEXIBILITY: u32 = 30;

/// A history's parties, as walk-ins and bookings.
pub(in crate::history::fit) struct Arrivals<'a> {
    floor: &'a Service,
    own: &'a [Visit],
    /// These two are of all the shift's kin, who are taken to be as patient and as punctual.
    walk_ins: Vec<&'a Visit>,
    booked: Vec<&'a Visit>,
    has_status: bool,
    /// Whether the history tells walk-ins from bookings.
    says_who: bool,
    /// Of a party for which it does not.
    usual_source: SourceKind,
    /// The share of such parties that had booked, if it is given. They then count as walk-ins until they are shared out.
    booked_share: Option<f64>,
    /// Whether that share is only a guess, from when the orders open.
    is_share_guessed: bool,
    given_patience: Option<f64>,
    measured_patience: Option<Written>,
}

impl<'a> Arrivals<'a> {
    pub(super) fn of(sample: &Sample<'a>, traits: HistoryTraits) -> Self {
        let has_status = traits.marks_no_shows;
        let says_who = sample.kin.iter().any(|party| party.visit.source.is_some());
        // Where the file does not say who booked, round times give a book away.
        let is_a_book = has_status && has_round_times(sample.history.hours(), &sample.kin);
        let booked_share = traits.booked.filter(|_| !says_who);
        let mut arrivals = Self {
            booked_share,
            is_share_guessed: traits.shows_a_book,
            given_patience: traits.patience,
            measured_patience: None,
            floor: sample.history.service(),
            own: &sample.history.visits,
            walk_ins: Vec::new(),
            booked: Vec::new(),
            has_status,
            says_who,
            usual_source: SourceKind::of(says_who || (is_a_book && booked_share.is_none())),
        };
        for party in &sample.kin {
            match arrivals.source_of(party.visit) {
                SourceKind::WalkIn => arrivals.walk_ins.push(party.visit),
                SourceKind::Booked => arrivals.booked.push(party.visit),
            }
        }
        arrivals.measured_patience = patience::measured(&arrivals.walk_ins);
        arrivals
    }

    /// Whether some of the parties are only assumed to have booked, and so are timed as they sat down.
    pub(in crate::history::fit) fn is_shared_out(&self) -> bool {
        self.booked_share > Some(0.0)
    }

    /// Whether nothing but an assumption makes its parties walk-ins.
    pub(in crate::history::fit) fn assumes_walk_ins(&self) -> bool {
        !self.says_who && self.usual_source == SourceKind::WalkIn && self.booked_share.is_none()
    }

    /// Whether it has walk-ins whose patience nobody has measured or given.
    pub(in crate::history::fit) fn assumes_patience(&self) -> bool {
        let is_known = self.given_patience.is_some()
            || self.floor.get("walk_ins").is_some()
            || self.measured_patience.is_some();
        !self.walk_ins.is_empty() && self.booked_share != Some(1.0) && !is_known
    }

    fn has_bookings(&self) -> bool {
        !self.booked.is_empty() || self.is_shared_out()
    }

    fn source_of(&self, visit: &Visit) -> SourceKind {
        match visit.status {
            _ if self.is_shared_out() => SourceKind::WalkIn,
            Status::NoShow => SourceKind::Booked,
            _ => visit.source.unwrap_or(self.usual_source),
        }
    }

    fn own_count(&self, source: SourceKind) -> usize {
        self.own
            .iter()
            .filter(|visit| self.source_of(visit) == source)
            .count()
    }

    /// For each of the [`SOURCES`], the parties of a service in each period.
    pub(super) fn by_source(&self, sample: &Sample<'_>) -> [Vec<f64>; 2] {
        let [walk_ins, booked] = SOURCES.map(|source| self.by_period(sample, source));
        match self.booked_share.filter(|_| self.is_shared_out()) {
            Some(share) => [1.0 - share, share]
                .map(|part| walk_ins.iter().map(|parties| part * parties).collect()),
            None => [walk_ins, booked],
        }
    }

    fn by_period(&self, sample: &Sample<'_>, source: SourceKind) -> Vec<f64> {
        let periods = &sample.periods;
        let hours = sample.history.hours();
        let count = |parties: &mut dyn Iterator<Item = &Timed<'_>>| {
            let mut counts = vec![0.0; periods.count()];
            for party in parties.filter(|party| self.source_of(party.visit) == source) {
                counts[periods.index(party.time)] += 1.0;
            }
            counts
        };
        let own = count(&mut sample.own.iter());
        let lengths: Vec<f64> = (0..periods.count())
            .map(|period| periods.hours_in(period))
            .collect();
        let shape = if sample.as_busy.len() > sample.own.len() {
            // Other shifts may be open for longer.
            let is_within = |party: &&Timed<'_>| hours.distance(party.time) == Millis::ZERO;
            let of_kin = smoothed(
                &count(&mut sample.as_busy.iter().filter(is_within)),
                &lengths,
            );
            let has_more = of_kin.iter().sum::<f64>() > own.iter().sum::<f64>() + 1.0;
            match beside_kin(&own, &of_kin) {
                Some(blended) => blended,
                None if has_more => of_kin,
                None => smoothed(&own, &lengths),
            }
        } else {
            smoothed(&own, &lengths)
        };
        scaled_to(own.iter().sum::<f64>() / sample.services as f64, &shape)
    }

    /// The spread of covers a night, less what Poisson arrivals would show anyway.
    pub(super) fn night_cv(&self) -> Option<f64> {
        let nights = covers_a_night(self.own);
        let squared_sizes: f64 = self
            .own
            .iter()
            .map(|visit| f64::from(visit.size).powi(2))
            .sum();
        let extra_variance = (nights.sd()?.powi(2) - squared_sizes / nights.count as f64).max(0.0);
        let cv = extra_variance.sqrt() / nights.mean()?;
        (nights.count >= FEWEST_SERVICES).then(|| cv.min(HIGHEST_NIGHT_CV))
    }

    /// `seen` are the guests before any were added.
    pub(super) fn write(
        &self,
        editor: &mut Editor<'_>,
        sample: &Sample<'_>,
        guests: &Guests,
        seen: &Guests,
    ) {
        let [walk_ins, requests] = [0, 1].map(|index| {
            let parties = &guests.parties[index];
            let rates =
                (0..parties.len()).map(|period| parties[period] / sample.periods.hours_in(period));
            let added = parties.iter().sum::<f64>() / seen.parties[index].iter().sum::<f64>() - 1.0;
            let note = self.note_on_rates(SOURCES[index], sample.services, added);
            noted(sample.periods.schedule(rates, 2), note)
        });
        let note = format!("measured: {} services", sample.services);
        let night_cv = guests.night_cv.map(|cv| noted(rounded(cv, 3), note));
        self.write_walk_ins(editor, walk_ins, night_cv);
        if self.has_bookings() {
            self.write_bookings(editor, requests);
        } else if self.keeps_unseen_bookings() {
            editor.note("bookings.per_hour", AS_IN_FLOOR);
        } else if self.lacks_the_floors_bookings() {
            let none = noted(0, "assumed: any who booked are among the walk-ins");
            editor.set("bookings.per_hour", none);
        }
    }

    fn lacks_the_floors_bookings(&self) -> bool {
        !self.has_bookings() && self.floor.takes_bookings()
    }

    /// A list of walk-ins says nothing of the book. A till has the booked parties too, who must not count twice.
    pub(in crate::history::fit) fn keeps_unseen_bookings(&self) -> bool {
        self.says_who && self.lacks_the_floors_bookings()
    }

    /// Says what became of a kind of party that the floor file has and the history has not.
    pub(in crate::history::fit) fn warn(&self) -> Option<Diagnostic> {
        let has_walk_ins = self.floor.expected_walk_ins() > 0.0;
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
        Some(Diagnostic::in_scenario(&self.floor.file, message))
    }

    fn write_walk_ins(&self, editor: &mut Editor<'_>, rates: Written, night_cv: Option<Written>) {
        // In a section that the owner wrote, a key that is left out means its default.
        let is_new = editor.get("walk_ins").is_none();
        let typical = is_new.then(|| patience_of(TYPICAL_PATIENCE));
        editor.set("walk_ins.per_hour", rates);
        set_or_assume(editor, "walk_ins.night_cv", night_cv, Some(Written::of(0)));
        let given = self
            .given_patience
            .map(|mean| noted(patience_of(mean), "assumed: as you said"));
        let measured = given.or_else(|| self.measured_patience.clone());
        set_or_assume(editor, "walk_ins.patience", measured, typical);
    }

    fn write_bookings(&self, editor: &mut Editor<'_>, rates: Written) {
        let is_new = editor.get("bookings").is_none();
        let measured = self.own_count(SourceKind::Booked) as f64 / self.own.len() as f64;
        editor.note(
            "bookings",
            match self.booked_share {
                Some(share) if self.is_share_guessed => format!(
                    "assumed: {:.0}% of parties, since orders bunch on the quarter hour",
                    100.0 * share
                ),
                Some(share) => format!("assumed: {:.0}% of parties, as you said", 100.0 * share),
                None => format!("measured: {:.0}% of parties", 100.0 * measured),
            },
        );
        editor.set("bookings.per_hour", rates);
        let typical = is_new.then(|| Written::of(TYPICAL_FLEXIBILITY));
        set_or_assume(editor, "bookings.flexibility", None, typical);
        let typical = is_new.then(|| patience_of(TYPICAL_PATIENCE_OF_THE_BOOKED));
        set_or_assume(editor, "bookings.patience", None, typical);
        let no_show =
            (self.has_status && !self.booked.is_empty()).then(|| no_show_share(&self.booked));
        let typical = if self.is_shared_out() {
            Written::of(TYPICAL_NO_SHOWS)
        } else {
            Written::of(0)
        };
        set_or_assume(editor, "bookings.no_show", no_show, Some(typical));
        let late = lateness(&self.booked);
        let typical = if self.is_shared_out() {
            normal(TYPICAL_LATENESS, TYPICAL_LATENESS_SD)
        } else {
            Written::of(0)
        };
        set_or_assume(editor, "bookings.late", late, Some(typical));
    }

    /// `added` is a share of those who were seen.
    fn note_on_rates(&self, source: SourceKind, services: usize, added: f64) -> String {
        const WORTH_SAYING: f64 = 0.005;
        let who = match source {
            SourceKind::WalkIn => "walk-ins",
            SourceKind::Booked => "bookings",
        };
        let services = counted(services, "service");
        let mut note = match self.booked_share.filter(|_| self.is_shared_out()) {
            Some(booked) => format!(
                "measured: {} parties in {services}, of which the {who} are an assumed share of {:.0}%",
                self.own.len(),
                100.0
                    * if source == SourceKind::Booked {
                        booked
                    } else {
                        1.0 - booked
                    }
            ),
            None => format!("measured: {} {who} in {services}", self.own_count(source)),
        };
        if added >= WORTH_SAYING {
            let is_of_a_till = source == SourceKind::Booked && self.is_shared_out();
            let absent = if is_of_a_till { " or did not show" } else { "" };
            note += &format!(
                ", and {:.0}% more who found no table{absent}",
                100.0 * added
            );
        }
        if !self.says_who && self.booked_share.is_none() && source == self.usual_source {
            note += &format!("; that they were {who} is assumed");
        }
        note
    }
}

fn has_round_times(hours: Hours, parties: &[Timed<'_>]) -> bool {
    let clocks = parties.iter().map(|party| party.time + hours.opens);
    bunching::are_round(&Vec::from_iter(clocks))
}

fn no_show_share(booked: &[&Visit]) -> Written {
    let all = booked.len();
    let absent = booked
        .iter()
        .filter(|visit| visit.status == Status::NoShow)
        .count();
    let share = rounded(absent as f64 / all as f64, 3);
    noted(share, format!("measured: {absent} of {all} bookings"))
}

fn lateness(booked: &[&Visit]) -> Option<Written> {
    let delays: Moments = booked.iter().filter_map(|visit| delay(visit)).collect();
    let mean = delays.mean()?;
    let sd = delays.sd()?;
    // All zeros means that the file has one time for both.
    if mean == 0.0 && sd == 0.0 {
        return None;
    }
    let late = normal(mean, sd);
    let note = format!(
        "measured: {} bookings, from booked to seated, so any wait is in it",
        delays.count
    );
    Some(noted(late, note))
}

fn normal(mean: f64, sd: f64) -> Written {
    let normal = Written::table().with("dist", "normal");
    normal
        .with("mean", rounded(mean, 1))
        .with("sd", rounded(sd, 1))
}

fn patience_of(mean: f64) -> Written {
    Written::lognormal(mean, rounded(PATIENCE_SPREAD * mean, 1))
}
