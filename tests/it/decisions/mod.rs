//! The commands that say what to do, each against an answer that is found in another way.

mod advise;
mod mixes;
mod quote;
mod ranges;
mod reseat;
mod tune;
