//! The top-level keys of a scenario, and what a shift may do with each.

/// How a shift's value of a key stands to the week's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InShift {
    /// The whole week shares the key.
    Shared,
    /// A row of `[[shifts]]` means something else by the key.
    Unrelated,
    /// Each key that the shift gives replaces that key of the section.
    ReplacesKeys,
    ReplacesWhole,
    Adds,
}

/// In the order in which messages list them.
const TOP_KEYS: [(&str, InShift); 16] = [
    ("version", InShift::Shared),
    ("name", InShift::Unrelated),
    ("service", InShift::ReplacesKeys),
    ("tables", InShift::Shared),
    ("combinations", InShift::Shared),
    ("parties", InShift::ReplacesWhole),
    ("preferences", InShift::ReplacesKeys),
    ("walk_ins", InShift::ReplacesKeys),
    ("bookings", InShift::ReplacesKeys),
    ("seating", InShift::ReplacesKeys),
    ("kitchen", InShift::ReplacesKeys),
    ("servers", InShift::ReplacesKeys),
    ("money", InShift::ReplacesKeys),
    ("closed", InShift::Adds),
    ("shifts", InShift::Shared),
    ("doubts", InShift::Shared),
];

impl InShift {
    /// Of a key in any letter case. `None` if no scenario has it.
    pub(crate) fn of(key: &str) -> Option<Self> {
        let (_, in_shift) = TOP_KEYS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(key))?;
        Some(*in_shift)
    }

    /// Whether a shift may have a value of its own.
    pub(crate) fn may_differ(self) -> bool {
        !matches!(self, Self::Shared | Self::Unrelated)
    }
}

pub(crate) fn all() -> Vec<&'static str> {
    those(|_| true)
}

pub(crate) fn those(is_wanted: impl Fn(InShift) -> bool) -> Vec<&'static str> {
    let wanted = TOP_KEYS.iter().filter(|(_, in_shift)| is_wanted(*in_shift));
    wanted.map(|(key, _)| *key).collect()
}
