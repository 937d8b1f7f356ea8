//! A scenario together with whom it is to meet: all that is needed to play run k.

use serde::{Deserialize, Serialize};

use crate::book::book_as_promised;
use crate::engine::{Engine, Log, Monitor};
use crate::error::Result;
use crate::floor::Shut;
use crate::guests::{Guest, Listed, complete, draw_requests, draw_shut, draw_walk_ins};
use crate::measure::{Periods, Weights};
use crate::scenario::{Scenario, Service};
use crate::stand::Reservation;
use crate::time::Millis;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Roster {
    /// Everyone is drawn from the scenario.
    Drawn,
    /// These walk-ins and requests, and nobody else.
    Exactly(Vec<Listed>),
    /// These bookings, with walk-ins drawn around them.
    Booked(Vec<Listed>),
}

/// A scenario, with a plan for each of its services.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) scenario: Scenario,
    pub(crate) services: Vec<ServicePlan>,
}

impl Plan {
    /// Only one service may have a `roster` that lists anyone.
    pub(crate) fn new(scenario: Scenario, roster: &Roster) -> Self {
        let plan = |service| ServicePlan::new(service, roster.clone());
        Self {
            services: scenario.services().iter().map(plan).collect(),
            scenario,
        }
    }

    pub(crate) fn drawn(scenario: Scenario) -> Self {
        Self::new(scenario, &Roster::Drawn)
    }

    /// The only one, unless it is of a week.
    pub(crate) fn first(&self) -> &ServicePlan {
        &self.services[0]
    }

    /// How often each of its services counts in a run.
    pub(crate) fn weights(&self) -> Weights {
        if self.scenario.is_week() {
            Weights::new(self.scenario.shifts().map(|shift| shift.weight))
        } else {
            Weights::new([1.0])
        }
    }

    /// Roughly the parties in a run.
    pub(crate) fn size(&self) -> f64 {
        self.scenario.expected_parties() + self.first().listed().len() as f64
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ServicePlan {
    /// Its floor also knows the setups that the roster names.
    pub(crate) service: Service,
    pub(crate) roster: Roster,
    /// The reservation of each party of [`Roster::Booked`].
    pub(crate) booked: Vec<Reservation>,
}

impl ServicePlan {
    pub(crate) fn new(service: &Service, roster: Roster) -> Self {
        let mut service = service.clone();
        let booked = match &roster {
            Roster::Booked(bookings) => book_as_promised(&mut service, bookings),
            Roster::Drawn | Roster::Exactly(_) => Vec::new(),
        };
        Self {
            service,
            roster,
            booked,
        }
    }

    pub(crate) fn drawn(service: &Service) -> Self {
        Self::new(service, Roster::Drawn)
    }

    pub(crate) fn listed(&self) -> &[Listed] {
        match &self.roster {
            Roster::Drawn => &[],
            Roster::Exactly(listed) | Roster::Booked(listed) => listed,
        }
    }

    pub(crate) fn periods(&self) -> Periods {
        let times = self.listed().iter().map(|listed| listed.time);
        let last_listed = times.max().unwrap_or(Millis::ZERO);
        Periods::new(self.service.hours.last_arrival, last_listed)
    }

    /// Adds the guests of one run: the listed, then walk-ins, then requests.
    pub(crate) fn guests(&self, seed: u64, run: u64, guests: &mut Vec<Guest>) {
        let seed = self.service.own_seed(seed);
        complete(&self.service, self.listed(), seed, run, guests);
        if !matches!(self.roster, Roster::Exactly(_)) {
            draw_walk_ins(&self.service, seed, run, guests);
        }
        if matches!(self.roster, Roster::Drawn) {
            draw_requests(&self.service, seed, run, guests);
        }
    }

    /// The groups of `sometimes_closed` that are shut in one run. A book is of an actual night, whose closed tables are
    /// known, so around one they are all open.
    pub(crate) fn shut(&self, seed: u64, run: u64) -> Shut {
        match self.roster {
            Roster::Drawn | Roster::Exactly(_) => draw_shut(&self.service, seed, run),
            Roster::Booked(_) => Shut::NONE,
        }
    }

    /// Its service as it is in one run, with the shut tables closed.
    pub(crate) fn night(&self, seed: u64, run: u64) -> &Service {
        self.service.with_shut(self.shut(seed, run))
    }

    /// Gives the groups that were shut.
    pub(crate) fn play(
        &self,
        engine: &mut Engine<'_>,
        seed: u64,
        run: u64,
        monitor: &mut impl Monitor,
    ) -> Result<Shut> {
        let shut = self.shut(seed, run);
        let engine = engine.with_shut(shut);
        self.guests(seed, run, engine.new_guest_list());
        engine.run(&self.booked, monitor)?;
        Ok(shut)
    }

    /// Plays one run again and keeps its records, so that no study need store them.
    pub(crate) fn log(&self, engine: &mut Engine<'_>, seed: u64, run: u64) -> Result<Log> {
        let mut log = Log::default();
        self.play(engine, seed, run, &mut log)?;
        Ok(log.in_guest_order())
    }
}
