//! Which tables stand next to each other, as far as their ids tell.

use crate::history::evidence::usage::UsedTable;

/// An id that ends in a number.
pub(crate) struct Numbered {
    /// All before the number, in lower case.
    pub(crate) letters: String,
    number: u32,
}

impl Numbered {
    pub(crate) fn of(id: &str) -> Option<Self> {
        let letters = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some(Self {
            number: id[letters.len()..].parse().ok()?,
            letters: letters.to_lowercase(),
        })
    }

    /// Whether `next` has the number after that of `one`, in the same section. A gap may be a wall.
    pub(crate) fn are_neighbours(one: &UsedTable<'_>, next: &UsedTable<'_>) -> bool {
        let Some((first, second)) = Self::of(&one.id).zip(Self::of(&next.id)) else {
            return false;
        };
        one.section == next.section
            && first.letters == second.letters
            && first.number.checked_add(1) == Some(second.number)
    }
}
