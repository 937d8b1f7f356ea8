//! Orders that say too little to count as they are, and yet show a party that no other order does.

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::sift::bill_of;
use super::{Verdicts, standing};
use crate::read::export::rows::Entry;
use crate::read::model::{Field, Reason, SHORTEST_STAY, Stage, Status};
use crate::time::Millis;

/// Stands in for a guest count that was not keyed, or was mistyped.
const USUAL_SIZE: u16 = 2;
/// The time of so large a party counts in no figure, so it does no harm if the till has it wrong.
const FEWEST_RUNG_UP_AFTERWARDS: u16 = 31;

/// A function with a set menu is often rung up only to be paid, so its brief order is a party unless its table has a
/// function already. Its bill is held against its count later.
pub(super) fn restore_functions(entries: &mut [Entry<'_>], verdicts: &mut Verdicts) {
    let is_large = |order: &Entry<'_>| order.size >= Some(FEWEST_RUNG_UP_AFTERWARDS);
    let mut functions = Sittings::of(entries, verdicts, is_large);
    for (order, verdict) in entries.iter_mut().zip(verdicts) {
        let is_brief = matches!(verdict, Some(Reason::BriefOrder(_)));
        if is_brief
            && is_large(order)
            && bill_of(order).is_some()
            && !functions.have_the_table_of(order)
        {
            functions.add(order);
            *verdict = None;
            forget_brief_stay(order);
        }
    }
}

/// For the room as it is now, makes a party of each such order whose table had no other party at its time.
pub(super) fn restore(entries: &mut [Entry<'_>], verdicts: &mut Verdicts) {
    let parties = Sittings::of(entries, verdicts, |_| true);
    for (order, verdict) in entries.iter_mut().zip(verdicts) {
        let says_too_little = matches!(
            verdict,
            Some(Reason::NoGuests | Reason::MistypedCount(_) | Reason::BriefOrder(_))
        );
        let names_a_table = order.columns.is_till && !order.text(Field::Tables).is_empty();
        if !says_too_little || !names_a_table || parties.have_the_table_of(order) {
            continue;
        }
        if !matches!(verdict.take(), Some(Reason::BriefOrder(_))) {
            order.size = Some(USUAL_SIZE);
        }
        forget_brief_stay(order);
    }
}

/// An order that was paid at once says nothing of when its party leaves.
fn forget_brief_stay(order: &mut Entry<'_>) {
    if order.stay.take_if(|stay| *stay < SHORTEST_STAY).is_some() {
        order.stage = Some(Stage::Paid);
    }
}

/// When a party sat down, and when it left if that is known.
type Sitting = (Millis, Option<Millis>);

/// By table and service day.
#[derive(Default)]
struct Sittings<'a>(FxHashMap<([&'a str; 3], Option<Date>), Vec<Sitting>>);

impl<'a> Sittings<'a> {
    fn of(entries: &[Entry<'a>], verdicts: &Verdicts, counts: impl Fn(&Entry<'a>) -> bool) -> Self {
        let mut sittings = Self::default();
        for (_, party) in standing(entries, verdicts) {
            if party.status == Status::Live && counts(party) {
                sittings.add(party);
            }
        }
        sittings
    }

    fn add(&mut self, party: &Entry<'a>) {
        let own = self.0.entry((party.seat(), party.start.service_day()));
        own.or_default().push((party.sat_at(), party.left_at()));
    }

    fn have_the_table_of(&self, order: &Entry<'a>) -> bool {
        let opened = order.sat_at();
        let others = self.0.get(&(order.seat(), order.start.service_day()));
        others.into_iter().flatten().any(|&(sat_at, left_at)| {
            sat_at <= opened + SHORTEST_STAY
                && left_at.is_none_or(|left_at| opened <= left_at + SHORTEST_STAY)
        })
    }
}
