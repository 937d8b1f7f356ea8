//! Which column is read as what.

use maitre::Reading;
use maitre::Report;
use serde_json::json;

use super::{assert_reads, files, inspect, workbook};
use crate::support::{Texts, assert_says, json, room};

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
