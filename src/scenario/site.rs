//! A scenario that has no tables yet, for a search that is to find them.

use std::sync::Arc;

use super::Scenario;
use super::file::{Node, parse};
use super::week::Role;
use crate::error::{Error, Result};

impl Scenario {
    /// As [`from_toml`](Self::from_toml), but `[[tables]]` may be left out, as for a new site. Such a scenario is only
    /// for [`optimize`](crate::optimize), which finds its tables. An edit that gives it tables makes it an ordinary one.
    pub fn site_from_toml(file: &str, text: &str) -> Result<Self> {
        Ok(Self::site(file, parse::document(file, text)?)?.read_from(text))
    }

    /// As [`site_from_toml`](Self::site_from_toml), from JSON.
    pub fn site_from_json(file: &str, text: &str) -> Result<Self> {
        Self::site(file, parse::json_document(file, text)?)
    }

    /// A floor cannot be empty, so a site's has one stool. No document has it, so it is never shown or written.
    fn site(file: &str, mut document: Node) -> Result<Self> {
        if !document.is_table() || document.get("tables").is_some() {
            return Self::build(file, document);
        }
        let stool = Node::table([("ids", Node::text("1")), ("seats", Node::number(1))]);
        document.set("tables", Node::list([stool]));
        let mut site = Self::build(file, document)?;
        site.change_all(|part| {
            part.is_unfurnished = true;
            Arc::make_mut(&mut part.document).remove("tables");
        });
        let written = Arc::clone(&site.document);
        site.change_all(|part| {
            if let Role::Shift { week, .. } = &mut part.role {
                *week = Arc::clone(&written);
            }
        });
        Ok(site)
    }

    /// Of a `document` that was made from its own. Only a site's may lack tables.
    pub(crate) fn rebuilt(&self, document: Node) -> Result<Self> {
        if self.is_unfurnished {
            Self::site(&self.file, document)
        } else {
            Self::build(&self.file, document)
        }
    }

    /// Refuses a site, whose stool would answer for a room.
    pub(crate) fn need_tables(&self) -> Result<()> {
        if self.is_unfurnished {
            let problem = "it has no [[tables]]; add some, or let optimize find them";
            return Err(Error::in_scenario(&self.file, problem));
        }
        Ok(())
    }

    /// A site with these rows of tables.
    pub(crate) fn with_first_tables(&self, rows: Vec<Node>) -> Result<Self> {
        self.edited(|document| {
            document.set("tables", Node::list(rows));
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Evening, Input, Options, Reading, Reception, Scenario, replay, simulate, stress};

    const SITE: &str = r#"version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, share = 1, stay = 60 }]
walk_ins = { per_hour = 10 }
"#;

    fn site(more: &str) -> Scenario {
        Scenario::site_from_toml("site", &format!("{SITE}{more}")).unwrap()
    }

    #[test]
    fn a_site_neither_shows_nor_writes_a_table() {
        assert_eq!(site("").to_toml(), SITE);
        let week = site("shifts = [{ name = 'a' }]");
        for site in [site(""), week.shift("a").unwrap(), week] {
            let busier = site.with_demand(2.0).unwrap();
            assert!(busier.is_unfurnished && busier.tables().is_empty());
            assert!(!busier.to_toml().contains("tables"));
            assert!(!busier.to_json().contains("tables"));
        }
    }

    #[test]
    fn tables_that_are_set_furnish_a_site() {
        let room = site("")
            .with(["tables=[{ ids = '1-3', seats = 4 }]"])
            .unwrap();
        assert!(!room.is_unfurnished);
        assert_eq!(room.tables().len(), 3);
    }

    #[test]
    fn a_site_is_never_played() {
        let site = site("");
        let options = Options::default().runs(2);
        let refusals = [
            simulate(&site, &options).err(),
            stress(Some(&site), &options).err(),
            Evening::open(&site, 1, 0).finish().err(),
            Evening::resume(&site, 1, 0, 30.0, &[]).err(),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap().to_string().contains("no [[tables]]"));
        }
    }

    #[test]
    fn a_site_takes_no_bookings() {
        let site = site("");
        let list = Input::read("list", "time,size\n0,2\n".as_bytes()).unwrap();
        let refusals = [
            replay(&site, &list, &Reading::default(), &[]).err(),
            Reception::new(&site).err(),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap().to_string().contains("no [[tables]]"));
        }
    }
}
