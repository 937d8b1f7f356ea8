//! The tables of a floor of any size. The width of its sets is chosen once, so that in most rooms a set is one integer.

use super::Tables;
use crate::floor::WORD_BITS;
use crate::scenario::Service;
use crate::time::Millis;

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a stand has one, and most are of the large variant"
)]
pub(in crate::stand) enum AnyTables {
    UpTo64(Tables<1>),
    Wide(WideTables),
}

#[derive(Clone, Debug)]
pub(in crate::stand) enum WideTables {
    UpTo128(Box<Tables<2>>),
    UpTo512(Box<Tables<8>>),
    UpTo1024(Box<Tables<16>>),
    UpTo4096(Box<Tables<64>>),
}

impl AnyTables {
    pub(in crate::stand) fn new(service: &Service, grain: Millis, last_start: Millis) -> Self {
        Self::Wide(match service.floor.tables.len().div_ceil(WORD_BITS) {
            0..=1 => return Self::UpTo64(Tables::new(service, grain, last_start)),
            2 => WideTables::UpTo128(Tables::new(service, grain, last_start).into()),
            3..=8 => WideTables::UpTo512(Tables::new(service, grain, last_start).into()),
            9..=16 => WideTables::UpTo1024(Tables::new(service, grain, last_start).into()),
            _ => WideTables::UpTo4096(Tables::new(service, grain, last_start).into()),
        })
    }
}

/// Keeps the code for wide floors from slowing that for the others.
#[inline(never)]
pub(in crate::stand) fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// `on_any!(&stand.tables, tables => work)` does the work on the [`Tables`] inside, whatever their width.
macro_rules! on_any {
    ($any:expr, $tables:ident => $work:expr) => {{
        use $crate::stand::tables::any::{AnyTables, WideTables, apart};
        match $any {
            AnyTables::UpTo64($tables) => $work,
            AnyTables::Wide(wide) => apart(|| match wide {
                WideTables::UpTo128($tables) => $work,
                WideTables::UpTo512($tables) => $work,
                WideTables::UpTo1024($tables) => $work,
                WideTables::UpTo4096($tables) => $work,
            }),
        }
    }};
}
pub(in crate::stand) use on_any;
