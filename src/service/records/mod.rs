//! Importing games from records, and exporting ended games.

mod export;
mod import;
mod matching;

pub use matching::Matcher;

use super::writer::GameWriter;
use crate::store::Store;
use std::sync::Arc;

pub struct Records {
    store: Store,
    writer: Arc<GameWriter>,
}

impl Records {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>) -> Self {
        Self { store: store.clone(), writer: Arc::clone(writer) }
    }
}
