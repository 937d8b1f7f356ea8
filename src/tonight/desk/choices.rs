//! What can be done with the walk-in, party or table that the host has tapped.

use serde::{Deserialize, Serialize};

use super::{Choice, Desk, keeps_its_tables};
use crate::floor::{LARGEST_PARTY, Piece, TableIndex};
use crate::numerals::counted;
use crate::policy::PartyId;
use crate::show::words::capitalised;
use crate::stand::{Command, Outcome, Presence, Way};
use crate::time::{Millis, Span};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "on", rename_all = "kebab-case")]
pub enum Focus {
    WalkIn { size: u16 },
    Party { party: u32 },
    Table { id: String },
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choices {
    pub title: String,
    pub facts: Vec<String>,
    /// The number that the party has, or is about to have.
    pub party: Option<u32>,
    /// Of a walk-in: the table that is its own now.
    pub table_now: Option<String>,
    /// The likeliest comes first.
    pub buttons: Vec<Choice>,
    /// Small buttons, after which the party stays in hand.
    pub amendments: Vec<Choice>,
    /// The tables at which one tap seats the party.
    pub places: Vec<Place>,
    /// Whether other free tables can be picked for it.
    pub takes_tables: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Place {
    pub id: String,
    pub choice: Choice,
}

impl Desk<'_> {
    /// `None` once there is nothing to do with it. `picked` are tables that the host has chosen for the party.
    pub(super) fn choices(&self, focus: &Focus, picked: &[String]) -> Option<Choices> {
        let mut choices = match focus {
            Focus::WalkIn { size } => (1..=LARGEST_PARTY)
                .contains(size)
                .then(|| self.of_a_walk_in(*size))?,
            Focus::Party { party } => self.of_a_party(party.checked_sub(1)?)?,
            Focus::Table { id } => self.of_a_table(&self.floor().find_piece(id)?)?,
        };
        if let Some(number) = choices
            .party
            .filter(|_| choices.takes_tables && !picked.is_empty())
        {
            choices.places.clear();
            choices.buttons = vec![self.seating_by_hand(number, focus, picked)];
        }
        Some(choices)
    }

    fn of_a_walk_in(&self, size: u16) -> Choices {
        let party = self.next_number();
        let (ways, is_its_turn) = self.ways_of_a_walk_in(size);
        let seating = |way: &Way| {
            let mut choice = self.seating(party, way);
            choice.commands.insert(0, Command::walk_in(size));
            choice
        };
        let own = ways.first().filter(|_| is_its_turn);
        let mut buttons = Vec::from_iter(own.map(seating));
        buttons.push(Choice::new("Add to the list", [Command::walk_in(size)]));
        if own.is_none() {
            buttons.push(Choice::new(
                "Will not wait",
                [Command::walk_in(size), Command::GiveUp { party }],
            ));
        }
        Choices {
            title: format!("Walk-in of {size}"),
            facts: Vec::from_iter(self.what_would_seat(size)),
            party: Some(party),
            table_now: own.map(|way| self.label(way.setup)),
            buttons,
            amendments: Vec::new(),
            places: self.places(&ways, seating),
            takes_tables: true,
        }
    }

    fn of_a_party(&self, id: PartyId) -> Option<Choices> {
        let (entry, party) = (self.stand.entries().get(id as usize)?, id + 1);
        let takes_tables = entry.presence.is_to_sit() || entry.presence.is_at_a_table();
        let ways = if takes_tables {
            self.ways_of(id)
        } else {
            Vec::new()
        };
        let best = ways.first().filter(|_| entry.presence.is_to_sit());
        let mut buttons = Vec::from_iter(best.map(|way| self.seating(party, way)));
        let mut offer = |title: &str, command: Command| buttons.push(Choice::new(title, [command]));
        match entry.presence {
            Presence::Expected => {
                offer("Here, and waiting", Command::Arrive { party });
                if entry.reservation().start <= self.now() {
                    offer("No-show", Command::NoShow { party });
                }
                offer("Cancelled", Command::Cancel { party });
            }
            Presence::Early | Presence::Waiting => offer("Walked away", Command::GiveUp { party }),
            Presence::Seated | Presence::Paid => {
                if entry.presence == Presence::Seated {
                    offer("Paid", Command::Pay { party });
                }
                offer("Left, needs clearing", Command::Leave { party });
                offer("Left, and is ready", Command::Clear { party });
            }
            Presence::Left => offer("Table is ready", Command::Clear { party }),
            Presence::Cancelled | Presence::WentWithout(Outcome::NoShow) => {
                buttons.push(self.rebooking(
                    "Coming after all",
                    id,
                    entry.reservation().start.max(self.now()),
                ));
            }
            _ => return None,
        }
        Some(Choices {
            title: self.who(id),
            facts: self.facts_of(id),
            party: Some(party),
            table_now: None,
            buttons,
            amendments: if takes_tables {
                self.amendments(id)
            } else {
                Vec::new()
            },
            places: self.places(&ways, |way| self.seating(party, way)),
            takes_tables,
        })
    }

    fn facts_of(&self, party: PartyId) -> Vec<String> {
        let entry = self.stand.entry(party);
        let table = self.label(entry.tables);
        let mut facts = Vec::new();
        match entry.presence {
            Presence::Left => facts.push(format!(
                "Left table {table} at {}.",
                self.clock(entry.finished)
            )),
            Presence::Seated | Presence::Paid => {
                facts.push(format!("At table {table} since {}.", self.clock(entry.sat)))
            }
            _ if !entry.tables.is_none() => facts.push(format!("Booked on table {table}.")),
            _ => facts.extend(self.what_would_seat(entry.party.size)),
        }
        facts.extend(
            self.trouble_of(entry)
                .map(|trouble| format!("{}.", capitalised(&trouble))),
        );
        let seats = self.floor().seats_at(self.floor().members(entry.tables));
        if (1..entry.party.size.into()).contains(&seats) {
            facts.push(format!("That is only {}.", counted(seats, "seat")));
        }
        if entry.presence == Presence::Waiting {
            facts.extend(
                self.stand
                    .why_waiting(party)
                    .map(|why| format!("They wait because {why}.")),
            );
        }
        if keeps_its_tables(entry) {
            facts.extend(self.bookings_of(self.floor().members(entry.tables)));
        }
        facts
    }

    fn bookings_of(&self, tables: &[TableIndex]) -> Vec<String> {
        let mut booked = Vec::from_iter(
            self.parties_of(tables)
                .filter(|(_, entry)| entry.presence.is_to_sit()),
        );
        booked.sort_by_key(|(_, entry)| entry.booked_for());
        booked
            .into_iter()
            .map(|(party, _)| format!("Booked here: {}.", self.who(party)))
            .collect()
    }

    /// A table with one party stands for that party. The parties at a shared table are tapped in its list.
    fn of_a_table(&self, piece: &Piece<'_>) -> Option<Choices> {
        let tables = Vec::from_iter(piece.tables.clone());
        let sitting = self
            .parties_of(&tables)
            .find(|(_, entry)| keeps_its_tables(entry));
        let mut choices = match sitting.filter(|_| !piece.is_shared()) {
            Some((party, _)) => self.of_a_party(party)?,
            None => Choices {
                title: format!("Table {}, with {}", piece.id, counted(piece.seats, "seat")),
                facts: self.bookings_of(&tables),
                buttons: self.seatings_at(piece),
                ..Choices::default()
            },
        };
        for block in piece
            .first
            .blocked
            .iter()
            .filter(|block| block.end > self.now())
        {
            let hours = self.service().hours.range(*block);
            choices.facts.push(format!(
                "The house has blocked it, {hours}. You can still seat a party there by hand."
            ));
        }
        choices.buttons.push(self.closing_or_opening(piece));
        Some(choices)
    }

    /// Of each party at the door that could have the table.
    fn seatings_at(&self, piece: &Piece<'_>) -> Vec<Choice> {
        let mut seatings = Vec::new();
        for (party, _) in self.at_the_door() {
            let places = self.places(&self.ways_of(party), |way| self.seating(party + 1, way));
            if let Some(Place { mut choice, .. }) =
                places.into_iter().find(|place| place.id == piece.id)
            {
                choice.title = format!("{}: {}", choice.title, self.who(party));
                seatings.push(choice);
            }
        }
        seatings
    }

    /// For each table, the best of the `ways` that uses it.
    fn places(&self, ways: &[Way], seating: impl Fn(&Way) -> Choice) -> Vec<Place> {
        let floor = self.floor();
        let mut places: Vec<Place> = Vec::new();
        for way in ways {
            for &table in floor.members(way.setup) {
                let id = floor.piece_at(table).id;
                if self.stand.is_free(table) && places.iter().all(|place| place.id != id) {
                    places.push(Place {
                        id: id.to_owned(),
                        choice: seating(way),
                    });
                }
            }
        }
        places
    }

    /// At tables that the rules would not give, with what speaks against them. One that is being cleared is ready then.
    fn seating_by_hand(&self, party: u32, focus: &Focus, picked: &[String]) -> Choice {
        let floor = self.floor();
        let mut choice = Choice::new(format!("Seat at {}", picked.join("+")), []);
        let (size, length) = match focus {
            Focus::WalkIn { size } => {
                choice.commands.push(Command::walk_in(*size));
                (*size, self.service().planned_use(*size))
            }
            _ => {
                let entry = self.stand.entry(party - 1);
                (
                    entry.party.size,
                    entry.length - (self.now() - entry.sat).max(Millis::ZERO),
                )
            }
        };
        let stay = Span::needed(self.now(), length.max(Millis::ZERO));
        let tables = Vec::from_iter(
            picked
                .iter()
                .filter_map(|id| floor.find_named(id))
                .flatten(),
        );
        let mut usable = Vec::from_iter(
            tables
                .iter()
                .copied()
                .filter(|&table| self.stand.is_free(table)),
        );
        for (other, entry) in self.parties_of(&tables) {
            let is_own = other + 1 == party;
            if entry.presence == Presence::Left {
                choice.commands.push(Command::Clear { party: other + 1 });
            }
            if entry.presence == Presence::Left || (is_own && keeps_its_tables(entry)) {
                usable.extend(
                    floor
                        .members(entry.tables)
                        .iter()
                        .filter(|table| tables.contains(table)),
                );
            } else if !is_own && entry.presence.is_to_sit() && entry.reservation().start < stay.end
            {
                choice
                    .details
                    .push(format!("{} is booked there.", self.who(other)));
            }
        }
        let seats = self.floor().seats_at(&usable);
        if seats < size.into() {
            choice.details.push(format!(
                "That is only {} for {size}.",
                counted(seats, "seat")
            ));
        }
        let blocks = tables.iter().flat_map(|&table| &floor.table(table).blocked);
        if let Some(start) = blocks
            .filter(|block| block.overlaps(stay))
            .map(|block| block.start)
            .min()
        {
            choice
                .details
                .push(format!("It is blocked from {}.", self.clock(start)));
        }
        choice.commands.push(Command::Squeeze {
            party,
            tables: picked.to_vec(),
        });
        choice
    }
}
