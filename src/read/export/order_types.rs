//! The orders of a till that are no meal in the restaurant: take-out, deliveries and refunds.
//!
//! Each word is given as [`plain`] leaves it.

use crate::read::values::{among, plain};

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
