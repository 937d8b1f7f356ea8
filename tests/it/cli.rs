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
        12
    );
    assert!(
        fs::read(folder.path().join("new/charts/timeline.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

/// How files are written, where there are links, modes, pipes and signals.
#[cfg(unix)]
mod saving {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::{Child, Command, Output, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use tempfile::TempDir;

    use super::{maitre, piped, workspace};

    /// So many runs that a refusal which came after the work would never come.
    const ENDLESS: &str = "simulate scenarios/friday.toml --runs 1000000000000";
    const REPLAY: &str = "replay scenarios/sample.txt";

    fn entries(folder: &TempDir) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    fn read(folder: &TempDir, name: &str) -> String {
        fs::read_to_string(folder.path().join(name)).unwrap()
    }

    fn succeed(folder: &TempDir, arguments: &str) -> String {
        let output = piped(folder, arguments, "");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn assert_refused(output: &Output, reason: &str) {
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(reason), "{message}");
        assert_eq!(output.status.code(), Some(2));
    }

    fn signal(child: &Child, name: &str) {
        let kill = format!("kill -{name} {}", child.id());
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success());
    }

    /// Tests that run in the background ignore some signals, and so would the programs that they start.
    fn heeding_signals() -> Command {
        let mut env = Command::new("env");
        if cfg!(target_os = "linux") {
            env.arg("--default-signal");
        }
        env
    }

    fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
        while !is_ready() {
            assert!(child.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn an_input_is_spared_by_whatever_name() {
        let folder = workspace();
        let at = |name: &str| folder.path().join(name);
        let before = read(&folder, "scenarios/friday.toml");
        symlink("scenarios/friday.toml", at("soft")).unwrap();
        fs::hard_link(at("scenarios/friday.toml"), at("hard")).unwrap();
        fs::create_dir(at("charts")).unwrap();
        symlink("../soft", at("charts/timeline.svg")).unwrap();
        for output in [
            "--records nodir/../scenarios/friday.toml",
            "--report soft",
            "--records hard",
            "--plots charts",
        ] {
            let output = piped(&folder, &format!("{ENDLESS} {output}"), "");
            assert_refused(&output, "also an input");
        }
        assert_eq!(read(&folder, "scenarios/friday.toml"), before);
        assert!(!at("nodir").exists());

        let redirected = maitre(&folder, "replay --records scenarios/sample.txt")
            .stdin(File::open(at("scenarios/sample.txt")).unwrap())
            .output();
        assert_refused(&redirected.unwrap(), "also an input");

        let output = piped(&folder, "init --out nodir/../hard", "");
        assert_refused(&output, "not marked as a scenario that maitre wrote");
    }

    #[test]
    fn outputs_that_clash_or_cannot_be_written_are_refused_before_the_work() {
        let folder = workspace();
        symlink("loop", folder.path().join("loop")).unwrap();
        for (outputs, reason) in [
            ("--records a --report ./a", "is the same file"),
            ("--records a --report a/b", "the other's folder"),
            ("--records a --plots a", "the charts also go here"),
            (
                "--report a/timeline.svg --plots a",
                "the charts also go here",
            ),
            ("--records scenarios", "it is a folder"),
            ("--records new/", "it is a folder"),
            ("--report scenarios/team.txt/a", "cannot be written"),
            ("--plots scenarios/team.txt", "it is not a folder"),
            ("--records loop", "symbolic links"),
        ] {
            let output = piped(&folder, &format!("{ENDLESS} {outputs}"), "");
            assert_refused(&output, reason);
        }
        assert_eq!(entries(&folder), 2);

        let redirected = maitre(&folder, &format!("{ENDLESS} --records out"))
            .stdout(File::create(folder.path().join("out")).unwrap())
            .output();
        assert_refused(&redirected.unwrap(), "standard output also goes");
    }

    #[test]
    fn a_file_keeps_its_mode_and_its_link_and_a_new_one_has_the_usual_mode() {
        let folder = workspace();
        let at = |name: &str| folder.path().join(name);
        let mode = |name: &str| fs::metadata(at(name)).unwrap().permissions().mode() & 0o777;
        fs::write(at("usual"), "").unwrap();
        fs::write(at("private"), "").unwrap();
        fs::set_permissions(at("private"), Permissions::from_mode(0o640)).unwrap();
        symlink("private", at("link")).unwrap();
        symlink("new", at("dangling")).unwrap();

        succeed(
            &folder,
            &format!("{REPLAY} --records link --report dangling"),
        );
        assert!(at("link").is_symlink() && at("dangling").is_symlink());
        assert!(read(&folder, "private").starts_with("run,party"));
        assert_eq!(mode("private"), 0o640);
        assert_eq!(mode("new"), mode("usual"));
    }

    #[test]
    fn a_pipe_and_standard_output_are_written_to_and_lose_no_rows() {
        let folder = workspace();
        let text = succeed(&folder, &format!("{REPLAY} --records plain"));
        let records = read(&folder, "plain");

        let status = maitre(&folder, &format!("{REPLAY} --records /dev/stdout"))
            .stdout(File::create(folder.path().join("both")).unwrap())
            .status();
        assert!(status.unwrap().success());
        assert_eq!(read(&folder, "both"), format!("{records}{text}"));

        let fifo = folder.path().join("fifo");
        assert!(
            Command::new("mkfifo")
                .arg(&fifo)
                .status()
                .unwrap()
                .success()
        );
        let writer = maitre(&folder, &format!("{REPLAY} --records fifo")).spawn();
        assert_eq!(read(&folder, "fifo"), records);
        assert!(writer.unwrap().wait().unwrap().success());
        assert!(fs::metadata(fifo).unwrap().file_type().is_fifo());
    }

    #[test]
    fn an_interrupt_leaves_no_half_written_file() {
        let folder = workspace();
        let arguments = "simulate scenarios/friday.toml --runs 40000 --records out.csv";
        let mut child = heeding_signals()
            .arg(env!("CARGO_BIN_EXE_maitre"))
            .args(arguments.split(' '))
            .current_dir(&folder)
            .spawn()
            .unwrap();
        wait_until(&mut child, || entries(&folder) > 1);
        signal(&child, "INT");
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(entries(&folder), 1);
    }

    /// Starts writing many records under nohup, and returns once their folder has been made.
    fn writing_under_nohup(folder: &TempDir) -> Child {
        let mut child = Command::new("nohup")
            .arg(env!("CARGO_BIN_EXE_maitre"))
            .args("simulate scenarios/friday.toml --runs 2000 --records new/out.csv".split(' '))
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(&mut child, || folder.path().join("new").exists());
        child
    }

    #[test]
    fn under_nohup_a_hangup_is_ignored_and_a_stop_leaves_no_draft() {
        let folder = workspace();
        let mut child = writing_under_nohup(&folder);
        signal(&child, "HUP");
        assert!(child.wait().unwrap().success());
        let records = read(&folder, "new/out.csv");
        assert!(records.lines().last().unwrap().starts_with("1999,"));

        let folder = workspace();
        let mut child = writing_under_nohup(&folder);
        signal(&child, "TERM");
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 0);
    }
}
