//! `team` and `olympiad`.

use maitre::{Report, olympiad, team};

use crate::support::{assert_says, input};

const SQUAD: &str = include_str!("../../scenarios/team.txt");
const RESULTS: &str = include_str!("../../scenarios/olympiad.txt");

#[test]
fn the_captain_comes_first_and_the_rest_by_role_and_number() {
    let text = team(&input(SQUAD)).unwrap().text();
    assert_eq!(
        text.lines()
            .map(|line| line.split(' ').next().unwrap())
            .collect::<Vec<_>>(),
        ["7", "1", "2", "3", "4", "5", "6", "8", "9", "10", "11"]
    );
    // Without Ginkgo's early years, 1 and 8 tie, and the larger number wins.
    assert!(
        team(&input(
            SQUAD
                .replace(" 2010-2014", "")
                .replace("2018-2025", "2018–2025")
        ))
        .unwrap()
        .text()
        .starts_with("8 Hazel M\n1 Aster G\n")
    );
}

#[test]
fn a_short_role_is_impossible_and_cases_are_a_line_apart() {
    assert_eq!(
        team(&input("1 Ω G 2000-2001\n4-4-2\n2 B D 2000-2000\n4-4-2"))
            .unwrap()
            .text(),
        "IMPOSSIBLE TO ARRANGE\n\nIMPOSSIBLE TO ARRANGE\n"
    );
}

#[test]
fn bad_squads_are_refused_line_by_line() {
    let squad = "1 A G 2003-2001\n2 B D 2000-2001\n2 C D 2000-2001\n3 D X 2000-2001\n4 E M 2000-2002 2002-2003\n4-4-3";
    assert_says(
        team(&input(squad)),
        &[
            "line 1: expected years",
            "line 3: the number 2",
            "line 4: expected a role",
            "line 5: the year 2002",
            "line 6: expected a formation",
        ],
    );
}

#[test]
fn each_olympiad_takes_its_best_eligible() {
    let teams = olympiad(&input(
        RESULTS.replace("4\nIOI", "7\nCEOI\nbaltoi\nJBOI\nIOI"),
    ))
    .unwrap()
    .text()
    .replace("200000", "");
    assert_eq!(
        teams,
        "CEOI 1 2 3 4\nBaltOI 1 2 3 4 5 6\nJBOI 2 5 7 8\nIOI 1 2 3 4\nEGOI 2 3 6 8\nEJOI 2 5 7 8\nBalkOI 2 4 5 6\n"
    );
}

#[test]
fn only_a_tie_across_the_cut_is_an_error() {
    assert_says(
        olympiad(&input(RESULTS.replace("498", "512"))),
        &["IOI", "2000004, 2000005"],
    );
    assert_eq!(
        olympiad(&input(RESULTS.replace("555", "580")))
            .unwrap()
            .text(),
        olympiad(&input(RESULTS)).unwrap().text()
    );
}
