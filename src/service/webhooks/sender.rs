//! Sending one request to a receiver, signed as the Standard Webhooks specification says.

use super::AddressFilter;
use crate::service::Error;
use crate::store::webhooks::outbox::{Attempt, Endpoint};
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use std::time::{Duration, SystemTime};
use url::Url;
use uuid::Uuid;

/// The specification advises 15 to 30 seconds.
const RECEIVER_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_REPLY_BYTES: usize = 16 * 1024;

#[derive(Clone)]
pub struct Sender {
    filter: AddressFilter,
    client: reqwest::Client,
}

impl Sender {
    pub fn new(filter: &AddressFilter) -> Result<Self, Error> {
        // A proxy or a redirect would lead past the address filter.
        let client = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .dns_resolver(Filtered(filter.clone()))
            .timeout(RECEIVER_TIMEOUT)
            .user_agent(concat!("dotbox/", env!("CARGO_PKG_VERSION")))
            .build();
        let unusable =
            |error| Error::Invalid(format!("cannot send webhooks: {}", root_cause(error)));
        Ok(Self { filter: filter.clone(), client: client.map_err(unusable)? })
    }

    pub async fn attempt(&self, receiver: &Endpoint, id: Uuid, body: Vec<u8>) -> Attempt {
        let failed = |cause| Attempt { status: None, error: Some(cause), retry_after: None };
        self.send(receiver, id, body).await.unwrap_or_else(failed)
    }

    /// The receiver's answer, or why there is none. No error holds the URL, which may have a secret.
    async fn send(&self, receiver: &Endpoint, id: Uuid, body: Vec<u8>) -> Result<Attempt, String> {
        let url: Url = receiver.url.parse().map_err(|_| "the URL is not valid")?;
        self.filter.check_literal(&url).map_err(|refused| refused.to_string())?;
        let (id, timestamp) = (id.to_string(), chrono::Utc::now().timestamp());
        let signatures: Vec<_> = receiver
            .secrets
            .iter()
            .map(|secret| signature(secret, &id, timestamp, &body))
            .collect();
        let request = (self.client.post(url))
            .header("content-type", "application/json")
            .header("webhook-signature", signatures.join(" "))
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        let mut reply = request.body(body).send().await.map_err(root_cause)?;

        // Reading a short reply to its end lets the connection be used again.
        let mut read = 0;
        while read < MAX_REPLY_BYTES
            && let Ok(Some(chunk)) = reply.chunk().await
        {
            read += chunk.len();
        }
        let status = reply.status();
        let retry_after = reply.headers().get("retry-after").and_then(|value| value.to_str().ok());
        Ok(Attempt {
            status: Some(status.as_u16()),
            error: (!status.is_success())
                .then(|| format!("the receiver answered {}", status.as_u16())),
            retry_after: retry_after.and_then(delay_asked_for),
        })
    }
}

/// `Retry-After` is a number of seconds, or a date.
fn delay_asked_for(retry_after: &str) -> Option<Duration> {
    let delay = match retry_after.trim() {
        // Too many digits for a `u64` still mean a long time.
        seconds if !seconds.is_empty() && seconds.bytes().all(|byte| byte.is_ascii_digit()) => {
            seconds.parse().map_or(MAX_RETRY_AFTER, Duration::from_secs)
        }
        date => httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).ok()?,
    };
    Some(delay.min(MAX_RETRY_AFTER))
}

struct Filtered(AddressFilter);

impl Resolve for Filtered {
    fn resolve(&self, name: Name) -> Resolving {
        let filter = self.0.clone();
        Box::pin(
            async move { Ok(Box::new(filter.resolve(name.as_str()).await?.into_iter()) as Addrs) },
        )
    }
}

fn root_cause(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return format!("no answer in {} seconds", RECEIVER_TIMEOUT.as_secs());
    }
    let error = error.without_url();
    let causes =
        std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

fn signature(secret: &[u8], id: &str, timestamp: i64, body: &[u8]) -> String {
    // HMAC takes a key of any length, so this cannot fail.
    let signed = Hmac::<sha2::Sha256>::new_from_slice(secret)
        .map(|mac| mac.chain_update(format!("{id}.{timestamp}.")).chain_update(body));
    signed
        .map(|mac| format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
        .unwrap_or_default()
}
