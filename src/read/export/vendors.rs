//! The two vendors whose documents settle something that their files leave open.

use super::columns::Columns;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vendor {
    /// Its dates are month first.
    Toast,
    /// Its "Unconfirmed" is no booking, where others' is one that has not been confirmed yet.
    ResDiary,
}

const TOAST: [&str; 9] = [
    "Opened",
    "Opened Date",
    "# of Guests",
    "Table Size",
    "Dining Options",
    "Revenue Center",
    "Tab Names",
    "Duration (Opened to Paid)",
    "Check #",
];
const RESDIARY: [&str; 6] = [
    "VisitDateTime",
    "VisitDate",
    "BookingDateTime",
    "BookingReference",
    "IsWalkIn",
    "TurnTime",
];

impl Vendor {
    /// By headers that are spelled just as the vendor spells them.
    pub(super) fn of(columns: &Columns<'_>) -> Option<Self> {
        let has = |name: &str| {
            let mut headers = columns.headers();
            headers.any(|header| header.eq_ignore_ascii_case(name))
        };
        if TOAST.into_iter().filter(|name| has(name)).count() >= 2 {
            Some(Self::Toast)
        } else if RESDIARY.into_iter().any(has) {
            Some(Self::ResDiary)
        } else {
            None
        }
    }
}
