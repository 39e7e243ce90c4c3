//! What a batch does differently when its pool is an arena.

use crate::game::{Game, GameId, Time, TournamentId};
use crate::rules::Seat;
use crate::service::{Error, Result};
use crate::store::players::PlayerKey;
use crate::store::tournaments::{self, Lock, arena};
use crate::store::{self, Connection, Transaction};
use crate::tournament::Tournament;
use std::cmp::Ordering;
use std::collections::HashMap;

pub struct Arena {
    tournament: Tournament,
    /// Of the entrants who have been looked up: their starts, less their opponents'.
    start_balances: HashMap<PlayerKey, i64>,
    /// The games that this batch begins, each with its starter first.
    meetings: Vec<(GameId, [PlayerKey; 2])>,
}

impl Arena {
    /// Keeps the arena from ending until the commit.
    pub async fn lock(transaction: &mut Transaction<'_>, id: TournamentId) -> Result<Self> {
        let (tournament, _) = tournaments::lock(transaction, id, Lock::Searches)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        Ok(Self { tournament, start_balances: HashMap::new(), meetings: Vec::new() })
    }

    pub const fn first_move_seconds(&self) -> Option<i32> {
        self.tournament.terms.first_move_seconds
    }

    pub async fn look_up(
        &mut self,
        connection: &mut Connection,
        players: &[PlayerKey],
    ) -> Result<()> {
        self.start_balances
            .extend(arena::start_balances(connection, self.tournament.id, players).await?);
        Ok(())
    }

    /// Refuses the search of a player who has been looked up.
    pub fn admit(&self, player: PlayerKey, now: Time) -> Result<()> {
        if !self.tournament.takes_searches(now) {
            Err(Error::TournamentNotRunning)
        } else if !self.start_balances.contains_key(&player) {
            Err(Error::Forbidden(
                "tournament_id: the player has not entered this arena, or has withdrawn",
            ))
        } else {
            Ok(())
        }
    }

    pub async fn may_meet(
        &self,
        connection: &mut Connection,
        pairs: &[[PlayerKey; 2]],
    ) -> store::Result<Vec<bool>> {
        let most = self.tournament.terms.max_games_per_pair().unwrap_or(0);
        arena::may_meet(connection, self.tournament.id, pairs, most).await
    }

    /// Gives the start of a waiting game to whichever of its players is due one.
    pub fn begin(&mut self, waiting: Game, players: [PlayerKey; 2]) -> Game {
        let [one, two] = players.map(|it| self.start_balances.get(&it));
        let starter = match one.cmp(&two) {
            Ordering::Less => Seat::One,
            Ordering::Equal => waiting.first_seat,
            Ordering::Greater => Seat::Two,
        };
        self.meetings
            .push((waiting.id, [starter, starter.other()].map(|seat| players[seat.index()])));
        waiting.with_starter(starter)
    }

    pub async fn store(&self, connection: &mut Connection) -> Result<()> {
        Ok(arena::note_meetings(connection, self.tournament.id, &self.meetings).await?)
    }
}
