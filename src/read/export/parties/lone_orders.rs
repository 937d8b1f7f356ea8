//! Orders that say too little to count in a history, and yet show that a table is in use.

use rustc_hash::FxHashMap;

use super::{Verdicts, standing};
use crate::read::export::rows::Entry;
use crate::read::model::{Field, Reason, SHORTEST_STAY, Stage, Status};

/// Stands in for a guest count that was not keyed, or was mistyped.
const USUAL_SIZE: u16 = 2;

/// Makes a party of each such order whose table had no other party at its time.
pub(super) fn restore(entries: &mut [Entry<'_>], verdicts: &mut Verdicts) {
    let mut sittings: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (_, party) in standing(entries, verdicts) {
        if party.status == Status::Live {
            let own = sittings.entry((party.seat(), party.start.service_day()));
            own.or_default().push((party.sat_at(), party.left_at()));
        }
    }
    for (order, verdict) in entries.iter_mut().zip(verdicts) {
        let says_too_little = matches!(
            verdict,
            Some(Reason::NoGuests | Reason::MistypedCount(_) | Reason::BriefOrder(_))
        );
        if !says_too_little || !order.columns.is_till || order.text(Field::Tables).is_empty() {
            continue;
        }
        let opened = order.sat_at();
        let others = sittings.get(&(order.seat(), order.start.service_day()));
        let has_a_party = others.into_iter().flatten().any(|&(sat_at, left_at)| {
            sat_at <= opened + SHORTEST_STAY
                && left_at.is_none_or(|left_at| opened <= left_at + SHORTEST_STAY)
        });
        if has_a_party {
            continue;
        }
        if !matches!(verdict.take(), Some(Reason::BriefOrder(_))) {
            order.size = Some(USUAL_SIZE);
        }
        // It was paid on ordering, which says nothing of when its party leaves.
        if order.stay.take_if(|stay| *stay < SHORTEST_STAY).is_some() {
            order.stage = Some(Stage::Paid);
        }
    }
}
