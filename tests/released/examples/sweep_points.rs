use maitre::{Metric, Options, Scenario};

fn main() -> maitre::Result<()> {
    let friday = Scenario::load("scenarios/friday.toml")?;
    let options = Options::default().runs(200);
    let sweep = maitre::sweep(
        &friday,
        &["demand=0.6:1.4:0.1"],
        &["wait_p90<=20"],
        &options,
    )?;

    for point in sweep.points() {
        if point.meets_target == Some(true) {
            let (key, value) = &point.set[0];
            let covers = point.metrics[Metric::Covers].value.unwrap_or(0.0);
            println!("At {key} = {value}, the room seats {covers:.0} covers.");
        }
    }
    Ok(())
}
