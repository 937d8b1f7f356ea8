//! The three rules of reading, on invented files of other shapes and languages than those of `tests/files`.

use maitre::{Input, Inspection, Reading, Report};
use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};

use crate::cases::are_parties;
use crate::support::{Texts, assert_says, json, room, runs};

/// The reading that some flags ask for.
pub(crate) fn reading(flags: &str) -> Reading {
    let mut reading = Reading::default();
    for pair in shlex::split(flags).unwrap().chunks(2) {
        let value = pair[1].clone();
        match pair[0].as_str() {
            "--column" => reading.columns.push(value),
            "--status" => reading.statuses.push(value),
            "--where" => reading.filters.push(value),
            "--sheet" => reading.sheets.push(value),
            "--site" => reading.site = Some(value),
            "--source" => reading.source = Some(value),
            "--time-zone" => reading.time_zone = Some(value),
            "--decimal" => reading.decimal = Some(value),
            "--date-order" => reading.date_order = Some(value),
            other => panic!("no such flag: {other}"),
        }
    }
    reading
}

pub(crate) fn files<B: AsRef<[u8]>>(contents: &[B]) -> Vec<Input> {
    contents
        .iter()
        .zip(1..)
        .map(|(content, number)| Input::read(&format!("file{number}"), content.as_ref()).unwrap())
        .collect()
}

pub(crate) fn inspect<B: AsRef<[u8]>>(contents: &[B], flags: &str) -> maitre::Result<Inspection> {
    maitre::inspect(&files(contents), &reading(flags), None)
}

#[track_caller]
pub(crate) fn assert_reads<B: AsRef<[u8]>>(contents: &[B], flags: &str, right: Value) -> String {
    let inspection = inspect(contents, flags).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        are_parties(&json(&inspection)["parties"], right.as_array().unwrap()),
        "{}{:?}",
        inspection.csv(),
        inspection.warnings().texts()
    );
    assert_eq!(
        inspection.rows(),
        inspection.parties().len() + inspection.set_aside().len()
    );
    inspection.warnings().texts().join("\n")
}

#[test]
fn seven_languages_need_no_flags() {
    let books = [
        "Date of visit,Arrival time,No. of people,Booking status,Table no.\n13/03/2026,19:00,4,Cancelled by guest,7",
        "Reservierungsdatum;Uhrzeit;Anzahl Gäste;Status;Tischnummer\n13.03.2026;19:00 Uhr;4;Storniert;7",
        "Date de réservation;Heure d'arrivée;Nombre de couverts;Statut;N° de table\n13/03/2026;19h00;4;Annulée;7",
        "Fecha de reserva;Hora;Nº de comensales;Estado;Mesa\n13/03/2026;19:00;4;Cancelado por el cliente;7",
        "Data della prenotazione;Ora;Numero di coperti;Stato;Tavolo\n13 marzo 2026;19.00;4;Annullata;7",
        "Reserveringsdatum;Tijd;Aantal personen;Status;Tafel\n13 mrt 2026;19u00;4;Geannuleerd;7",
        "Data da reserva;Horário;Nº de pessoas;Situação;Mesa\n13 de março de 2026;19h;4;Cancelada;7",
    ];
    for book in books {
        let right = json!([{ "date": "2026-03-13", "time": "19:00", "size": 4, "status": "cancelled", "source": "booked", "tables": ["7"] }]);
        assert_eq!(assert_reads(&[book], "", right), "", "{book}");
    }
}

#[test]
fn vendors_mean_what_their_documents_say() {
    let resdiary = "VisitDateTime,BookingDateTime,Covers,TurnTime,Status\n2026-03-13T18:00:00,2026-03-01T09:00:00,2,15,Bumped\n\
                    2026-03-13T18:00:00,2026-03-02T09:00:00,2,15,Unconfirmed\n2026-03-13T18:00:00,2026-03-03T09:00:00,2,15,WaitListQueued";
    assert_reads(
        &[resdiary],
        "",
        json!([{ "status": "live", "stay": null, "date": "2026-03-13" }, { "status": "cancelled" }, { "status": "cancelled" }]),
    );
    let sevenrooms = "date,arrival_time,max_guests,booked_by,status\n2026-03-13,19:00,4,Walk In,COMPLETE\n2026-03-13,19:15,2,Widget,NO_ANSWER";
    assert_reads(
        &[sevenrooms],
        "",
        json!([{ "size": 4, "source": "walk-in" }, { "source": "booked", "status": "live" }]),
    );
    let eat_app = "Date,Time,Covers,Status\n2026-03-13,19:00,4,Cheque dropped\n2026-03-13,19:00,4,Unconfirmed";
    assert!(
        assert_reads(
            &[eat_app],
            "",
            json!([{ "status": "live" }, { "status": "live" }])
        )
        .contains("Unconfirmed=cancelled")
    );
    let toast = r#"{"orders": [{"guid": "a", "businessDate": 20260313, "openedDate": "2026-03-14T04:30:00.000+0000",
        "paidDate": "2026-03-14T05:30:00.000+0000", "numberOfGuests": 3, "table": {"guid": "t1"}, "checks": [{"amount": 20.5}, {"amount": 30}]}]}"#;
    let right = json!([{ "date": "2026-03-13", "time": "00:30", "stay": 60, "tables": ["t1"], "spend": 50.5 }]);
    assert_reads(&[toast], "--time-zone America/New_York", right);
}

/// Each flag that a message offers, as its own words.
fn offered_flags(message: &str) -> Vec<String> {
    let offers = message
        .lines()
        .filter_map(|line| line.split_once(" with --"))
        .flat_map(|(_, flags)| flags.split(" or --"));
    offers.map(|flag| format!("--{flag}")).collect()
}

#[test]
fn an_unread_column_that_changes_who_counts_stops_the_run_and_its_flag_works() {
    let cases = [
        (
            "Dzień,Time,Guests\n2026-03-13,19:00,2\n2026-03-14,19:00,2",
            json!([{ "date": "2026-03-13" }, { "date": "2026-03-14" }]),
        ),
        (
            "Date,Time,Guests,Wynik\n2026-03-13,19:00,2,Done\n2026-03-13,19:00,4,No-show",
            json!([{}, { "status": "no-show" }]),
        ),
        (
            "Date,Time,Guests,Cancelled later?\n2026-03-13,19:00,2,no\n2026-03-13,19:00,4,yes",
            json!([{ "status": "live" }, { "status": "cancelled" }]),
        ),
        (
            "Date,Time,Guests,Rodzaj\n2026-03-13,19:00,2,Dine in\n2026-03-13,19:05,1,Delivery",
            json!([{ "size": 2 }]),
        ),
        (
            "Date,Time,Guests,Paragon\n2026-03-13,19:00,2,501\n2026-03-13,19:00,2,501\n2026-03-13,19:30,4,502",
            json!([{ "size": 2 }, { "size": 4 }]),
        ),
        (
            "Date,Time,Guests,Termin\n2026-03-01,19:00,2,2026-03-13\n2026-03-02,19:00,2,2026-03-13",
            json!([{ "date": "2026-03-13" }, { "date": "2026-03-13" }]),
        ),
        (
            "Date,Time,Osoby\n2026-03-13,19:00,2",
            json!([{ "size": 2 }]),
        ),
    ];
    for (text, right) in cases {
        let refusal = inspect(&[text], "").expect_err(text).to_string();
        let flags = offered_flags(&refusal);
        assert_reads(&[text], &flags[0], right);
        for flag in flags {
            assert!(inspect(&[text], &flag).is_ok(), "{refusal}");
        }
    }
}

#[test]
fn a_file_in_an_unknown_language_is_refused_with_its_headers() {
    let book = "Goście;Godzina;Nazwisko\n2;19:00;Quillfeather\n4;19:30;Marchbank";
    let refusal = inspect(&[book], "").unwrap_err().to_string();
    assert!(
        refusal.contains("\"Goście\", \"Godzina\", \"Nazwisko\"")
            && !refusal.contains("Quillfeather"),
        "{refusal}"
    );
    assert_reads(
        &[book],
        &offered_flags(&refusal).join(" "),
        json!([{ "time": "19:00", "size": 2 }, { "size": 4 }]),
    );
}

#[test]
fn an_unread_column_that_may_matter_is_named_and_its_cells_are_not() {
    let book = "Date,Time,Guests,Noted,VIP,Gdzie,Who\n2026-03-13,19:00,2,2026-02-11,yes,Terrace,Marchbank\n2026-03-13,19:30,4,2026-02-17,no,Garden,Oddny";
    let inspection = inspect(&[book], "").unwrap();
    let warnings = inspection.warnings().texts().concat();
    assert!(
        [
            "--column date=Noted",
            "--column cancelled=VIP",
            "--column section=Gdzie"
        ]
        .iter()
        .all(|flag| warnings.contains(flag)),
        "{warnings}"
    );
    let mistyped = inspect(&[book], "--where Who=Nobody")
        .unwrap_err()
        .to_string();
    for output in [
        inspection.text(),
        inspection.json(),
        inspection.csv(),
        mistyped,
    ] {
        assert!(
            !["2026-02", "Terrace", "Marchbank"]
                .iter()
                .any(|cell| output.contains(cell)),
            "{output}"
        );
    }
    assert_reads(
        &[book],
        "--column name=Who",
        json!([{ "name": "Marchbank" }, { "name": "Oddny" }]),
    );
}

#[test]
fn a_known_header_must_have_values_to_match() {
    let book = "Party,Time,Size,State,Paid,Location\nMarchbank,19:00,2,NY,20.00,Patio\nOddny,19:30,4,NJ,21.30,Bar";
    let warnings = assert_reads(
        &[book],
        "",
        json!([{ "size": 2, "stay": null, "section": "Patio" }, { "size": 4, "status": "live" }]),
    );
    assert!(warnings.contains("--column spend=Paid"), "{warnings}");
}

#[test]
fn a_bill_counts_each_check_once_and_each_line_once() {
    let bill = |header: &str, rows: &[&str], spend: f64| {
        let lines: String = rows
            .iter()
            .map(|row| format!("\n7,2026-03-13 19:00,4,{row}"))
            .collect();
        assert_reads(
            &[format!("Order ID,Opened,Guests,{header}{lines}")],
            "",
            json!([{ "spend": spend }]),
        )
    };
    bill("Amount", &["60", "40"], 100.0);
    bill("Check ID,Amount", &["1,50", "2,50", "2,50"], 100.0);
    bill(
        "Item,Total",
        &["Soup,60", "Fish,60", "Tea,40", "Pie,40"],
        100.0,
    );
    bill("Item,Line Total", &["Soup,10", "Soup,10", "Fish,80"], 100.0);
    bill("Amount,Voided", &["100,no", "30,yes"], 100.0);
    assert!(bill("Item,Amount", &["Soup,10", "Soup,10", "Fish,80"], 100.0).contains("added up"));
}

#[test]
fn an_id_joins_rows_only_within_one_visit() {
    let till = "Order #,Opened,Guests\n1,2026-03-13 12:00,2\n1,2026-03-14 00:30,3\n1,2026-03-14 12:00,4\n0,2026-03-14 13:00,5\n0,2026-03-14 13:00,6";
    assert_reads(
        &[till],
        "",
        json!([{ "size": 2 }, { "size": 3, "date": "2026-03-13" }, { "size": 4 }, { "size": 5 }, { "size": 6 }]),
    );
    let rounded = "Order Id,Opened,Guests\n9E+17,2026-03-13 19:00,2\n9E+17,2026-03-13 19:10,4";
    assert!(assert_reads(&[rounded], "", json!([{}, {}])).contains("rounded"));
    let of_servers: String = (0..8)
        .map(|row| {
            format!("\n{},2026-03-13,19:{row}0,2,{row}", row % 3 + 1)
                .replace(":60", ":55")
                .replace(":70", ":58")
        })
        .collect();
    assert_says(
        inspect(&[format!("ID,Date,Time,Guests,Table{of_servers}")], ""),
        &["different parties", "--column id="],
    );
}

#[test]
fn overlapping_files_count_each_row_once_and_the_newer_is_right() {
    let first =
        "Date,Time,Guests,Name\n2026-03-13,19:00,2,A\n2026-03-13,19:00,2,\n2026-03-13,19:00,2,";
    let second = "Guests;Name;Date;Time\n2.0;;13/03/2026;7:00 PM\n2;a;13/03/2026;7:00 PM\n3;B;14/03/2026;7:00 PM";
    assert_eq!(
        assert_reads(
            &[first, second],
            "",
            json!([{}, {}, {}, { "file": "file2", "size": 3 }])
        ),
        ""
    );
    let march = "Booking ID,Date,Time,Guests,Status\n1,31/03/2026,19:00,2,Confirmed";
    let april = "Booking ID,Date,Time,Guests,Status\n1,31/03/2026,19:00,2,No show\n2,01/04/2026,19:00,4,Done";
    for order in [[march, april], [april, march]] {
        let warnings = assert_reads(
            &order,
            "",
            json!([{ "status": "no-show" }, { "date": "2026-04-01" }]),
        );
        assert!(warnings.contains("the newer was taken"), "{warnings}");
    }
}

#[test]
fn a_count_is_set_aside_only_if_its_table_and_its_bill_both_contradict_it() {
    let usual: String = (10..16)
        .map(|hour| format!("\n2026-03-13 {hour}:00,2,5,60"))
        .collect();
    let till = format!(
        "Opened,Guests,Table,Amount{usual}\n2026-03-13 18:00,109,5,70\n2026-03-13 20:00,12,5,400"
    );
    let inspection = inspect(&[till], "").unwrap();
    assert_eq!(
        inspection.parties().iter().map(|party| party.size).max(),
        Some(12)
    );
    assert_eq!(
        inspection.set_aside()[0].reason,
        "mistyped guest count (109 guests fit neither the table nor the bill)"
    );
    assert!(inspection.warnings().texts().concat().contains("line 8"));
}

#[test]
fn full_width_figures_read_like_any_others() {
    let book =
        "Date,Time,Guests,Amount,Table\n２０２６－０３－１３,１９：００,４,￥１２，０００．５０,１";
    let party = json!({ "date": "2026-03-13", "time": "19:00", "size": 4, "spend": 12000.5, "tables": ["1"] });
    assert_reads(&[book], "", json!([party]));
}

#[test]
fn a_bad_amount_or_stay_costs_only_itself() {
    let book = "Date,Time,Guests,Duration,Spend\n2026-03-13,19:00,2,ages,free\n2026-03-13,19:00,2,90,20.500";
    let warnings = assert_reads(
        &[book],
        "",
        json!([{ "stay": null, "spend": null }, { "stay": 90, "spend": null }]),
    );
    assert!(
        ["\"ages\"", "\"free\"", "--decimal"]
            .iter()
            .all(|part| warnings.contains(part)),
        "{warnings}"
    );
    assert_reads(&[book], "--decimal ,", json!([{}, { "spend": 20500 }]));
}

#[test]
fn a_zone_moves_times_and_keeps_stays_across_a_change_of_the_clocks() {
    let till = "Opened,Paid,Guests\n2026-03-29T00:30:00Z,2026-03-29T01:30:00Z,2\n2026-07-01T18:00:00Z,2026-07-01T19:00:00Z,2";
    let right = json!([{ "date": "2026-03-28", "time": "01:30", "stay": 60 }, { "time": "20:00", "stay": 60 }]);
    assert_eq!(assert_reads(&[till], "--time-zone Europe/Paris", right), "");
    let mixed = till.replace("18:00:00Z", "13:00:00-05:00");
    assert_says(
        inspect(&[mixed.replace('Z', "+02:00")], ""),
        &["line 3: the time is in another zone", "--time-zone"],
    );
    assert_says(
        inspect(&[till], "--time-zone Paris"),
        &["--time-zone", "Europe/Paris"],
    );
}

#[test]
fn a_book_kept_by_hand_may_have_its_dates_as_headings() {
    let book = "Friday 13 March 2026\nTime,Name,Guests\n19:00,A,2\n00:30,B,3\nSaturday 14 March 2026,,\n19:00,C,4";
    assert_reads(
        &[book],
        "",
        json!([{ "date": "2026-03-13" }, { "date": "2026-03-13" }, { "date": "2026-03-14" }]),
    );
}

#[test]
fn json_may_be_nested_paged_or_one_long_line() {
    let object = r#"{"visit": {"date": "2026-03-13", "time": "19:00"}, "party": {"size": 4}, "tables": [{"name": "1"}, {"name": "2"}]}"#;
    let right = json!({ "date": "2026-03-13", "size": 4, "tables": ["1", "2"] });
    let page = format!(
        r#"{{"page": 1, "links": [{{"a": 1}}, {{"a": 2}}, {{"a": 3}}], "data": {{"bookings": [{object}]}}}}"#
    );
    for (text, count) in [
        (object.to_owned(), 1),
        (format!("{object}\n{object}"), 2),
        (format!("{page}\n{page}"), 2),
    ] {
        assert_reads(&[text], "", json!(vec![&right; count]));
    }
    let long = format!("[{}]", vec![object; 10_000].join(","));
    assert_eq!(inspect(&[long], "").unwrap().parties()[9999].line, 10_000);
    assert_says(
        inspect(&["[{\"time\": \"19:00\",\n\"size\" 2}]"], ""),
        &["line 2", "not valid JSON"],
    );
}

pub(crate) fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(0..) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn all_sheets_with_one_header_are_read() {
    let book = workbook(&[
        ("Notes", "Nothing here"),
        ("Fri", "Date,Time,Guests\n2026-03-13,19:00,2"),
        ("Sat", "Date,Guests,Time\n2026-03-14,4,19:00"),
        ("Sums", "Date,Covers\n2026-03-13,2"),
    ]);
    let warnings = assert_reads(
        &[&book],
        "",
        json!([{ "sheet": "Fri" }, { "sheet": "Sat", "size": 4 }]),
    );
    assert!(warnings.contains("--sheet Sums"), "{warnings}");
    assert_reads(&[&book], "--sheet sat", json!([{ "size": 4 }]));
    assert_says(inspect(&[&book], "--sheet Sun"), &["unknown sheet"]);
}

#[test]
fn sheets_without_dates_are_not_fitted_as_one_night() {
    let days = |names: [&str; 2]| workbook(&names.map(|name| (name, "Time,Pax\n19:00,2")));
    assert_reads(
        &[days(["2026-03-13", "14 Mar 2026"])],
        "",
        json!([{ "date": "2026-03-13" }, { "date": "2026-03-14" }]),
    );
    let floor = room("{ ids = '1', seats = 2 }", &[]);
    let fit = maitre::fit(
        &floor,
        &files(&[days(["A", "B"])]),
        &Reading::default(),
        &Default::default(),
        &runs(1),
    );
    assert_says(fit, &["no dates", "--sheet A"]);
}

#[test]
fn a_party_merged_over_two_tables_is_one() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(0, 0, ["Time", "Guests", "Table"])
        .unwrap()
        .write_column(1, 2, [11, 12])
        .unwrap();
    sheet
        .merge_range(1, 0, 2, 0, "19:00", &Format::new())
        .unwrap()
        .merge_range(1, 1, 2, 1, "8", &Format::new())
        .unwrap();
    assert_reads(
        &[workbook.save_to_buffer().unwrap()],
        "",
        json!([{ "size": 8, "tables": ["11", "12"] }]),
    );
}

#[test]
fn rows_are_picked_by_any_value_of_each_header() {
    let book = "Time,Guests,Area,Shift\n19:00,2,Main,Dinner\n19:00,3,Patio,Dinner\n19:00,4,Bar,Dinner\n13:00,5,Main,Lunch";
    assert_reads(
        &[book],
        "--where area=main --where Area=Patio --where Shift=Dinner --source walk-in",
        json!([{ "size": 2, "source": "walk-in" }, { "size": 3 }]),
    );
    assert_says(
        inspect(&[book], "--where Area=Pation"),
        &["no row has \"Pation\"", "\"Patio\""],
    );
    assert_says(
        inspect(&[book], "--where Aera=Patio"),
        &["did you mean \"Area\""],
    );
}

#[test]
fn a_clash_between_two_files_names_both() {
    let books = files(&[
        "Date,Time,Guests,Table\n2026-03-13,19:00,2,1",
        "Date,Time,Guests,Table\n2026-03-13,19:30,2,1",
    ]);
    let check = maitre::check(
        &room("{ ids = '1', seats = 2 }", &[]),
        &books,
        None,
        &Reading::default(),
    )
    .unwrap();
    assert!(
        check
            .text()
            .starts_with("file2, line 2: table 1 is double-booked")
            && check.text().contains("file1 line 2 has it")
    );
    assert_eq!(json(&check)["problems"][0]["file"], "file2");
}

#[test]
fn words_that_only_look_like_a_field_change_no_party() {
    let cases = [
        (
            "Restaurant,Date,Guests\nGrand Cafe,2026-03-13 19:00,4",
            json!([{ "time": "19:00" }]),
        ),
        (
            "Date,Time,Guests,Code\n2026-03-13,18:00,2,EARLY\n2026-03-13,18:30,2,EARLY",
            json!([{}, {}]),
        ),
        (
            "Ticket No,Time,Guests,Table\n101,19:00,2,1\n102,19:05,2,",
            json!([{}, { "tables": [] }]),
        ),
        (
            "Time,Guests,Money spent\n19:00,2,80",
            json!([{ "spend": 80 }]),
        ),
        (
            "Time,Guests,Total Visits,Total Items,No Shows\n19:00,2,12,3,1",
            json!([{ "spend": null, "status": "live" }]),
        ),
        (
            "Time;Guests;Storno\n19:00;2;0,00\n19:00;2;4,50",
            json!([{ "status": "live" }, { "status": "live" }]),
        ),
        (
            "Time,Guests,Cancelled At\n19:00,2,1970-01-01 01:00:00",
            json!([{ "status": "live" }]),
        ),
        (
            "Arrival Time,Party Size,Dining Time\n18:02,2,60",
            json!([{ "time": "18:02", "stay": 60 }]),
        ),
        (
            "Booking Date,Booking Time,Arrival Date,Arrival Time,Guests\n2026-03-01,10:12,2026-03-13,19:00,2",
            json!([{ "time": "19:00" }]),
        ),
        (
            "Date,Time,Guests\n2026-03-14,00:15,2\n,00:30,2\n,18:00,2",
            json!([{}, { "date": "2026-03-13" }, { "date": "2026-03-14" }]),
        ),
        (
            "Joined,Party,Seated,Status\n18:02,2,18:14,Left\n18:10,4,,Left",
            json!([{ "status": "live" }, { "status": "gave-up" }]),
        ),
        (
            "Time,AM/PM,Guests,Status\n9:30,AM,2,Done\n7:30,PM,2,Vom Gast storniert",
            json!([{ "time": "09:30" }, { "time": "19:30" }]),
        ),
        (
            r#"{"a.b":[{"time":"19:00","guests":2}],"a":{"b":[{"time":"20:00","guests":2}]}}"#,
            json!([{ "time": "19:00" }, {}]),
        ),
    ];
    for (text, right) in cases {
        assert_reads(&[text], "", right);
    }
    assert_eq!(
        assert_reads(
            &["Date,Time (GMT+1),Guests\n2026-03-13,19:00,2"],
            "",
            json!([{}])
        ),
        ""
    );
    assert_reads(
        &["Time,Guests,is_active\n19:00,2,1\n19:00,2,0"],
        "--column cancelled=is_active",
        json!([{ "status": "live" }, { "status": "cancelled" }]),
    );
    assert_says(
        inspect(&["month,day,hour,minute,guests\n3,13,18,30,2"], ""),
        &["spread over several columns"],
    );
    assert_says(
        inspect(
            &[workbook(&[
                ("Book", "Time,Pax\n19:00,2"),
                ("No shows", "Time,Pax\n19:00,2"),
            ])],
            "",
        ),
        &["--sheet Book"],
    );
}

#[test]
fn a_booking_that_is_cancelled_later_stays_cancelled() {
    let [booked, cancelled] = ["Confirmed", "Cancelled"]
        .map(|status| format!("\nB1,2026-03-13,19:00,4,Tasting,{status}"));
    let header = "Booking ID,Date,Time,Guests,Menu,Status";
    let right = json!([{ "status": "cancelled" }]);
    assert!(
        assert_reads(&[format!("{header}{booked}{cancelled}")], "", right.clone())
            .contains("different statuses")
    );
    assert_reads(
        &[format!("{header}{booked}"), format!("{header}{cancelled}")],
        "",
        right,
    );
}

#[test]
fn a_name_that_slips_into_another_column_is_not_printed() {
    let book = "Time,Guests,Table,Name\n19:00,2,1,Ann\n19:00,2,Bob Jones\n19:00,Cy Young\n19:00,07700900123,1,x\n19:00,Zed,1,y\n20:00,2,2,Di";
    let output = inspect(&[book], "").unwrap().json();
    assert!(
        !["Bob", "Cy", "0770", "Zed"]
            .iter()
            .any(|private| output.contains(private)),
        "{output}"
    );
}

#[test]
fn only_a_time_that_could_be_of_either_half_of_the_day_is_moved() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.last_arrival=22:00"]);
    let times = |cells: [&str; 2]| {
        let book = files(&[format!(
            "Date,Time,Guests\n2026-03-13,{},2\n2026-03-13,{},2",
            cells[0], cells[1]
        )]);
        let inspection = maitre::inspect(&book, &Reading::default(), Some(&floor)).unwrap();
        inspection
            .parties()
            .iter()
            .map(|party| party.time.clone().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(times(["7pm", "7.30"]), ["19:00", "19:30"]);
    assert_eq!(times(["08:30", "9:00"]), ["08:30", "09:00"]);
    assert_eq!(times(["12:30", "7:30"]), ["12:30", "19:30"]);
}

#[test]
fn a_wish_for_the_window_makes_no_second_room() {
    let book = files(&["Time,Guests,Table,Area\n19:00,2,1,Inside\n19:30,2,1,Window"]);
    let check = maitre::check(
        &room("{ ids = '1', seats = 2 }", &[]),
        &book,
        None,
        &Reading::default(),
    )
    .unwrap();
    assert_eq!(json(&check)["problems"][0]["rule"], "double-booked");
}
