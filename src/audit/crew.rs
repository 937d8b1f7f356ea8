//! The kitchen and the servers, as the seatings so far have left them.

use super::ledger::Finding;
use crate::engine::Record;
use crate::scenario::Service;
use crate::time::Millis;

#[derive(Clone, Default)]
struct Server {
    last_seating: Option<Millis>,
    /// Every party that was at its tables at the last seating.
    parties: Vec<Served>,
}

#[derive(Clone, Copy)]
struct Served {
    size: u16,
    leaves: Millis,
}

impl Server {
    fn parties_at(&self, now: Millis) -> impl Iterator<Item = &Served> {
        self.parties.iter().filter(move |party| party.leaves > now)
    }

    fn guests_at(&self, now: Millis) -> u64 {
        self.parties_at(now)
            .map(|party| u64::from(party.size))
            .sum()
    }
}

pub(super) struct Crew<'a> {
    service: &'a Service,
    /// When the kitchen will have done every order so far.
    orders_done: Millis,
    /// All who are ever on duty, by number.
    servers: Vec<Server>,
}

impl<'a> Crew<'a> {
    pub(super) fn new(service: &'a Service) -> Self {
        let mut most = 0;
        if let Some(servers) = &service.servers {
            for start in servers.count.starts() {
                most = most.max(servers.count.at(start) as usize);
            }
        }
        Self {
            service,
            orders_done: Millis::ZERO,
            servers: vec![Server::default(); most],
        }
    }

    /// Whether a party could sit `now`, if there were tables for it.
    pub(super) fn can_take(&self, is_booked: bool, now: Millis) -> bool {
        let has_a_server = self.service.servers.is_none() || self.right_server(now).is_some();
        has_a_server && (is_booked || !self.kitchen_is_behind(now))
    }

    /// The first time after `now` at which the crew can take a party that it could not take just before.
    pub(super) fn ready_again(&self, now: Millis) -> Option<Millis> {
        let mut changes = Vec::new();
        changes.extend(self.max_delay().map(|limit| self.orders_done - limit));
        if let Some(rules) = &self.service.servers {
            changes.extend(rules.count.starts());
            for server in &self.servers {
                changes.extend(server.last_seating.map(|last| last + rules.gap));
                changes.extend(server.parties.iter().map(|party| party.leaves));
            }
        }
        changes.retain(|&time| time > now);
        changes.sort_unstable();
        changes.into_iter().find(|&time| {
            [true, false].into_iter().any(|is_booked| {
                self.can_take(is_booked, time) && !self.can_take(is_booked, time - Millis::TICK)
            })
        })
    }

    /// Enters the seating of a record, and returns what was wrong with it. They must come in the order of seating.
    pub(super) fn seat(&mut self, record: &Record) -> Vec<Finding> {
        let now = record.waited.end;
        let findings = [
            self.wrong_delay(record),
            self.past_max_delay(record),
            self.wrong_server(record),
        ];
        if let Some(kitchen) = self.service.kitchen {
            let hours = f64::from(record.party.size) / kitchen.covers_per_hour;
            let work = Millis::nearest(hours * Millis::HOUR.0 as f64);
            self.orders_done = self.orders_done.max(now) + work;
        }
        if let Some(number) = record.server
            && let Some(server) = self.servers.get_mut(usize::from(number))
        {
            server.last_seating = Some(now);
            server.parties.retain(|party| party.leaves > now);
            server.parties.push(Served {
                size: record.party.size,
                leaves: record.left,
            });
        }
        findings.into_iter().flatten().collect()
    }

    fn max_delay(&self) -> Option<Millis> {
        self.service.kitchen?.max_delay
    }

    fn delay(&self, now: Millis) -> Millis {
        self.orders_done.max(now) - now
    }

    fn kitchen_is_behind(&self, now: Millis) -> bool {
        self.max_delay()
            .is_some_and(|limit| self.delay(now) > limit)
    }

    fn wrong_delay(&self, record: &Record) -> Option<Finding> {
        let right = self.delay(record.waited.end);
        let given = record.kitchen_delay;
        (given != right).then(|| Finding {
            rule: "wrong-delay",
            message: format!(
                "this party's order waited {given} minutes, and in its turn would wait {right}"
            ),
        })
    }

    fn past_max_delay(&self, record: &Record) -> Option<Finding> {
        let now = record.waited.end;
        (record.booked_for.is_none() && self.kitchen_is_behind(now)).then(|| Finding {
            rule: "kitchen-behind",
            message: format!(
                "this walk-in was seated while the kitchen was {} minutes behind",
                self.delay(now)
            ),
        })
    }

    /// Why a server cannot take a party `now`.
    fn objection(&self, number: usize, now: Millis) -> Option<Objection> {
        let Some(rules) = &self.service.servers else {
            return Some(Objection::OffDuty);
        };
        if number >= rules.count.at(now) as usize {
            return Some(Objection::OffDuty);
        }
        let server = &self.servers[number];
        if server.parties_at(now).count() >= rules.parties_each as usize {
            return Some(Objection::Full);
        }
        let is_too_soon = server
            .last_seating
            .is_some_and(|last| now - last < rules.gap);
        is_too_soon.then_some(Objection::TooSoon)
    }

    fn right_server(&self, now: Millis) -> Option<usize> {
        (0..self.servers.len())
            .filter(|&number| self.objection(number, now).is_none())
            .min_by_key(|&number| self.servers[number].guests_at(now))
    }

    fn wrong_server(&self, record: &Record) -> Option<Finding> {
        let now = record.waited.end;
        let Some(given) = record.server.map(usize::from) else {
            return self.service.servers.as_ref().map(|_| Finding {
                rule: "no-server",
                message: "this party was seated without a server".to_owned(),
            });
        };
        if let Some(objection) = self.objection(given, now) {
            return Some(objection.against(given));
        }
        let right = self.right_server(now)?;
        (right != given).then(|| Finding {
            rule: "wrong-server",
            message: format!(
                "the rules gave this party server {}, not {}",
                right + 1,
                given + 1
            ),
        })
    }
}

#[derive(Clone, Copy)]
enum Objection {
    OffDuty,
    Full,
    TooSoon,
}

impl Objection {
    fn against(self, server: usize) -> Finding {
        let (rule, state) = match self {
            Self::OffDuty => ("server-off-duty", "was not on duty"),
            Self::Full => ("server-full", "had no room for another"),
            Self::TooSoon => ("server-gap", "had seated another too lately"),
        };
        Finding {
            rule,
            message: format!("this party was given server {}, who {state}", server + 1),
        }
    }
}
