use maitre::{Metric, Options, Policy, Result, RoomView, Scenario, Seating};

/// Keeps tables from parties that would leave over two seats empty, until they have waited a quarter of an hour.
/// Like any policy, it is asked again only when something changes in the room.
struct SpareTheLargeTables;

impl Policy for SpareTheLargeTables {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        for party in room.waiting() {
            for option in party.options() {
                let ids = room.table_ids(option);
                let tables = room.tables().filter(|table| ids.contains(&table.id));
                let seats: u16 = tables.map(|table| table.seats).sum();
                if seats <= party.size() + 2 || party.waited() >= 15.0 {
                    return Ok(Some(option));
                }
            }
        }
        Ok(None)
    }
}

fn main() -> Result<()> {
    let today = Scenario::load("scenarios/friday.toml")?;
    let sparing = today.with_policy(SpareTheLargeTables);
    let options = Options::default().runs(200);
    for (name, scenario) in [("first fit", &today), ("sparing", &sparing)] {
        let result = maitre::simulate(scenario, &options)?;
        let wait = result.metrics()[Metric::WaitMean].value.unwrap_or(0.0);
        println!("{name}: a mean wait of {wait:.1} minutes");
    }
    Ok(())
}
