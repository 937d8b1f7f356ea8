//! The floor that a run is held to, when some groups of `sometimes_closed` were shut.

use crate::floor::Shut;
use crate::scenario::Service;

/// It is worked out table by table, and is not the copy that the engine played. Every rule then takes a shut table for
/// a closed one, so it is as much a fault to leave an open table idle as to use a shut one.
pub(crate) fn night_to_audit(service: &Service, shut: Shut) -> Service {
    let mut night = service.clone();
    for (table, index) in night.floor.tables.iter_mut().zip(0..) {
        let mut closures = service.floor.closures.iter().enumerate();
        table.is_closed |=
            closures.any(|(position, group)| shut.has(position) && group.tables.contains(&index));
    }
    night
}
