//! maitre replaces an empty file and its own work, and anything else only by force.

use std::fs::{self, File};
use std::process::Output;

use maitre::Scenario;
use maitre::front::{FileKind, Outputs};
use tempfile::TempDir;

use crate::cli::{maitre, workspace};
use crate::support::{assert_says, example, play, records, replay, rows};

const FIT: &str = "fit scenarios/history.csv --scenario scenarios/friday.toml --days fri --runs 5";
const OPTIMIZE: &str = "optimize scenarios/bistro.toml --sizes 2,4 --budget 200";
const TUNE: &str = "tune scenarios/friday.toml --only queue --budget 2000";
const ADVISE: &str = "advise scenarios/friday.toml --set walk_ins.per_hour=1";
const RESEAT: &str = "reseat scenarios/book.csv --scenario scenarios/bistro.toml";
const SIMULATE: &str = "simulate scenarios/friday.toml --runs 2";
const REPLAY: &str = "replay scenarios/sample.txt";
const QUOTE: &str = "quote scenarios/bistro.toml --room scenarios/room.csv --now 19:40 --runs 20";
/// The work begins by refusing this, so any other refusal came before it.
const BAD_WORK: &str = "--set nonsense=1";
const NOT_OURS: &str = "that maitre wrote";
const CHANGED: &str = "has changed since maitre wrote it";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(workspace())
    }

    fn output(&self, arguments: &str) -> Output {
        maitre(&self.0, arguments).output().unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let name = |entry: std::io::Result<fs::DirEntry>| {
            entry.unwrap().file_name().into_string().unwrap()
        };
        let mut names: Vec<String> = entries.map(name).collect();
        names.sort();
        names
    }

    #[track_caller]
    fn assert_spares(&self, name: &str, arguments: &str, reason: &str) {
        let before = (self.read(name), self.names("."));
        let output = self.output(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        for part in [name, reason, "with --force"] {
            assert!(message.contains(part), "{arguments}: {message}");
        }
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert_eq!((self.read(name), self.names(".")), before);
    }
}

#[test]
fn a_forgotten_name_costs_no_export_and_no_scenario() {
    let folder = Folder::new();
    let january = "scenarios/orders-2025-01.csv";
    let bistro = "scenarios/bistro.toml";
    let endless = "simulate scenarios/friday.toml --runs 1000000000000";
    for (name, arguments) in [
        (
            january,
            format!("fit --out {january} scenarios/orders-2025-02.csv"),
        ),
        (
            january,
            format!("{endless} --report new.html --records {january}"),
        ),
        (
            bistro,
            format!("{endless} --records new.csv --report {bistro}"),
        ),
        (bistro, format!("{FIT} --out {bistro}")),
    ] {
        folder.assert_spares(name, &arguments, NOT_OURS);
    }
}

#[test]
fn every_flag_replaces_an_empty_file_and_its_own_and_others_only_by_force() {
    for (command, flag) in [
        ("init", "out"),
        (FIT, "out"),
        (OPTIMIZE, "out"),
        (TUNE, "out"),
        (ADVISE, "out"),
        (RESEAT, "out"),
        (RESEAT, "report"),
        (SIMULATE, "records"),
        (SIMULATE, "report"),
        (REPLAY, "records"),
    ] {
        let folder = Folder::new();
        let arguments = format!("{command} --{flag} mine");
        folder.write("mine", "time,size,tables\n19:00,2,1\n");
        folder.assert_spares("mine", &arguments, NOT_OURS);
        folder.run(&format!("{arguments} --force"));
        let written = folder.read("mine");
        for before in [
            String::new(),
            format!("\u{feff}{}", written.replace('\n', "\r\n")),
            written.clone(),
        ] {
            folder.write("mine", &before);
            folder.run(&arguments);
            assert_eq!(folder.read("mine"), written, "{arguments}");
        }
    }
}

#[test]
fn one_kind_does_not_replace_another() {
    let folder = Folder::new();
    let writers = [
        "init --out".to_owned(),
        format!("{RESEAT} --out"),
        format!("{REPLAY} --records"),
        format!("{REPLAY} --report"),
    ];
    for first in &writers {
        folder.run(&format!("{first} mine --force"));
        for second in writers.iter().filter(|&second| second != first) {
            folder.assert_spares("mine", &format!("{second} mine"), NOT_OURS);
        }
    }
}

#[test]
fn any_correction_to_a_scenario_is_kept() {
    let folder = Folder::new();
    let fit = format!("{FIT} --out mine.toml");
    folder.run(&fit);
    let fitted = folder.read("mine.toml");
    for corrected in [
        fitted.replacen("seats = 2", "seats = 3", 1),
        format!("# Ask about the patio.\n{fitted}"),
        format!("{fitted}# Ask about the patio.\n"),
        format!("{} Ask about the patio.\n", fitted.trim_end()),
    ] {
        folder.write("mine.toml", &corrected);
        folder.assert_spares("mine.toml", &fit, CHANGED);
    }
}

#[test]
fn a_scenario_made_from_a_marked_one_has_one_true_mark() {
    let folder = Folder::new();
    folder.run("init --tables 4x2,3x4 --out floor.toml");
    folder.write(
        "floor.toml",
        &format!("{}# Mine.\n", folder.read("floor.toml")),
    );
    for command in [
        "optimize floor.toml --sizes 2,4 --budget 200",
        "fit scenarios/history.csv --scenario floor.toml --days fri --runs 5",
    ] {
        for _ in 0..2 {
            folder.run(&format!("{command} --out new.toml"));
            let text = folder.read("new.toml");
            assert_eq!(text.matches("checksum").count(), 1, "{text}");
            assert!(text.contains("# Mine."), "{text}");
            Scenario::from_toml("new", &text).unwrap();
        }
    }
}

#[test]
fn a_book_stays_a_plain_table_and_keeps_its_corrections() {
    let folder = Folder::new();
    let reseat = format!("{RESEAT} --column name=guest --out new.csv");
    folder.run(&reseat);
    let book = folder.read("new.csv");
    let listed = rows(&book);
    assert!(listed.iter().all(|row| row["size"].parse::<u16>().is_ok()));

    let without_last_cell = |line: &str| format!("{}\n", line.rsplit_once(',').unwrap().0);
    for command in ["check", "reseat", "replay"] {
        let arguments = format!("{command} new.csv --scenario scenarios/bistro.toml");
        folder.write(
            "new.csv",
            &book.lines().map(without_last_cell).collect::<String>(),
        );
        let unmarked = folder.run(&arguments);
        folder.write("new.csv", &book);
        assert_eq!(folder.run(&arguments), unmarked);
    }

    let (without_last_row, last_row) = book.trim_end().rsplit_once('\n').unwrap();
    for corrected in [
        book.replace("Hazel", "Hazel (nuts)"),
        format!("{without_last_row}\n"),
        format!("{book}{last_row}\n"),
        format!("{}call back\n", book.trim_end()),
    ] {
        folder.write("new.csv", &corrected);
        folder.assert_spares("new.csv", &reseat, CHANGED);
    }
}

/// The text is as this release wrote it, and no later one may take it for another's.
#[test]
fn a_checksum_stays_the_same() {
    assert_eq!(
        FileKind::Scenario.marked("a\n"),
        "a\n\n# maitre replaces this file only while it is unchanged: checksum af63dc4c8601ec8c\n"
    );
}

#[test]
#[ignore = "slow"]
fn a_users_picture_is_refused_before_the_work_under_every_name_that_is_drawn() {
    for command in [
        SIMULATE,
        "simulate scenarios/week.toml --runs 2",
        "replay scenarios/tonight.csv --scenario scenarios/bistro.toml",
        "compare scenarios/week.toml scenarios/week.toml --runs 2",
        "sweep scenarios/bistro.toml --vary demand=1,2 --runs 2",
        "sweep scenarios/bistro.toml --vary demand=1,2 --vary service.reset=1,2 --runs 2",
        "advise scenarios/history.csv --scenario scenarios/friday.toml --days fri",
        "tune scenarios/friday.toml --budget 4000",
        &format!("{FIT} --out mine.toml"),
        OPTIMIZE,
        RESEAT,
        QUOTE,
    ] {
        let folder = Folder::new();
        folder.run(&format!("{command} --plots charts"));
        for name in folder.names("charts") {
            let name = format!("charts/{name}");
            folder.write(&name, "<svg>\nmine\n</svg>\n");
            folder.assert_spares(
                &name,
                &format!("{command} {BAD_WORK} --plots charts"),
                NOT_OURS,
            );
            folder.write(&name, "");
        }
    }
}

#[test]
fn charts_replace_their_own_and_leave_other_pictures_alone() {
    let folder = Folder::new();
    let others = ["logo.png", "floor-plan.png", "timeline.jpg"];
    others.iter().for_each(|name| folder.write(name, "mine"));
    folder.assert_spares(
        "floor-plan.png",
        &format!("{SIMULATE} --records new.csv --plots ."),
        NOT_OURS,
    );

    let plots = format!("{RESEAT} --plots .");
    folder.run(&plots);
    folder.run(&plots);
    folder.write("timeline.svg", "mine");
    folder.run(&format!("{plots} --force"));
    assert!(folder.read("timeline.svg").starts_with("<svg"));
    assert_eq!(others.map(|name| folder.read(name)), ["mine"; 3]);
}

#[test]
fn force_never_replaces_an_input() {
    let folder = Folder::new();
    folder.run("init --out mine.toml");
    let before = folder.read("mine.toml");
    let output = folder.output("optimize mine.toml --out mine.toml --force");
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("also an input")
    );
    assert_eq!(folder.read("mine.toml"), before);
}

#[test]
fn stress_refuses_a_users_file_before_the_work() {
    for name in ["scenario.toml", "guests.csv"] {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.assert_spares(name, "stress --cases 1000000000000 --out .", NOT_OURS);
        folder.run("stress --cases 2 --out . --force");
    }
}

fn unguarded() -> Outputs {
    Outputs::sparing([])
}

#[test]
fn a_generated_list_is_told_from_a_typed_one_and_reads_as_before() {
    let bistro = example("bistro");
    let guests = maitre::generate_guests(&bistro, 1, 0).unwrap();
    let requests = maitre::generate_requests(&bistro, 1, 0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let saved =
        [(FileKind::Guests, &guests), (FileKind::Requests, &requests)].map(|(kind, text)| {
            let path = folder.path().join("list");
            fs::write(&path, text).unwrap();
            assert_says(unguarded().file_of(kind, &path), &[NOT_OURS]);
            unguarded()
                .force(true)
                .file_of(kind, &path)
                .unwrap()
                .write(text)
                .unwrap();
            unguarded()
                .file_of(kind, &path)
                .unwrap()
                .write(text)
                .unwrap();
            fs::read_to_string(path).unwrap()
        });
    assert_eq!(saved[0].lines().next(), guests.lines().next());
    assert_eq!(
        records(&play(&bistro, &saved[0])),
        records(&play(&bistro, &guests))
    );
    let answers = |list| maitre::Report::json(&replay(&bistro, list).unwrap());
    assert_eq!(answers(&saved[1]), answers(&requests));
}

#[test]
fn a_file_saved_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let scenario = example("bistro").to_toml();
    unguarded()
        .file_of(FileKind::Scenario, &path)
        .unwrap()
        .write(&scenario)
        .unwrap();
    let claimed = unguarded().file_of(FileKind::Scenario, &path).unwrap();
    fs::write(&path, "mine").unwrap();
    assert_says(claimed.write(&scenario), &[NOT_OURS]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}

/// The file is a hole, which takes no room on the disk and would not fit in memory.
#[cfg(unix)]
#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge");
    File::create(&path).unwrap().set_len(1 << 40).unwrap();
    for kind in [
        FileKind::Scenario,
        FileKind::Book,
        FileKind::Records,
        FileKind::Report,
        FileKind::Chart,
    ] {
        assert_says(unguarded().file_of(kind, &path), &[NOT_OURS]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_its_target_and_a_device_needs_no_force() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("scenarios/history.csv", folder.0.path().join("link")).unwrap();
    folder.assert_spares("link", &format!("{REPLAY} --records link"), NOT_OURS);
    folder.run(&format!("{RESEAT} --out /dev/null --report /dev/null"));
    Scenario::from_toml("printed", &folder.run("init --out /dev/stdout")).unwrap();
}
