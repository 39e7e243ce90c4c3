//! One event stream: one caller following all of one player's games.

use super::attendance::Following;
use super::mailbox::{Mailbox, Step};
use super::slots::Slot;
use super::{HEARTBEAT, Live};
use crate::game::{Game, GameId, PlayerId, Status};
use crate::service::auth::Caller;
use crate::service::{Error, Result};
use crate::store::games::Filter;
use crate::store::live::{self, Checkpoint};
use crate::store::tournaments::events::{self, Happening};
use crate::store::{self, Priority, players};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

const MAX_SNAPSHOT_GAMES: i64 = 1000;
/// A snapshot is read as fast as its client takes it, so one who takes nothing holds only this many games.
const SNAPSHOT_PART: usize = 25;

pub struct PlayerWatcher {
    live: Arc<Live>,
    caller: Caller,
    mailbox: Arc<Mailbox>,
    opened: Checkpoint,
    /// The games of the snapshot that have not been read yet, oldest first.
    unread: Vec<GameId>,
    /// Games that have been taken from the mailbox and not sent yet. They stay here while the database is unavailable.
    untold: Vec<Arc<Game>>,
    untold_happenings: Vec<Arc<Happening>>,
    following: HashMap<GameId, Following>,
    _slot: Slot,
}

impl Live {
    /// The first part of a player's games in play, and the watcher that has the rest and all that happens after.
    pub async fn follow_player(
        self: Arc<Self>,
        caller: Caller,
        id: PlayerId,
    ) -> Result<(Vec<Game>, PlayerWatcher)> {
        caller.acting_player(Some(id.clone()))?;
        let _slot = self.slots.take(&caller)?;
        let mut connection = self.store.acquire().await?;
        let key = players::find(&mut connection, &id).await?.ok_or(Error::PlayerNotFound)?.key;
        // The mailbox opens before anything is read, so that no change falls between the two.
        let mailbox = self.hub.players.open(id.clone(), key);
        let opened = live::checkpoint(&mut connection).await?;
        let versions = live::versions_of(&mut connection, &[(key, opened)]).await?;
        mailbox.set_told(versions.into_iter().map(|(_, game, version)| (game, version)));

        for (happening, _) in events::of_players(&mut connection, &[key], opened.at).await? {
            mailbox.put_happening(&Arc::new(happening));
        }
        // Those events came before the stream opened, so they are marked as seen and dropped.
        mailbox.take_happenings();

        let in_play =
            Filter { statuses: vec![Status::Waiting, Status::Active], ..Filter::default() };
        let all = GameId(Uuid::nil())..GameId(Uuid::max());
        let mut unread =
            store::games::list_for_player(&mut connection, &id, &in_play, all, MAX_SNAPSHOT_GAMES)
                .await?;
        drop(connection);
        unread.sort();
        *mailbox.polled.lock() = Some(opened);
        let (following, untold, untold_happenings) = Default::default();
        let mut watcher = PlayerWatcher {
            following,
            live: self,
            caller,
            mailbox,
            opened,
            unread,
            untold,
            untold_happenings,
            _slot,
        };
        Ok((watcher.read_part().await?, watcher))
    }
}

impl PlayerWatcher {
    /// The next games of the snapshot, or `None` once it is whole.
    pub async fn more_of_snapshot(&mut self) -> Result<Option<Vec<Game>>> {
        if self.unread.is_empty() {
            return Ok(None);
        }
        let _turn = self.live.auth.turn_of(&self.caller).await;
        self.read_part().await.map(Some)
    }

    async fn read_part(&mut self) -> Result<Vec<Game>> {
        let Self { live, caller, unread, .. } = self;
        let ids = unread.split_off(unread.len().saturating_sub(SNAPSHOT_PART));
        let loaded = store::games::load(&mut *live.store.acquire().await?, &ids).await?;
        let revocations = loaded.first().map(|it| it.revocations);
        live.auth.tokens.confirm(caller, revocations, Priority::Request).await?;
        let mut games: Vec<_> =
            loaded.into_iter().map(|it| it.game).filter(|game| game.state.in_play()).collect();
        games.sort_by_key(|game| Reverse(game.id));
        self.mailbox.set_told(games.iter().map(|game| (game.id, game.version)));
        self.following
            .extend(games.iter().filter_map(|it| Some((it.id, live.attendance.note(caller, it)?))));
        Ok(games)
    }
    /// Waits for steps of which at least one `is_wanted`, or until a heartbeat is due. Returns `None` once the token
    /// has expired or been revoked, the client is too far behind, or the service is stopping.
    pub async fn next(&mut self, is_wanted: impl Fn(&Step) -> bool) -> Option<Vec<Step>> {
        let heartbeat = Instant::now() + HEARTBEAT;
        loop {
            tokio::select! {
                biased;
                () = self.live.stopping.cancelled() => return None,
                () = self.caller.token_ends() => return None,
                () = async {}, if !(self.untold.is_empty() && self.untold_happenings.is_empty()) => {}
                () = self.mailbox.filled() => {
                    self.untold = self.mailbox.take()?;
                    self.untold_happenings.extend(self.mailbox.take_happenings());
                }
                () = sleep_until(heartbeat) => {}
            }
            // Boxed to keep this future small, since thousands of streams wait above.
            match Box::pin(self.tell()).await {
                Ok(steps) if !steps.iter().any(&is_wanted) && Instant::now() < heartbeat => {}
                Ok(steps) => return Some(steps),
                Err(error) => return Live::wait_out(error).await.then(Vec::new),
            }
        }
    }

    async fn tell(&mut self) -> Result<Vec<Step>> {
        // For a game that had ended before the stream opened, only the changes since it opened are sent.
        let older = self.untold.iter().filter(|it| it.created_at < self.opened.at).map(|it| it.id);
        let unmet: Vec<_> = older.filter(|id| self.mailbox.told(*id).is_none()).collect();
        if !unmet.is_empty() {
            let mut connection = self.live.store.acquire().await?;
            self.mailbox.set_told(live::versions_at(&mut connection, &unmet, self.opened).await?);
        }
        self.live.auth.tokens.confirm(&self.caller, None, Priority::Background).await?;
        for game in &self.untold {
            self.following.remove(&game.id);
            self.following
                .extend(self.live.attendance.note(&self.caller, game).map(|it| (game.id, it)));
        }
        let games = self.untold.drain(..).filter_map(|game| self.mailbox.tell(game));
        Ok(games.chain(self.untold_happenings.drain(..).map(Step::Tournament)).collect())
    }
}
