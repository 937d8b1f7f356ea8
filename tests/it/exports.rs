//! Booking and till exports, as they come and as they are saved again.

use maitre::{Fit, Illustrated, Reading, Report, Scenario};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::inputs::savings;
use crate::support::{Texts, added, assert_says, input, json, prose, replay, runs};

fn floor() -> Scenario {
    Scenario::load("tests/exports/floor.toml").unwrap()
}

fn export(name: &str) -> String {
    let bytes = std::fs::read(format!("tests/exports/{name}.csv")).unwrap();
    let text = String::from_utf8(bytes.clone())
        .unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned());
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn fit_with(export: impl AsRef<[u8]>, set: impl FnOnce(&mut Reading)) -> maitre::Result<Fit> {
    let mut reading = Reading::default();
    set(&mut reading);
    maitre::fit(
        &floor(),
        &input(export),
        &reading,
        &Default::default(),
        &runs(2),
    )
}

fn cells(text: &str) -> Vec<csv::StringRecord> {
    let separator = if text.contains(";;") { b';' } else { b',' };
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect()
}

fn with_separator(text: &str, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::new());
    cells(text)
        .iter()
        .for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// With numbers, dates and times in Excel's own kinds of cell.
pub(crate) fn as_workbook(text: &str) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.set_properties(
        &rust_xlsxwriter::DocProperties::new()
            .set_creation_datetime(&ExcelDateTime::from_ymd(2026, 1, 1).unwrap()),
    );
    let sheet = workbook.add_worksheet();
    let moment = |cell: &str| {
        let formats = ["%Y-%m-%d %H:%M:%S", "%m/%d/%y %I:%M %p"];
        let day = || {
            ["%Y-%m-%d", "%d.%m.%Y"]
                .iter()
                .find_map(|format| jiff::civil::Date::strptime(format, cell).ok())
                .map(Into::into)
        };
        let full = formats
            .iter()
            .find_map(|format| jiff::civil::DateTime::strptime(format, cell).ok())
            .or_else(day);
        let time = ["%H:%M", "%H:%M:%S", "%I:%M %p"]
            .iter()
            .find_map(|format| jiff::civil::Time::strptime(format, cell).ok());
        let days = |moment: jiff::civil::DateTime| {
            moment
                .duration_since(jiff::civil::date(1899, 12, 30).into())
                .as_secs_f64()
                / 86_400.0
        };
        full.or(time.map(|time| time.on(1899, 12, 30)))
            .map(days)
            .or((cell == "24:30").then_some(24.5 / 24.0))
    };
    for (record, row) in cells(text).iter().zip(0..) {
        for (cell, column) in record.iter().zip(0..) {
            match (cell.parse::<f64>(), moment(cell)) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, Some(days)) => sheet.write_with_format(
                    row,
                    column,
                    days,
                    &Format::new().set_num_format("yyyy-mm-dd hh:mm"),
                ),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn each_export_gives_its_figures_however_it_was_saved() {
    let right = [
        ("opentable-reservations", json!([11, 9, 33, null])),
        ("opentable-detailed", json!([9, 6, 19, 96.4])),
        ("toast-order-details", json!([11, 5, 17, 90.8])),
        ("resdiary-bookings", json!([7, 6, 30, null])),
        ("german-excel-book", json!([9, 4, 15, 85.0])),
    ];
    for (name, figures) in right {
        let text = export(name);
        let dates = ["13.03.2026", "13/03/26", "Mar 13 2026", "13-Mar-2026"]
            .map(|date| text.replace("2026-03-13", date).into_bytes());
        let resaved = [
            text.clone().into_bytes(),
            as_workbook(&text),
            with_separator(&text, b';'),
            with_separator(&text, b'\t'),
            with_separator(&text, b','),
        ];
        let mut first = None;
        for (variant, bytes) in resaved
            .into_iter()
            .chain(savings(&text))
            .chain(dates)
            .enumerate()
        {
            let fit = fit_with(bytes, |reading| {
                reading.site = name.contains("toast").then(|| "quay".to_owned())
            })
            .unwrap();
            let result = json(&fit);
            assert_eq!(
                json!([
                    result["rows"],
                    result["used"],
                    result["covers"],
                    result["stay_mean"]
                ]),
                figures,
                "{name} {variant}"
            );
            assert_eq!(result["services"], 1, "{name} {variant}");
            assert_eq!(
                *first.get_or_insert(fit.scenario().to_toml()),
                fit.scenario().to_toml(),
                "{name} {variant}"
            );
        }
    }
}

fn reasons(fit: &Fit) -> String {
    json(fit)["set_aside"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}\n", row["line"], row["reason"].as_str().unwrap()))
        .collect()
}

#[test]
fn each_row_set_aside_has_its_line_and_reason() {
    let toast = fit_with(export("toast-order-details"), |reading| {
        reading.site = Some("Quay".to_owned())
    })
    .unwrap();
    assert!(reasons(&toast).starts_with(
        "4 take-out or delivery\n5 void\n8 brief order (open for only 3 minutes)\n9 no table\n11 another site"
    ));
    assert!(prose(&toast).contains("No demand is added for parties who found no table"));
    assert!(
        reasons(&fit_with(export("opentable-detailed"), |_| {}).unwrap())
            .ends_with("10 walk-in who left (after 28 minutes)\n")
    );
    let german = reasons(&fit_with(export("german-excel-book"), |_| {}).unwrap());
    assert!(
        [
            "8 expected one party size",
            "11 the table \"11. Dez\" looks like a date",
            "14 totals row"
        ]
        .iter()
        .all(|part| german.contains(part)),
        "{german}"
    );
    assert!(
        fit_with(export("opentable-reservations"), |_| {})
            .unwrap()
            .warnings()
            .texts()[0]
            .contains("no stay lengths")
    );
}

#[test]
fn what_cannot_be_known_stops_the_run_and_names_the_flag() {
    let resdiary = export("resdiary-bookings");
    assert_says(
        fit_with(export("toast-order-details"), |_| {}),
        &["Quay", "Hill", "--site"],
    );
    assert_says(
        fit_with(export("square-transactions"), |_| {}),
        &["one timestamp", "no guest count"],
    );
    assert_says(
        fit_with(resdiary.replace("2026-03-13", "03/04/2026"), |_| {}),
        &["line 2", "--date-order"],
    );
    assert_says(
        fit_with(resdiary.replace("Closed", "Pencilled"), |_| {}),
        &["line 2", "--status \"Pencilled=live\""],
    );
    assert_says(
        fit_with(resdiary.replace("PartySize", "Heads"), |_| {}),
        &["--column size="],
    );
    assert_says(
        fit_with(resdiary.replace("Birthday", "\"Birthday"), |_| {}),
        &["line 3", "quotation mark"],
    );
    let odd = resdiary
        .replace("2026-03-13", "03/04/2026")
        .replace("Closed", "Pencilled")
        .replace("PartySize", "Heads");
    let told = |reading: &mut Reading| {
        (reading.date_order, reading.statuses, reading.columns) = (
            Some("dmy".to_owned()),
            vec!["pencilled=live".to_owned()],
            vec!["size=Heads".to_owned()],
        );
    };
    assert_eq!(json(&fit_with(odd, told).unwrap())["covers"], 30);
}

#[test]
fn check_finds_the_clash_and_the_party_that_fits_nowhere() {
    let text = export("resdiary-bookings");
    for bytes in [as_workbook(&text), text.into_bytes()] {
        let result =
            json(&maitre::check(&floor(), &input(bytes), None, &Reading::default()).unwrap());
        let problems: Vec<Value> = result["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| json!([problem["line"], problem["rule"]]))
            .collect();
        assert_eq!(
            json!([result["bookings"], result["covers"], problems]),
            json!([6, 30, [[5, "double-booked"], [8, "fits-nowhere"]]])
        );
    }
}

#[test]
fn several_tables_in_every_spelling() {
    let spellings = [
        ("21,22", "21+22"),
        ("21/22", "21+22"),
        ("['21', '22']", "21+22"),
        ("21-23", "21+22+23"),
        ("Table 21", "21"),
        ("Tables 21 & 23", "21+23"),
    ];
    for (spelling, tables) in spellings.into_iter().chain([
        ("Booth 2", "B2"),
        ("b1/B2", "B1+B2"),
        ("NULL", "B1"),
        ("22.0", "22"),
    ]) {
        let result = replay(
            &floor(),
            format!("Fecha;Hora;Comensales;Mesa\n2026-03-13;19:00;4;{spelling}"),
        )
        .unwrap();
        assert_eq!(
            result.csv().lines().nth(1),
            Some(&*format!("2,2026-03-13,120,4,{tables},120,0")),
            "{spelling}"
        );
    }
}

#[test]
fn each_date_is_its_own_service_and_one_more_party_gets_an_answer() {
    let book = input(
        "Date,Heure,Couverts,Statut\n2026-03-13,19h00,12,Confirmé\n2026-03-13,19h00,6,Confirmé\n2026-03-14,19h00,12,Confirmé\n2026-03-14,19h00,6,Annulé",
    );
    let ask = |date: Option<&str>| {
        let mut reading = Reading::default();
        reading.date = date.map(String::from);
        maitre::replay(&floor(), &book, &reading, &["19:30 6"])
            .map(|result| added(&result).concat())
            .map(|answer| {
                answer
                    .split(" The test looked at")
                    .next()
                    .unwrap()
                    .to_owned()
            })
    };
    assert_eq!(
        ask(Some("2026-03-13")).unwrap(),
        "Not at 19:30. The next time for 6 is 20:30, on table B2."
    );
    assert_eq!(
        ask(Some("2026-03-14")).unwrap(),
        "Yes: 6 at 19:30 can have table B2."
    );
    assert_says(ask(None), &["--date"]);
}

#[test]
fn no_guest_name_or_phone_number_appears_in_any_output() {
    let text = export("opentable-reservations");
    let (replayed, fitted) = (
        replay(&floor(), &text).unwrap(),
        fit_with(&text, |_| {}).unwrap(),
    );
    let headless = replay(&floor(), text.split_once('\n').unwrap().1)
        .unwrap_err()
        .to_string();
    for output in [
        replayed.text(),
        replayed.json(),
        replayed.html().unwrap(),
        fitted.json(),
        fitted.html().unwrap(),
        fitted.scenario().to_toml(),
        headless,
    ] {
        assert!(
            !["Marchbank", "Quillfeather", "2025550", "stairs"]
                .iter()
                .any(|private| output.contains(private)),
            "{output}"
        );
    }
}

#[test]
fn a_huge_party_that_ordered_nothing_and_never_paid_is_no_party() {
    let mut till =
        "Order #,Opened,Paid,# of Guests,Table,Amount\n9,2026-03-13 12:17,,75,3,0.00\n".to_owned();
    for table in 1..6 {
        till += &format!("{table},2026-03-13 19:0{table},2026-03-13 20:1{table},2,{table},50.00\n");
    }
    let read = maitre::inspect(
        [&crate::support::input(till)],
        &maitre::Reading::default(),
        None,
    )
    .unwrap();
    assert_eq!(
        Vec::from_iter(read.set_aside().iter().map(|row| row.line)),
        [2]
    );
}
