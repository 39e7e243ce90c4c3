//! Players: their names, tokens, blocks, suspension and erasure.

mod blocks;
mod erasure;
mod names;
mod suspension;
mod tokens;

use super::auth::Tokens;
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::PlayerId;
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
}
