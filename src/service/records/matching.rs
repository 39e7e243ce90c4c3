//! Finding out whether each record is a game that is already stored, or repeats an earlier record.

use crate::game::{Game, GameId, Imported, Reimport, Verdict};
use crate::service::Result;
use crate::service::auth::sha256;
use crate::store::records::imports::{self, Identity};
use crate::store::{self, Connection};
use std::collections::{HashMap, HashSet};

pub(super) struct Match {
    pub earlier: Earlier,
    /// The identities to store for its game, so that a later import finds it by them.
    pub identities: Vec<Identity>,
}

pub(super) enum Earlier {
    Nothing,
    Stored(Box<Game>, Reimport),
    /// The record at this index of the same batch.
    Record(usize, Reimport),
}

impl Match {
    pub fn verdict(&self) -> Verdict {
        match self.earlier {
            Earlier::Nothing => Verdict::New,
            Earlier::Stored(_, reimport) | Earlier::Record(_, reimport) => reimport.into(),
        }
    }
}

#[derive(Default)]
pub struct Matcher {
    repeats_unfinished: bool,
    /// The games that were known by their content alone, and have been matched. Each matches one record.
    claimed: HashSet<GameId>,
}

impl Matcher {
    /// Over HTTP, an unfinished record with no id makes a new game each time.
    pub fn for_a_request() -> Self {
        Self { repeats_unfinished: true, ..Self::default() }
    }

    pub(super) async fn find(
        &mut self,
        connection: &mut Connection,
        records: &[&Imported],
    ) -> Result<Vec<Match>> {
        let hashes: Vec<_> = records
            .iter()
            .map(|it| [it.identity(), it.content()].map(|text| sha256(&text)))
            .collect();
        let known = imports::find(connection, hashes.as_flattened()).await?;
        // The candidates are the game with the record's id (its own, or one that dotbox gave), and then a game with the
        // same content and no id.
        let candidates = |(record, [identity, content]): (&&Imported, &[Identity; 2])| {
            let own_id = || record.record_id.as_ref()?.parse().ok().map(GameId);
            let by_content = known
                .get(&content[..])
                .filter(|it| !it.has_record_id && record.record_id.is_some());
            [
                known.get(&identity[..]).map(|it| it.game).or_else(own_id),
                by_content.map(|it| it.game),
            ]
        };
        let candidates: Vec<_> = records.iter().zip(&hashes).map(candidates).collect();
        let ids = HashSet::<GameId>::from_iter(candidates.iter().flatten().flatten().copied());
        let stored = store::games::moves::load_whole(connection, &Vec::from_iter(ids)).await?;

        let (mut matches, mut first_places) = (Vec::new(), HashMap::new());
        for (place, record) in records.iter().enumerate() {
            let ([identity, content], [by_id, by_content]) = (hashes[place], candidates[place]);
            let has_id = record.record_id.is_some();
            let against = |id: Option<GameId>| {
                let (game, moves) = stored.get(&id?)?;
                Some((
                    Box::new(game.clone()),
                    if has_id { record.against_stored(game, moves) } else { Reimport::Same },
                ))
            };
            let is_free = |(game, reimport): &(Box<Game>, _)| {
                !matches!(reimport, Reimport::Conflicts(_)) && self.claimed.insert(game.id)
            };
            let first = *first_places.entry(identity).or_insert(place);
            let (earlier, identities) = if !has_id
                && record.ending.is_none()
                && self.repeats_unfinished
            {
                (Earlier::Nothing, vec![])
            } else if first != place {
                (
                    Earlier::Record(
                        first,
                        if has_id { record.against_record(records[first]) } else { Reimport::Same },
                    ),
                    vec![],
                )
            } else if let Some((game, reimport)) = against(by_id) {
                (
                    Earlier::Stored(game, reimport),
                    Vec::from_iter((reimport == Reimport::Mends).then_some(identity)),
                )
            } else if let Some((game, reimport)) = against(by_content).filter(is_free) {
                (Earlier::Stored(game, reimport), vec![identity, content])
            } else if has_id
                && record.ending.is_some()
                && !record.result_only
                && !known.contains_key(&content[..])
            {
                // So that the same game in a format with no id is found too.
                (Earlier::Nothing, vec![identity, content])
            } else {
                (Earlier::Nothing, vec![identity])
            };
            matches.push(Match { earlier, identities });
        }
        Ok(matches)
    }
}
