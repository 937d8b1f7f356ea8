//! From the files of a list to its replay.

use super::Replay;
use crate::error::Result;
use crate::read::{self, Input, Purpose, Reading};
use crate::scenario::Scenario;
use crate::tonight::reseat::point_to_reseating;

/// Books a request list, a guest file or exports in order, and then the requests in `add`, such as `19:30 6`.
///
/// A row that several exports have counts once.
pub fn replay<'a>(
    scenario: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    add: &[&str],
) -> Result<Replay> {
    let exports = Vec::from_iter(exports);
    let service = read::service_for(scenario, &exports, reading)?;
    let mut list = read::read_bookings(service, &exports, reading, Purpose::Replay)?;
    let added = read::read_added(service, &mut list, add)?;
    let mut replay = super::replay_list(service, list, added)?;
    point_to_reseating(&mut replay)?;
    Ok(replay)
}
