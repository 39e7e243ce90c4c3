//! Choosing the games of a page. Ids sort by creation, so times become bounds on the id.

use super::player_games;
use crate::game::{GameId, Kind, PlayerId, Status, Time, TournamentId};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use chrono::NaiveDate;
use std::ops::Range;
use uuid::Uuid;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub player: Option<PlayerId>,
    pub opponent: Option<PlayerId>,
    /// Whether `player` is on turn.
    pub to_move: Option<bool>,
    /// Any of these, or with none, any at all.
    pub statuses: Vec<Status>,
    /// Whether `player` has an invitation to it waiting.
    pub invited: Option<bool>,
    /// Only the games of the lobby.
    pub open: bool,
    /// Leaves out the games of anyone who has blocked this player, or whom they have blocked.
    pub viewer: Option<PlayerKey>,
    pub tournament: Option<TournamentId>,
    /// With `tournament`: leaves out an arena's searches.
    pub has_started: bool,
    pub kind: Option<Kind>,
    pub rated: Option<bool>,
    pub voided: Option<bool>,
    /// A key and its value.
    pub metadata: Option<[String; 2]>,
    pub box_rows: Option<i16>,
    pub box_cols: Option<i16>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
}

/// A time, or the start of a day in the database's time zone.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    Time(Time),
    Day(NaiveDate),
}

impl Filter {
    pub const fn check(&self) -> std::result::Result<(), &'static str> {
        match (&self.player, &self.opponent, self.to_move) {
            (None, Some(_), _) => Err("opponent_id: needs player_id too"),
            (None, _, Some(_)) => Err("to_move: needs player_id too"),
            (None, ..) if self.invited.is_some() => Err("invited: needs player_id too"),
            _ => Ok(()),
        }
    }

    pub(in crate::store) fn status_names(&self) -> Option<Vec<&'static str>> {
        Some(self.statuses.iter().map(<&str>::from).collect()).filter(|_| !self.statuses.is_empty())
    }

    pub(super) fn allows(&self, status: Status) -> bool {
        self.statuses.is_empty() || self.statuses.contains(&status)
    }

    /// Whether [`list_rare`] has an index for it.
    pub const fn is_rare(&self) -> bool {
        self.open
            || self.tournament.is_some()
            || self.metadata.is_some()
            || matches!(self.voided, Some(true))
    }

    /// Whether it may leave out most of a player's ended games.
    const fn can_be_rare(&self) -> bool {
        self.opponent.is_some()
            || !self.statuses.is_empty()
            || self.kind.is_some()
            || self.rated.is_some()
            || self.box_rows.is_some()
            || self.box_cols.is_some()
    }

    /// `since` and `until` as times.
    pub async fn times(&self, connection: &mut Connection) -> Result<[Option<Time>; 2]> {
        let mut times = [None; 2];
        for (time, moment) in times.iter_mut().zip([self.since, self.until]) {
            *time = match moment {
                None => None,
                Some(Moment::Time(time)) => Some(time),
                Some(Moment::Day(day)) => {
                    sqlx::query_scalar!(
                        "select $1::date::timestamp at time zone time_zone from ledger",
                        day
                    )
                    .fetch_one(&mut *connection)
                    .await?
                }
            };
        }
        Ok(times)
    }
}

/// The newest games in `ids` that pass a filter with no player. Needs a planned transaction.
pub async fn list_all(
    connection: &mut Connection,
    filter: &Filter,
    ids: Range<GameId>,
    limit: i64,
) -> Result<Vec<GameId>> {
    let found = sqlx::query_scalar!(
        "select id from games
         where id >= $1 and id < $2
           and ($3::text[] is null or status = any ($3))
           and ($4::text is null or kind = $4)
           and ($5::bool is null or rated = $5)
           and ($6::smallint is null or box_rows = $6)
           and ($7::smallint is null or box_cols = $7)
           and ($9::bool is null or (voided_at is not null) = $9)
         order by id desc limit $8",
        ids.start.0,
        ids.end.0,
        filter.status_names() as _,
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        limit,
        filter.voided,
    )
    .fetch_all(connection)
    .await?;
    Ok(found.into_iter().map(GameId).collect())
}

/// The newest games in `ids` that `player` is seated in or invited to, and that pass the filter.
/// Games in play have an index of their own, so a long history costs "my turn" nothing.
pub async fn list_for_player(
    connection: &mut Connection,
    player: &PlayerId,
    filter: &Filter,
    ids: Range<GameId>,
    limit: i64,
) -> Result<Vec<GameId>> {
    let only_in_play = filter.to_move == Some(true)
        || filter.invited == Some(true)
        || !filter.allows(Status::Finished) && !filter.allows(Status::Aborted);
    if !only_in_play && filter.can_be_rare() && player_games::is_current(connection).await? {
        return player_games::list(connection, player, filter, ids, limit).await;
    }
    let found: Vec<Uuid> = sqlx::query_scalar!(
        r#"with mine as not materialized (
               select s.game_id, s.end_seq is null as in_play from seats s
               where s.player = (select key from players where id = $1)
                 and s.game_id >= $2 and s.game_id < $3
                 and ($4::text is null or (
                     select o.player from seats o where o.game_id = s.game_id and o.seat = 3 - s.seat
                 ) = (select key from players where id = $4))
                 and (
                     select ($5::bool is null or (g.status = 'active' and g.mover = s.seat) = $5)
                        and ($6::text[] is null or g.status = any ($6))
                        and ($7::text is null or g.kind = $7)
                        and ($8::bool is null or g.rated = $8)
                        and ($9::smallint is null or g.box_rows = $9)
                        and ($10::smallint is null or g.box_cols = $10)
                        and ($14::bool is null or (s.open and g.status = 'waiting') = $14)
                        and ($13::bool is null or (g.voided_at is not null) = $13)
                     from games g where g.id = s.game_id
                 )
           )
           (select game_id as "id!" from mine where $11 and in_play order by game_id desc limit $12)
           union all
           (select game_id from mine where not $11 order by game_id desc limit $12)
           order by 1 desc"#,
        player.as_str(),
        ids.start.0,
        ids.end.0,
        filter.opponent.as_ref().map(PlayerId::as_str),
        filter.to_move,
        filter.status_names() as _,
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        only_in_play, limit, filter.voided, filter.invited, )
    .fetch_all(connection)
    .await?;
    Ok(found.into_iter().map(GameId).collect())
}

/// The newest games in `ids` that pass a filter which [is rare](Filter::is_rare), with a player or none.
pub async fn list_rare(
    connection: &mut Connection,
    filter: &Filter,
    ids: Range<GameId>,
    limit: i64,
) -> Result<Vec<GameId>> {
    let found = sqlx::query_file_scalar!(
        "src/store/games/list_rare.sql",
        ids.start.0,
        ids.end.0,
        filter.to_move,
        filter.player.as_ref().map(PlayerId::as_str),
        filter.status_names() as _,
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        limit,
        filter.voided,
        filter.metadata.as_ref().map(|[key, _]| key),
        filter.metadata.as_ref().map(|[_, value]| value),
        filter.opponent.as_ref().map(PlayerId::as_str),
        filter.invited,
        filter.open,
        filter.viewer.map(|key| key.0),
        filter.tournament.map(|id| id.0),
        filter.has_started,
    );
    Ok(found.fetch_all(connection).await?.into_iter().map(GameId).collect())
}

/// Some of the waiting and active games of a player.
pub async fn in_play_of(
    connection: &mut Connection,
    player: PlayerKey,
    limit: i64,
) -> Result<Vec<GameId>> {
    let found = sqlx::query_scalar!(
        "select game_id from seats where player = $1 and end_seq is null limit $2",
        player.0,
        limit
    )
    .fetch_all(connection)
    .await?;
    Ok(found.into_iter().map(GameId).collect())
}
