//! What a shift is called, and when it is.

use jiff::civil::Weekday;
use serde::Serialize;

use crate::error::quote;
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
