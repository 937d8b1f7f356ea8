//! Values as a fitted scenario has them written.

use crate::scenario::Node;

pub(super) const AS_IN_FLOOR: &str = "assumed: as in the floor file";

/// A number as a reader wants it.
pub(super) fn rounded(number: f64, decimals: i32) -> Node {
    let scale = 10_f64.powi(decimals);
    Node::number((number * scale).round() / scale)
}

/// What was measured, or else what the floor file has, or else `typical`, or else nothing.
pub(super) fn set_or_assume(
    section: &mut Node,
    key: &str,
    measured: Option<Node>,
    typical: Option<Node>,
) {
    let given = section
        .get(key)
        .map(|given| given.clone().noted(AS_IN_FLOOR));
    let typical = typical.map(|typical| typical.noted("assumed"));
    if let Some(value) = measured.or(given).or(typical) {
        section.set(key, value);
    }
}
