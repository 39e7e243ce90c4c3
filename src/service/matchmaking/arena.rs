//! What a batch does differently when its pool is an arena.

use crate::game::{Game, GameId, Time, TournamentId};
use crate::rules::Seat;
use crate::service::{Error, Result};
use crate::store::matchmaking::Searcher;
use crate::store::players::PlayerKey;
use crate::store::tournaments::{self, arena};
use crate::store::{self, Connection, Transaction};
use crate::tournament::Tournament;
use std::cmp::Ordering;
use std::collections::HashMap;

pub struct Arena {
    tournament: Tournament,
    /// For each entrant who has been looked up: the games that they started, less those that their opponents did.
    start_balances: HashMap<PlayerKey, i64>,
    /// The games that this batch begins, each with its starter first.
    meetings: Vec<(GameId, [PlayerKey; 2])>,
}

impl Arena {
    /// The transaction must have locked the arena's row already.
    pub async fn read(transaction: &mut Transaction<'_>, id: TournamentId) -> Result<Self> {
        let tournament = tournaments::find(transaction, id).await?.ok_or(Error::NO_TOURNAMENT)?;
        Ok(Self { tournament, start_balances: HashMap::new(), meetings: Vec::new() })
    }

    pub const fn first_move_seconds(&self) -> Option<i32> {
        self.tournament.terms.first_move_seconds
    }

    pub fn admit(&self, searcher: &Searcher, now: Time) -> Result<()> {
        if !self.tournament.takes_searches(now) {
            Err(Error::TournamentNotRunning)
        } else if !searcher.is_entrant {
            Err(Error::Forbidden(
                "tournament_id: the player has not entered this arena, or has withdrawn",
            ))
        } else {
            Ok(())
        }
    }

    pub async fn may_meet(
        &mut self,
        connection: &mut Connection,
        pairs: &[[PlayerKey; 2]],
    ) -> store::Result<Vec<bool>> {
        let most = self.tournament.terms.max_games_per_pair().unwrap_or(0);
        let prospects = arena::prospects(connection, self.tournament.id, pairs, most).await?;
        for (pair, prospect) in pairs.iter().zip(&prospects) {
            self.start_balances.extend(pair.iter().copied().zip(prospect.start_balances));
        }
        Ok(prospects.iter().map(|it| it.may_meet).collect())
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
        if self.meetings.is_empty() {
            return Ok(());
        }
        Ok(arena::note_meetings(connection, self.tournament.id, &self.meetings).await?)
    }
}
