//! Taking one tournament as far as it can go now, in one transaction.

use super::standings;
use crate::game::{Change, Context, Event, Game, InTournament, Place, Time, TournamentId};
use crate::service::auth::Caller;
use crate::service::writer::{GameTransaction, GameWriter};
use crate::service::{Error, Result};
use crate::store::Store;
use crate::store::games::Creation;
use crate::store::players::PlayerKey;
use crate::store::tournaments::{self, Lock, entrants, pairings};
use crate::tournament::{Crosstable, Meeting, Pairing, Status, Tournament};
use chrono::TimeDelta;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// Keeps each statement of a large round small.
const GAMES_AT_ONCE: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    WhatIsDue,
    Start,
    Cancel,
}

pub struct Step<'a> {
    transaction: GameTransaction<'a>,
    tournament: Tournament,
    now: Time,
}

impl<'a> Step<'a> {
    /// Returns the tournament after it, and the time.
    pub async fn take(
        store: &Store,
        writer: &'a GameWriter,
        id: TournamentId,
        request: Request,
    ) -> Result<(Tournament, Time)> {
        let mut transaction = writer.begin(store, Caller::SERVICE).await?;
        let before = tournaments::lock(&mut transaction, id, Lock::Progress)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        let now = transaction.context().await?.now;
        let mut step = Self { transaction, tournament: before.clone(), now };
        let is_due = before.is_due(now);
        match (before.status, request) {
            (Status::Open | Status::Running, Request::Cancel) => step.cancel().await?,
            (Status::Open, _) if is_due || request == Request::Start => step.start().await?,
            (Status::Running, Request::WhatIsDue) if !before.is_arena() => {
                step.follow_round().await?
            }
            (Status::Running, Request::WhatIsDue) if is_due && step.is_idle().await? => {
                step.finish().await?
            }
            (Status::Cancelled, _) if is_due && step.is_idle().await? => {
                step.tournament.wake_at = None
            }
            _ => {}
        }
        let Self { mut transaction, mut tournament, now } = step;
        let progress = |it: &Tournament| (it.status, it.round, it.wake_at, it.seen_seq);
        if progress(&tournament) != progress(&before) {
            tournaments::update(&mut transaction, &mut tournament).await?;
        }
        transaction.commit().await?;
        Ok((tournament, now))
    }

    async fn is_idle(&mut self) -> Result<bool> {
        Ok(tournaments::in_play(&mut self.transaction, self.tournament.id, 1).await?.is_empty())
    }

    async fn start(&mut self) -> Result<()> {
        let (id, is_arena) = (self.tournament.id, self.tournament.is_arena());
        let players =
            entrants::count_active(&mut self.transaction, id, if is_arena { 2 } else { u32::MAX })
                .await?;
        if players < 2 || self.tournament.terms.ends_at().is_some_and(|end| end <= self.now) {
            return self.cancel().await;
        }
        self.tournament.start(players, self.now);
        self.announce(Event::TournamentStarted, &[]).await?;
        if !is_arena {
            entrants::seed(&mut self.transaction, id).await?;
            self.next_round().await?;
        }
        Ok(())
    }

    async fn cancel(&mut self) -> Result<()> {
        self.tournament.cancel(self.now);
        self.announce(Event::TournamentCancelled, &[]).await
    }

    async fn finish(&mut self) -> Result<()> {
        self.tournament.finish(self.now);
        let winners = standings::winners(&mut self.transaction, &self.tournament).await?;
        self.announce(Event::TournamentFinished, &winners).await
    }

    async fn announce(&mut self, event: Event, winners: &[PlayerKey]) -> Result<()> {
        Ok(tournaments::announce(&mut self.transaction, &self.tournament, event, winners, self.now)
            .await?)
    }

    /// Has games played again that must be, and goes on once the round is over and the pause too.
    async fn follow_round(&mut self) -> Result<()> {
        // Before the games are read, so that no ending can be taken for seen that was not.
        self.tournament.seen_seq =
            tournaments::last_end_seq(&mut self.transaction, self.tournament.id).await?;
        let round = self.tournament.round;
        let (mut crosstable, players) = self.crosstable(round..=round).await?;
        let replays = crosstable.replays();
        self.seat(&replays, &players).await?;
        crosstable.add(&replays);
        if !crosstable.is_round_over() {
            return Ok(());
        }
        if Some(round) >= self.tournament.terms.rounds {
            return self.finish().await;
        }
        // A round of walkovers has left nobody to rest.
        let was_played = crosstable.pairings.iter().any(|it| it.meeting.is_game());
        let pause = TimeDelta::seconds(self.tournament.terms.round_pause_seconds.into());
        self.tournament.wake_at.get_or_insert(if was_played { self.now + pause } else { self.now });
        if self.tournament.is_due(self.now) { self.next_round().await } else { Ok(()) }
    }

    async fn next_round(&mut self) -> Result<()> {
        let (crosstable, players) = self.crosstable(1..=self.tournament.round).await?;
        // Pairing a large Swiss would hold up everything else on this thread.
        let paired = tokio::task::spawn_blocking(move || crosstable.next_round()).await;
        let Some(round) = paired.map_err(|_| Error::Busy("pairing was interrupted"))? else {
            return self.finish().await;
        };
        self.seat(&round, &players).await?;
        self.tournament.round += 1;
        // With no game, no ending would bring the next step about.
        let has_games = round.iter().any(|it| it.meeting.is_game());
        self.tournament.wake_at = (!has_games).then_some(self.now);
        self.announce(Event::TournamentRoundStarted, &[]).await
    }

    /// These rounds, and the players in the order of their seeds.
    async fn crosstable(
        &mut self,
        rounds: RangeInclusive<u16>,
    ) -> Result<(Crosstable, Vec<PlayerKey>)> {
        let (crosstable, entrants) =
            standings::crosstable(&mut self.transaction, &self.tournament, rounds).await?;
        Ok((crosstable, entrants.iter().map(|it| it.player).collect()))
    }

    /// Stores new pairings, and makes their games.
    async fn seat(&mut self, new: &[Pairing], players: &[PlayerKey]) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let games = new.iter().filter(|it| it.meeting.is_game());
        let seated: Vec<_> =
            games.flat_map(|it| it.meeting.players()).map(|seed| players[*seed]).collect();
        let identities: HashMap<_, _> =
            seated.iter().zip(entrants::lock(&mut self.transaction, &seated).await?).collect();
        if identities.values().any(|it| it.id.is_none()) {
            return Err(Error::Busy("an entrant was erased during the pairing"));
        }
        // Read afresh, so that the pairing has taken nothing off the first move's clock.
        let context = self.transaction.context().await?;
        for chunk in new.chunks(GAMES_AT_ONCE) {
            let (mut creations, mut stored) = (Vec::new(), Vec::new());
            for pairing in chunk {
                let Meeting::Game { players: seeds, starter, .. } = pairing.meeting else {
                    stored.push((*pairing, None));
                    continue;
                };
                let keys = seeds.map(|seed| players[seed]);
                let seats = keys
                    .map(|key| identities.get(&key).cloned().unwrap_or_default())
                    .map(|it| Place::taken(it.id, it.name));
                let setup = self.tournament.terms.game(
                    InTournament { id: self.tournament.id, round: Some(pairing.round) },
                    seats,
                    starter,
                );
                let game = Game::new(setup, &Context { random: rand::random(), ..context });
                stored.push((*pairing, Some(game.id)));
                creations.push(Creation::new(Change::creating(game), keys.map(Some)));
            }
            self.transaction.insert_all(creations).await?;
            pairings::put(&mut self.transaction, self.tournament.id, &stored).await?;
        }
        Ok(())
    }
}
