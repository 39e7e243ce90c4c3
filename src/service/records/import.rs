//! Importing records, many to a transaction.

use super::Records;
use crate::game::{Change, Context, Game, GameId, Imported, Metadata, Rematch, State};
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey, sha256};
use crate::service::games::Answer;
use crate::service::writer::GameTransaction;
use crate::service::{Error, Result};
use crate::store;
use crate::store::records::imports::{self, Identity};
use std::collections::HashMap;

/// What an unfinished record with no id becomes when it is imported again. An ended one is always the same game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unfinished {
    /// One more game to play on from there.
    NewGame,
    SameGame,
}

pub enum Import {
    New(Game),
    /// It had been imported without its players, and has them now.
    Linked(Game),
    Known(Game),
    /// Its `game_id` is that of a game with other moves or another result.
    Conflict,
}

pub const CONFLICT: &str = "game_id: a game with this id has other moves or another result";

impl Records {
    /// Imports the records that can be, in one commit, and says what became of each.
    pub async fn import_some(&self, records: &[Imported]) -> Result<Vec<Import>> {
        let mut transaction = self.writer.begin(&self.store, Caller::SERVICE).await?;
        let imports = import(&mut transaction, records, Unfinished::SameGame).await?;
        transaction.commit().await?;
        Ok(imports)
    }

    /// Imports all of the records or none. The answer is the last one's game, and how many were new.
    pub async fn import_all(
        &self,
        caller: &Caller,
        records: &[Imported],
        key: Option<IdempotencyKey>,
    ) -> Result<(Answer, usize)> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = async {
            let mut transaction = self.writer.begin(&self.store, caller).await?;
            let (mut last, mut new) = (None, 0);
            for (record, import) in
                records.iter().zip(import(&mut transaction, records, Unfinished::NewGame).await?)
            {
                new += usize::from(matches!(import, Import::New(_)));
                let (Import::New(game) | Import::Linked(game) | Import::Known(game)) = import
                else {
                    let id = record.link.as_ref().map_or("", |link| &link.record_id);
                    return Err(Error::BadRecord(format!("{CONFLICT} ({id:?})")));
                };
                last = Some(game);
            }
            let last = last.ok_or_else(|| {
                Error::BadRecord("the record: has a header, but no game".to_owned())
            })?;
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
    records: &[Imported],
    unfinished: Unfinished,
) -> Result<Vec<Import>> {
    let context = transaction.context().await?;
    let mut changes: Vec<Change> = records
        .iter()
        .map(|it| it.to_change(&Context { random: rand::random(), ..context }))
        .collect();
    let ids = identify(transaction, records, &changes, unfinished).await?;
    let is_new: Vec<bool> =
        ids.iter().zip(&changes).map(|(id, change)| *id == change.game.id).collect();

    let linked = link_earlier_imports(transaction, records, &mut changes, &is_new).await?;
    let ids: Vec<GameId> = ids.iter().map(|id| linked.get(id).copied().unwrap_or(*id)).collect();
    let replaced: Vec<GameId> = linked.into_values().collect();
    let new: Vec<_> = changes
        .into_iter()
        .zip(&is_new)
        .filter_map(|(change, is_new)| is_new.then_some(change))
        .collect();
    let mut stored =
        if new.is_empty() { Vec::new() } else { transaction.import(new, &replaced).await? }
            .into_iter();

    let known: Vec<_> =
        ids.iter().zip(&is_new).filter_map(|(id, is_new)| (!is_new).then_some(*id)).collect();
    let known = store::games::moves::load_whole(transaction, &known).await?;
    let outcome = |((record, id), is_new): ((&Imported, &GameId), bool)| {
        Ok(match (is_new.then(|| stored.next()).flatten(), known.get(id)) {
            (Some(game), _) if replaced.contains(id) => Import::Linked(game),
            (Some(game), _) => Import::New(game),
            (None, Some((game, moves)))
                if record.link.is_none() || record.agrees_with(game, moves) =>
            {
                Import::Known(game.clone())
            }
            (None, Some(_)) => Import::Conflict,
            (None, None) => return Err(store::Error::Corrupt("import").into()),
        })
    };
    records.iter().zip(&ids).zip(is_new).map(outcome).collect()
}

/// The game of each record: the one that it has become before, or else that of its change.
async fn identify(
    transaction: &mut GameTransaction<'_>,
    records: &[Imported],
    changes: &[Change],
    unfinished: Unfinished,
) -> Result<Vec<GameId>> {
    let own_id = |record: &Imported| record.link.as_ref()?.record_id.parse().ok().map(GameId);
    let named: Vec<_> = records.iter().filter_map(own_id).map(|id| (id, 0)).collect();
    let existing = if named.is_empty() {
        Vec::new()
    } else {
        store::games::newer_than(transaction, &named).await?
    };

    let (mut ids, mut places, mut claims) = (Vec::new(), Vec::new(), Vec::new());
    for (place, (record, change)) in records.iter().zip(changes).enumerate() {
        let own = own_id(record).filter(|id| existing.contains(id));
        ids.push(own.unwrap_or(change.game.id));
        if own.is_none()
            && (record.link.is_some()
                || record.ending.is_some()
                || unfinished == Unfinished::SameGame)
        {
            places.push(place);
            claims.push((identity(record), change.game.id));
        }
    }
    let is_linked = records.iter().any(|record| record.link.is_some());
    for (place, id) in
        places.into_iter().zip(imports::claim(transaction, &claims, is_linked).await?)
    {
        ids[place] = id;
    }
    Ok(ids)
}

/// Gives each new record that was once imported without its players that game's id. Returns those ids by
/// the ones that they replace.
async fn link_earlier_imports(
    transaction: &mut GameTransaction<'_>,
    records: &[Imported],
    changes: &mut [Change],
    is_new: &[bool],
) -> Result<HashMap<GameId, GameId>> {
    let places = (0..records.len()).filter(|place| {
        is_new[*place] && records[*place].link.is_some() && records[*place].ending.is_some()
    });
    let (places, contents): (Vec<_>, Vec<_>) =
        places.map(|place| (place, sha256(&records[place].identity()))).unzip();
    let mut linked = HashMap::new();
    if places.is_empty() {
        return Ok(linked);
    }
    let mut unlinked = imports::take_unlinked(transaction, &contents).await?;
    for (&place, content) in places.iter().zip(&contents) {
        let Some(id) = unlinked.remove(&content[..]) else { continue };
        let earlier = store::games::load(transaction, &[id])
            .await?
            .pop()
            .ok_or(store::Error::Corrupt("import"))?
            .game;
        imports::redirect(transaction, &identity(&records[place]), id).await?;
        linked.insert(changes[place].game.id, id);
        carry_over(earlier, &mut changes[place].game);
    }
    // So that the same record without its players finds this game too.
    let claims: Vec<_> =
        contents.into_iter().zip(places.iter().map(|place| changes[*place].game.id)).collect();
    imports::claim(transaction, &claims, true).await?;
    Ok(linked)
}

/// Keeps what has happened here to a game since it was first imported.
fn carry_over(earlier: Game, game: &mut Game) {
    (game.id, game.series, game.version) = (earlier.id, earlier.series, earlier.version + 1);
    (game.visibility, game.voiding) = (earlier.visibility, earlier.voiding.or(game.voiding.take()));
    if earlier.metadata != Metadata::default() {
        game.metadata = earlier.metadata;
    }
    if let (State::Finished { rematch, .. }, Some(id)) =
        (&mut game.state, earlier.state.rematch_game_id())
    {
        *rematch = Rematch::Made(id);
    }
}

fn identity(record: &Imported) -> Identity {
    sha256(
        &record
            .link
            .as_ref()
            .map_or_else(|| record.identity(), |link| format!("game_id {}", link.record_id)),
    )
}
