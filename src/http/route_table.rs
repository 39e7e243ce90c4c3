//! The routes as the OpenAPI document has them, so that the gate and the docs cannot disagree.

use super::{docs, pages};
use crate::service::AccessPolicy;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

pub struct RouteTable(HashMap<String, Methods>);

/// The operations of one template, by their method in capitals.
pub type Methods = BTreeMap<String, Route>;

pub struct Route {
    pub policy: AccessPolicy,
    /// The query parameters that it takes. `None` for pages and pictures, which ignore those that
    /// they do not know, since shared links collect them.
    pub parameters: Option<Vec<String>>,
}

impl RouteTable {
    pub fn new(document: &Value) -> Self {
        let mut table: HashMap<String, Methods> = HashMap::new();
        let mut add = |template: &str, method: String, parameters| {
            let route = Route { policy: AccessPolicy::of(&method, template), parameters };
            table.entry(template.to_owned()).or_default().insert(method, route);
        };
        for (template, item) in document["paths"].as_object().into_iter().flatten() {
            for (method, operation) in item.as_object().into_iter().flatten() {
                let declared = operation["parameters"].as_array().into_iter().flatten();
                let in_query = declared.filter(|parameter| parameter["in"] == "query");
                let names =
                    in_query.filter_map(|parameter| parameter["name"].as_str().map(str::to_owned));
                let is_strict = operation.get("x-ignores-unknown-parameters").is_none();
                add(template, method.to_uppercase(), is_strict.then(|| names.collect()));
            }
        }
        for template in docs::TEMPLATES.into_iter().chain(pages::TEMPLATES) {
            add(template, "GET".to_owned(), None);
        }
        Self(table)
    }

    pub fn methods(&self, template: &str) -> Option<&Methods> {
        self.0.get(template)
    }
}
