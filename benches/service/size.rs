//! What the database grows by for each whole game.

use crate::report::{Report, Target};
use crate::site::{PLIES, Site, TABLES, Table, Watching};
use std::collections::BTreeMap;

const GAMES: usize = 20;
/// Without `live_moves`, whose room is used again.
const SIZES: &str = "select c.relname::text, pg_table_size(c.oid) from pg_class c left join pg_index i on i.indexrelid = c.oid
    where relnamespace = 'public'::regnamespace and relkind in ('r', 'i') and coalesce(indrelid, c.oid) <> 'live_moves'::regclass";

pub async fn run(report: &mut Report) {
    let mut site = Site::start(env!("CARGO_BIN_EXE_dotbox")).await;
    let (before, after) = (play_and_weigh(&mut site).await, play_and_weigh(&mut site).await);
    let mut total = 0.0;
    for (relation, bytes) in after {
        let each = (bytes - before[&relation]) as f64 / (GAMES * TABLES) as f64;
        if each != 0.0 {
            eprintln!("{relation}: {each:.0} bytes");
        }
        total += each;
    }
    let work = "Stored for each finished, rated 8x8 game, with indexes and statistics";
    report.row(work, "bytes", total, Target::AtMost(2500.0));
}

/// The bytes of each table and index after some more games.
async fn play_and_weigh(site: &mut Site) -> BTreeMap<String, i64> {
    let play = async |table: &mut Table| {
        for _ in 0..GAMES {
            let game = table.create().await;
            table.play(&game, PLIES, Watching::Nobody).await;
        }
    };
    site.measure(play).await;
    site.app.database.run("vacuum").await;
    let sizes = sqlx::query_as(SIZES).fetch_all(&mut site.app.database.connect().await).await;
    sizes.unwrap().into_iter().collect()
}
