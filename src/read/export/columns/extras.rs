//! The columns that say more of a visit, and have no bearing on who counts or when. They are chosen last, so that they
//! take no column from a field that has.

use super::dating::is_never_later;
use super::{Column, Columns};
use crate::read::model::Field;
use crate::read::values::DateOrder;

pub(crate) fn choose_extras(columns: &mut Columns<'_>, order: DateOrder) {
    for field in [Field::Server, Field::Created, Field::Quoted] {
        if columns.is_named(field) {
            continue;
        }
        let mut suitable = Vec::new();
        for (position, Column { header, sample }) in columns.unread() {
            let rank = header.rank_as(field);
            let suits = match field {
                Field::Server => header.is_of_servers() && !sample.has_money_marks(),
                // An order is created as it is opened.
                Field::Created => {
                    rank.is_some()
                        && !columns.is_till
                        && sample.has_dates()
                        && is_never_later(columns, order, position)
                }
                _ => rank.is_some() && (sample.is_empty() || sample.has_quotes()),
            };
            if suits {
                suitable.push((sample.is_empty(), rank, position));
            }
        }
        let best = suitable.into_iter().min();
        columns.set(field, Vec::from_iter(best.map(|(.., position)| position)));
    }
}
