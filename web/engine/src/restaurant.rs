//! A scenario as the app shows and edits it.

use maitre::front;
use maitre::{Arrivals, FloorEdit, FloorPlan, Input, Result, Scenario, Shift, Starter};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::json::{self, throwing};

/// What faults call a scenario that is no file of the user's.
const UNNAMED: &str = "My restaurant";
/// The keys that a shift may have its own value of.
const SETTINGS: [&str; 10] = [
    "service",
    "parties",
    "preferences",
    "walk_ins",
    "bookings",
    "seating",
    "kitchen",
    "servers",
    "money",
    "closed",
];

#[derive(Serialize, TS)]
pub(crate) struct Restaurant {
    name: String,
    toml: String,
    /// The same as `toml`, with its keys in lower case.
    document: Value,
    plan: FloorPlan,
    /// Each shift, or else the one service.
    services: Vec<Service>,
    /// What is probably not meant, and what a change could not leave as it was.
    warnings: Vec<String>,
    /// Why not to trust its results.
    doubts: Vec<String>,
}

#[derive(Serialize, TS)]
struct Service {
    shift: Option<Shift>,
    /// What is in force, whether it is the shift's own or the week's. The keys are in lower case.
    settings: Value,
    opens: String,
    last_arrival: String,
    arrivals: Vec<Arrivals>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Change {
    /// Null takes the value away.
    Value {
        path: Vec<String>,
        value: Value,
    },
    Floor {
        edit: FloorEdit,
    },
    /// So many times the guests.
    Demand {
        factor: f64,
    },
    Hours {
        shift: Option<String>,
        opens: Option<String>,
        last_arrival: Option<String>,
    },
}

/// The `Restaurant` of a scenario file.
#[wasm_bindgen]
pub fn open(name: &str, bytes: &[u8]) -> Result<String, JsValue> {
    throwing(|| as_json(&Scenario::read(&Input::read(name, bytes)?)?))
}

/// The `Restaurant` of a `Starter`.
#[wasm_bindgen]
pub fn start(starter: &str) -> Result<String, JsValue> {
    throwing(|| as_json(&json::read::<Starter>(starter)?.scenario()?))
}

/// The `Restaurant` after a list of `Change`s.
#[wasm_bindgen]
pub fn change(toml: &str, changes: &str) -> Result<String, JsValue> {
    throwing(|| {
        let mut scenario = scenario_of(toml, None)?;
        for change in json::read::<Vec<Change>>(changes)? {
            scenario = changed(&scenario, change)?;
        }
        as_json(&scenario)
    })
}

/// The `HH:MM` of a typed time, given what is known of its service.
#[wasm_bindgen]
pub fn typed_clock(
    text: &str,
    opens: Option<String>,
    last_arrival: Option<String>,
) -> Result<String, JsValue> {
    throwing(|| front::typed_clock(text, opens.as_deref(), last_arrival.as_deref()))
}

pub(crate) fn scenario_of(toml: &str, shift: Option<&str>) -> Result<Scenario> {
    let scenario = Scenario::from_toml(UNNAMED, toml)?;
    match shift {
        Some(name) => scenario.shift(name),
        None => Ok(scenario),
    }
}

fn changed(scenario: &Scenario, change: Change) -> Result<Scenario> {
    match change {
        Change::Value { path, value } => {
            let path: Vec<&str> = path.iter().map(String::as_str).collect();
            scenario.with_value(&path, &value)
        }
        Change::Demand { factor } => scenario.with_demand(factor),
        Change::Floor { edit } => scenario.with_floor_edit(&edit),
        Change::Hours {
            shift,
            opens,
            last_arrival,
        } => scenario.with_hours_of(shift.as_deref(), opens.as_deref(), last_arrival.as_deref()),
    }
}

fn as_json(scenario: &Scenario) -> Result<String> {
    Ok(json::write(&Restaurant::of(scenario)?))
}

impl Restaurant {
    pub(crate) fn of(scenario: &Scenario) -> Result<Self> {
        let mut services = Vec::new();
        for shift in scenario.shifts() {
            services.push(Service::of(&scenario.shift(&shift.name)?));
        }
        if services.is_empty() {
            services.push(Service::of(scenario));
        }
        Ok(Self {
            name: scenario.name().to_owned(),
            toml: scenario.to_toml(),
            document: in_lower_case(json::read(&scenario.to_json())?),
            plan: scenario.floor_plan(),
            services,
            doubts: scenario
                .doubts()
                .into_iter()
                .map(|doubt| doubt.message)
                .collect(),
            warnings: scenario
                .warnings()
                .iter()
                .map(|warning| without_file(&warning.to_string()))
                .collect(),
        })
    }
}

impl Service {
    fn of(service: &Scenario) -> Self {
        let mut settings = Map::new();
        for key in SETTINGS {
            settings.extend(service.get(key).map(|value| (key.to_owned(), value)));
        }
        let arrivals = service.arrivals();
        Self {
            shift: service.as_shift().cloned(),
            settings: in_lower_case(settings.into()),
            opens: service.clock(0.0),
            last_arrival: service.clock(arrivals.iter().map(|stretch| stretch.minutes).sum()),
            arrivals,
        }
    }
}

fn without_file(warning: &str) -> String {
    let rest = warning.strip_prefix(UNNAMED).unwrap_or(warning);
    rest.trim_start_matches([':', ',', ' ']).to_owned()
}

/// A scenario's keys match in any letter case, and a form looks them up in one.
fn in_lower_case(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(in_lower_case).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter();
            entries
                .map(|(key, value)| (key.to_lowercase(), in_lower_case(value)))
                .collect()
        }
        other => other,
    }
}
