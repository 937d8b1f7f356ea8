use maitre::{Input, Reading, Scenario};

fn main() -> maitre::Result<()> {
    let requests = Input::open("scenarios/sample.txt")?;
    let replay = maitre::replay(&Scenario::classic(), &requests, &Reading::default(), &[])?;

    for assignment in replay.assignments() {
        let size = assignment.size;
        let tables = assignment.tables.join("+");
        match assignment.wait {
            Some(wait) => println!("A party of {size} gets {tables} after {wait} minutes."),
            None => println!("Nothing can seat a party of {size}."),
        }
    }
    Ok(())
}
