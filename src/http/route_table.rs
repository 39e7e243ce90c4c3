//! What the gate knows of each route. It is read from the route's own declaration when that is
//! registered, so the router, the gate and the OpenAPI document cannot disagree.

use crate::service::auth::AccessPolicy;
use actix_web::dev::HttpServiceFactory;
use std::collections::{BTreeMap, HashMap};
use utoipa::openapi::RefOr;
use utoipa::openapi::path::{HttpMethod, Operation, ParameterIn};
use utoipa_actix_web::OpenApiFactory;
use utoipa_actix_web::service_config::ServiceConfig;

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

/// Adds routes to the router, the OpenAPI document and the table at once.
pub struct Routes<'a, 's> {
    pub config: &'a mut ServiceConfig<'s>,
    pub table: &'a mut RouteTable,
}

impl Routes<'_, '_> {
    pub fn add<R>(&mut self, route: R) -> &mut Self
    where
        R: HttpServiceFactory + OpenApiFactory + utoipa::Path + 'static,
    {
        for method in R::methods() {
            self.table.insert(&R::path(), method_name(method), Route::declared_by(&R::operation()));
        }
        self.config.service(route);
        self
    }
}

impl RouteTable {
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

const fn method_name(method: HttpMethod) -> &'static str {
    match method {
        HttpMethod::Get => "GET",
        HttpMethod::Post => "POST",
        HttpMethod::Put => "PUT",
        HttpMethod::Patch => "PATCH",
        HttpMethod::Delete => "DELETE",
        _ => "OTHER",
    }
}
