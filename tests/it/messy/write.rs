//! Writes known parties out as the files of one messy export.

use jiff::ToSpan;
use jiff::civil::{DateTime, date};
use maitre::Status;

use crate::exports::as_workbook;

pub(super) const DAYS: i64 = 6;

#[derive(Clone, Debug)]
pub(super) struct Party {
    pub(super) number: usize,
    pub(super) day: i64,
    /// After 17:00.
    pub(super) minute: i64,
    pub(super) size: u16,
    pub(super) status: Status,
    pub(super) table: u8,
    pub(super) stay: i64,
    /// Whole and even, so that it can be halved.
    pub(super) spend: u32,
}

impl Party {
    pub(super) fn came(&self) -> DateTime {
        date(2026, 3, 10).at(17, 0, 0, 0) + self.day.days() + self.minute.minutes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rows {
    One,
    OneWithoutId,
    Repeated,
    SplitChecks,
    ItemsWithTotal,
    ItemsWithPrices,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Times {
    Stamps(&'static str),
    Apart(&'static str, &'static str),
    BusinessDate,
    /// Each time of day has this date before it.
    Placeholder(&'static str),
    Utc,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stays {
    Left,
    Minutes,
    Seconds,
    Hours,
    Timedelta,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fates {
    Words,
    Flags([&'static str; 2]),
    Dates,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Container {
    Csv(u8),
    Workbook,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Id,
    Check,
    Date,
    Time,
    Size,
    Table,
    Left,
    Stay,
    Spend,
    Status,
    Cancelled,
    NoShow,
    Item,
    Name,
}

pub(super) struct Language {
    /// In the order of [`Key`].
    headers: &'static str,
    /// Live, cancelled and no-show.
    statuses: [&'static str; 3],
}

pub(super) static LANGUAGES: [Language; 6] = [
    Language {
        headers: "Order ID|Check ID|Date of visit|Arrival time|Number of guests|Table|Left|Duration|Amount|Status|Cancelled|No-show|Item|Name",
        statuses: ["Done", "Canceled", "No Show"],
    },
    Language {
        headers: "orderGuid|checkGuid|visitDate|visitTime|partySize|tableName|finishedAt|duration|netAmount|partyState|isCancelled|isNoShow|itemName|guestName",
        statuses: ["FINISHED", "CANCELLED", "NO_SHOW"],
    },
    Language {
        headers: "Bestellnummer|Bon-Nr.|Datum|Uhrzeit|Personenzahl|Tisch|Ende|Dauer|Umsatz|Status|Storniert|Nicht erschienen|Artikel|Gast",
        statuses: ["Abgeschlossen", "Storniert", "Nicht erschienen"],
    },
    Language {
        headers: "Numero ordine|Numero scontrino|Data|Orario|Coperti|Tavolo|Ora di uscita|Durata|Importo|Stato|Annullata|Non presentato|Prodotto|Cliente",
        statuses: ["Conclusa", "Annullata", "Non presentato"],
    },
    Language {
        headers: "Bestelnummer|Bonnummer|Datum|Tijd|Aantal gasten|Tafel|Eindtijd|Duur|Bedrag|Status|Geannuleerd|Niet verschenen|Gerecht|Naam",
        statuses: ["Afgerond", "Geannuleerd", "Niet verschenen"],
    },
    Language {
        headers: "Nº do pedido|Nº da conta|Data|Horário|Nº de pessoas|Mesa|Hora de saída|Duração|Valor|Situação|Cancelada|Não compareceu|Produto|Nome",
        statuses: ["Concluída", "Cancelada", "Não compareceu"],
    },
];

#[derive(Clone, Debug)]
pub(super) struct Mess {
    pub(super) language: usize,
    pub(super) rows: Rows,
    pub(super) times: Times,
    pub(super) stays: Stays,
    pub(super) fates: Fates,
    pub(super) has_decimal_commas: bool,
    /// One for each file. Each file has some days, and the last day of the one before.
    pub(super) containers: Vec<Container>,
    /// A column whose header is replaced by one that means nothing.
    pub(super) obscured: Option<Key>,
    pub(super) column_shift: usize,
}

const OBSCURE: &str = "Xyzzy";

impl Mess {
    fn header(&self, key: Key) -> String {
        let name = LANGUAGES[self.language]
            .headers
            .split('|')
            .nth(key as usize)
            .unwrap();
        match (key, self.times, self.stays) {
            _ if self.obscured == Some(key) => OBSCURE.to_owned(),
            (Key::Date, Times::BusinessDate, _) => "Business Date".to_owned(),
            (Key::Stay, _, Stays::Seconds) => format!("{name} (sec)"),
            (Key::Stay, _, Stays::Hours) => format!("{name} [h]"),
            _ => name.to_owned(),
        }
    }

    fn time(&self, moment: DateTime) -> String {
        match self.times {
            Times::Stamps(format) | Times::Apart(_, format) => moment.strftime(format).to_string(),
            Times::BusinessDate => moment.strftime("%H:%M").to_string(),
            Times::Placeholder(day) => format!("{day} {}", moment.strftime("%H:%M:%S")),
            Times::Utc => (moment - 1.hour())
                .strftime("%Y-%m-%dT%H:%M:%SZ")
                .to_string(),
        }
    }

    /// `late` is how long after its party the row's check was opened, and `early` how long before the end it was paid.
    fn row(
        &self,
        party: &Party,
        check: usize,
        item: &str,
        spend: u32,
        late: i64,
        early: i64,
    ) -> Vec<(Key, String)> {
        let came = party.came() + late.minutes();
        let stay = party.stay - late - early;
        let decimal = |number: String| {
            if self.has_decimal_commas {
                number.replace('.', ",")
            } else {
                number
            }
        };
        let mut cells = vec![
            (Key::Time, self.time(came)),
            (Key::Size, party.size.to_string()),
            (Key::Table, party.table.to_string()),
            (Key::Spend, decimal(format!("{spend}.00"))),
            (
                Key::Name,
                format!("Private{}", char::from(b'a' + party.number as u8)),
            ),
        ];
        cells.push(match self.stays {
            Stays::Left => (Key::Left, self.time(came + stay.minutes())),
            Stays::Minutes => (Key::Stay, stay.to_string()),
            Stays::Seconds => (Key::Stay, (stay * 60).to_string()),
            Stays::Hours => (Key::Stay, decimal(format!("{:.5}", stay as f64 / 60.0))),
            Stays::Timedelta => (
                Key::Stay,
                format!("0 days {:02}:{:02}:00", stay / 60, stay % 60),
            ),
        });
        match self.times {
            Times::Apart(format, _) => cells.push((Key::Date, came.strftime(format).to_string())),
            Times::Placeholder(_) => cells.push((Key::Date, came.date().to_string())),
            Times::BusinessDate => cells.push((
                Key::Date,
                (came - 17.hours()).strftime("%Y%m%d").to_string(),
            )),
            Times::Stamps(_) | Times::Utc => {}
        }
        let marks = |words: [&str; 2]| {
            [
                (Key::Cancelled, Status::Cancelled),
                (Key::NoShow, Status::NoShow),
            ]
            .map(|(key, status)| (key, words[usize::from(party.status == status)].to_owned()))
        };
        match self.fates {
            Fates::Words => cells.push((
                Key::Status,
                LANGUAGES[self.language].statuses[party.status as usize].to_owned(),
            )),
            Fates::Flags(words) => cells.extend(marks(words)),
            Fates::Dates => cells.extend(marks(["", "2026-03-09 10:15:00"])),
        }
        if self.rows != Rows::OneWithoutId {
            cells.push((Key::Id, (100 + party.number).to_string()));
        }
        match self.rows {
            Rows::SplitChecks => {
                cells.push((Key::Check, (500 + 2 * party.number + check).to_string()))
            }
            Rows::ItemsWithTotal | Rows::ItemsWithPrices => {
                cells.push((Key::Item, item.to_owned()))
            }
            _ => {}
        }
        let shift = self.column_shift % cells.len();
        cells.rotate_left(shift);
        cells
    }

    fn rows(&self, party: &Party) -> Vec<Vec<(Key, String)>> {
        let whole = |item: &str, spend: u32| self.row(party, 0, item, spend, 0, 0);
        match self.rows {
            Rows::Repeated if party.size > 2 => vec![whole("", party.spend); 2],
            Rows::SplitChecks if party.size > 2 => {
                vec![
                    self.row(party, 0, "", party.spend / 2, 0, 10),
                    self.row(party, 1, "", party.spend / 2, 15, 0),
                ]
            }
            Rows::ItemsWithTotal => ["Soup", "Soup", "Fish"]
                .map(|item| whole(item, party.spend))
                .to_vec(),
            Rows::ItemsWithPrices => vec![
                whole("Soup", 3),
                whole("Soup", 3),
                whole("Fish", party.spend - 6),
            ],
            _ => vec![whole("", party.spend)],
        }
    }

    fn file(&self, container: Container, parties: &[&Party]) -> Vec<u8> {
        let rows: Vec<Vec<(Key, String)>> =
            parties.iter().flat_map(|party| self.rows(party)).collect();
        let csv = |separator: u8| {
            let mut writer = csv::WriterBuilder::new()
                .delimiter(separator)
                .from_writer(Vec::new());
            writer
                .write_record(rows[0].iter().map(|(key, _)| self.header(*key)))
                .unwrap();
            for row in &rows {
                writer
                    .write_record(row.iter().map(|(_, cell)| cell))
                    .unwrap();
            }
            writer.into_inner().unwrap()
        };
        let object = |row: &Vec<(Key, String)>| {
            row.iter()
                .map(|(key, cell)| (self.header(*key), cell.as_str()))
                .collect()
        };
        match container {
            Container::Csv(separator) => csv(separator),
            Container::Workbook => as_workbook(str::from_utf8(&csv(b',')).unwrap()),
            Container::Json => {
                serde_json::to_vec(&rows.iter().map(object).collect::<Vec<serde_json::Value>>())
                    .unwrap()
            }
        }
    }

    pub(super) fn files(&self, parties: &[Party]) -> Vec<Vec<u8>> {
        let days = DAYS / self.containers.len() as i64;
        let mut files = Vec::new();
        for (&container, position) in self.containers.iter().zip(0..) {
            let span = position * days - 1..(position + 1) * days;
            let own: Vec<&Party> = parties
                .iter()
                .filter(|party| span.contains(&party.day))
                .collect();
            if !own.is_empty() {
                files.push(self.file(container, &own));
            }
        }
        files
    }

    /// Whether a message names the one thing that this mess has made unclear.
    pub(super) fn is_named_in(&self, message: &str) -> bool {
        let has_open_dates = matches!(self.times, Times::Stamps(format) | Times::Apart(format, _) if format.contains('/'));
        let has_one_day = matches!(self.times, Times::Placeholder("2026-04-01"));
        message.contains(OBSCURE)
            // A file of one party may have no other time.
            || message.contains("all midnight")
            || (has_open_dates && message.contains("--date-order"))
            || (has_one_day && message.contains("--column date="))
    }
}
