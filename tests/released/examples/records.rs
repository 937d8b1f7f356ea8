use maitre::{Options, Outcome, Record, Scenario};

fn main() -> maitre::Result<()> {
    let friday = Scenario::load("scenarios/friday.toml")?;
    let simulation = maitre::simulate(&friday, &Options::default().runs(100))?;

    let mut worst: Option<Record> = None;
    for record in simulation.records() {
        let record = record?;
        let is_longest = worst.as_ref().is_none_or(|worst| record.wait > worst.wait);
        if record.outcome == Outcome::Seated && is_longest {
            worst = Some(record);
        }
    }
    if let Some(record) = worst {
        println!(
            "In run {}, a party of {} waited {:.0} minutes for table {}.",
            record.run,
            record.size,
            record.wait.unwrap_or(0.0),
            record.tables.join("+")
        );
    }
    Ok(())
}
