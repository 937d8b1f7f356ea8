//! A scenario that has no tables yet, for a search that is to find them.

use super::{Node, Scenario, parse};
use crate::error::Result;

impl Scenario {
    /// As [`from_toml`](Self::from_toml), but `[[tables]]` may be left out, as for a new site. Such a scenario is only
    /// for [`optimize`](crate::optimize), which finds its tables. Until then one stool stands in for them.
    pub fn site_from_toml(file: &str, text: &str) -> Result<Self> {
        Ok(Self::site(file, parse::document(file, text)?)?.read_from(text))
    }

    /// As [`site_from_toml`](Self::site_from_toml), from JSON.
    pub fn site_from_json(file: &str, text: &str) -> Result<Self> {
        Self::site(file, parse::json_document(file, text)?)
    }

    fn site(file: &str, mut document: Node) -> Result<Self> {
        let is_unfurnished = document.is_table() && document.get("tables").is_none();
        if is_unfurnished {
            let stool = Node::table([("ids", Node::text("1")), ("seats", Node::number(1))]);
            document.set("tables", Node::list([stool]));
        }
        let mut site = Self::build(file, document)?;
        site.change_all(|part| part.is_unfurnished = is_unfurnished);
        Ok(site)
    }

    /// With these rows of tables in place of the stool.
    pub(crate) fn with_first_tables(&self, rows: Vec<Node>) -> Result<Self> {
        let mut furnished = self.edited(|document| {
            document.set("tables", Node::list(rows));
            Ok(())
        })?;
        furnished.change_all(|part| part.is_unfurnished = false);
        Ok(furnished)
    }
}
