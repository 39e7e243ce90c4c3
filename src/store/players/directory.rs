//! Listing players, and finding them by name.

use super::{Player, PlayerRow};
use crate::game::{PlayerId, Time};
use crate::store::columns::checked;
use crate::store::{Connection, Result};
use std::sync::LazyLock;

/// Where a list goes on: after this folded name and key, or with no search before this key.
pub type Cursor = (String, i64);

pub struct Listed {
    pub id: PlayerId,
    pub player: Player,
    pub games: i64,
    pub first_played_at: Option<Time>,
    pub last_played_at: Option<Time>,
    pub cursor: Cursor,
}

#[derive(sqlx::FromRow)]
struct ListedRow {
    #[sqlx(flatten)]
    player: PlayerRow,
    folded: String,
    games: i64,
    first_played_at: Option<Time>,
    last_played_at: Option<Time>,
}

static LIST: LazyLock<String> = LazyLock::new(|| {
    let folded = |text| format!("(\n{})", include_str!("folded.sql").replace("{text}", text));
    include_str!("directory.sql")
        .replace("{folded name}", &folded("name"))
        .replace("{folded $1}", &folded("$1::text"))
});

/// The newest players. With `search`, the one who has that id, and then those whose names begin so.
pub async fn list(
    connection: &mut Connection,
    search: Option<&str>,
    after: Option<&Cursor>,
    limit: i64,
) -> Result<Vec<Listed>> {
    let query = sqlx::query_as(LIST.as_str())
        .bind(search)
        .bind(after.map(|it| &it.0))
        .bind(after.map(|it| it.1))
        .bind(limit);
    let rows: Vec<ListedRow> = query.fetch_all(connection).await?;
    let listed =
        |ListedRow { player, folded, games, first_played_at, last_played_at }: ListedRow| {
            let (id, cursor) = (checked(player.id.clone())?, (folded, player.key));
            Ok(Listed {
                id,
                player: player.into_player()?,
                games,
                first_played_at,
                last_played_at,
                cursor,
            })
        };
    rows.into_iter().map(listed).collect()
}
