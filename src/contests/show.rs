//! The results of `team` and `olympiad`.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::olympiad::Teams;
use super::team::{LineUps, Player};
use crate::show::Report;
use crate::show::csv::CsvTable;

const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE";

fn line_up_text(players: Option<&[Player]>) -> String {
    let Some(players) = players else {
        return format!("{IMPOSSIBLE}\n");
    };
    let mut text = String::new();
    for player in players {
        text += &format!(
            "{} {} {}\n",
            player.number,
            player.name,
            player.role.letter()
        );
    }
    text
}

impl Serialize for LineUps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Both keys are null where no line-up is possible.
        let case = |players: &Option<Vec<Player>>| {
            let captain = players.as_ref().map(|players| players[0].number);
            json!({ "captain": captain, "players": players })
        };
        json!({ "cases": Vec::from_iter(self.0.iter().map(case)) }).serialize(serializer)
    }
}

impl Report for LineUps {
    fn text(&self) -> String {
        let cases: Vec<String> = self
            .0
            .iter()
            .map(|players| line_up_text(players.as_deref()))
            .collect();
        cases.join("\n")
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let mut rows = Vec::new();
        for (players, case) in self.0.iter().zip(1_usize..) {
            let row = |number: &str, name: &str, role: &str| {
                [&case.to_string(), number, name, role]
                    .map(String::from)
                    .to_vec()
            };
            let Some(players) = players else {
                rows.push(row("", IMPOSSIBLE, ""));
                continue;
            };
            for player in players {
                rows.push(row(
                    &player.number.to_string(),
                    &player.name,
                    player.role.letter(),
                ));
            }
        }
        CsvTable::new(["case", "number", "name", "role"], rows)
    }
}

impl Serialize for Teams {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "teams": self.0 }).serialize(serializer)
    }
}

impl Report for Teams {
    fn text(&self) -> String {
        let mut text = String::new();
        for team in &self.0 {
            text += team.olympiad;
            for id in &team.ids {
                text += &format!(" {id:07}");
            }
            text.push('\n');
        }
        text
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let mut rows = Vec::new();
        for team in &self.0 {
            for id in &team.ids {
                rows.push(vec![team.olympiad.to_owned(), format!("{id:07}")]);
            }
        }
        CsvTable::new(["olympiad", "id"], rows)
    }
}
