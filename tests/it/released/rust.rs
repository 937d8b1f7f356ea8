//! Programs that follow the released page on Rust: its examples, and one that uses each other name that it shows.

use std::ops::ControlFlow;

use maitre::*;

macro_rules! examples {
    ($($name:ident)*) => {$(
        mod $name {
            include!(concat!("../../released/examples/", stringify!($name), ".rs"));

            #[test]
            fn still_runs() {
                main().unwrap();
            }
        }
    )*};
}

examples!(assignments candidates policy problems records sweep_points);

fn few_runs() -> Options {
    Options::default().runs(4)
}

#[test]
fn a_scenario_is_read_and_changed_as_shown() -> Result<()> {
    let bistro = Scenario::load("scenarios/bistro.toml")?.with(["service.reset=10"])?;
    assert_eq!(bistro.get("service.reset"), Some(10.into()));
    assert_eq!(
        bistro.with_closed(["1"])?.tables().len(),
        bistro.tables().len()
    );
    assert_eq!(bistro.floor_plan().tables.len(), bistro.tables().len());
    assert_eq!(bistro.clock(bistro.minutes_at("19:30")?), "19:30");
    let service: &Scenario = bistro.one_service()?;
    assert!(!service.arrivals().is_empty());
    assert_eq!(bistro.with_value(&["name"], &"Ours".into())?.name(), "Ours");
    assert_eq!(
        bistro.with_hours_of(None, Some("17:00"), None)?.clock(0.0),
        "17:00"
    );
    assert_eq!(
        Scenario::from_json("again", &bistro.to_json())?.tables(),
        bistro.tables()
    );
    assert!(bistro.to_toml().contains("reset = 10"));

    let week = Scenario::load("scenarios/week.toml")?;
    let first: &Shift = week.shifts().next().unwrap();
    assert!(first.weight > 0.0 && !first.days.is_empty());
    assert_eq!(week.shift(&first.name)?.to_toml(), week.to_toml());
    Ok(())
}

#[test]
fn results_are_values_as_shown() -> Result<()> {
    let week = Scenario::load("scenarios/week.toml")?;
    let compared: Comparison = compare(&week, std::slice::from_ref(&week), &few_runs())?;
    let (baseline, other): (&Case, &Alternative) =
        (compared.baseline(), &compared.alternatives()[0]);
    assert_eq!(other.difference[Metric::Covers].value, Some(0.0));
    let shifts: Vec<ShiftFigures> = simulate(&week, &few_runs())?.shifts();
    assert_eq!(shifts, baseline.shifts);

    let mut written = Vec::new();
    compared.write_json(&mut written).unwrap();
    compared.write_csv(&mut written).unwrap();
    assert_eq!(written, (compared.json() + &compared.csv()).into_bytes());
    assert!(
        serde_json::to_value(compared.outline()?)
            .unwrap()
            .is_object()
    );
    Ok(())
}

#[test]
fn errors_and_progress_are_as_shown() -> Result<()> {
    let error: Error = Scenario::from_toml("mine", "version = 1\nnmae = 'x'").unwrap_err();
    let fault: &Fault = error
        .faults()
        .iter()
        .find(|fault| fault.line == Some(2))
        .unwrap();
    assert!(
        fault.file.as_deref() == Some("mine") && fault.key.is_some() && fault.remedies.is_empty()
    );

    let friday = Scenario::load("scenarios/friday.toml")?;
    assert!(simulate(&friday, &few_runs().on_progress(|_| ControlFlow::Break(()))).is_err());
    let progress = Progress::default();
    progress.cancel();
    assert!(simulate(&friday, &few_runs().progress(&progress)).is_err());

    let mut reading = Reading::default();
    reading.reassigns_unknown_tables = true;
    let book = Input::read(
        "book",
        "Date,Time,Guests,Table\n2026-03-13,19:00,2,99\n".as_bytes(),
    )?;
    assert_eq!(
        replay(&friday, &book, &reading, &[])?.assignments().count(),
        1
    );
    Ok(())
}

#[test]
fn an_evening_is_stepped_through_as_shown() -> Result<()> {
    let friday = Scenario::load("scenarios/friday.toml")?;
    let typical = rank_runs(&friday, &few_runs())?[2];
    let mut evening = Evening::open(&friday, 1, typical);
    evening.run_until(90.0)?;
    let mut copy = evening.clone();
    evening.run_until(200.0)?;
    copy.run_until(200.0)?;
    assert!(evening.events().count() > 0 && evening.events().eq(copy.events()));
    assert!(Evening::resume(&friday, 1, 0, 60.0, &[]).is_ok());
    Ok(())
}
