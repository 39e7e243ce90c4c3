//! What is settled before a handler runs or a body is read: the route, who is calling, and whether it is their turn.

use super::code::Code;
use super::input::{MAX_WAIT_SECONDS, TOKEN_PARAMETER, query_pairs};
use super::problem::{Problem, Result};
use super::route_table::{Methods, Route};
use super::trace::Template;
use super::{Shared, client, response_defaults};
use crate::service::auth::{AccessPolicy, Auth, Caller, Role};
use crate::service::turns::Turn;
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{ConnectionType, Method};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{HttpMessage, HttpRequest};
use std::cell::Cell;
use std::net::IpAddr;
use std::rc::{Rc, Weak};
use std::time::Duration;

/// A backstop, for a database that stops answering in the middle of a statement.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// The caller's turn. The gate owns it, and the request has only a weak reference, since a request lives until its
/// whole answer has been sent.
type OwnTurn = Cell<Option<Turn>>;

pub async fn admit(
    shared: Data<Shared>,
    auth: Data<Auth>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let _running = shared.requests.token();
    if shared.requests.is_closed() && request.path() != "/health/live" {
        let mut response = request.error_response(Problem::new(
            Code::Unavailable,
            "the service is stopping; repeat the request",
        ));
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
        return Ok(response);
    }
    // The server has already noted that it must leave the body out.
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
    }
    let template = request.extensions().get::<Option<Template>>().cloned().flatten();
    let Some(methods) = template.and_then(|Template(template)| shared.routes.methods(&template))
    else {
        return Ok(request.error_response(Problem::new(
            Code::NotFound,
            "there is no such route; /docs/ lists them",
        )));
    };
    let Some(route) = methods.get(request.method().as_str()) else {
        return Ok(wrong_method(request, methods));
    };
    let from = client::address(request.request(), &shared.settings.trusted_proxies);
    let caller = match identify(request.request(), from, route, &auth).await {
        Ok(caller) => caller,
        Err(problem) => return Ok(request.error_response(problem)),
    };
    // A route that lists no parameters ignores `wait`, and any other that does not take it has refused it.
    let is_long_poll = route.parameters.is_some()
        && query_pairs(request.request()).any(|(name, _)| name == "wait");
    let limit =
        REQUEST_TIMEOUT + Duration::from_secs(if is_long_poll { MAX_WAIT_SECONDS } else { 0 });
    let turn = Rc::<OwnTurn>::default();
    let answer = async {
        if route.is_queued {
            turn.set(auth.turn_of(&caller).await);
        }
        request.extensions_mut().insert(caller);
        request.extensions_mut().insert(Rc::downgrade(&turn));
        let mut response = next.call(request).await?;
        let refused = response
            .status()
            .is_client_error()
            .then(|| response.request().extensions().get::<Caller>().cloned());
        if let Some(caller) = refused.flatten()
            && let Err(error) = auth.confirm_refusal(route.policy, &caller).await
        {
            response = response.error_response(Problem::from(error));
        }
        response_defaults::apply(response, &shared.settings.base_path, is_head).await
    };
    let too_long = |_| Problem::new(Code::Unavailable, "the request took too long; repeat it");
    tokio::time::timeout(limit, answer).await.map_err(too_long)?
}

/// Lets the caller's next request go on, while this one waits for a change.
pub fn end_turn(request: &HttpRequest) {
    drop(request.extensions().get::<Weak<OwnTurn>>().and_then(|turn| turn.upgrade()?.take()));
}

async fn identify(
    request: &HttpRequest,
    from: IpAddr,
    route: &Route,
    auth: &Auth,
) -> Result<Caller> {
    let takes_token = route.policy.takes_token_parameter();
    let in_query = query_pairs(request).find(|(name, _)| takes_token && name == TOKEN_PARAMETER);
    let caller = match (request.headers().get(header::AUTHORIZATION), in_query) {
        _ if route.policy == AccessPolicy::Open => Caller::new(Role::Anonymous, from),
        (None, Some((_, token))) => auth.authenticate_token(route.policy, &token, from).await?,
        (header, _) => {
            auth.authenticate(route.policy, header.map(bearer).transpose()?, from).await?
        }
    };
    auth.admit(route.policy, &caller, request.method() == Method::GET)?;

    if let Some(known) = &route.parameters {
        check_parameters(request, known, takes_token)?;
    }
    let names_a_tag = request.headers().get(header::IF_MATCH).is_some_and(|tags| tags != "*");
    if names_a_tag
        && matches!(*request.method(), Method::PUT | Method::PATCH | Method::DELETE)
        && !route.takes_if_match
    {
        return Err(Problem::new(
            Code::PreconditionFailed,
            "If-Match: this has no ETag to match; leave the header out",
        ));
    }
    Ok(caller)
}

fn check_parameters(request: &HttpRequest, known: &[String], takes_token: bool) -> Result<()> {
    // Replacing bad bytes instead would make different ids the same.
    if percent_encoding::percent_decode_str(request.query_string()).decode_utf8().is_err() {
        return Err(Problem::invalid("the query must be percent-encoded UTF-8"));
    }
    let mut seen = Vec::new();
    for (name, _) in query_pairs(request) {
        if !(known.iter().any(|it| *it == name) || takes_token && name == TOKEN_PARAMETER) {
            let takes = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(Problem::invalid(format!(
                "{name}: unknown query parameter; this route takes {takes}"
            )));
        }
        if seen.contains(&name) {
            return Err(Problem::invalid(format!("{name}: must be given only once")));
        }
        seen.push(name);
    }
    Ok(())
}

fn bearer(authorization: &HeaderValue) -> Result<&str> {
    match authorization.to_str().ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, secret)) if scheme.eq_ignore_ascii_case("bearer") => Ok(secret.trim()),
        _ => Err(Problem::new(
            Code::Unauthorized,
            "Authorization: must be `Bearer`, a space, and an API key or a token",
        )),
    }
}

fn wrong_method(request: ServiceRequest, methods: &Methods) -> ServiceResponse {
    let with_head = |method: &&str| if *method == "GET" { "GET, HEAD" } else { method }.to_owned();
    let allowed = methods.keys().map(with_head).collect::<Vec<_>>().join(", ");
    let mut response = request.error_response(Problem::new(
        Code::MethodNotAllowed,
        format!("this route takes {allowed}"),
    ));
    if let Ok(allowed) = HeaderValue::try_from(allowed) {
        response.headers_mut().insert(header::ALLOW, allowed);
    }
    response
}
