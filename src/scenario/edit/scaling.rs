//! Changes that go by what a number was before, whether it is one figure or several by time.

use crate::error::{Error, Result, expected};
use crate::scenario::file::{Node, Value, find, path_of};
use crate::scenario::{Scenario, Service};

impl Scenario {
    /// A copy with every arrival rate multiplied by `factor`, the shifts' own among them.
    pub fn with_demand(&self, factor: f64) -> Result<Self> {
        if !(factor.is_finite() && factor >= 0.0) {
            let wanted = "a demand of 0 or more, such as 1.2";
            return Err(Error::bad_value(expected(wanted, &factor.to_string())));
        }
        self.rewritten(|document| {
            document.change_week_and_shifts(|part| scale_rates(part, factor));
            Ok(())
        })
    }

    /// A copy in which each service has what `change` makes of its value of a key, if anything. A value may be a number
    /// or numbers by time, and is `default` where there is none.
    pub(crate) fn with_each(
        &self,
        key: &str,
        default: Option<f64>,
        change: impl Fn(&Service, f64) -> Option<f64>,
    ) -> Result<Self> {
        self.edited(|editor| {
            for service in self.services() {
                let written = find(&service.document, &path_of(key));
                let Some(mut value) = written.cloned().or(default.map(Node::number)) else {
                    continue;
                };
                let before = value.to_json();
                scale(&mut value, &|number| {
                    change(service, number).unwrap_or(number)
                });
                if value.to_json() != before {
                    value.note = None;
                    editor.set_for(service, key, value);
                }
            }
        })
    }
}

/// Of a scenario or of a shift.
fn scale_rates(service: &mut Node, factor: f64) {
    for section in ["walk_ins", "bookings"] {
        if let Some(rates) = service.get_in_mut(section, "per_hour") {
            scale(rates, &|rate| rate * factor);
        }
    }
}

/// Changes a number, or each of some numbers by time.
fn scale(figures: &mut Node, change: &dyn Fn(f64) -> f64) {
    match &mut figures.value {
        Value::Number(figure) => *figure = change(*figure),
        Value::Table(steps) => {
            for (_, figure) in steps {
                scale(figure, change);
            }
        }
        _ => {}
    }
}
