//! The studies that say what to change: the tables, the house rules, or how much demand to take.

pub(crate) mod advise;
pub(crate) mod compare;
pub(crate) mod init;
pub(crate) mod optimize;
pub(crate) mod race;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod tune;
