//! Players: their names, tokens, blocks and erasure.

mod blocks;
mod erasure;
mod tokens;

pub use tokens::TokenScope;

use super::auth::Tokens;
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{Name, PlayerId};
use crate::store::Store;
use crate::store::players::{self, Player};
use std::sync::Arc;

pub struct Players {
    store: Store,
    tokens: Arc<Tokens>,
    writer: Arc<GameWriter>,
}

impl Players {
    pub(super) fn new(store: &Store, tokens: &Arc<Tokens>, writer: &Arc<GameWriter>) -> Self {
        Self { store: store.clone(), tokens: Arc::clone(tokens), writer: Arc::clone(writer) }
    }

    pub async fn get(&self, id: &PlayerId) -> Result<Player> {
        players::find(&mut *self.store.acquire().await?, id).await?.ok_or(Error::PlayerNotFound)
    }

    /// Creates a player, or renames one. With no name, an existing one is kept.
    pub async fn put(&self, id: &PlayerId, name: Option<Name>) -> Result<Player> {
        let mut transaction = self.store.begin().await?;
        let player = players::register(&mut transaction, id, name.as_ref()).await?;
        if let Some(name) = name.as_ref().filter(|name| player.name.as_ref() != Some(name)) {
            players::rename(&mut transaction, player.key, name).await?;
        }
        transaction.commit().await?;
        Ok(Player { name: name.or(player.name), ..player })
    }
}
