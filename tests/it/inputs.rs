//! Untidy input is read; bad input is refused with its place and cause; nothing panics.

use maitre::{Illustrated, Input, Reading, Report, Scenario, Search};
use proptest::prelude::*;

use crate::support::{Texts, assert_says, example, fates, input, replay, room, runs, seeded};

const SAMPLE: &str = include_str!("../../scenarios/sample.txt");
const FRIDAY: &str = include_str!("../../scenarios/friday.toml");

/// The same text as editors and spreadsheets save it.
pub(crate) fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let texts = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{a0}"),
        text.to_uppercase(),
    ];
    let encoded = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain(encoded)
        .collect()
}

#[test]
fn a_request_list_reads_the_same_however_it_was_saved() {
    let spaced = ["\t", "   ", ",", ";", ", "].map(|gap| SAMPLE.replace(' ', gap));
    let spelled = [
        format!("# tonight\n\n{SAMPLE}"),
        SAMPLE.replace("60 ", "9:00 pm ").replace('N', "nonsmoking"),
        SAMPLE.to_lowercase(),
    ];
    for list in savings(SAMPLE)
        .into_iter()
        .chain(spaced.into_iter().chain(spelled).map(String::into_bytes))
    {
        assert_eq!(
            replay(&Scenario::classic(), &list).unwrap().text(),
            include_str!("../../scenarios/sample.expected.txt"),
            "{list:?}"
        );
    }
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let result = |scenario: Scenario| maitre::simulate(&scenario, &runs(5)).unwrap().csv();
    for bytes in savings(FRIDAY)
        .into_iter()
        .chain([example("friday").to_toml().into_bytes()])
    {
        assert_eq!(
            result(Scenario::read(&input(bytes)).unwrap()),
            result(example("friday"))
        );
    }
}

#[test]
fn a_guest_file_may_have_a_title_semicolons_and_decimal_commas() {
    let guests = "Friday\n\nSize;TIME;Stay\n2;0,5;60,25\n;;\n2;19:00;1:30\nTotal;;\n";
    assert_eq!(
        fates(&room("{ ids = '1', seats = 2 }", &[]), guests),
        ["1 0", "1 0.75"]
    );
}

#[test]
fn an_empty_list_does_not_pass_for_a_quiet_night() {
    let warnings = |list: &str| {
        replay(&Scenario::classic(), list)
            .unwrap()
            .warnings()
            .texts()
    };
    assert_eq!(
        [warnings(""), warnings("time,size\n")],
        [["in: it holds no bookings"]; 2]
    );
    assert!(warnings("0 2 N B").is_empty());
}

#[test]
fn all_bad_lines_are_reported_together() {
    let list = "60 5 N B\nsoon 4\n10 0\n10 2 X\n19:45 2\n1e99 2\n";
    let wanted = [
        "in, line 2: expected minutes",
        "line 3: expected a party size",
        "line 4: unknown section \"X\"",
        "line 5: \"19:45\" is before opening",
        "line 6",
    ];
    assert_says(replay(&Scenario::classic(), list), &wanted);
    let message = replay(
        &Scenario::classic(),
        format!("0 {}\n", "9".repeat(999)).repeat(25),
    )
    .unwrap_err()
    .to_string();
    assert!(
        message.lines().count() == 21 && message.ends_with("and 5 more") && message.len() < 6000,
        "{message}"
    );
    let large = replay(&room("{ ids = '1', seats = 30 }", &[]), "0 25").unwrap();
    assert!(large.warnings().texts()[0].contains("line 1: the scenario has no party of 25"));
}

#[test]
fn a_bad_scenario_names_its_line_and_what_was_expected() {
    let cases = [
        (
            "reset = 5",
            "rest = 5",
            "line 10: unknown key \"rest\"; did you mean \"reset\"?",
        ),
        (
            "seats = 6",
            "seats = -6",
            "expected a whole number from 1 to 1000 for seats, found -6",
        ),
        ("\"21-22\"", "\"18-22\"", "duplicate table id \"18\""),
        (
            "\"17:00\" = 7",
            "\"16:00\" = 7",
            "\"16:00\" in per_hour is before opening",
        ),
        (
            "mean = 45, sd = 15",
            "mean = 45",
            "stay needs the key \"sd\"",
        ),
        ("size = 1\n", "size = 2\n", "parties of 2 are in two"),
        ("version = 1", "version = 2", "line 3: expected 1"),
        ("night_cv = 0.12", "night_cv = nan", "for night_cv"),
        (
            "name = \"Friday dinner\"",
            "name = “Friday”",
            "use straight quotes",
        ),
    ];
    for (good, bad, message) in cases {
        assert_says(
            Scenario::from_toml("friday.toml", &FRIDAY.replace(good, bad)),
            &["friday.toml, line ", message],
        );
    }
    assert_says(
        example("friday").with(["tables.windw.count=3"]),
        &["tables.windw.count=3", "did you mean \"window\""],
    );
    assert_says(
        example("friday").with(["service.reset=soon"]),
        &["service.reset=soon", "expected minutes"],
    );
}

#[test]
fn each_limit_is_refused() {
    let friday = example("friday");
    assert_says(
        friday.with(["tables.0.ids=1-999999999999"]),
        &["4,096 tables"],
    );
    assert_says(friday.with(["parties.0.size=1001"]), &["1,000"]);
    assert_says(friday.with(["service.reset=6e7"]), &["100 years"]);
    assert_says(friday.with_demand(1e6), &["50 million"]);
    assert_says(
        maitre::sweep(
            &friday,
            &["demand=0:1:0.001", "service.reset=0:1000:1"],
            &[],
            &runs(1),
        ),
        &["100,000 points"],
    );
    let mut search = Search::default();
    search.seats = Some(2_000_000);
    search.sizes = vec![2, 4, 6, 8];
    assert_says(maitre::optimize(&friday, &search, &runs(1)), &["4,096"]);
    assert_says(
        Input::read("in", std::io::repeat(b'x')),
        &["line 1", "1 MiB"],
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert_says(Input::open(file.path()), &["1 GiB"]);
    let forever = room(
        "{ ids = '1', seats = 20 }",
        &["parties.0.stay=5e7", "walk_ins.per_hour=100"],
    );
    assert_says(maitre::simulate(&forever, &runs(1)), &["35,000 years"]);
    assert_says(replay(&forever, "0 2\n".repeat(500)), &["35,000 years"]);
}

/// A good file with a few stretches replaced by troublesome text or by any bytes.
fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let files = ["scenarios", "tests/exports"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut files: Vec<Vec<u8>> = files
        .map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .filter(|bytes| bytes.len() < 5000)
        .collect();
    files.extend([
        maitre::generate_guests(&example("bistro"), 1, 0)
            .unwrap()
            .into_bytes(),
        crate::exports::as_workbook("time,size\n19:00,2"),
        Vec::new(),
    ]);
    files.sort();
    let trouble = [
        "",
        "0",
        "-",
        "9",
        "99999999999999999999",
        "1e308",
        "nan",
        ".",
        ",",
        ":",
        "\"",
        "\n",
        "é",
        "+",
        "24:00",
        "[",
        " ",
        "0.000001",
        "/",
    ];
    let troublesome = prop::sample::select(trouble.to_vec()).prop_map(Vec::from);
    let any_bytes = prop::collection::vec(any::<u8>(), 0..40);
    let patch = prop_oneof![4 => troublesome, 1 => any_bytes];
    let patches = prop::collection::vec((any::<usize>(), 0..4_usize, patch), 1..4);
    (prop::sample::select(files), patches).prop_map(|(mut bytes, patches)| {
        for (at, length, patch) in patches {
            let start = at % (bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), patch);
        }
        bytes
    })
}

const MUTATED: &str = "the mutated file";

/// What each reader makes of `bytes`.
fn outcomes(bytes: &[u8]) -> Vec<maitre::Result<String>> {
    fn text(result: maitre::Result<impl Report>) -> maitre::Result<String> {
        result.map(|result| result.text())
    }
    let file = maitre::Input::read(MUTATED, bytes).unwrap();
    let classic = Scenario::classic();
    let floor = Scenario::load("tests/exports/floor.toml").unwrap();
    let options = runs(1).threads(Some(1));
    let services = maitre::Services::default();
    let mut reading = Reading::default();
    if String::from_utf8_lossy(bytes).contains("Quay") {
        reading.site = Some("Quay".to_owned());
    }
    vec![
        Scenario::read(&file).map(|scenario| scenario.to_toml()),
        text(maitre::replay(&classic, &file, &reading, &[])),
        maitre::replay(&floor, &file, &reading, &[]).and_then(|result| result.html()),
        text(maitre::check(&floor, &file, None, &reading)),
        text(maitre::check(
            &classic,
            &input(SAMPLE),
            Some(&file),
            &reading,
        )),
        text(maitre::simulate_guests(&floor, &file, &options)),
        text(maitre::fit(&floor, &file, &reading, &services, &options)),
        text(maitre::team(&file)),
        text(maitre::olympiad(&file)),
    ]
}

fn every_reader_gives_a_result_or_an_error_that_names_the_file(cases: u32) {
    proptest!(seeded(cases), |(bytes in mutated())| {
        for error in outcomes(&bytes).into_iter().filter_map(Result::err) {
            let is_named = |fault: &maitre::Fault| fault.file.as_deref() == Some(MUTATED);
            prop_assert!(error.faults().iter().all(is_named), "{error}");
        }
    });
}

#[test]
fn some_mutated_files_are_read_or_refused() {
    every_reader_gives_a_result_or_an_error_that_names_the_file(30);
}

#[test]
#[ignore = "slow"]
fn thousands_of_mutated_files_are_read_or_refused() {
    every_reader_gives_a_result_or_an_error_that_names_the_file(2500);
}
