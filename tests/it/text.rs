//! From a file's bytes to its text, and from a user's text to the terminal.

use std::io::Write;

use maitre::Report;
use serde_json::json;

use crate::reading::{assert_reads, inspect};
use crate::support::{assert_says, json};

#[test]
fn names_and_notes_survive_a_code_page() {
    let first_guests = [
        ("cp1250", "Dvořák", "alergie na ořechy"),
        ("cp1251", "Иванов", "аллергия на орехи"),
        ("sjis", "田中", "そばアレルギーがあります"),
    ];
    for (file, name, note) in first_guests {
        let bytes = std::fs::read(format!("tests/files/{file}.csv")).unwrap();
        let inspection = inspect(&[bytes], "--column name=guest --column note=note").unwrap();
        let party = &inspection.parties()[0];
        assert_eq!(
            [party.name.as_deref(), party.note.as_deref()],
            [Some(name), Some(note)]
        );
    }
}

#[test]
fn no_output_holds_a_code_that_a_terminal_would_act_on() {
    for code in ['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}', '\u{2067}'] {
        let name = format!("{code}=[31mAnn");
        let book = [format!(
            "time,size,Area,G,H{code}\n19:00,2,A{code}B,{name},x"
        )];
        let inspection = inspect(&book, "--column name=G").unwrap();
        for output in [inspection.text(), inspection.csv(), inspection.json()] {
            assert!(!output.contains(code), "{output:?}");
        }
        assert!(inspection.csv().contains(",' =[31mAnn,"));
        assert_eq!(json(&inspection)["parties"][0]["name"], name);
    }
}

#[test]
fn a_doubled_carriage_return_ends_one_line() {
    let book = ["time,size\r\r\n19:00,2\r\r\n\r\r\n19:30,4\r\r\n"];
    assert_reads(&book, "", json!([{ "line": 2 }, { "line": 4 }]));
}

#[test]
fn a_workbook_zipped_as_a_stream_is_held_to_the_limit() {
    let mut archive = zip::ZipWriter::new_stream(Vec::new());
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file("xl/workbook.xml", options).unwrap();
    archive.write_all(b"<workbook/>").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    // The directory's entry gives the unpacked size 24 bytes after its signature.
    let entry = bytes
        .windows(4)
        .position(|four| four == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    assert_says(inspect(&[bytes], ""), &["unpacked", "1 GiB"]);
}
