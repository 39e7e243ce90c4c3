//! What the key and staff have done.

use super::columns::{keyword, optional};
use super::players::PlayerKey;
use super::{Connection, Result, Transaction};
use crate::game::{GameId, PlayerId, Reason, StaffName, Time, TournamentId};
use serde::{Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

#[derive(Clone, Copy, Default, strum::IntoStaticStr, strum::EnumString, strum::VariantNames)]
pub enum Act {
    #[default]
    #[strum(serialize = "game.void")]
    Void,
    #[strum(serialize = "game.abort")]
    Abort,
    #[strum(serialize = "game.add_time")]
    AddTime,
    #[strum(serialize = "player.suspend")]
    Suspend,
    #[strum(serialize = "player.unsuspend")]
    Unsuspend,
    #[strum(serialize = "player.rename")]
    Rename,
    #[strum(serialize = "player.sign_out")]
    SignOut,
    #[strum(serialize = "player.erase")]
    Erase,
    #[strum(serialize = "tournament.create")]
    CreateTournament,
    #[strum(serialize = "tournament.change")]
    ChangeTournament,
    #[strum(serialize = "tournament.start")]
    StartTournament,
    #[strum(serialize = "tournament.cancel")]
    CancelTournament,
    #[strum(serialize = "tournament.enter")]
    Enter,
    #[strum(serialize = "tournament.remove")]
    Remove,
    #[strum(serialize = "tournament.disqualify")]
    Disqualify,
    #[strum(serialize = "webhook.change")]
    ChangeWebhook,
}

impl Serialize for Act {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.into())
    }
}

impl Act {
    pub fn schema() -> RefOr<Schema> {
        let names = <Self as strum::VariantNames>::VARIANTS.iter().copied();
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(names))
            .description(Some("What was done."))
            .into()
    }
}

/// An act, and what it was done to.
#[derive(Clone, Default)]
pub struct Deed {
    pub act: Act,
    pub player: Option<PlayerKey>,
    pub game: Option<GameId>,
    pub tournament: Option<TournamentId>,
    pub reason: Option<Reason>,
}

impl Act {
    pub fn on_game(self, id: GameId) -> Deed {
        Deed { act: self, game: Some(id), ..Deed::default() }
    }

    pub fn on_player(self, player: PlayerKey) -> Deed {
        Deed { act: self, player: Some(player), ..Deed::default() }
    }

    pub fn in_tournament(self, id: TournamentId, player: Option<PlayerKey>) -> Deed {
        Deed { act: self, tournament: Some(id), player, ..Deed::default() }
    }
}

impl Deed {
    pub fn because(self, reason: Option<Reason>) -> Self {
        Self { reason, ..self }
    }
}

pub async fn insert(
    transaction: &mut Transaction<'_>,
    staff: Option<&StaffName>,
    deed: &Deed,
) -> Result<()> {
    sqlx::query!(
        "insert into audit_log (staff, action, player, game_id, tournament_id, reason) values ($1, $2, $3, $4, $5, $6)",
        staff.map(StaffName::as_str),
        <&str>::from(deed.act),
        deed.player.map(|key| key.0),
        deed.game.map(|id| id.0),
        deed.tournament.map(|id| id.0),
        deed.reason.as_ref().map(Reason::as_str),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub struct Filter {
    pub staff: Option<StaffName>,
    pub player: Option<PlayerId>,
    pub game: Option<GameId>,
    pub tournament: Option<TournamentId>,
}

pub struct Entry {
    pub id: i64,
    pub at: Time,
    pub staff: Option<StaffName>,
    pub player: Option<PlayerId>,
    pub deed: Deed,
}

/// The newest entries whose ids are below `before`. It needs `Store::begin_planned`.
pub async fn list(
    connection: &mut Connection,
    filter: &Filter,
    before: i64,
    limit: i64,
) -> Result<Vec<Entry>> {
    let rows = sqlx::query!(
        "select id, at, staff, action, (select id from players where key = player) as player_id, game_id, tournament_id, reason
         from audit_log
         where id < $1 and ($3::text is null or staff = $3)
           and ($4::text is null or player = (select key from players where id = $4))
           and ($5::uuid is null or game_id = $5) and ($6::uuid is null or tournament_id = $6)
         order by id desc limit $2",
        before,
        limit,
        filter.staff.as_ref().map(StaffName::as_str),
        filter.player.as_ref().map(PlayerId::as_str),
        filter.game.map(|id| id.0),
        filter.tournament.map(|id| id.0),
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        let deed = Deed {
            act: keyword(&row.action)?,
            player: None,
            game: row.game_id.map(GameId),
            tournament: row.tournament_id.map(TournamentId),
            reason: optional(row.reason)?,
        };
        Ok(Entry {
            id: row.id,
            at: row.at,
            staff: optional(row.staff)?,
            player: optional(row.player_id)?,
            deed,
        })
    })
    .collect()
}
