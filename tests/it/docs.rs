//! The examples in the README and the docs do what they show, and those of the released manual still run.

use std::fs;
use std::path::Path;

use crate::cli::{maitre, workspace};

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// A line of `...` stands for any lines.
fn shows(shown: &str, printed: &str) -> bool {
    let mut rest = printed;
    shown.split("...\n").all(|part| {
        rest.find(part)
            .map(|start| rest = &rest[start + part.len()..])
            .is_some()
    })
}

/// An example that fails ends with a line such as `[exit status 1]`.
fn status_of(shown: &str) -> (&str, i32) {
    match shown.split_once("[exit status ") {
        Some((shown, status)) => (
            shown,
            status.trim_end().trim_end_matches(']').parse().unwrap(),
        ),
        None => (shown, 0),
    }
}

/// Runs a page's examples in one folder, and returns how many there were.
fn run_examples(page: &str) -> usize {
    let folder = workspace();
    for scenario in blocks(page, "toml") {
        maitre::Scenario::from_toml("the page", scenario).unwrap();
    }
    let mut examples = 0;
    for example in blocks(page, "console")
        .into_iter()
        .flat_map(|block| block.split("$ maitre ").skip(1))
    {
        let (command, shown) = example.split_once('\n').unwrap();
        let (shown, status) = status_of(shown);
        let (arguments, file) = command
            .split_once(" > ")
            .map_or((command, None), |(arguments, file)| (arguments, Some(file)));
        let output = maitre(&folder, arguments).output().unwrap();
        if let Some(file) = file {
            fs::write(folder.path().join(file), &output.stdout).unwrap();
        }
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(
            shows(shown, &printed) && output.status.code() == Some(status),
            "maitre {command}\n{printed}"
        );
        examples += 1;
    }
    examples
}

#[test]
#[ignore = "slow"]
fn every_example_runs_and_prints_what_is_shown() {
    let docs = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain(["README.md".into()])
        .map(|path| fs::read_to_string(path).unwrap());
    let examples: usize = pages.map(|page| run_examples(&page)).sum();
    assert!(examples > 15, "only {examples} examples were found");
}

#[test]
#[ignore = "slow"]
fn every_example_of_the_released_manual_still_runs() {
    let manual = fs::read_to_string("tests/released/manual.md").unwrap();
    let examples: usize = manual.split("\n# docs/").map(run_examples).sum();
    assert_eq!(examples, manual.matches("$ maitre ").count());
}

/// The source of a file, or of all under a folder, without tests and comments.
fn code_in(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries
            .map(|entry| code_in(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines();
    let is_code = |line: &&str| !line.trim_start().starts_with("//") && !path.ends_with("tests.rs");
    code.filter(is_code).collect()
}

#[test]
fn each_folder_imports_only_from_those_that_the_manual_lists_before_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| `time`"))
        .take_while(|line| !line.starts_with("| `cli`"));
    let names = rows.flat_map(|row| {
        row.split('|')
            .nth(1)
            .unwrap()
            .split(',')
            .map(|name| name.trim_matches([' ', '`']))
    });
    let folders: Vec<&str> = names.collect();
    for (position, folder) in folders.iter().enumerate() {
        let path = Path::new("src").join(folder);
        let code = code_in(&if path.is_dir() {
            path
        } else {
            path.with_extension("rs")
        });
        for later in &folders[position + 1..] {
            assert!(
                !code.contains(&format!("crate::{later}::")),
                "{folder} imports {later}"
            );
        }
    }
    // Beside them are `cli`, `lib.rs` and `main.rs`.
    assert_eq!(folders.len() + 3, fs::read_dir("src").unwrap().count());
}
