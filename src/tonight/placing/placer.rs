//! Requests booked at a stand one at a time, each at the earliest start that it can have.

use rustc_hash::FxHashMap;

use super::placed::{Obstacle, Placed};
use crate::book::{Breach, HouseRules};
use crate::engine::overran;
use crate::error::Result;
use crate::floor::{Class, ClassId, Party, TableIndex};
use crate::guests::Listed;
use crate::policy::PartyId;
use crate::read::ListForm;
use crate::scenario::Service;
use crate::stand::{BEFOREHAND, Reservation, Stand, Step, Stretches};
use crate::time::Millis;

/// An export has stays of every length. Where there is no room for one, there is none for a longer one, so they
/// share what is known in steps of this.
const LENGTH_STEP: Millis = Millis::minutes(5);

/// Whether a party whose tables are taken is given a later time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Waiting {
    Allowed,
    /// It gets no tables, so that it stands in nobody else's way.
    Forbidden,
}

/// It only ever adds bookings, so a stretch that had no room for some kind of request need not be searched again.
pub(crate) struct Placer {
    stand: Stand,
    form: ListForm,
    waiting: Waiting,
    /// By class and length.
    full: FxHashMap<(ClassId, Millis), Stretches>,
    /// By named tables, size, and a length in whole [`LENGTH_STEP`]s.
    full_on: FxHashMap<(Vec<TableIndex>, u16, Millis), Stretches>,
}

impl Placer {
    /// It empties the `stand`.
    pub(crate) fn new(mut stand: Stand, form: ListForm, waiting: Waiting) -> Self {
        stand.start_over(0);
        Self {
            stand,
            form,
            waiting,
            full: FxHashMap::default(),
            full_on: FxHashMap::default(),
        }
    }

    pub(super) fn into_stand(self) -> Stand {
        self.stand
    }

    pub(crate) fn service(&self) -> &Service {
        self.stand.service()
    }

    pub(super) fn enter(&mut self, party: Party, booking: Reservation) {
        let next = self.stand.entries().len() as PartyId;
        self.stand
            .take(BEFOREHAND, Step::Book(next, party, booking));
    }

    /// Books a request that names no tables, as a line of the list.
    pub(crate) fn take(&mut self, request: Listed) -> Result<Placed> {
        let mut party = Placed::new(request);
        self.place(&mut party, &[])?;
        Ok(party)
    }

    /// A party that names its tables keeps them, and waits if they are taken.
    pub(super) fn place(&mut self, party: &mut Placed, named: &[TableIndex]) -> Result<()> {
        let request = &party.request;
        let time = request.time;
        let earliest = if named.is_empty() {
            // Every line of a plain list is a request to the book, whoever made it.
            self.earliest_for(
                request,
                request.is_booked() || self.form != ListForm::Export,
                time,
            )
        } else {
            self.earliest_on(request, named)
        };
        let Some(reservation) = earliest else {
            party.obstacle = Some(Obstacle::FitsNowhere);
            return Ok(());
        };
        let closing = self.form.latest_start(self.service(), time);
        if time > closing {
            party.obstacle = Some(Obstacle::Rule(Breach::AfterLastSeating(closing)));
            return Ok(());
        }
        if reservation.start > time {
            party.obstacle = Some(Obstacle::TablesTaken);
            if reservation.start > closing || self.waiting == Waiting::Forbidden {
                return Ok(());
            }
        }
        if reservation.start >= Millis::HORIZON {
            return Err(overran(self.service()));
        }
        self.enter(request.party, reservation);
        party.reservation = reservation;
        Ok(())
    }

    /// Books a caller by all of the house rules: at the time that it wants, or else in the first later slot or
    /// sitting.
    pub(super) fn offer(&mut self, request: Listed, rules: &mut HouseRules<'_>) -> Placed {
        let party = request.party;
        let mut start = request.time;
        let mut caller = Placed::new(request);
        while let Some(earliest) = self.earliest_for(&caller.request, true, start) {
            let obstacle = match rules.breach(start, party.size) {
                Some(breach) => Obstacle::Rule(breach),
                None if earliest.start > start => Obstacle::TablesTaken,
                None => {
                    self.enter(party, earliest);
                    rules.count(start, party.size);
                    caller.reservation = earliest;
                    return caller;
                }
            };
            caller.obstacle.get_or_insert(obstacle);
            match rules.next_start(earliest.start.max(start + Millis::TICK)) {
                Some(next) if rules.hours_breach(next).is_none() => start = next,
                _ => return caller,
            }
        }
        caller.obstacle = Some(Obstacle::FitsNowhere);
        caller
    }

    /// `None` if no setup could ever seat the party.
    fn earliest_for(
        &mut self,
        request: &Listed,
        is_booked: bool,
        from: Millis,
    ) -> Option<Reservation> {
        let length = request.planned_use(self.service());
        let class = self.stand.class_of(request.party, is_booked);
        let full = self.full.entry((class, length)).or_default();
        self.stand
            .earliest(self.stand.class(class), from, length, full)
    }

    /// The earliest that these very tables are clear, or, if they are a whole shared table, a place at it.
    fn earliest_on(&mut self, request: &Listed, named: &[TableIndex]) -> Option<Reservation> {
        let (size, length) = (request.party.size, request.planned_use(self.service()));
        let setup = self.stand.setup_of(named);
        let class = Class::at(self.stand.floor(), setup, size);
        let shorter = length.round_down(LENGTH_STEP);
        let full = self
            .full_on
            .entry((named.to_vec(), size, shorter))
            .or_default();
        let no_sooner = self
            .stand
            .earliest(&class, request.time, shorter, full)?
            .start;
        self.stand
            .earliest(&class, no_sooner, length, &mut Stretches::default())
    }
}
