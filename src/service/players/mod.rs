//! Players and their tokens: naming, blocking, issuing, signing out and erasing.

mod blocks;

use super::auth::new_token;
use super::live::Live;
use super::supervisor::{Next, repeat};
use super::writer::{Author, GameWriter, decide};
use super::{Error, Result};
use crate::game::{Action, GameId, Name, Occupant, PlayerId, Time};
use crate::rules::Seat;
use crate::store::auth::tokens::{self, Grant, Permissions};
use crate::store::players::{self, Player, PlayerKey, erasure};
use crate::store::{self, Priority, Store};
use futures_util::future::try_join_all;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How many of an erased player's games are ended together.
const GAMES_AT_ONCE: i64 = 100;
/// How long a request works through a long history before it leaves the rest to the background.
const ERASURE_WAIT: Duration = Duration::from_secs(5);
const ERASURE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Players {
    store: Store,
    writer: Arc<GameWriter>,
    live: Arc<Live>,
}

pub enum TokenScope {
    Player(PlayerId, Permissions),
    Game(GameId, Option<Seat>),
}

impl Players {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>, live: &Arc<Live>) -> Self {
        Self { store: store.clone(), writer: Arc::clone(writer), live: Arc::clone(live) }
    }

    /// Finishes the erasures that requests have begun.
    pub(super) async fn run(&self) {
        repeat("erasures", ERASURE_INTERVAL, async || {
            let unfinished = erasure::unfinished(&mut *self.store.acquire().await?).await?;
            let Some(player) = unfinished else { return Ok(Next::AfterInterval) };
            self.advance_erasure(player).await.map(|_| Next::AtOnce)
        })
        .await;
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

    /// A new token, and when it expires.
    pub async fn issue_token(&self, scope: TokenScope, ttl_seconds: i32) -> Result<(String, Time)> {
        let (grant, mut transaction) = match scope {
            TokenScope::Game(id, seat) => {
                let game = self.writer.load(id, Priority::Request).await?.game;
                match seat.map(|seat| &game.place(seat).occupant) {
                    Some(Occupant::Erased) => {
                        return Err(Error::invalid("seat: its player has been erased"));
                    }
                    Some(Occupant::Bot(_)) => return Err(Error::invalid("seat: a bot plays it")),
                    _ => {}
                }
                (Grant::Game { id, series: game.series, seat }, self.store.begin().await?)
            }
            TokenScope::Player(id, allow) => {
                let mut transaction = self.store.begin().await?;
                let key = players::register(&mut transaction, &id, None).await?.key;
                (Grant::Player { key, id, allow }, transaction)
            }
        };
        let (token, hash) = new_token();
        let expires_at = tokens::insert(&mut transaction, &hash, &grant, ttl_seconds).await?;
        transaction.commit().await?;
        Ok((token, expires_at))
    }

    pub async fn sign_out(&self, id: &PlayerId) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let Some(player) = players::find(&mut transaction, id).await? else { return Ok(()) };
        tokens::revoke_own(&mut transaction, player.key).await?;
        tokens::revoke_held_seats(&mut transaction, player.key).await?;
        let in_play = store::games::in_play_of(&mut transaction, player.key, GAMES_AT_ONCE).await?;
        tokens::count_sign_out(&mut transaction).await?;
        transaction.commit().await?;
        self.live.recheck_watchers(id, &in_play);
        Ok(())
    }

    /// Ends the player's games first, and blanks the id only when none is left. An erasure that is
    /// cut short therefore leaves the id in place for the repeated request to find. After the id
    /// has gone, [`Self::run`] finishes whatever this request leaves.
    pub async fn erase(&self, id: &PlayerId) -> Result<()> {
        let Some(player) = players::find(&mut *self.store.acquire().await?, id).await? else {
            return Ok(());
        };
        loop {
            let mut transaction = self.store.begin().await?;
            if !players::lock(&mut transaction, player.key).await? {
                return Ok(());
            }
            tokens::revoke_own(&mut transaction, player.key).await?;
            let in_play =
                store::games::in_play_of(&mut transaction, player.key, GAMES_AT_ONCE).await?;
            if in_play.is_empty() {
                erasure::begin(&mut transaction, player.key).await?;
                let is_unfinished = erasure::advance(&mut transaction, player.key).await?;
                store::stats::ledger::lock(&mut transaction).await?;
                store::stats::rankings::update(&mut transaction, &[player.key]).await?;
                tokens::count_sign_out(&mut transaction).await?;
                transaction.commit().await?;
                self.live.recheck_watchers(id, &[]);
                let give_up = Instant::now() + ERASURE_WAIT;
                while is_unfinished
                    && Instant::now() < give_up
                    && self.advance_erasure(player.key).await?
                {}
                return Ok(());
            }
            tokens::count_sign_out(&mut transaction).await?;
            transaction.commit().await?;
            self.live.recheck_watchers(id, &[]);
            try_join_all(in_play.into_iter().map(|game| self.abandon(game, id))).await?;
        }
    }

    /// Returns whether games are left.
    async fn advance_erasure(&self, player: PlayerKey) -> Result<bool> {
        let mut transaction = self.store.begin().await?;
        let is_unfinished = erasure::advance(&mut transaction, player).await?;
        transaction.commit().await?;
        Ok(is_unfinished)
    }

    async fn abandon(&self, id: GameId, player: &PlayerId) -> Result<()> {
        let written =
            self.writer.change(id, Author::SERVICE, |game, context| match game.seat_of(player) {
                Some(seat) => decide(game, &Action::Abandon(seat), None, context),
                None => Ok(None),
            });
        written.await.map(drop)
    }
}
