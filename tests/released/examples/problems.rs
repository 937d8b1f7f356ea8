use maitre::{Input, Reading, Scenario};

fn main() -> maitre::Result<()> {
    let requests = Input::open("scenarios/sample.txt")?;
    let answers = Input::open("scenarios/sample.as-printed.txt")?;
    let check = maitre::check(
        &Scenario::classic(),
        &requests,
        Some(&answers),
        &Reading::default(),
    )?;

    for problem in check.problems() {
        println!(
            "Line {} breaks {}: {}",
            problem.line, problem.rule, problem.message
        );
    }
    Ok(())
}
