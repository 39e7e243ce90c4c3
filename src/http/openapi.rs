//! The OpenAPI document: what the routes declare, and what follows for them all.

use super::code::Code;
use super::input::TOKEN_PARAMETER;
use super::problem::{self, Problem};
use super::route_table::{ACCESS, RouteTable, Routes};
use super::routes;
use crate::service::auth::{AccessPolicy, Role};
use crate::view::{
    ExportedReplay, MovesEvent, PlayerEvent, PlayerSnapshot, PlayerTournamentEvent, StreamEvent,
    TournamentEvent, WebhookEvent,
};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use utoipa::OpenApi;

/// The extension in which a route lists its own error codes. The general ones are added to it.
const REFUSALS: &str = "x-error-codes";

#[derive(OpenApi)]
#[openapi(
    info(title = "dotbox", description = include_str!("openapi.md")),
    components(schemas(Problem, StreamEvent, MovesEvent, PlayerSnapshot, PlayerEvent, PlayerTournamentEvent, WebhookEvent, TournamentEvent, ExportedReplay)),
    tags(
        (name = "Games", description = "Create games and read them."),
        (name = "Moves", description = "Draw edges."),
        (name = "Lifecycle", description = "Join, resign, agree a draw, abort, and play again."),
        (name = "Matchmaking", description = "Find an opponent."),
        (name = "Tournaments", description = "Cups and seasons that run by themselves."),
        (name = "Replays", description = "What happened in a game."),
        (name = "Analysis", description = "What a position is worth, and where a game was lost."),
        (name = "Statistics", description = "Figures about finished games."),
        (name = "Players", description = "Your own accounts, and tokens for their devices."),
        (name = "Staff", description = "What a support desk needs, and a log of what it has done."),
        (name = "Webhooks", description = "Have events sent to your server."),
        (name = "Events", description = "The requests that your webhook receives."),
        (name = "Operations", description = "For load balancers and monitoring."),
    ),
)]
struct Outline;

/// The document's text, and the table of the routes that it describes.
pub fn describe(base_path: &str) -> serde_json::Result<(String, RouteTable)> {
    let mut declared = Outline::openapi();
    routes::register(&mut Routes::Document(&mut declared));
    let table = RouteTable::declared_in(&declared);
    // Going by way of text spares this crate the building of a second serialiser for all of utoipa's types.
    let mut document: Value = declared.to_json()?.parse()?;
    let parts = document["components"]["schemas"].clone();
    for schema in
        document["components"]["schemas"].as_object_mut().into_iter().flat_map(Map::values_mut)
    {
        flatten(schema, &parts);
    }
    let schemas = document["components"]["schemas"].clone();
    for (template, item) in document["paths"].as_object_mut().into_iter().flatten() {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            let route = table.methods(template).and_then(|all| all.get(&*method.to_uppercase()));
            let policy = route.map_or_else(AccessPolicy::default, |route| route.policy);
            describe_access(operation, policy, method == "get");
            describe_errors(operation, policy, method);
            allow_empty_body(operation, &schemas);
        }
    }
    if let Some(info) = document["info"].as_object_mut() {
        info.shift_remove("license");
    }
    document["webhooks"] = routes::webhooks::endpoints::outgoing_requests();
    document["components"]["schemas"]["ServerSentEvent"] = routes::games::events::frame_schema();
    document["components"]["schemas"]["PlayerServerSentEvent"] =
        routes::players::events::frame_schema();
    document["paths"]["/v1/replays"]["get"]["responses"]["200"]["content"]["application/x-ndjson"] =
        routes::records::export_content();
    // Go declares every enum's values in one scope, and `DrawAction` has these too.
    document["components"]["schemas"]["RematchAction"]["x-enum-varnames"] =
        json!(["REMATCH_OFFER", "REMATCH_DECLINE"]);
    document["components"]["schemas"]["TournamentStatus"]["x-enum-varnames"] = json!([
        "TOURNAMENT_IS_OPEN",
        "TOURNAMENT_IS_RUNNING",
        "TOURNAMENT_IS_FINISHED",
        "TOURNAMENT_IS_CANCELLED"
    ]);
    document["servers"] = json!([{"url": if base_path.is_empty() { "." } else { base_path }}]);
    document["components"]["securitySchemes"] = json!({
        "bearer": {
            "type": "http",
            "scheme": "bearer",
            "description": "An API key, a read key, or a token from `POST /v1/tokens`.",
        },
        "query_token": {
            "type": "apiKey",
            "in": "query",
            "name": TOKEN_PARAMETER,
            "description": "A token, never an API key, for clients that cannot set a header.",
        },
    });
    Ok((format!("{document:#}\n"), table))
}

pub fn document_text(base_path: &str) -> serde_json::Result<String> {
    describe(base_path).map(|(text, _)| text)
}

fn describe_access(operation: &mut Value, policy: AccessPolicy, is_read: bool) {
    // The description and `security` say it in forms that readers and tools know.
    operation.as_object_mut().map(|fields| fields.shift_remove(ACCESS));
    let bearer = json!([{"bearer": []}]);
    let (who, security) = match policy {
        AccessPolicy::Open => ("anyone", json!([])),
        AccessPolicy::Readers => (
            "the API key, a token for this game or one of its players, or anyone if the game is public",
            json!([{"bearer": []}, {"query_token": []}, {}]),
        ),
        AccessPolicy::KnownReaders => (
            "the API key, or a token that may read this game",
            json!([{"bearer": []}, {"query_token": []}]),
        ),
        AccessPolicy::Seats | AccessPolicy::SeatsAndModerators => {
            ("the API key, or the token of a player or a seat", bearer)
        }
        AccessPolicy::Players
        | AccessPolicy::PlayersTakingSeats
        | AccessPolicy::PlayersAndOrganisers => ("the API key, or a player's token", bearer),
        AccessPolicy::OnlyPlayers => ("a player's token", bearer),
        AccessPolicy::PlayerStreams => {
            ("the API key, or that player's token", json!([{"bearer": []}, {"query_token": []}]))
        }
        AccessPolicy::Moderators
        | AccessPolicy::Organisers
        | AccessPolicy::Keys
        | AccessPolicy::Operators
        | AccessPolicy::KeyOnly => ("the API key", bearer),
    };
    let takes_read_keys = policy.admit(&Role::ReadKey, is_read).is_ok();
    let keys = match policy.staff_permission() {
        Some(needed) => format!("the API key or staff with `{}`", <&str>::from(needed)),
        None if takes_read_keys && policy.lets_staff_read() => {
            "the API key, a read key or staff".to_owned()
        }
        None if takes_read_keys => "the API key or a read key".to_owned(),
        None => "the API key".to_owned(),
    };
    let who = who.replace("the API key", &keys);
    let description = operation["description"].as_str().unwrap_or_default();
    operation["description"] = format!("{description}\n\n**Who may:** {who}.").into();
    operation["security"] = security;
}

fn describe_errors(operation: &mut Value, policy: AccessPolicy, method: &str) {
    // It is put back last, since extensions come in no fixed order.
    let own = operation.as_object_mut().and_then(|fields| fields.shift_remove(REFUSALS));
    let mut codes: BTreeSet<Code> =
        own.and_then(|codes| serde_json::from_value(codes).ok()).unwrap_or_default();
    codes.extend([Code::Forbidden, Code::InvalidRequest, Code::Unavailable]);
    if policy != AccessPolicy::Open {
        codes.extend([Code::Unauthorized, Code::RateLimited, Code::InternalError]);
    }
    if matches!(method, "put" | "patch" | "delete") {
        codes.insert(Code::PreconditionFailed);
    }
    if method != "get" {
        codes.extend([Code::MalformedRequest, Code::RequestTimeout, Code::PayloadTooLarge]);
    }
    let mut by_status: BTreeMap<u16, Vec<Code>> = BTreeMap::new();
    for code in &codes {
        by_status.entry(code.status().as_u16()).or_default().push(*code);
    }
    for (status, codes) in by_status {
        let lines: Vec<_> = codes
            .iter()
            .map(|code| format!("- `{}`: {}", <&str>::from(code), code.meaning()))
            .collect();
        let content = json!({
            "schema": {"$ref": "#/components/schemas/Problem"},
            "example": Problem::new(codes[0], codes[0].meaning()),
        });
        let content = Map::from_iter([(problem::CONTENT_TYPE.to_owned(), content)]);
        operation["responses"][status.to_string()] =
            json!({"description": lines.join("\n"), "content": content});
        if matches!(codes[0], Code::RateLimited | Code::Unavailable) {
            operation["responses"][status.to_string()]["headers"] = json!({"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}});
        }
    }
    operation[REFUSALS] = json!(codes);
}

/// An empty body is read as `{}`, which will do wherever no field is required.
fn allow_empty_body(operation: &mut Value, schemas: &Value) {
    let body = operation.pointer("/requestBody/content/application~1json/schema");
    if body
        .and_then(|body| referred(body, schemas))
        .is_some_and(|body| body.get("required").is_none())
    {
        operation["requestBody"]["required"] = false.into();
    }
}

/// Merges an `allOf` into one plain object, which client generators handle best.
fn flatten(schema: &mut Value, schemas: &Value) {
    let Some(parts) = schema.get("allOf").and_then(Value::as_array) else { return };
    let (mut required, mut properties) = (Vec::new(), Map::new());
    for part in parts {
        let part = referred(part, schemas).unwrap_or(part);
        required.extend(part["required"].as_array().cloned().unwrap_or_default());
        properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
    }
    *schema = json!({"type": "object", "description": schema["description"], "required": required, "properties": properties});
}

fn referred<'a>(schema: &Value, schemas: &'a Value) -> Option<&'a Value> {
    schemas.get(schema["$ref"].as_str()?.rsplit('/').next()?)
}
