//! Values by their place in order.

use std::cmp::Ordering;

/// The middle value, or the lower of the two in the middle.
pub(crate) fn median<T: Copy + PartialOrd>(values: &mut [T]) -> Option<T> {
    at_share(values, 0.5)
}

/// The least value that at least `share` of them do not exceed.
pub(crate) fn at_share<T: Copy + PartialOrd>(values: &mut [T], share: f64) -> Option<T> {
    let last = values.len().checked_sub(1)?;
    let count = (share * values.len() as f64).ceil() as usize;
    let position = count.saturating_sub(1).min(last);
    let in_order = |a: &T, b: &T| a.partial_cmp(b).unwrap_or(Ordering::Equal);
    let (_, value, _) = values.select_nth_unstable_by(position, in_order);
    Some(*value)
}
