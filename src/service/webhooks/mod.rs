//! Registering webhooks, and their delivery log.

mod address;
mod body;
mod outbox;
mod sender;

pub use address::AddressFilter;
pub(super) use outbox::Outbox;

use super::auth::idempotency::{self, Once};
use super::auth::{Caller, IdempotencyKey};
use super::page::Page;
use super::{Error, Result};
use crate::game::{Event, time_ordered_id};
use crate::store::audit_log::{Act, Deed};
use crate::store::webhooks::deliveries::{self, Delivery};
use crate::store::webhooks::{self, Webhook};
use crate::store::{self, Store, Transaction};
use address::Unreachable;
use std::time::Duration;
use url::Url;
use uuid::Uuid;

const MAX_WEBHOOKS: i64 = 20;
const MAX_URL_BYTES: usize = 2048;
const RESOLVE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Webhooks {
    store: Store,
    addresses: AddressFilter,
}

impl Webhooks {
    pub(super) fn new(store: &Store, addresses: AddressFilter) -> Self {
        Self { store: store.clone(), addresses }
    }

    pub async fn create(
        &self,
        caller: &Caller,
        url: &str,
        mut events: Vec<Event>,
        auto_disable: bool,
        key: Option<IdempotencyKey>,
    ) -> Result<Webhook> {
        events.sort();
        events.dedup();
        if events.is_empty() {
            return Err(Error::invalid("events: must name at least one event"));
        }
        let url = self.checked_url(url).await?.into();
        let claim = key.map(|key| key.claim(caller));
        let attempt = async {
            let mut transaction = self.store.begin().await?;
            let created_at = store::now(&mut transaction).await?;
            let id = time_ordered_id(created_at, rand::random());
            let webhook = Webhook {
                id,
                created_at,
                url,
                secret: new_secret(),
                events,
                auto_disable,
                disabled_at: None,
            };
            idempotency::claim(&mut transaction, claim.as_ref(), id).await?;
            if !webhooks::insert(&mut transaction, &webhook, MAX_WEBHOOKS).await? {
                return Err(Error::Invalid(format!(
                    "there may be at most {MAX_WEBHOOKS} webhooks; delete one first"
                )));
            }
            commit(transaction, caller, true).await.and(Ok(webhook))
        };
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(webhook) => Ok(webhook),
            Once::Before(id) => self.get(id).await,
        }
    }

    /// Newest first, from before `cursor`.
    pub async fn list(&self, cursor: Option<Uuid>, limit: u8) -> Result<Page<Webhook, Uuid>> {
        let mut all = webhooks::all(&mut *self.store.acquire().await?).await?;
        all.retain(|webhook| cursor.is_none_or(|cursor| webhook.id < cursor));
        Ok(Page::cut(all, limit, |webhook| webhook.id))
    }

    pub async fn get(&self, id: Uuid) -> Result<Webhook> {
        let all = webhooks::all(&mut *self.store.acquire().await?).await?;
        all.into_iter().find(|webhook| webhook.id == id).ok_or(Error::NotFound("webhook"))
    }

    pub async fn update(
        &self,
        caller: &Caller,
        id: Uuid,
        enabled: Option<bool>,
        auto_disable: Option<bool>,
    ) -> Result<Webhook> {
        let mut transaction = self.store.begin().await?;
        let has_changed = webhooks::update(&mut transaction, id, enabled, auto_disable).await?;
        commit(transaction, caller, has_changed).await?;
        self.get(id).await
    }

    /// Gives the webhook a new secret, unless this request has done so before.
    pub async fn rotate_secret(
        &self,
        caller: &Caller,
        id: Uuid,
        key: Option<IdempotencyKey>,
    ) -> Result<Webhook> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = async {
            let mut transaction = self.store.begin().await?;
            idempotency::claim(&mut transaction, claim.as_ref(), id).await?;
            if !webhooks::rotate_secret(&mut transaction, id, &new_secret()).await? {
                return Err(Error::NotFound("webhook"));
            }
            commit(transaction, caller, true).await
        };
        idempotency::once(&self.store, claim.as_ref(), attempt).await?;
        self.get(id).await
    }

    pub async fn delete(&self, caller: &Caller, id: Uuid) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let was_there = webhooks::delete(&mut transaction, id).await?;
        commit(transaction, caller, was_there).await
    }

    /// Newest first, from `cursor` on.
    pub async fn deliveries(
        &self,
        webhook: Uuid,
        cursor: Option<Uuid>,
        limit: u8,
    ) -> Result<Page<Delivery, Uuid>> {
        self.get(webhook).await?;
        let mut connection = self.store.acquire().await?;
        let (newest, wanted) = (cursor.unwrap_or(Uuid::max()), i64::from(limit) + 1);
        let mut items = deliveries::list(&mut connection, webhook, newest, wanted).await?;
        let next = items.get(usize::from(limit)).map(|delivery| delivery.id);
        items.truncate(limit.into());
        Ok(Page { items, next })
    }

    pub async fn redeliver(&self, webhook: Uuid, id: Uuid) -> Result<Delivery> {
        self.get(webhook).await?;
        let mut connection = self.store.acquire().await?;
        let found = deliveries::requeue(&mut connection, webhook, id).await?;
        let delivery = deliveries::list(&mut connection, webhook, id, 1).await?.pop();
        delivery.filter(|_| found).ok_or(Error::NotFound("delivery"))
    }

    async fn checked_url(&self, text: &str) -> Result<Url> {
        let is_web = |url: &Url| {
            matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES
        };
        let url = Url::parse(text).ok().filter(is_web).ok_or_else(|| {
            Error::Invalid(format!(
                "url: must be an http or https URL of at most {MAX_URL_BYTES} bytes"
            ))
        })?;
        let filter = &self.addresses;
        let checked = match url.domain() {
            None => filter.check_literal(&url),
            Some(name) => tokio::time::timeout(RESOLVE_TIMEOUT, filter.resolve(name))
                .await
                .map_or(Ok(()), |it| it.map(drop)),
        };
        match checked {
            Err(refused @ Unreachable::Refused) => Err(Error::Invalid(format!("url: {refused}"))),
            // A name may not be set up yet. Every connection checks it again.
            Ok(()) | Err(Unreachable::Unresolved) => Ok(url),
        }
    }
}

async fn commit(
    mut transaction: Transaction<'_>,
    caller: &Caller,
    has_changed: bool,
) -> Result<()> {
    if has_changed {
        caller
            .record(&mut transaction, &Deed { act: Act::ChangeWebhook, ..Deed::default() })
            .await?;
    }
    Ok(transaction.commit().await?)
}

fn new_secret() -> Vec<u8> {
    rand::random::<[u8; 32]>().into()
}
