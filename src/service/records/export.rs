//! All ended games as NDJSON, a page at a time. No connection is held between pages.

use super::Records;
use crate::game::{GameId, Time};
use crate::service::Result;
use crate::service::games::checked_times;
use crate::store::games::Filter;
use crate::store::records::exports::Ended;
use crate::store::{self, Connection};
use crate::view::{Audience, ExportedReplay, Replay};

const GAMES_A_PAGE: i64 = 200;
/// Keeps a page of large boards as small in memory as one of small boards.
const MOVES_A_PAGE: usize = 8000;

pub struct Export {
    filter: Filter,
    times: [Option<Time>; 2],
    after: i64,
    /// The last ending when the export began, so that it ends even while games keep ending.
    last: i64,
}

impl Export {
    /// How many endings are left to look at, at most.
    pub fn left(&self) -> u64 {
        self.last.saturating_sub(self.after).try_into().unwrap_or(0)
    }
}

impl Records {
    /// An export of the games that ended after `cursor`, which is an `end_seq`.
    pub async fn start_export(&self, filter: Filter, cursor: Option<i64>) -> Result<Export> {
        let mut connection = self.store.acquire().await?;
        let times = checked_times(&mut connection, &filter).await?;
        let last = store::stats::ledger::last_end_seq(&mut connection).await?;
        Ok(Export { filter, times, after: cursor.unwrap_or(0), last })
    }

    /// The next lines, or `None` at the end.
    pub async fn continue_export(&self, export: &mut Export) -> Result<Option<Vec<u8>>> {
        while export.left() > 0 {
            let mut connection = self.store.acquire().await?;
            let mut page = store::records::exports::ended_after(
                &mut connection,
                &export.filter,
                export.times,
                export.after,
                GAMES_A_PAGE,
            )
            .await?;
            let mut moves = 0;
            page.retain(|it| {
                let fits = it.end_seq <= export.last && moves < MOVES_A_PAGE;
                moves += if it.wanted { usize::from(it.ply.unsigned_abs()) } else { 0 };
                fits
            });
            export.after = page.last().map_or(export.last, |it| it.end_seq);
            page.retain(|it| it.wanted);
            if !page.is_empty() {
                return Ok(Some(lines(&mut connection, &page).await?));
            }
        }
        Ok(None)
    }
}

async fn lines(connection: &mut Connection, page: &[Ended]) -> Result<Vec<u8>> {
    let ids: Vec<GameId> = page.iter().map(|it| it.id).collect();
    let mut by_id = store::games::moves::load_whole(connection, &ids).await?;

    let mut lines = Vec::new();
    for ended in page {
        let (game, moves) = by_id.remove(&ended.id).ok_or(store::Error::Corrupt("game"))?;
        let replay = Replay::new(&game, moves, Audience::Owner);
        let line = ExportedReplay { replay, cursor: ended.end_seq.to_string() };
        serde_json::to_writer(&mut lines, &line).map_err(|_| store::Error::Corrupt("game"))?;
        lines.push(b'\n');
    }
    Ok(lines)
}
