use maitre::{Metric, Options, Scenario, Search};

fn main() -> maitre::Result<()> {
    let friday = Scenario::load("scenarios/friday.toml")?;
    let mut search = Search::default();
    search.sizes = vec![2, 4, 6];
    search.join = Some(2);
    search.by = Some(Metric::Covers);
    search.budget = Some(5000);
    let optimization = maitre::optimize(&friday, &search, &Options::default())?;

    println!("Today, tables by seats: {:?}", optimization.current().mix);
    for candidate in optimization.candidates() {
        let gain = candidate.difference[Metric::Covers].value.unwrap_or(0.0);
        println!("{:?} seats {gain:+.1} covers a service.", candidate.mix);
    }
    Ok(())
}
