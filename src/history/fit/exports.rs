//! From exports to a fit.

use super::Fit;
use super::premises::Given;
use super::services::Services;
use crate::error::{Error, Result, Setting};
use crate::read::{self, Input, Reading};
use crate::run::Options;
use crate::scenario::Scenario;

/// Makes a scenario from the tables and rules of `floor` and the demand in some exports, and tests it against them.
///
/// With `None` for a floor, the tables, the reset and a week of shifts all come from exports that name tables. Of a
/// week it fits every shift. Of a [shift](Scenario::shift) that was picked, by default on that shift's days, the result
/// is that service alone. A row that several exports have counts once.
pub fn fit<'a>(
    floor: impl Into<Option<&'a Scenario>>,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    services: &Services,
    options: &Options,
) -> Result<Fit> {
    let exports = Vec::from_iter(exports);
    let Some(floor) = floor.into() else {
        let choice = services.choice(None)?;
        let history = read::read_history(None, &exports, reading)?;
        return super::fit_history(Given::Nothing, history, &choice, options)?
            .with_doubts_written();
    };
    floor.need_tables()?;
    let is_one_service = !floor.is_week() && !services.week;
    let mut choice = services.choice(is_one_service.then_some(floor.first_service().hours))?;
    if let Some(shift) = floor.as_shift() {
        if services.week {
            let problem = "a week cannot be fitted to one shift; leave out the one or the other";
            return Err(Error::in_setting(Setting::Week, problem));
        }
        choice.is_of_a_shift = true;
        if choice.days.is_empty() {
            choice.days = read::read_days(&shift.days)?;
        }
    }
    if !is_one_service {
        let history = read::read_history(None, &exports, reading)?;
        return super::fit_history(Given::Week(floor), history, &choice, options)?
            .with_doubts_written();
    }
    let floor = super::premises::as_floor(floor, &choice)?;
    let history = read::read_history(Some(floor.first_service()), &exports, reading)?;
    super::fit_history(Given::Service(&floor), history, &choice, options)?.with_doubts_written()
}
