//! Writing a value for one service, which may be a shift of a week, and leaving the others as they are.

use super::settings::scale;
use crate::error::Result;
use crate::scenario::file::Node;
use crate::scenario::{Scenario, Service};

impl Service {
    /// The part of `file`, a document like its own, that holds this service's own values.
    pub(crate) fn own_part<'d>(&self, file: &'d mut Node) -> &'d mut Node {
        let rows = file.rows("shifts");
        let position = self
            .shift
            .as_ref()
            .and_then(|shift| rows.iter().position(|row| shift.is_in(row)));
        match position {
            Some(position) => &mut file.rows_mut("shifts")[position],
            None => file,
        }
    }

    /// Takes a key from this service. A shift cannot take away its week's, so then it gets `same_as_none`.
    pub(crate) fn unset(&self, file: &mut Node, section: &str, key: &str, same_as_none: Node) {
        let is_the_weeks = self.shift.as_ref().is_some() && file.get_in(section, key).is_some();
        let section = self.own_part(file).entry(section);
        if is_the_weeks {
            section.set(key, same_as_none);
        } else {
            section.remove(key);
        }
    }
}

impl Scenario {
    /// A copy in which each service has what `change` makes of its value of a key, if anything. A value may be a number
    /// or numbers by time, and is `default` where there is none.
    pub(crate) fn with_each(
        &self,
        section: &str,
        key: &str,
        default: Option<f64>,
        change: impl Fn(&Service, f64) -> Option<f64>,
    ) -> Result<Self> {
        self.edited(|file| {
            for service in self.services() {
                let written = service.document.get_in(section, key);
                let Some(mut value) = written.cloned().or(default.map(Node::number)) else {
                    continue;
                };
                let before = value.to_json();
                scale(&mut value, &|number| {
                    change(service, number).unwrap_or(number)
                });
                if value.to_json() != before {
                    service
                        .own_part(file)
                        .entry(section)
                        .set(key, value.unnoted());
                }
            }
            Ok(())
        })
    }
}
