//! The TypeScript types of all that crosses as JSON. The build asks the finished module for them, which spares
//! compiling the library a second time.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use wasm_bindgen::prelude::*;

use crate::restaurant::{Change, Restaurant};
use crate::study::{Answer, Commission, Download, SavedFile};

#[wasm_bindgen]
pub fn declarations() -> String {
    let mut collector = Collector {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    collector.visit::<Answer<'static>>();
    collector.visit::<Change>();
    collector.visit::<Download>();
    collector.visit::<Commission>();
    collector.visit::<Restaurant>();
    collector.visit::<SavedFile>();
    collector.visit::<maitre::front::Focus>();
    collector.visit::<maitre::front::View>();
    collector.visit::<maitre::Services>();
    collector.visit::<maitre::Starter>();
    collector.by_name.into_values().collect()
}

struct Collector {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Collector {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("export {}\n\n", T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}
