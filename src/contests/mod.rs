//! Two contest problems that have nothing to do with seating: picking a football line-up, and olympiad teams.

mod input;
mod olympiad;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod team;

pub use olympiad::Teams;
pub use team::LineUps;

use crate::error::Result;
use crate::read::Input;

/// Picks a football line-up for each case of the input.
pub fn team(squads: &Input) -> Result<LineUps> {
    Ok(team::line_ups(input::read_squads(squads)?))
}

/// Picks a team for each olympiad that the input asks for.
pub fn olympiad(results: &Input) -> Result<Teams> {
    olympiad::teams(&input::read_round(results)?)
}
