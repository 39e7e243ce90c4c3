//! What the database grows by for each whole game.

use crate::report::{Report, Target};
use crate::site::{PLIES, Site, TABLES, Table, Watching};
use std::collections::BTreeMap;

/// For each table, between one vacuum and the next.
const GAMES: usize = 20;
/// The first rounds leave the free room that all later ones use again.
const WARM_UP_ROUNDS: usize = 2;
const ROUNDS: usize = 4;
/// People take longer than these clients, and a long wait takes more bytes.
const SLOW_DOWN: &str = "create function slow_down() returns trigger language plpgsql as
    $$ begin new.played_at := new.played_at + new.ply * interval '1 minute'; return new; end $$;
    create trigger slow_down before insert on live_moves for each row execute function slow_down()";
/// Without `live_moves`, whose room is used again.
const SIZES: &str = "select c.relname::text, pg_table_size(c.oid) from pg_class c left join pg_index i on i.indexrelid = c.oid
    where relnamespace = 'public'::regnamespace and relkind in ('r', 'i') and coalesce(indrelid, c.oid) <> 'live_moves'::regclass";

pub async fn run(report: &mut Report) {
    for (work, rated) in [
        ("Stored for each finished 8x8 game, with indexes and statistics", false),
        ("The same for a rated game", true),
    ] {
        let mut site = Site::start(env!("CARGO_BIN_EXE_dotbox")).await;
        site.app.database.run(SLOW_DOWN).await;
        let before = play_and_weigh(&mut site, rated, WARM_UP_ROUNDS).await;
        let mut total = 0.0;
        for (relation, bytes) in play_and_weigh(&mut site, rated, ROUNDS).await {
            let each = (bytes - before[&relation]) as f64 / (ROUNDS * GAMES * TABLES) as f64;
            if each != 0.0 {
                eprintln!("{relation}: {each:.0} bytes");
            }
            total += each;
        }
        report.row(work, "bytes", total, Target::AtMost(2500.0));
    }
}

/// The bytes of each table and index after some more games.
async fn play_and_weigh(site: &mut Site, rated: bool, rounds: usize) -> BTreeMap<String, i64> {
    let play = async |table: &mut Table| {
        for _ in 0..GAMES {
            let game = table.create_as(rated).await;
            table.play(&game, PLIES, Watching::Nobody).await;
        }
    };
    for _ in 0..rounds {
        site.measure(play).await;
        site.app.database.run("vacuum").await;
    }
    let sizes = sqlx::query_as(SIZES).fetch_all(&mut site.app.database.connect().await).await;
    sizes.unwrap().into_iter().collect()
}
