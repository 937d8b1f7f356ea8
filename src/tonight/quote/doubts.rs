//! What a quote cannot take from a room's file as it stands.

use crate::book::closure;
use crate::guests::Listed;
use crate::numerals::counted;
use crate::read::RoomFile;
use crate::stand::Presence;
use crate::time::Millis;

/// A stay that is planned to be so much longer than the scenario's is worth a warning.
const UNUSUAL: Millis = Millis::minutes(30);

pub(super) fn warn_of(room: &mut RoomFile) {
    let service = room.stand.service();
    let mut unusual: Vec<&Listed> = Vec::new();
    for (row, entry) in room.rows.iter().zip(room.stand.entries()) {
        if entry.presence == Presence::Left {
            continue;
        }
        if row.planned_stay(service) > service.planned_stay(row.party.size) + UNUSUAL {
            unusual.push(row);
        }
        if let Some(cause) = closure(&service.floor, row) {
            let warning = if entry.presence.is_at_a_table() {
                format!("{cause}, so nobody will sit there after this party")
            } else {
                format!("{cause}, so this party needs other tables")
            };
            room.account.warn(row.place(), warning);
        }
    }
    // As around a book, a length in the file is only what was planned: an export's is often a padded turn time.
    if let Some(first) = unusual.iter().map(|row| row.place()).min() {
        let others = match unusual.len() - 1 {
            0 => String::new(),
            count => format!(", as in {}", counted(count, "later row")),
        };
        room.account.warn(first, format!(
            "this stay is planned to be longer than usual{others}, but true stays are drawn from the scenario, \
             so the waits may be longer"
        ));
    }
}
