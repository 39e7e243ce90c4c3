//! Importing records, many to a transaction.

use super::Records;
use super::matching::{Earlier, Match, Matcher};
use crate::game::{Context, Game, GameId, Imported, Reimport, Verdict};
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey};
use crate::service::games::Answer;
use crate::service::writer::GameTransaction;
use crate::service::{Error, Result};
use crate::store::games::Creation;
use crate::store::records::imports::{self, Known};
use crate::store::{self, BatchError};
use std::collections::HashMap;

/// What importing a record would do.
pub struct Checked {
    pub verdict: Verdict,
    pub is_out_of_order: bool,
    pub changes_something: bool,
}

/// Each record's verdict and game, and how many games were out of order.
pub type Stored = (Vec<(Verdict, Game)>, usize);

impl Records {
    /// The time zone in which statistics count days.
    pub async fn time_zone(&self) -> Result<String> {
        Ok(store::stats::ledger::time_zone(&mut *self.store.acquire().await?).await?)
    }

    /// As [`Self::import_some`], but it stores nothing. One `matcher` serves all the batches of an import.
    pub async fn check(
        &self,
        records: &[&Imported],
        matcher: &mut Matcher,
    ) -> Result<Vec<Checked>> {
        let mut connection = self.store.acquire().await?;
        let matches = matcher.find(&mut connection, records).await?;
        let check = |it: &Match| Checked {
            verdict: it.verdict(),
            is_out_of_order: false,
            changes_something: !it.identities.is_empty()
                || matches!(
                    it.earlier,
                    Earlier::Stored(_, Reimport::AddsPlayers | Reimport::AddsScores)
                ),
        };
        let mut checked: Vec<_> = matches.iter().map(check).collect();
        let counted = checked
            .iter_mut()
            .zip(records)
            .filter(|(it, _)| matches!(it.verdict, Verdict::New | Verdict::Linked));
        let (counted, endings): (Vec<_>, Vec<_>) =
            counted.filter_map(|(it, record)| Some((it, record.counted_between()?))).unzip();
        let are_out_of_order = store::stats::are_out_of_order(&mut connection, &endings).await?;
        counted.into_iter().zip(are_out_of_order).for_each(|(it, is)| it.is_out_of_order = is);
        Ok(checked)
    }

    /// Imports the records that can be, in their order and in one commit.
    pub async fn import_some(&self, records: &[&Imported]) -> Result<Stored> {
        let mut transaction = self.writer.begin(&self.store, Caller::SERVICE).await?;
        let stored = import(&mut transaction, records, Matcher::default()).await?;
        transaction.commit().await?;
        Ok(stored)
    }

    /// Imports all of the records, oldest first, or none. The answer is the last one's game, and how many were new.
    pub async fn import_all(
        &self,
        caller: &Caller,
        records: &[Imported],
        key: Option<IdempotencyKey>,
    ) -> Result<(Answer, usize)> {
        let claim = key.map(|key| key.claim(caller));
        let mut in_order: Vec<_> = records.iter().enumerate().collect();
        in_order.sort_by_key(|(_, record)| record.turn_to_be_counted());
        let (places, records): (Vec<_>, Vec<_>) = in_order.into_iter().unzip();
        let attempt = async {
            let mut transaction = self.writer.begin(&self.store, caller).await?;
            let (games, _) = import(&mut transaction, &records, Matcher::for_a_request()).await?;
            if let Some(refusal) = records
                .iter()
                .zip(&games)
                .find_map(|(record, (verdict, _))| verdict.refusal(record))
            {
                return Err(Error::BadRecord(refusal));
            }
            let new = games.iter().filter(|(verdict, _)| *verdict == Verdict::New).count();
            let last = places.iter().zip(games).max_by_key(|(place, _)| **place);
            let (_, (_, last)) =
                last.ok_or_else(|| Error::BadRecord("the record: has no game".to_owned()))?;
            idempotency::claim(&mut transaction, claim.as_ref(), last.id.0).await?;
            transaction.commit().await?;
            Ok((last, new))
        };
        let id = match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now((game, 0)) => game.id,
            Once::Now((game, new)) => return Ok((Answer::created(game), new)),
            Once::Before(id) => GameId(id),
        };
        Ok((Answer::existing(self.writer.load(caller, id).await?.game), 0))
    }
}

async fn import(
    transaction: &mut GameTransaction<'_>,
    records: &[&Imported],
    mut matcher: Matcher,
) -> Result<Stored> {
    imports::lock(transaction).await?;
    let matches = matcher.find(transaction, records).await?;
    let context = transaction.context().await?;
    let (mut new, mut replaced, mut rescored) = (Vec::<Creation>::new(), Vec::new(), Vec::new());
    let (mut games, mut identities) = (Vec::<(Verdict, Game)>::new(), HashMap::new());
    for (record, found) in records.iter().zip(matches) {
        let create = || {
            Creation::new(
                record.to_change(&Context { random: rand::random(), ..context }),
                [None; 2],
            )
        };
        let mut add = |creation: Creation| {
            let game = creation.change.game.clone();
            new.push(creation);
            game
        };
        let game = match &found.earlier {
            Earlier::Nothing => add(create()),
            Earlier::Stored(earlier, Reimport::AddsPlayers) => {
                let mut creation = create();
                creation.change.game.take_place_of(earlier);
                replaced.push(earlier.id);
                add(creation)
            }
            Earlier::Stored(voided, Reimport::Mends) => {
                let mut creation = create();
                let erased = creation.change.game.keep_erased_from(voided);
                creation.players = store::players::in_seats(transaction, voided.id, erased).await?;
                add(creation)
            }
            Earlier::Stored(earlier, Reimport::AddsScores) => {
                rescored.push(earlier.with_reported_scores(record.reported_scores, &context));
                Game::clone(earlier)
            }
            Earlier::Stored(earlier, _) => Game::clone(earlier),
            Earlier::Record(place, _) => games[*place].1.clone(),
        };
        let known = Known { game: game.id, has_record_id: record.record_id.is_some() };
        found
            .identities
            .iter()
            .for_each(|identity| _ = identities.entry(*identity).or_insert(known));
        games.push((found.verdict(), game));
    }
    imports::store(transaction, identities).await?;
    // Storing them has given unnamed seats their players' names.
    let (named, out_of_order) = transaction.import(new, &replaced).await?;
    let mut named: HashMap<_, _> = named.into_iter().map(|game| (game.id, game)).collect();
    for (_, game) in games.iter_mut().rev() {
        named.remove(&game.id).into_iter().for_each(|named| *game = named);
    }
    if !transaction.update_rows(rescored).await? {
        return Err(BatchError::Overloaded.into());
    }
    Ok((games, out_of_order))
}
