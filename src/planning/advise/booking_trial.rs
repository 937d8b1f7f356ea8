//! What the settings for a booking system would do, where the model has a book to put them in. Turn times that are
//! enough for most parties keep fewer waiting, and may well take fewer bookings.

use super::booking::{BookingSettings, TurnTime};
use super::meal::Meal;
use super::nights::QUARTER;
use crate::error::Result;
use crate::scenario::{Editor, Scenario, Service};
use crate::time::Millis;

impl BookingSettings {
    /// `scenario` is the one that they were made for. `None` if nobody books.
    pub(super) fn applied_to(&self, scenario: &Scenario) -> Result<Option<Scenario>> {
        if !scenario.takes_bookings() {
            return Ok(None);
        }
        let edited = scenario.edited(|editor| {
            for service in scenario.services() {
                if service.takes_bookings() {
                    self.write_turn_times(service, editor);
                    self.write_pacing(service, editor);
                }
            }
        });
        edited.map(Some)
    }

    /// A row of parties has one planned stay, which goes by its middle size.
    fn write_turn_times(&self, service: &Service, editor: &mut Editor<'_>) {
        let mut rows = Vec::new();
        for row in service.party_rows() {
            let size = row.sizes.start().midpoint(*row.sizes.end());
            let is_its_own = |time: &&TurnTime| {
                let sizes = time.smallest..=time.largest.unwrap_or(u16::MAX);
                time.meal == Meal::of(service) && sizes.contains(&size)
            };
            let time = self.turn_times.iter().find(is_its_own);
            let stay = time.map(|time| Millis::minutes(time.stay));
            rows.push(row.written().with_some("planned_stay", stay));
        }
        editor.set_for(service, "parties", rows);
    }

    /// Sittings have no quarter hours to pace.
    fn write_pacing(&self, service: &Service, editor: &mut Editor<'_>) {
        let shift = service.shift.as_ref();
        let mut all = self.pacing.iter();
        let own = all.find(|pacing| shift.is_none_or(|shift| pacing.shifts.contains(&shift.name)));
        if let Some(pacing) = own
            && service.bookings.times.is_empty()
        {
            let quarters = service.bookings.slot.as_minutes() / QUARTER.as_minutes();
            let covers = (f64::from(pacing.covers) * quarters).ceil();
            editor.set_for(service, "bookings.pacing", covers);
        }
    }
}
