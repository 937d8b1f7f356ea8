//! The orders of a till that are no meal in the restaurant: take-out, deliveries and refunds.
//!
//! Each word is given as [`plain`] leaves it.

use super::columns::{Columns, Concept};
use crate::read::container::Row;
use crate::read::model::{Field, Reason};
use crate::read::values::{among, plain, yes_or_no};

const EATEN_IN: &str = "dinein eatin forhere surplace imhaus vorort altavolo enmesa";

const EATEN_ELSEWHERE_STEMS: &str = "\
    takeout takeaway togo deliver pickup curbside drivethr parcel mitnehmen liefer abholung ausserhaus emporter livraison \
    llevar domicili asporto consegna afhaal afhalen bezorg meenemen viagem entrega retirada paralevar \
    doordash ubereats grubhub postmates justeat skipthedishes chownow menulog foodpanda grabfood talabat";

/// These couriers' names are found inside other words.
const SHORT_COURIERS: &str = "uber wolt glovo ifood rappi";

const REFUNDS: &str =
    "refund refunds erstattung ruckerstattung remboursement reembolso rimborso terugbetaling";

pub(super) fn is_eaten_in(text: &str) -> bool {
    among(EATEN_IN, &plain(text))
}

pub(super) fn is_eaten_elsewhere(text: &str) -> bool {
    let joined = plain(text);
    let mut stems = EATEN_ELSEWHERE_STEMS.split(' ');
    let mut words = text.split(' ').map(plain);
    stems.any(|stem| joined.contains(stem)) || words.any(|word| among(SHORT_COURIERS, &word))
}

pub(super) fn is_refund(text: &str) -> bool {
    among(REFUNDS, &plain(text))
}

/// Why a row is no meal in the restaurant, if one of its order types says so, or the name of its table.
pub(super) fn no_meal(columns: &Columns<'_>, row: Row<'_>) -> Option<Reason> {
    let table = columns.cell(row, Field::Tables);
    if table.len() >= "togo".len() && is_eaten_elsewhere(table) {
        return Some(Reason::EatenElsewhere);
    }
    for &position in columns.positions(Field::OrderType) {
        let header = &columns.all[position].header;
        let cell = row.cell(position);
        if cell.is_empty() {
            continue;
        }
        let is_taken_away = match yes_or_no(cell) {
            Some(is_ticked) if header.has(Concept::EatenIn) => !is_ticked,
            Some(is_ticked) => is_ticked && header.has(Concept::EatenElsewhere),
            None => is_eaten_elsewhere(cell),
        };
        if is_taken_away {
            return Some(Reason::EatenElsewhere);
        }
        if is_refund(cell) {
            return Some(Reason::Refund);
        }
    }
    None
}
