//! Known parties, written out in random messy ways, come back the same, or a message names the cause.

use jiff::ToSpan;
use jiff::civil::{DateTime, date};
use maitre::{InspectedParty, Report, Status};
use proptest::prelude::*;
use proptest::sample::select;

use crate::exports::as_workbook;
use crate::reading::{files, reading};
use crate::support::{Texts, seeded};

#[derive(Clone, Debug)]
struct Party {
    number: usize,
    day: i64,
    /// After 17:00.
    minute: i64,
    size: u16,
    status: Status,
    table: u8,
    stay: i64,
    /// Whole and even, so that it can be halved.
    spend: u32,
}

impl Party {
    fn came(&self) -> DateTime {
        date(2026, 3, 10).at(17, 0, 0, 0) + self.day.days() + self.minute.minutes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rows {
    One,
    OneWithoutId,
    Repeated,
    SplitChecks,
    ItemsWithTotal,
    ItemsWithPrices,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Times {
    Stamps(&'static str),
    Apart(&'static str, &'static str),
    BusinessDate,
    /// Each time of day has this date before it.
    Placeholder(&'static str),
    Utc,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stays {
    Left,
    Minutes,
    Seconds,
    Hours,
    Timedelta,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fates {
    Words,
    Flags([&'static str; 2]),
    Dates,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Csv(u8),
    Workbook,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Key {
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

struct Language {
    /// In the order of [`Key`].
    headers: &'static str,
    /// Live, cancelled and no-show.
    statuses: [&'static str; 3],
}

static LANGUAGES: [Language; 6] = [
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
struct Mess {
    language: usize,
    rows: Rows,
    times: Times,
    stays: Stays,
    fates: Fates,
    has_decimal_commas: bool,
    /// One for each file. Each file has some days, and the last day of the one before.
    containers: Vec<Container>,
    /// A column whose header is replaced by one that means nothing.
    obscured: Option<Key>,
    column_shift: usize,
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

    fn files(&self, parties: &[Party]) -> Vec<Vec<u8>> {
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
    fn is_named_in(&self, message: &str) -> bool {
        let has_open_dates = matches!(self.times, Times::Stamps(format) | Times::Apart(format, _) if format.contains('/'));
        let has_one_day = matches!(self.times, Times::Placeholder("2026-04-01"));
        message.contains(OBSCURE)
            // A file of one party may have no other time.
            || message.contains("all midnight")
            || (has_open_dates && message.contains("--date-order"))
            || (has_one_day && message.contains("--column date="))
    }
}

const DAYS: i64 = 6;

fn parties() -> impl Strategy<Value = Vec<Party>> {
    let status = prop_oneof![4 => Just(Status::Live), 1 => Just(Status::Cancelled), 1 => Just(Status::NoShow)];
    let party = (
        0..DAYS,
        0..32_i64,
        1..9_u16,
        status,
        2..9_u8,
        40..170_i64,
        10..200_u32,
    );
    prop::collection::vec(party, 3..25).prop_map(|drawn| {
        let party = |(number, (day, quarter, size, status, table, stay, half)): (
            usize,
            (_, i64, _, _, u8, _, u32),
        )| {
            Party {
                number,
                day,
                minute: quarter * 15,
                size,
                status,
                // Each has its own, since two orders at one table at once would be a split bill.
                table: table + 7 * number as u8,
                stay,
                spend: 2 * half,
            }
        };
        drawn.into_iter().enumerate().map(party).collect()
    })
}

fn messes() -> impl Strategy<Value = Mess> {
    let rows = select(vec![
        Rows::One,
        Rows::OneWithoutId,
        Rows::Repeated,
        Rows::SplitChecks,
        Rows::ItemsWithTotal,
        Rows::ItemsWithPrices,
    ]);
    let times = select(vec![
        Times::Stamps("%Y-%m-%d %H:%M:%S"),
        Times::Stamps("%-m/%-d/%y %-I:%M %p"),
        Times::Stamps("%H:%M %d/%m/%Y"),
        Times::Apart("%d/%m/%Y", "%H:%M"),
        Times::Apart("%b %-d, %Y", "%-I:%M %p CET"),
        Times::BusinessDate,
        Times::Placeholder("1900-01-01"),
        Times::Placeholder("1899-12-30"),
        Times::Placeholder("2000-01-01"),
        Times::Placeholder("2026-04-01"),
        Times::Utc,
    ]);
    let stays = select(vec![
        Stays::Left,
        Stays::Minutes,
        Stays::Seconds,
        Stays::Hours,
        Stays::Timedelta,
    ]);
    let fates = select(vec![
        Fates::Words,
        Fates::Flags(["0", "1"]),
        Fates::Flags(["FALSE", "TRUE"]),
        Fates::Flags(["", "x"]),
        Fates::Dates,
    ]);
    let container = select(vec![
        Container::Csv(b','),
        Container::Csv(b';'),
        Container::Csv(b'\t'),
        Container::Workbook,
        Container::Json,
    ]);
    let obscured = prop::option::weighted(
        0.3,
        select(vec![
            Key::Id,
            Key::Date,
            Key::Time,
            Key::Size,
            Key::Status,
            Key::Cancelled,
            Key::NoShow,
        ]),
    );
    (
        0..LANGUAGES.len(),
        rows,
        times,
        stays,
        fates,
        any::<bool>(),
        prop::collection::vec(container, 1..4),
        obscured,
        0..12_usize,
    )
        .prop_map(
            |(
                language,
                rows,
                times,
                stays,
                fates,
                has_decimal_commas,
                containers,
                obscured,
                column_shift,
            )| Mess {
                language,
                rows,
                times,
                stays,
                fates,
                has_decimal_commas,
                containers,
                obscured,
                column_shift,
            },
        )
}

fn as_written(party: &Party) -> String {
    let Party {
        size,
        status,
        table,
        stay,
        spend,
        ..
    } = party;
    let service = (party.came() - 17.hours()).date();
    format!(
        "{service} {} {size} {status:?} {table} {stay} {spend}",
        party.came().strftime("%H:%M")
    )
}

fn as_read(party: &InspectedParty) -> String {
    let InspectedParty { size, status, .. } = party;
    let [date, time] = [&party.date, &party.time].map(|text| text.clone().unwrap_or_default());
    let [stay, spend] = [party.stay, party.spend].map(|number| number.unwrap_or(f64::NAN));
    format!(
        "{date} {time} {size} {status:?} {} {stay} {spend}",
        party.tables.join("+")
    )
}

fn known_parties_come_back_or_a_message_names_the_cause(cases: u32) {
    proptest!(seeded(cases), |(parties in parties(), mess in messes())| {
        let contents = mess.files(&parties);
        let flags = if mess.times == Times::Utc { "--time-zone Europe/Paris" } else { "" };
        let shown = contents.iter().map(|bytes| str::from_utf8(bytes).unwrap_or("a workbook")).collect::<Vec<_>>().join("\n");
        match maitre::inspect(&files(&contents), &reading(flags), None) {
            Err(error) => prop_assert!(mess.is_named_in(&error.to_string()) && !error.to_string().contains("Private"), "{error}\n{shown}"),
            Ok(inspection) => {
                let mut written: Vec<String> = parties.iter().map(as_written).collect();
                let mut read: Vec<String> = inspection.parties().iter().map(as_read).collect();
                written.sort();
                read.sort();
                let warnings = inspection.warnings().texts().join("\n");
                prop_assert!(read == written || mess.is_named_in(&warnings), "{read:#?}\n{written:#?}\n{warnings}\n{shown}");
                prop_assert!(!inspection.json().contains("Private"));
            }
        }
    });
}

#[test]
fn some_messy_exports_are_read_right() {
    known_parties_come_back_or_a_message_names_the_cause(60);
}

#[test]
#[ignore = "slow"]
fn many_messy_exports_are_read_right() {
    known_parties_come_back_or_a_message_names_the_cause(1500);
}
