//! What only the binary does: exit codes, streams and files.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// An empty folder but for a copy of `scenarios`.
pub(crate) fn workspace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("scenarios")).unwrap();
    for path in fs::read_dir("scenarios")
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        fs::copy(&path, folder.path().join(&path)).unwrap();
    }
    folder
}

pub(crate) fn maitre(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maitre"));
    command
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn piped(folder: &TempDir, arguments: &str, input: &str) -> Output {
    let mut child = maitre(folder, arguments).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn the_sample_comes_out_by_the_rules_and_its_printed_answers_do_not_pass() {
    let folder = workspace();
    let output = piped(
        &folder,
        "replay",
        include_str!("../../scenarios/sample.txt"),
    );
    assert_eq!(
        (output.stdout, output.stderr),
        (
            fs::read("scenarios/sample.expected.txt").unwrap(),
            Vec::new()
        )
    );
    let check = |answers| {
        piped(
            &folder,
            &format!("check scenarios/sample.txt --answers scenarios/sample.{answers}.txt"),
            "",
        )
    };
    assert_eq!(
        [
            check("expected").status.code(),
            check("as-printed").status.code()
        ],
        [Some(0), Some(1)]
    );
    assert!(
        String::from_utf8(check("as-printed").stdout)
            .unwrap()
            .contains("line 6: booth 2 is double-booked")
    );
}

#[test]
fn bad_input_exits_2_with_no_output_and_no_file() {
    let folder = workspace();
    let output = piped(&folder, "replay --records out.csv", "0 2\n0 x\n");
    assert_eq!(
        (
            output.status.code(),
            output.stdout.len(),
            fs::read_dir(&folder).unwrap().count()
        ),
        (Some(2), 0, 1)
    );
    assert!(
        output
            .stderr
            .starts_with(b"error: standard input, line 2: expected a party size")
    );
    for arguments in [
        "simulate missing.toml",
        "simulate scenarios/friday.toml --runs 0",
        "simulate scenarios/friday.toml --records scenarios/friday.toml",
    ] {
        assert_eq!(
            piped(&folder, arguments, "").status.code(),
            Some(2),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = workspace();
    let mut child = maitre(&folder, "generate scenarios/friday.toml --demand 500")
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn plots_come_as_svg_and_png() {
    let folder = workspace();
    assert!(
        piped(
            &folder,
            "replay scenarios/sample.txt --plots new/charts",
            ""
        )
        .status
        .success()
    );
    assert_eq!(
        fs::read_dir(folder.path().join("new/charts"))
            .unwrap()
            .count(),
        10
    );
    assert!(
        fs::read(folder.path().join("new/charts/timeline.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_no_half_written_file() {
    let folder = workspace();
    let mut child = maitre(
        &folder,
        "simulate scenarios/friday.toml --runs 40000 --records out.csv",
    )
    .spawn()
    .unwrap();
    while fs::read_dir(&folder).unwrap().count() == 1 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(
        (
            child.wait().unwrap().code(),
            fs::read_dir(&folder).unwrap().count()
        ),
        (Some(130), 1)
    );
}
