//! Lists of sums that grow to fit what is added to them.

/// Adds `other` to `total`, element by element, growing `total` to fit.
pub(crate) fn add_each<T: Default>(
    total: &mut Vec<T>,
    other: &[T],
    mut add: impl FnMut(&mut T, &T),
) {
    if total.len() < other.len() {
        total.resize_with(other.len(), T::default);
    }
    for (total, other) in total.iter_mut().zip(other) {
        add(total, other);
    }
}

/// The element at `index`, made first if the list is too short.
#[inline]
pub(crate) fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    #[cold]
    fn grow<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
        list.resize_with(index + 1, T::default);
        &mut list[index]
    }
    if index < list.len() {
        &mut list[index]
    } else {
        grow(list, index)
    }
}
