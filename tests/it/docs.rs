//! The examples in the README and the docs do what they show.

use std::fs;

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

#[test]
fn every_example_runs_and_prints_what_is_shown() {
    let mut examples = 0;
    for path in fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()])
    {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), workspace());
        for scenario in blocks(&page, "toml") {
            maitre::Scenario::from_toml(&path.to_string_lossy(), scenario).unwrap();
        }
        for example in blocks(&page, "console")
            .into_iter()
            .flat_map(|block| block.split("$ maitre ").skip(1))
        {
            let (command, shown) = example.split_once('\n').unwrap();
            let (arguments, file) = command
                .split_once(" > ")
                .map_or((command, None), |(arguments, file)| (arguments, Some(file)));
            let output = maitre(&folder, arguments).output().unwrap();
            file.into_iter()
                .for_each(|file| fs::write(folder.path().join(file), &output.stdout).unwrap());
            let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
            let may_fail = shown.contains("problem") || shown.contains("error:");
            assert!(
                shows(shown, &printed) && (output.status.success() || may_fail),
                "{}: maitre {command}\n{printed}",
                path.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 15, "only {examples} examples were found");
}
