//! What a shift is called, and when it is.

use jiff::civil::Weekday;
use serde::Serialize;

use super::file::Node;
use crate::error::{Diagnostic, quote};
use crate::time::short_day_name;

/// One service of a scenario's week.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shift {
    /// It is distinct within the week, in any letter case.
    pub name: String,
    /// The days on which it opens, from `mon` to `sun`. There may be none.
    pub days: Vec<String>,
    /// Its services a week.
    pub weight: f64,
}

impl Shift {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    /// Whether this row of `[[shifts]]` is its own.
    pub(super) fn is_in(&self, row: &Node) -> bool {
        let name = row.word_under("name");
        name.is_some_and(|name| self.is_called(&name))
    }

    pub(crate) fn is_on(&self, day: Weekday) -> bool {
        self.days.iter().any(|own| own == short_day_name(day))
    }

    /// The seed of its guests. It goes by the name, by FNV-1a, so that adding or moving a shift changes no other.
    pub(crate) fn seed(&self, of_the_week: u64) -> u64 {
        const BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        const PRIME: u64 = 0x0100_0000_01b3;
        let mut hash = BASIS;
        for byte in self.name.to_lowercase().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
        }
        of_the_week ^ hash
    }
}

/// Such as `the shifts "lunch" and "dinner"`.
pub(crate) fn named(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| quote(name.as_ref())).collect();
    match &names[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("the shifts {} and {last}", earlier.join(", "))
        }
        _ => format!("the shift {}", names.concat()),
    }
}

/// A fault or a warning, and the shifts that have it.
pub(super) struct SharedFault<'a> {
    pub(super) fault: Diagnostic,
    pub(super) shifts: Vec<&'a Shift>,
}

impl<'a> SharedFault<'a> {
    /// Each only once.
    pub(super) fn gather(by_shift: Vec<(&'a Shift, Vec<Diagnostic>)>) -> Vec<Self> {
        let mut gathered: Vec<Self> = Vec::new();
        for (shift, faults) in by_shift {
            for fault in faults {
                match gathered.iter_mut().find(|known| known.fault == fault) {
                    Some(known) if known.shifts.contains(&shift) => {}
                    Some(known) => known.shifts.push(shift),
                    None => gathered.push(Self {
                        fault,
                        shifts: vec![shift],
                    }),
                }
            }
        }
        gathered
    }

    /// It names its shifts, unless it is in all of them.
    pub(super) fn told(mut self, all_shifts: usize) -> Diagnostic {
        if self.shifts.len() < all_shifts {
            let place = named(self.shifts.iter().map(|shift| &shift.name));
            self.fault.message = format!("in {place}, {}", self.fault.message);
        }
        self.fault
    }
}
