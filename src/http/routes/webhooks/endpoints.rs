use crate::game::Event;
use crate::http::code::Code;
use crate::http::input::{Body, IdempotencyHeader, NoBody, Paging, Query, WebhookPath};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::webhooks::Webhooks;
use crate::store::webhooks::Webhook;
use crate::view::Timestamp;
use actix_web::http::header::{CACHE_CONTROL, LOCATION};
use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, patch, post};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

/// Where to send which events.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WebhookRequest {
    /// An http or https URL. Its address must be public, unless `--webhook-allow` lists it.
    #[schema(max_length = 2048)]
    url: String,
    /// The events to send.
    #[schema(min_items = 1)]
    events: Vec<Event>,
    /// Whether a 410, or five days with failures and no success, disables it. False by default.
    auto_disable: Option<bool>,
}

/// What may change about a webhook. What is left out stays.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WebhookUpdate {
    /// Whether events are queued for it and sent.
    enabled: Option<bool>,
    /// Whether a 410, or five days with failures and no success, disables it.
    auto_disable: Option<bool>,
}

/// A receiver of events.
#[derive(Serialize, ToSchema)]
#[schema(as = Webhook)]
struct WebhookView {
    /// The webhook's id.
    id: Uuid,
    /// Where events are sent.
    url: String,
    /// Which are sent.
    events: Vec<Event>,
    /// What signs them, in the form that Standard Webhooks libraries take. Null except at creation
    /// and at a rotation.
    #[schema(required)]
    secret: Option<String>,
    /// Whether a 410, or five days with failures and no success, disables it.
    auto_disable: bool,
    /// When it was disabled. While this is set, nothing is queued for it.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    disabled_at: Option<Timestamp>,
    /// When it was registered.
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
}

/// A page of webhooks.
#[derive(Serialize, ToSchema)]
struct WebhookList {
    /// Newest first.
    data: Vec<WebhookView>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

impl From<Webhook> for WebhookView {
    fn from(
        Webhook { id, url, events, created_at, auto_disable, disabled_at, .. }: Webhook,
    ) -> Self {
        Self {
            id,
            url,
            events,
            secret: None,
            auto_disable,
            disabled_at: disabled_at.map(Timestamp),
            created_at: Timestamp(created_at),
        }
    }
}

impl WebhookView {
    fn with_secret(webhook: Webhook) -> Self {
        let secret = Some(format!("whsec_{}", BASE64_STANDARD.encode(&webhook.secret)));
        Self { secret, ..webhook.into() }
    }
}

/// Register a webhook
///
/// From now on, each of these events is sent to the URL, as *Receive an event* describes. There may
/// be up to 20 webhooks. Keep the `secret`: it is not shown again.
#[utoipa::path(
    tag = "Webhooks",
    params(IdempotencyHeader),
    request_body(content = WebhookRequest, example = json!({"url": "https://games.example/dotbox", "events": ["game.finished"], "auto_disable": true})),
    responses((status = 201, description = "The webhook, with its secret.", body = WebhookView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::IdempotencyKeyReused, Code::RequestInProgress, Code::NotFound])),
    ),
)]
#[post("/v1/webhooks")]
pub async fn create_webhook(
    webhooks: Data<Webhooks>,
    caller: Caller,
    key: IdempotencyHeader,
    body: Body<WebhookRequest>,
) -> Result {
    let key = key.with("webhook", &body);
    let WebhookRequest { url, events, auto_disable } = body.fields;
    let webhook =
        webhooks.create(&caller, &url, events, auto_disable.unwrap_or(false), key).await?;
    Ok(HttpResponse::Created()
        .insert_header((LOCATION, format!("/v1/webhooks/{}", webhook.id)))
        .insert_header((CACHE_CONTROL, "no-store"))
        .json(WebhookView::with_secret(webhook)))
}

/// List webhooks
///
/// Without their secrets.
#[utoipa::path(
    tag = "Webhooks",
    params(Paging),
    responses((status = 200, description = "A page of webhooks.", body = WebhookList)),
    extensions(("x-access" = json!(AccessPolicy::KeyOnly))),
)]
#[get("/v1/webhooks")]
pub async fn list_webhooks(webhooks: Data<Webhooks>, paging: Query<Paging>) -> Result {
    let page = webhooks.list(paging.0.cursor()?, paging.0.limit()?).await?;
    let data = page.items.into_iter().map(WebhookView::from).collect();
    Ok(HttpResponse::Ok().json(WebhookList { data, next_cursor: Paging::encode(page.next) }))
}

/// Get a webhook
///
/// Without its secret.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath),
    responses((status = 200, description = "The webhook.", body = WebhookView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[get("/v1/webhooks/{id}")]
pub async fn get_webhook(webhooks: Data<Webhooks>, path: WebhookPath) -> Result {
    Ok(HttpResponse::Ok().json(WebhookView::from(webhooks.get(path.id).await?)))
}

/// Enable or disable a webhook
///
/// Events that happen while it is disabled are never sent. Deliveries that were waiting are kept for
/// a week from their event, and are sent if it is enabled by then.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath),
    request_body(content = WebhookUpdate, example = json!({"enabled": true})),
    responses((status = 200, description = "The webhook.", body = WebhookView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[patch("/v1/webhooks/{id}")]
pub async fn update_webhook(
    webhooks: Data<Webhooks>,
    caller: Caller,
    path: WebhookPath,
    body: Body<WebhookUpdate>,
) -> Result {
    let WebhookUpdate { enabled, auto_disable } = body.fields;
    Ok(HttpResponse::Ok()
        .json(WebhookView::from(webhooks.update(&caller, path.id, enabled, auto_disable).await?)))
}

/// Rotate a webhook's secret
///
/// For the next 24 hours every request is signed with both the new secret and the one before it, so
/// your receiver can change over at any moment. A second rotation retires the first secret at once.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath, IdempotencyHeader),
    responses((status = 200, description = "The webhook, with its new secret.", body = WebhookView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound, Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/webhooks/{id}/rotate-secret")]
pub async fn rotate_webhook_secret(
    webhooks: Data<Webhooks>,
    path: WebhookPath,
    caller: Caller,
    key: IdempotencyHeader,
    _: NoBody,
) -> Result {
    let webhook = webhooks
        .rotate_secret(&caller, path.id, key.bound_to(|| format!("rotate {}", path.id)))
        .await?;
    Ok(HttpResponse::Ok().json(WebhookView::with_secret(webhook)))
}

/// Delete a webhook
///
/// Deliveries that still wait are never sent.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath),
    responses((status = 204, description = "There is no such webhook now.")),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[delete("/v1/webhooks/{id}")]
pub async fn delete_webhook(webhooks: Data<Webhooks>, caller: Caller, path: WebhookPath) -> Result {
    webhooks.delete(&caller, path.id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// The requests that we send, as OpenAPI's `webhooks`.
pub fn outgoing_requests() -> serde_json::Value {
    json!({
        "event": {"post": outgoing_request("receive_event", "Receive an event", "WebhookEvent", ", and compare the game's `version`")},
        "tournament_event": {"post": outgoing_request("receive_tournament_event", "Receive a tournament's event", "TournamentEvent", "")},
    })
}

fn outgoing_request(id: &str, summary: &str, schema: &str, advice: &str) -> serde_json::Value {
    let header = |name: &str, description: &str| json!({"name": name, "in": "header", "required": true, "description": description, "schema": {"type": "string"}});
    json!({
        // Under the routes' own tag, generators would write this class over theirs.
        "tags": ["Events"],
        "operationId": id,
        "summary": summary,
        "description": format!("Sent to your URL, and signed as Standard Webhooks says. Delivery is at least once and \
            in no order: pass over a `webhook-id` that you have had{advice}."),
        "security": [],
        "parameters": [
            header("webhook-id", "The same in every attempt. For an ending or a voiding it is also the same from any copy of the database."),
            header("webhook-timestamp", "When this attempt was made, in Unix seconds."),
            header("webhook-signature", "`v1,` and the Base64 HMAC-SHA256 of `id.timestamp.body`. After a rotation there are two, with a space between."),
        ],
        "requestBody": {
            "required": true,
            "content": {"application/json": {"schema": {"$ref": format!("#/components/schemas/{schema}")}}},
        },
        "responses": {
            "2XX": {"description": "Delivered. Answer within 15 seconds."},
            "4XX": {"description": "Like any other answer, or none, it is retried for about three days, and no sooner than `Retry-After` says, up to a day. A 410 disables a webhook that has `auto_disable`."},
        },
    })
}
