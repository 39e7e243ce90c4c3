//! What the gate knows of each route. It is read from the route's own declaration, so the router, the
//! gate and the OpenAPI document cannot disagree.

use crate::service::auth::AccessPolicy;
use actix_web::dev::HttpServiceFactory;
use actix_web::web::ServiceConfig;
use std::collections::{BTreeMap, HashMap};
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::{OpenApi, RefOr};
use utoipa_actix_web::OpenApiFactory;

/// The extension in which a route declares its [`AccessPolicy`].
pub const ACCESS: &str = "x-access";
const NEVER_QUEUED: &str = "x-never-queued";
const IGNORES_UNKNOWN_PARAMETERS: &str = "x-ignores-unknown-parameters";

#[derive(Default)]
pub struct RouteTable(HashMap<String, Methods>);

/// The routes of one path template, by their method in capitals.
pub type Methods = BTreeMap<&'static str, Route>;

pub struct Route {
    pub policy: AccessPolicy,
    /// The query parameters that it takes. `None` for pages and pictures, which ignore those that
    /// they do not know, since shared links collect them.
    pub parameters: Option<Vec<String>>,
    pub takes_if_match: bool,
    /// Whether it waits behind its caller's other requests. Moves do not, as a clock is running, nor do
    /// analyses, which have limits of their own.
    pub is_queued: bool,
}

/// What the one list of routes is added to.
pub enum Routes<'a> {
    Router(&'a mut ServiceConfig),
    Document(&'a mut OpenApi),
}

impl Routes<'_> {
    pub fn add(&mut self, route: impl HttpServiceFactory + OpenApiFactory + 'static) -> &mut Self {
        match self {
            Self::Router(router) => _ = router.service(route),
            Self::Document(document) => declare(document, &route),
        }
        self
    }
}

fn declare(document: &mut OpenApi, route: &dyn OpenApiFactory) {
    let mut schemas = Vec::new();
    route.schemas(&mut schemas);
    document.components.get_or_insert_default().schemas.extend(schemas);
    document.paths.merge(route.paths());
}

impl RouteTable {
    pub fn declared_in(document: &OpenApi) -> Self {
        let mut table = Self::default();
        for (template, item) in &document.paths.paths {
            for (method, operation) in [
                ("GET", &item.get),
                ("POST", &item.post),
                ("PUT", &item.put),
                ("PATCH", &item.patch),
                ("DELETE", &item.delete),
            ] {
                if let Some(operation) = operation {
                    table.insert(template, method, Route::declared_by(operation));
                }
            }
        }
        table
    }

    /// Adds a page, which anyone may get.
    pub fn add_page(&mut self, template: &str) {
        self.insert(
            template,
            "GET",
            Route {
                policy: AccessPolicy::Open,
                parameters: None,
                takes_if_match: false,
                is_queued: false,
            },
        );
    }

    pub fn methods(&self, template: &str) -> Option<&Methods> {
        self.0.get(template)
    }

    fn insert(&mut self, template: &str, method: &'static str, route: Route) {
        self.0.entry(template.to_owned()).or_default().insert(method, route);
    }
}

impl Route {
    fn declared_by(operation: &Operation) -> Self {
        let extension = |name: &str| operation.extensions.as_ref()?.get(name).cloned();
        let policy = extension(ACCESS).and_then(|policy| serde_json::from_value(policy).ok());
        let in_query =
            operation.parameters.iter().flatten().filter_map(|parameter| match parameter {
                RefOr::T(it) if it.parameter_in == ParameterIn::Query => Some(it.name.clone()),
                _ => None,
            });
        Self {
            policy: policy.unwrap_or_default(),
            is_queued: policy != Some(AccessPolicy::Open) && extension(NEVER_QUEUED).is_none(),
            takes_if_match: operation
                .parameters
                .iter()
                .flatten()
                .any(|it| matches!(it, RefOr::T(it) if it.name == "If-Match")),
            parameters: extension(IGNORES_UNKNOWN_PARAMETERS).is_none().then(|| in_query.collect()),
        }
    }
}
