//! The results of `team` and `olympiad`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Report, csv, json};
use crate::select::olympiad::{Team, Teams};
use crate::select::team::{LineUps, Player};

const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE";

#[derive(Serialize)]
struct LineUpsJson<'a> {
    cases: Vec<LineUpJson<'a>>,
}

/// Both are null where no line-up is possible.
#[derive(Serialize)]
struct LineUpJson<'a> {
    captain: Option<u8>,
    players: Option<&'a [Player]>,
}

#[derive(Serialize)]
struct TeamsJson<'a> {
    teams: &'a [Team],
}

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

impl Report for LineUps {
    fn text(&self) -> String {
        let cases: Vec<String> = self
            .0
            .iter()
            .map(|players| line_up_text(players.as_deref()))
            .collect();
        cases.join("\n")
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut cases = Vec::new();
        for players in &self.0 {
            cases.push(LineUpJson {
                captain: players.as_ref().map(|players| players[0].number),
                players: players.as_deref(),
            });
        }
        json::write(out, &LineUpsJson { cases })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::new(out);
        writer.row(["case", "number", "name", "role"])?;
        for (position, players) in self.0.iter().enumerate() {
            let case = (position + 1).to_string();
            let Some(players) = players else {
                writer.row([&case, "", IMPOSSIBLE, ""])?;
                continue;
            };
            for player in players {
                let number = player.number.to_string();
                writer.row([&case, &number, &player.name, player.role.letter()])?;
            }
        }
        writer.finish()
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

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(out, &TeamsJson { teams: &self.0 })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::new(out);
        writer.row(["olympiad", "id"])?;
        for team in &self.0 {
            for id in &team.ids {
                writer.row([team.olympiad, &format!("{id:07}")])?;
            }
        }
        writer.finish()
    }
}
