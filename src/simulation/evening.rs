//! One service that its caller steps through: it can be paused, copied, and begun with parties already there.

use super::{Reasons, guests_of_run};
use crate::engine::{EventKind, Log, Room};
use crate::error::{Error, Result, quote};
use crate::floor::{Party, Setup, TableIndex};
use crate::guests::{Conduct, Guest, Source, draw_shut};
use crate::results::records::Record;
use crate::scenario::{FloorTable, Scenario, Service};
use crate::stand::{Stand, Step};
use crate::time::Millis;

/// One service in progress. A clone goes on from the same moment in just the same way. Times are minutes after opening.
///
/// ```
/// use maitre::{Evening, EventKind, Scenario};
///
/// let scenario = Scenario::load("scenarios/friday.toml")?;
/// let mut evening = Evening::open(&scenario, 1, 0);
/// evening.run_until(90.0)?;
/// let seated = evening.events().filter(|event| event.kind == EventKind::Seated).count();
/// evening.finish()?;
/// assert!(evening.records().len() > seated);
/// # Ok::<(), maitre::Error>(())
/// ```
#[derive(Clone)]
pub struct Evening<'s> {
    service: &'s Service,
    run: u64,
    room: Room<'s>,
    log: Log,
    /// What stopped it partway through an instant.
    failure: Option<Error>,
}

/// Something that happened to a party.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Event {
    /// In minutes after opening.
    pub at: f64,
    /// As in its [`Record`].
    pub party: u32,
    /// What happened.
    pub kind: EventKind,
    /// The ids of the tables concerned, in rank order.
    pub tables: Vec<String>,
}

/// A party that is already there when an [`Evening`] is resumed.
#[derive(Clone, Debug, PartialEq)]
pub struct Present {
    size: u16,
    since: f64,
    stay: f64,
    tables: Option<Vec<String>>,
}

impl Present {
    /// It sat down at minute `since`, and stays for `stay` minutes in all.
    pub fn seated(size: u16, since: f64, stay: f64, tables: &[impl AsRef<str>]) -> Self {
        let tables = tables.iter().map(|id| id.as_ref().to_owned()).collect();
        Self {
            tables: Some(tables),
            ..Self::waiting(size, since, stay)
        }
    }

    /// It walked in at minute `since`, will not give up, and will stay for `stay` minutes.
    pub fn waiting(size: u16, since: f64, stay: f64) -> Self {
        Self {
            size,
            since,
            stay,
            tables: None,
        }
    }

    fn guest(&self, service: &Service, now: Millis) -> std::result::Result<Guest, String> {
        if service.profile(self.size).is_none() {
            return Err(format!("the scenario has no parties of {}", self.size));
        }
        let Some(time) =
            Millis::checked_minutes(self.since).filter(|time| (Millis::ZERO..=now).contains(time))
        else {
            return Err(format!(
                "it must have come between minute 0 and minute {now}, not at {}",
                self.since
            ));
        };
        let Some(stay) = Millis::checked_minutes(self.stay).filter(|stay| *stay >= Millis::ZERO)
        else {
            return Err(format!("{} is not a length of stay", self.stay));
        };
        Ok(Guest {
            time,
            party: Party::of(self.size),
            source: Source::WalkIn,
            order: 0,
            conduct: Conduct::patient(stay),
        })
    }
}

impl<'s> Evening<'s> {
    /// The empty room at opening, with the guests and the shut tables that run `run` of a simulation has under `seed`.
    /// Runs count from 0.
    ///
    /// It is [one service](Scenario::one_service). Given a week of several shifts, nobody comes, and playing it gives
    /// the error that lists them.
    pub fn open(scenario: &'s Scenario, seed: u64, run: u64) -> Self {
        let first = scenario.first_service();
        let mut evening = Self::empty(first.with_shut(draw_shut(first, seed, run)), run);
        match scenario.sole_service() {
            Ok(service) => *evening.room.guest_list() = guests_of_run(service, seed, run),
            Err(error) => evening.failure = Some(error),
        }
        let opened = evening.begin(Millis::ZERO, &[]);
        evening.failure = evening.failure.or(opened.err());
        evening
    }

    /// The room at `minute`, with the `present` parties in it. They take the first numbers, and stand for all who were
    /// due earlier. The run's later guests follow.
    ///
    /// A seated party must be at one table, at neighbours in a row or at a listed combination. It is
    /// taken as a fact, even if it has pulled up more chairs than they seat. So a group of `sometimes_closed` is open if
    /// a party sits in it, and otherwise as in the run.
    pub fn resume(
        scenario: &'s Scenario,
        seed: u64,
        run: u64,
        minute: f64,
        present: &[Present],
    ) -> Result<Self> {
        let service = scenario.sole_service()?;
        let now = time_of(minute)?;
        let mut tables = Vec::new();
        let mut guests = Vec::new();
        let mut taken = Vec::new();
        for (party, number) in present.iter().zip(1..) {
            let refuse = |cause| Error::new(format!("present party {number}: {cause}"));
            guests.push(party.guest(service, now).map_err(refuse)?);
            tables.push(match &party.tables {
                Some(ids) => take_tables(service, ids, &mut taken).map_err(refuse)?,
                None => Setup::NONE,
            });
        }
        // The book takes every request, as it did before the service, and the room drops those that are past.
        let mut later = guests_of_run(service, seed, run);
        later.retain(|guest| guest.source == Source::Request || guest.time >= now);
        guests.append(&mut later);

        let shut = draw_shut(service, seed, run).sparing(&service.floor, &taken);
        let mut evening = Self::empty(service.with_shut(shut), run);
        *evening.room.guest_list() = guests;
        evening.begin(now, &tables)?;
        Ok(evening)
    }

    /// The first guests are there already: each has sat at its `tables` since its time, or waits if it has none.
    fn begin(&mut self, now: Millis, tables: &[Setup]) -> Result<()> {
        self.room.take_bookings(&[], now, &mut self.log)?;
        let mut present = Vec::from_iter(
            self.room
                .guest_list()
                .clone()
                .into_iter()
                .zip(tables)
                .zip(0..),
        );
        present.sort_by_key(|((guest, _), _)| guest.time);
        for ((guest, &setup), party) in present {
            let stand = self.room.stand_mut();
            stand.take(guest.time, stand.walking_in(party, guest.party));
            if !setup.is_none() {
                stand.take(guest.time, Step::Seat(party, setup));
                // Its stay is given in all, and one that is over ends now.
                let stay =
                    guest.conduct.stay.max(now - guest.time) - stand.entry(party).kitchen_delay;
                self.room.guest_list()[party as usize].conduct.stay = stay;
            }
        }
        self.room.begin(now, &mut self.log)
    }

    fn empty(service: &'s Service, run: u64) -> Self {
        Self {
            service,
            run,
            room: Room::new(service, Stand::for_requests(service)),
            log: Log::with_events(),
            failure: None,
        }
    }

    /// Plays all that happens up to and including `minute`. Pausing changes nothing of what follows.
    pub fn run_until(&mut self, minute: f64) -> Result<()> {
        self.play(time_of(minute)?)
    }

    /// Plays on until everyone has left.
    pub fn finish(&mut self) -> Result<()> {
        self.play(Millis::NEVER)
    }

    /// After an error, such as a policy's, it goes no further and gives that error again.
    fn play(&mut self, end: Millis) -> Result<()> {
        if self.failure.is_none() {
            self.failure = self.room.run_until(end, &mut self.log).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The scenario's [tables](Scenario::tables), with those `closed` too that `sometimes_closed` shuts tonight.
    pub fn tables(&self) -> Vec<FloorTable> {
        self.service.tables()
    }

    #[doc(hidden)]
    pub fn reasons(&self) -> Reasons {
        Reasons::of(self.room.stand())
    }

    /// All that has happened so far, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let floor = &self.service.floor;
        self.log.events.iter().flatten().map(|event| Event {
            at: event.at.as_minutes(),
            party: event.guest + 1,
            kind: event.kind,
            tables: floor
                .ids(floor.members(event.setup))
                .into_iter()
                .map(str::to_owned)
                .collect(),
        })
    }

    /// The parties whose fate is settled, by number: those who have sat down or gone, were declined or will not come.
    pub fn records(&self) -> Vec<Record> {
        let mut records: Vec<Record> = self
            .log
            .records
            .iter()
            .map(|record| Record::new(self.service, self.run, record))
            .collect();
        records.sort_by_key(|record| record.party);
        records
    }
}

impl std::fmt::Debug for Evening<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evening")
            .field("scenario", &self.service.name)
            .field("run", &self.run)
            .finish_non_exhaustive()
    }
}

fn time_of(minute: f64) -> Result<Millis> {
    let time = Millis::checked_minutes(minute).filter(|time| *time >= Millis::ZERO);
    time.ok_or_else(|| Error::new(format!("{minute} is not a number of minutes after opening")))
}

/// The setup of the tables with these ids. They are added to those that are `taken`.
fn take_tables(
    service: &Service,
    ids: &[String],
    taken: &mut Vec<TableIndex>,
) -> std::result::Result<Setup, String> {
    let floor = &service.floor;
    let mut tables = Vec::new();
    for id in ids {
        if floor.find_piece(id).is_some_and(|piece| piece.is_shared()) {
            let example = quote(&format!("{id}:1-2"));
            return Err(format!(
                "{} is shared; name the seats, as in {example}",
                quote(id)
            ));
        }
        let named = floor
            .find_named(id)
            .ok_or_else(|| format!("the floor has no table {}", quote(id)))?;
        for table in named {
            if floor.table(table).is_closed {
                return Err(format!("table {} is closed", quote(id)));
            }
            if taken.contains(&table) {
                return Err(format!("table {} is given twice", quote(id)));
            }
            taken.push(table);
            tables.push(table);
        }
    }
    tables.sort_unstable();
    floor.setup_of(&tables).ok_or_else(|| {
        format!(
            "{} is not a table, neighbours in a row or a listed combination",
            quote(&ids.join("+"))
        )
    })
}
