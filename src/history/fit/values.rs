//! Values as a fitted scenario has them written.

use crate::scenario::{Editor, Written, noted};

pub(super) const AS_IN_FLOOR: &str = "assumed: as in the floor file";

/// A number as a reader wants it.
pub(super) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale
}

/// What was measured, or else what the floor file has, or else `typical`, or else nothing.
pub(super) fn set_or_assume(
    editor: &mut Editor<'_>,
    key: &str,
    measured: Option<Written>,
    typical: Option<Written>,
) {
    let given = editor.get(key).map(|given| noted(given, AS_IN_FLOOR));
    let typical = typical.map(|typical| noted(typical, "assumed"));
    if let Some(value) = measured.or(given).or(typical) {
        editor.set(key, value);
    }
}
