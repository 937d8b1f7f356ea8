//! A football line-up, by the rules of POJ 3339, "Team Arrangement".

use serde::Serialize;

/// In the order of printing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum Role {
    G,
    D,
    M,
    S,
}

impl Role {
    pub(crate) const ALL: [Self; 4] = [Self::G, Self::D, Self::M, Self::S];

    pub(crate) fn letter(self) -> &'static str {
        ["G", "D", "M", "S"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Player {
    pub(crate) number: u8,
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) years: u32,
}

/// The result of [`team`](crate::team): a line-up for each case.
#[derive(Clone, Debug)]
pub struct LineUps(pub(crate) Vec<Option<Vec<Player>>>);

/// The captain, then the other ten by role and number. `None` if a role is short.
pub(crate) fn arrange(
    mut squad: Vec<Player>,
    [defenders, midfielders, strikers]: [usize; 3],
) -> Option<Vec<Player>> {
    squad.sort_by_key(|player| (player.role, player.number));
    let mut places = [1, defenders, midfielders, strikers];
    squad.retain(|player| {
        let open = &mut places[player.role as usize];
        open.checked_sub(1).map(|rest| *open = rest).is_some()
    });
    let captain =
        (0..squad.len()).max_by_key(|&player| (squad[player].years, squad[player].number))?;
    squad[..=captain].rotate_right(1);
    (places == [0; 4]).then_some(squad)
}
