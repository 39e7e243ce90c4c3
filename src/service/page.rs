//! Lists that are read a part at a time.

use super::Result;
use super::auth::{Caller, ConcurrencyLimit, Holder, Permit};
use futures_util::{Stream, stream};

/// Some items of a list, and the cursor of the next ones if there are more.
pub struct Page<T, C> {
    pub items: Vec<T>,
    pub next: Option<C>,
}

impl<T, C> Page<T, C> {
    /// A page from a query that asked for one item more than `limit`.
    pub(super) fn cut(mut items: Vec<T>, limit: u8, cursor: impl FnOnce(&T) -> C) -> Self {
        let more = items.len() > usize::from(limit);
        items.truncate(limit.into());
        Self { next: items.last().filter(|_| more).map(cursor), items }
    }
}

/// Downloads of whole rankings. Paging would skip or repeat a player whose game ends meanwhile, so
/// each download keeps the ranking as it was at one moment, and looks names up as it goes.
#[derive(Default)]
pub struct Downloads(ConcurrencyLimit);

pub struct Download {
    _permit: Permit,
}

impl Downloads {
    /// Each holds its ranking in memory, so a player may have only a few.
    const MOST_AT_ONCE: usize = 2;

    pub fn start(&self, caller: &Caller) -> Result<Download> {
        let cause = "this player is downloading too many whole files";
        Ok(Download { _permit: self.0.acquire(Holder::from(caller), Self::MOST_AT_ONCE, cause)? })
    }
}

impl Download {
    const ROWS_AT_ONCE: usize = 1000;

    pub fn in_parts<T>(self, ranking: Vec<T>) -> impl Stream<Item = Vec<T>> {
        let next = async |(mut rest, download): (std::vec::IntoIter<T>, Self)| {
            let part: Vec<T> = rest.by_ref().take(Self::ROWS_AT_ONCE).collect();
            (!part.is_empty()).then_some((part, (rest, download)))
        };
        stream::unfold((ranking.into_iter(), self), next)
    }
}
