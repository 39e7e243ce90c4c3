use crate::game::Event;
use crate::http::code::Code;
use crate::http::input::{Paging, Query, WebhookPath, uuid_segment};
use crate::http::problem::Result;
use crate::service::Error;
use crate::service::auth::AccessPolicy;
use crate::service::webhooks::Webhooks;
use crate::store::webhooks::deliveries::{Delivery, message_id};
use crate::view::Timestamp;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get, post};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

/// One event on its way to one webhook.
#[derive(Serialize, ToSchema)]
#[schema(as = Delivery)]
struct DeliveryView {
    /// The delivery's own id, by which it is sent again.
    id: Uuid,
    /// Its `webhook-id` header, the same in every attempt.
    message_id: Uuid,
    #[schema(value_type = Event)]
    r#type: String,
    /// The game that it is about. For a tournament's event it is all zeros.
    game_id: Uuid,
    /// The tournament that it is about, for a tournament's event.
    #[schema(required)]
    tournament_id: Option<Uuid>,
    status: DeliveryStatus,
    /// How often it has been sent.
    attempts: i32,
    /// The HTTP status of the last attempt, if the receiver answered.
    #[schema(required)]
    last_status: Option<i16>,
    /// Why the last attempt failed.
    #[schema(required)]
    last_error: Option<String>,
    /// When the event happened.
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// When it was last sent.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    last_attempt_at: Option<Timestamp>,
    /// When it will be sent next. Null unless it is pending.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    next_attempt_at: Option<Timestamp>,
}

/// `pending` until the receiver answers 2xx, or until it has `failed` for about three days.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DeliveryStatus {
    Pending,
    Delivered,
    Failed,
}

/// A page of deliveries.
#[derive(Serialize, ToSchema)]
struct DeliveryList {
    /// Newest first.
    data: Vec<DeliveryView>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

impl From<Delivery> for DeliveryView {
    fn from(delivery: Delivery) -> Self {
        let event = delivery.event.parse().ok();
        let is_of_tournament = event.is_some_and(Event::is_of_tournament);
        Self {
            id: delivery.id,
            message_id: event.map_or(delivery.id, |event| {
                message_id(delivery.id, delivery.has_derived_id, event, delivery.game_id)
            }),
            r#type: delivery.event,
            game_id: if is_of_tournament { Uuid::nil() } else { delivery.game_id },
            tournament_id: is_of_tournament.then_some(delivery.game_id),
            status: match (delivery.next_attempt_at, delivery.delivered_at) {
                (Some(_), _) => DeliveryStatus::Pending,
                (None, Some(_)) => DeliveryStatus::Delivered,
                (None, None) => DeliveryStatus::Failed,
            },
            attempts: delivery.attempts,
            last_status: delivery.last_status,
            last_error: delivery.last_error,
            created_at: Timestamp(delivery.created_at),
            last_attempt_at: delivery.last_attempt_at.map(Timestamp),
            next_attempt_at: delivery.next_attempt_at.map(Timestamp),
        }
    }
}

/// List a webhook's deliveries
///
/// Those of the last seven days, newest first.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath, Paging),
    responses((status = 200, description = "A page of deliveries.", body = DeliveryList)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[get("/v1/webhooks/{id}/deliveries")]
pub async fn list_deliveries(
    webhooks: Data<Webhooks>,
    path: WebhookPath,
    paging: Query<Paging>,
) -> Result {
    let page = webhooks.deliveries(path.id, paging.0.cursor()?, paging.0.limit()?).await?;
    let data = page.items.into_iter().map(DeliveryView::from).collect();
    Ok(HttpResponse::Ok().json(DeliveryList { data, next_cursor: Paging::encode(page.next) }))
}

/// Send a delivery again
///
/// It is sent at once under the same `webhook-id`, and retried as a new one would be.
#[utoipa::path(
    tag = "Webhooks",
    params(WebhookPath, ("delivery_id" = Uuid, Path, description = "The delivery's id.")),
    responses((status = 202, description = "The delivery, now pending.", body = DeliveryView)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/webhooks/{id}/deliveries/{delivery_id}/redeliver")]
pub async fn redeliver(
    webhooks: Data<Webhooks>,
    path: WebhookPath,
    request: HttpRequest,
) -> Result {
    let id = uuid_segment(&request, "delivery_id", Error::NotFound("delivery"))?;
    Ok(HttpResponse::Accepted().json(DeliveryView::from(webhooks.redeliver(path.id, id).await?)))
}
