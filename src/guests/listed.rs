//! Parties that a file lists. What it leaves out falls back on the scenario.

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::draw::{draw_conduct, draw_wish};
use super::stream::Stream;
use super::{Conduct, Guest, Source};
use crate::floor::{Party, Setup, TableIndex};
use crate::policy::PartyId;
use crate::scenario::Service;
use crate::stand::{Reservation, Step};
use crate::time::Millis;

/// What a file says beyond a party's time and size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Given {
    pub(crate) stay: Option<Millis>,
    pub(crate) planned_stay: Option<Millis>,
    /// The time that it booked or came, where it is listed from when it sat down.
    pub(crate) due: Option<Millis>,
    pub(crate) patience: Option<Millis>,
    pub(crate) late: Option<Millis>,
    pub(crate) no_show: Option<bool>,
    pub(crate) order: Option<u32>,
    /// In floor order; empty when the book is to choose.
    pub(crate) tables: Vec<TableIndex>,
    /// Whether the section and the kind are to be drawn from the scenario's preferences.
    pub(crate) draws_section: bool,
    pub(crate) draws_kind: bool,
}

/// Where a row is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// The position of its file or sheet among those that were read.
    pub(crate) origin: usize,
    pub(crate) line: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Listed {
    /// As in [`Place`].
    pub(crate) origin: usize,
    pub(crate) line: usize,
    pub(crate) time: Millis,
    pub(crate) party: Party,
    pub(crate) source: Source,
    pub(crate) given: Given,
}

impl Listed {
    /// A party known only by what it asks for.
    pub(crate) fn asking(line: usize, time: Millis, party: Party) -> Self {
        Self {
            origin: 0,
            line,
            time,
            party,
            source: Source::Booked,
            given: Given::default(),
        }
    }

    pub(crate) fn place(&self) -> Place {
        Place {
            origin: self.origin,
            line: self.line,
        }
    }

    /// The time that it booked or came.
    pub(crate) fn due(&self) -> Millis {
        self.given.due.unwrap_or(self.time)
    }

    /// Requests that were added to a list have no line.
    pub(crate) fn is_added(&self) -> bool {
        self.line == 0
    }

    pub(crate) fn is_booked(&self) -> bool {
        self.source != Source::WalkIn
    }

    pub(crate) fn planned_stay(&self, service: &Service) -> Millis {
        self.given
            .planned_stay
            .unwrap_or_else(|| service.planned_stay(self.party.size))
    }

    pub(crate) fn planned_use(&self, service: &Service) -> Millis {
        self.planned_stay(service) + service.timing.reset
    }

    /// The step that books the row as `party`, with no tables.
    pub(crate) fn booking(&self, party: PartyId, service: &Service) -> Step {
        let booking = Reservation {
            start: self.time,
            length: self.planned_use(service),
            setup: Setup::NONE,
        };
        Step::Book(party, self.party, booking)
    }

    /// Everything is drawn, even what is given, so that giving a value for one party leaves the
    /// draws of the others alone.
    fn to_guest(&self, service: &Service, rng: &mut ChaCha8Rng) -> Guest {
        let given = &self.given;
        let booked = self.is_booked();
        let drawn_wish = draw_wish(service, rng);
        let drawn = draw_conduct(service, service.nearest_size(self.party.size), booked, rng);

        let mut party = self.party;
        if given.draws_section {
            party.wish.section = drawn_wish.section;
        }
        if given.draws_kind {
            party.wish.kind = drawn_wish.kind;
        }
        Guest {
            time: self.time,
            party,
            source: self.source,
            order: given.order.unwrap_or(u32::MAX),
            conduct: Conduct {
                stay: given.stay.unwrap_or(service.stay_at(self.time, drawn.stay)),
                patience: given.patience.unwrap_or(drawn.patience),
                late: given.late.unwrap_or(drawn.late),
                no_show: given.no_show.unwrap_or(drawn.no_show),
            },
        }
    }
}

/// Appends the listed parties as guests of one run.
pub(crate) fn complete(
    service: &Service,
    listed: &[Listed],
    seed: u64,
    run: u64,
    guests: &mut Vec<Guest>,
) {
    if listed.is_empty() {
        return;
    }
    let mut rng = Stream::Listed.open(seed, run);
    guests.extend(listed.iter().map(|party| party.to_guest(service, &mut rng)));
}
