//! Taking one tournament as far as it can go now, in one transaction.

use super::results::Results;
use super::{GAMES_AT_ONCE, winners};
use crate::game::{
    Change, Context, Event, Game, GameId, InTournament, Place, Reason, Time, TournamentId,
};
use crate::service::auth::Caller;
use crate::service::writer::{GameTransaction, GameWriter};
use crate::service::{Error, Result};
use crate::store::Store;
use crate::store::audit_log::Act;
use crate::store::games::Creation;
use crate::store::tournaments::{self, Lock, arena, entrants, events, pairings, results, tasks};
use crate::tournament::{Demotion, Meeting, Pairing, Status, Tournament};
use chrono::TimeDelta;
use std::collections::HashMap;
/// This is the most entrants that a tournament with rounds can have, so only an arena needs several steps.
const ABSENTEES_AT_ONCE: i64 = 4096;

#[derive(PartialEq, Eq)]
pub enum Request {
    WhatIsDue,
    Start(Option<Reason>),
    Cancel(Option<Reason>),
}

pub struct Step<'a> {
    transaction: GameTransaction<'a>,
    tournament: Tournament,
    now: Time,
    to_abort: Vec<GameId>,
    has_more: bool,
    /// Whether it has changed pairings or entrants, which the tournament's row does not show.
    has_changed_rows: bool,
}

pub struct Taken {
    pub tournament: Tournament,
    /// Whether another step must follow, once the games `to_abort` have been aborted.
    pub has_more: bool,
    pub to_abort: Vec<GameId>,
}

impl<'a> Step<'a> {
    pub async fn take(
        store: &Store,
        writer: &'a GameWriter,
        caller: &Caller,
        id: TournamentId,
        request: Request,
    ) -> Result<Taken> {
        let mut transaction = writer.begin(store, caller).await?;
        let (before, now) = tournaments::lock(&mut transaction, id, Lock::Progress)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        // The tasks are deleted before the games are read, so that one which is added meanwhile gets another step.
        let was_asked_for =
            request == Request::WhatIsDue && tasks::take_looks(&mut transaction, id).await?;
        let (tournament, to_abort) = (before.clone(), Vec::new());
        let mut step = Self {
            transaction,
            tournament,
            now,
            to_abort,
            has_more: false,
            has_changed_rows: false,
        };
        let is_due = before.is_due(now);
        match (before.status, request) {
            (Status::Open | Status::Running, Request::Cancel(reason)) => {
                let deed = Act::CancelTournament.in_tournament(id, None).because(reason);
                caller.record(&mut step.transaction, &deed).await?;
                step.cancel().await?
            }
            (Status::Open, Request::Start(reason)) => {
                let deed = Act::StartTournament.in_tournament(id, None).because(reason);
                caller.record(&mut step.transaction, &deed).await?;
                step.start().await?
            }
            (Status::Open, _) if is_due => step.start().await?,
            (Status::Running, Request::WhatIsDue) if !before.is_arena() => {
                step.follow_round().await?
            }
            (Status::Running, Request::WhatIsDue) if is_due => step.close_arena().await?,
            (Status::Cancelled, _) if is_due => step.clear_up().await?,
            (Status::Finished, _) if was_asked_for || before.winners.is_none() => {
                step.correct().await?
            }
            _ => {}
        }
        let Self { mut transaction, mut tournament, to_abort, has_more, has_changed_rows, .. } =
            step;
        let progress = |it: &Tournament| (it.status, it.round, it.wake_at, it.ranks_digest.clone());
        if has_changed_rows || progress(&tournament) != progress(&before) {
            tournaments::update(&mut transaction, &mut tournament).await?;
        } else if tournament.seen_seq != before.seen_seq {
            tournaments::note_seen(&mut transaction, &tournament).await?;
        }
        transaction.commit().await?;
        Ok(Taken { tournament, has_more: has_more || !to_abort.is_empty(), to_abort })
    }

    async fn start(&mut self) -> Result<()> {
        let (id, terms) = (self.tournament.id, &self.tournament.terms);
        if terms.has_check_in_opened(self.now) {
            entrants::drop_those_not_checked_in(&mut self.transaction, id).await?;
        }
        let players = match terms.ends_at() {
            Some(end) if end <= self.now => return self.cancel().await,
            Some(_) => 0,
            None => match entrants::count_active(&mut self.transaction, id, u32::MAX).await? {
                0 | 1 => return self.cancel().await,
                players => players,
            },
        };
        self.tournament.start(players, self.now);
        self.announce(Event::TournamentStarted).await?;
        if !self.tournament.is_arena() {
            entrants::seed(&mut self.transaction, id).await?;
            self.next_round().await?;
        }
        Ok(())
    }

    async fn cancel(&mut self) -> Result<()> {
        self.tournament.cancel(self.now);
        self.has_more = true;
        self.announce(Event::TournamentCancelled).await
    }

    /// Aborts a cancelled tournament's games.
    async fn clear_up(&mut self) -> Result<()> {
        self.to_abort =
            tournaments::in_play(&mut self.transaction, self.tournament.id, GAMES_AT_ONCE).await?;
        self.tournament.wake_at.take_if(|_| self.to_abort.is_empty());
        Ok(())
    }

    /// Aborts the searches, and finishes once the last game has.
    async fn close_arena(&mut self) -> Result<()> {
        let id = self.tournament.id;
        self.to_abort = arena::searches(&mut self.transaction, id, None, GAMES_AT_ONCE).await?;
        match tournaments::in_play(&mut self.transaction, id, 1).await?.is_empty() {
            true => self.finish().await,
            false => Ok(()),
        }
    }

    async fn finish(&mut self) -> Result<()> {
        let absent =
            entrants::absentees(&mut self.transaction, self.tournament.id, ABSENTEES_AT_ONCE)
                .await?;
        if !absent.is_empty() {
            results::demote(&mut self.transaction, &self.tournament, &absent, Demotion::NeverCame)
                .await?;
            // Demoting in an arena locks the ledger, for which all endings wait, so this step commits now.
            if self.tournament.is_arena() {
                self.has_more = true;
                return Ok(());
            }
        }
        self.tournament.finish(self.now);
        self.find_winners().await?;
        self.announce(Event::TournamentFinished).await
    }

    /// Announces a change of rank after the end. A tournament with no digest yet (one that finished under stored format
    /// 2) only gets its winners.
    async fn correct(&mut self) -> Result<()> {
        let before = self.tournament.ranks_digest.clone();
        self.find_winners().await?;
        if before.is_none() || before == self.tournament.ranks_digest {
            return Ok(());
        }
        self.tournament.revision += 1;
        self.announce(Event::TournamentCorrected).await
    }

    async fn find_winners(&mut self) -> Result<()> {
        let (keys, digest) = winners::find(&mut self.transaction, &self.tournament).await?;
        let ids =
            tournaments::set_winners(&mut self.transaction, self.tournament.id, &keys).await?;
        (self.tournament.winners, self.tournament.ranks_digest) = (Some(ids), Some(digest));
        Ok(())
    }

    async fn announce(&mut self, event: Event) -> Result<()> {
        Ok(events::announce(&mut self.transaction, &self.tournament, event, self.now).await?)
    }

    /// Starts the replays of aborted games and of drawn knockout games. Once the round and its pause are over, it pairs
    /// the next round or finishes.
    async fn follow_round(&mut self) -> Result<()> {
        let (id, round) = (self.tournament.id, self.tournament.round);
        let found = tournaments::read(&mut self.transaction, id).await?;
        self.tournament.seen_seq = found.ok_or(Error::NO_TOURNAMENT)?.last_end_seq;
        let results = Results::load(&mut self.transaction, &self.tournament, round..=round).await?;
        let mut crosstable = results.crosstable(&self.tournament)?;
        let deserted = results.pairings.iter().filter(|it| crosstable.is_deserted(&it.pairing));
        self.to_abort = deserted.filter_map(|it| it.game).collect();
        let replays = crosstable.replays();
        self.seat(&replays, &results).await?;
        crosstable.add(&replays);
        if !crosstable.is_round_over() {
            return Ok(());
        }
        if Some(round) >= self.tournament.terms.rounds {
            return self.finish().await;
        }
        // A round of only walkovers and byes needs no pause.
        let was_played = crosstable.pairings.iter().any(|it| it.meeting.is_game());
        let pause = TimeDelta::seconds(self.tournament.terms.round_pause_seconds.into());
        self.tournament.wake_at.get_or_insert(if was_played { self.now + pause } else { self.now });
        if self.tournament.is_due(self.now) { self.next_round().await } else { Ok(()) }
    }

    async fn next_round(&mut self) -> Result<()> {
        let results = Results::load(&mut self.transaction, &self.tournament, 1..=u16::MAX).await?;
        let crosstable = results.crosstable(&self.tournament)?;
        // Pairing a large Swiss would hold up everything else on this thread.
        let paired = tokio::task::spawn_blocking(move || crosstable.next_round()).await;
        let Some(round) = paired.map_err(|_| Error::Busy("pairing was interrupted"))? else {
            return self.finish().await;
        };
        self.seat(&round, &results).await?;
        self.tournament.round += 1;
        // A round with no game has no ending to trigger the next step, so that step is due at once.
        let has_games = round.iter().any(|it| it.meeting.is_game());
        self.tournament.wake_at = (!has_games).then_some(self.now);
        self.announce(Event::TournamentRoundStarted).await
    }

    /// Stores new pairings, and makes their games.
    async fn seat(&mut self, new: &[Pairing], results: &Results) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        self.has_changed_rows = true;
        let games = new.iter().filter(|it| it.meeting.is_game());
        let seated: Vec<_> = games
            .flat_map(|it| it.meeting.players())
            .map(|seed| results.entrants[*seed].0)
            .collect();
        let identities: HashMap<_, _> =
            seated.iter().zip(entrants::lock(&mut self.transaction, &seated).await?).collect();
        if identities.values().any(|it| it.id.is_none()) {
            return Err(Error::Busy("an entrant was erased during the pairing"));
        }
        // Read afresh, so that the pairing has taken nothing off the first move's clock.
        let context = self.transaction.context().await?;
        for chunk in new.chunks(GAMES_AT_ONCE as usize) {
            let (mut creations, mut stored) = (Vec::new(), Vec::new());
            for pairing in chunk {
                let Meeting::Game { players: seeds, starter, .. } = pairing.meeting else {
                    stored.push((*pairing, None));
                    continue;
                };
                let keys = seeds.map(|seed| results.entrants[seed].0);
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
