//! Exit statuses.

use std::process::ExitCode;

const FOUND_A_PROBLEM: u8 = 1;
/// As clap gives for bad usage.
const BAD_INPUT: u8 = 2;

pub(super) fn of_audit(passed: bool) -> ExitCode {
    if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FOUND_A_PROBLEM)
    }
}

pub(super) fn bad_input() -> ExitCode {
    ExitCode::from(BAD_INPUT)
}
