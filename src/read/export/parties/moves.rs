//! A party that moved. Its rows name one table after another, where those of a large party name several at once.

use rustc_hash::FxHashMap;

use super::{Verdicts, standing};
use crate::read::export::rows::Entry;
use crate::read::export::start::Start;
use crate::read::model::{Field, SHORTEST_STAY};
use crate::time::{Millis, Span};

/// Another party is taken to need its table this long where its stay is not known.
const UNKNOWN_STAY: Millis = Millis::minutes(2 * 60);
/// And this much longer at either end, for the reset.
const TURN: Millis = Millis::minutes(15);

/// A party's time at one table.
#[derive(Clone, Copy)]
pub(super) struct Sitting {
    /// The position of its first row among the party's.
    pub(super) row: usize,
    start: Start,
    span: Span,
}

/// The longest sitting of a party that moved. `rows` are from the earliest.
pub(super) fn longest_sitting(rows: &[&Entry<'_>]) -> Option<Sitting> {
    let mut sittings: Vec<Sitting> = Vec::new();
    for (position, row) in rows.iter().enumerate() {
        let tables = row.text(Field::Tables);
        let span = row
            .sitting()
            .unwrap_or(Span::new(row.sat_at(), row.sat_at()));
        match sittings.last_mut() {
            _ if tables.is_empty() => {}
            Some(last) if rows[last.row].text(Field::Tables) == tables => {
                last.span.end = last.span.end.max(span.end);
            }
            Some(last) if !follows(span, last.span) => return None,
            _ => sittings.push(Sitting {
                row: position,
                start: row.start,
                span,
            }),
        }
    }
    let has_moved = sittings.len() > 1;
    let length = |sitting: &Sitting| sitting.span.end - sitting.span.start;
    sittings
        .into_iter()
        .max_by_key(length)
        .filter(|_| has_moved)
}

/// The bill of the old table may be paid a little after the move.
fn follows(later: Span, earlier: Span) -> bool {
    later.start >= earlier.start + SHORTEST_STAY && earlier.end <= later.start + SHORTEST_STAY
}

/// A party that moved counts at one table for its whole stay. If another party had that table meanwhile, it counts only
/// for its time there. `moved` has each such party's position and sitting.
pub(super) fn make_way(entries: &mut [Entry<'_>], verdicts: &Verdicts, moved: &[(usize, Sitting)]) {
    fn place<'a>(party: &Entry<'a>) -> impl Eq + std::hash::Hash + use<'a> {
        (party.seat(), party.start.service_day())
    }
    let needed = |party: &Entry<'_>| {
        let left_at = party.left_at().unwrap_or(party.sat_at() + UNKNOWN_STAY);
        Span::new(party.sat_at() - TURN, left_at + TURN)
    };
    let mut uses: FxHashMap<_, Vec<(usize, Span)>> = FxHashMap::default();
    for (position, _) in moved {
        uses.entry(place(&entries[*position])).or_default();
    }
    for (position, party) in standing(entries, verdicts) {
        if let Some(uses) = uses.get_mut(&place(party)) {
            uses.push((position, needed(party)));
        }
    }
    for &(position, sitting) in moved {
        let party = &mut entries[position];
        let whole = Span::new(party.sat_at(), party.left_at().unwrap_or(sitting.span.end));
        let mut uses = uses[&place(party)].iter();
        if uses.any(|(other, span)| *other != position && span.overlaps(whole)) {
            party.start = sitting.start;
            party.seated_after = party
                .seated_after
                .map(|_| sitting.span.start - sitting.start.instant());
            party.stay = party.stay.map(|_| sitting.span.end - sitting.span.start);
        }
    }
}
