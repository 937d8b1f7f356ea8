//! The rules on when a party may be booked, whatever tables are free: the hours, the sittings and the pacing.

use rustc_hash::FxHashMap;

use crate::guests::Listed;
use crate::numerals::counted;
use crate::scenario::Service;
use crate::time::{Hours, Millis};

/// A house rule that a time breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Breach {
    AfterLastSeating(Millis),
    AfterLastArrival(Millis),
    /// With the nearest sitting.
    NoSitting(Millis),
    OverPacing {
        slot: Millis,
        /// With this party.
        covers: u32,
        allowed: u32,
    },
}

impl Breach {
    /// Its name in the result of `check`.
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::AfterLastSeating(_) => "after-last-seating",
            Self::AfterLastArrival(_) => "after-last-arrival",
            Self::NoSitting(_) => "not-a-sitting",
            Self::OverPacing { .. } => "over-pacing",
        }
    }

    /// A clause about a party that wants `time`.
    pub(crate) fn explain(self, time: Millis, hours: Hours) -> String {
        let time = hours.clock(time);
        match self {
            Self::AfterLastSeating(last) => {
                format!("{time} is after the last seating, at {}", hours.clock(last))
            }
            Self::AfterLastArrival(last) => {
                format!("{time} is after the last arrival, at {}", hours.clock(last))
            }
            Self::NoSitting(nearest) => {
                format!(
                    "{time} is not a sitting (the nearest is {})",
                    hours.clock(nearest)
                )
            }
            Self::OverPacing {
                slot,
                covers,
                allowed,
            } => format!(
                "this party brings the {} slot to {}, and the pacing allows {allowed}",
                hours.clock(slot),
                counted(covers, "cover")
            ),
        }
    }
}

/// The covers that may still be booked for a slot or sitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Allowance {
    slot: Millis,
    pub(crate) covers: u32,
}

/// The house rules of one service, with the covers that have been booked so far.
pub(crate) struct HouseRules<'s> {
    service: &'s Service,
    /// By their slot or sitting.
    covers: FxHashMap<Millis, u32>,
}

impl<'s> HouseRules<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        Self {
            service,
            covers: FxHashMap::default(),
        }
    }

    pub(crate) fn hours_breach(&self, time: Millis) -> Option<Breach> {
        let last_arrival = self.service.hours.last_arrival;
        match self.service.timing.last_seating {
            Some(last) if time > last => Some(Breach::AfterLastSeating(last)),
            _ => (time > last_arrival).then_some(Breach::AfterLastArrival(last_arrival)),
        }
    }

    /// What a further booking would break.
    pub(crate) fn breach(&self, time: Millis, size: u16) -> Option<Breach> {
        self.hours_breach(time)
            .or_else(|| self.sitting_breach(time))
            .or_else(|| self.pacing_breach(time, size))
    }

    /// What a row of a list breaks, given those before it. A booking then counts, whatever it breaks.
    pub(crate) fn judge(&mut self, row: &Listed) -> Option<Breach> {
        if !row.is_booked() {
            return self.hours_breach(row.due());
        }
        let breach = self.breach(row.due(), row.party.size);
        self.count(row.due(), row.party.size);
        breach
    }

    /// The first slot or sitting from `time` on.
    pub(crate) fn next_start(&self, time: Millis) -> Option<Millis> {
        let rules = &self.service.bookings;
        if rules.times.is_empty() {
            return Some(time.round_up(rules.slot));
        }
        rules.times.iter().copied().find(|&sitting| sitting >= time)
    }

    fn nearest_sitting(&self, time: Millis) -> Option<Millis> {
        let sittings = self.service.bookings.times.iter().copied();
        sittings.min_by_key(|sitting| sitting.0.abs_diff(time.0))
    }

    fn sitting_breach(&self, time: Millis) -> Option<Breach> {
        let nearest = self.nearest_sitting(time)?;
        (nearest != time).then_some(Breach::NoSitting(nearest))
    }

    /// The slot or sitting whose pacing a booking counts towards.
    fn paced_at(&self, time: Millis) -> Millis {
        let slot = self.service.bookings.slot;
        self.nearest_sitting(time).unwrap_or(time.round_down(slot))
    }

    fn pacing_breach(&self, time: Millis, size: u16) -> Option<Breach> {
        let rules = &self.service.bookings;
        let slot = self.paced_at(time);
        let allowed = rules.pacing.as_ref()?.at(slot) as u32;
        let so_far = self.covers.get(&slot).copied().unwrap_or(0);
        let covers = so_far.saturating_add(size.into());
        (covers > allowed).then_some(Breach::OverPacing {
            slot,
            covers,
            allowed,
        })
    }

    /// What is left of the pacing at some time, if there is any.
    pub(crate) fn allowance(&self, time: Millis) -> Option<Allowance> {
        let slot = self.paced_at(time);
        let allowed = self.service.bookings.pacing.as_ref()?.at(slot) as u32;
        let covers = allowed.saturating_sub(self.covers.get(&slot).copied().unwrap_or(0));
        Some(Allowance { slot, covers })
    }

    /// Counts a booking towards the pacing.
    pub(crate) fn count(&mut self, time: Millis, size: u16) {
        let rules = &self.service.bookings;
        if rules.pacing.is_some() {
            let covers = self.covers.entry(self.paced_at(time)).or_default();
            *covers = covers.saturating_add(size.into());
        }
    }
}
