//! The results of `team` and `olympiad`.

use serde_json::json;

use super::{Report, csv, json};
use crate::select::olympiad::Teams;
use crate::select::team::{LineUps, Player};

const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE";

fn fields(player: &Player) -> Vec<String> {
    vec![
        player.number.to_string(),
        player.name.clone(),
        player.role.letter().to_owned(),
    ]
}

impl Report for LineUps {
    fn text(&self) -> String {
        let case = |players: &Option<Vec<Player>>| match players {
            Some(players) => players
                .iter()
                .map(|player| fields(player).join(" ") + "\n")
                .collect(),
            None => format!("{IMPOSSIBLE}\n"),
        };
        self.0.iter().map(case).collect::<Vec<String>>().join("\n")
    }

    fn json(&self) -> String {
        let case = |players: &Option<Vec<Player>>| json!({ "captain": players.as_ref().map(|players| players[0].number), "players": players });
        json::document([json!({ "cases": self.0.iter().map(case).collect::<Vec<_>>() })])
    }

    fn csv(&self) -> String {
        let rows = self
            .0
            .iter()
            .zip(1..)
            .flat_map(|(players, case): (_, u32)| {
                let rows = players.as_ref().map_or(
                    vec![vec![String::new(), IMPOSSIBLE.to_owned(), String::new()]],
                    |players| players.iter().map(fields).collect(),
                );
                rows.into_iter()
                    .map(move |row| [vec![case.to_string()], row].concat())
            });
        csv::table(["case", "number", "name", "role"], rows)
    }
}

impl Report for Teams {
    fn text(&self) -> String {
        self.0
            .iter()
            .map(|team| {
                team.ids.iter().fold(team.olympiad.to_owned(), |line, id| {
                    format!("{line} {id:07}")
                }) + "\n"
            })
            .collect()
    }

    fn json(&self) -> String {
        json::document([json!({ "teams": self.0 })])
    }

    fn csv(&self) -> String {
        csv::table(
            ["olympiad", "id"],
            self.0.iter().flat_map(|team| {
                team.ids
                    .iter()
                    .map(|id| vec![team.olympiad.to_owned(), format!("{id:07}")])
            }),
        )
    }
}
