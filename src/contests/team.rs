//! A football line-up, by the rules of POJ 3339, "Team Arrangement".

use serde::Serialize;

/// In the order of printing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) enum Role {
    G,
    D,
    M,
    S,
}

impl Role {
    pub(super) const ALL: [Self; 4] = [Self::G, Self::D, Self::M, Self::S];

    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::G => "G",
            Self::D => "D",
            Self::M => "M",
            Self::S => "S",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Player {
    pub(super) number: u8,
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) years: u32,
}

/// How many play in each role but goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Formation {
    pub(super) defenders: usize,
    pub(super) midfielders: usize,
    pub(super) strikers: usize,
}

impl Formation {
    fn places(self, role: Role) -> usize {
        match role {
            Role::G => 1,
            Role::D => self.defenders,
            Role::M => self.midfielders,
            Role::S => self.strikers,
        }
    }
}

/// One case: the players to choose from, and the formation to fill.
#[derive(Clone, Debug)]
pub(super) struct Squad {
    pub(super) players: Vec<Player>,
    pub(super) formation: Formation,
}

/// The result of [`team`](crate::team): a line-up for each case.
#[derive(Clone, Debug)]
pub struct LineUps(pub(super) Vec<Option<Vec<Player>>>);

pub(super) fn line_ups(squads: Vec<Squad>) -> LineUps {
    LineUps(squads.into_iter().map(line_up).collect())
}

/// The captain, then the other ten by role and number. `None` if a role is short.
fn line_up(mut squad: Squad) -> Option<Vec<Player>> {
    squad.players.sort_by_key(|player| player.number);
    let mut chosen: Vec<Player> = Vec::new();
    for role in Role::ALL {
        let mut candidates = squad.players.iter().filter(|player| player.role == role);
        for _ in 0..squad.formation.places(role) {
            chosen.push(candidates.next()?.clone());
        }
    }
    let seniority = |&position: &usize| (chosen[position].years, chosen[position].number);
    let most_senior = (0..chosen.len()).max_by_key(seniority)?;
    let captain = chosen.remove(most_senior);
    chosen.insert(0, captain);
    Some(chosen)
}
