//! Real traffic on two instances, against another build, in alternating rounds.

use crate::baseline;
use crate::report::{Report, Target, median};
use crate::site::{Cost, PLIES, Site, TABLES, Table, Watching};

const ROUNDS: usize = 5;
const CREATIONS: usize = 60;

async fn by_turns(
    sites: &mut [Site; 2],
    units: usize,
    work: impl AsyncFn(&mut Table),
) -> [Cost; 2] {
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (site, costs) in sites.iter_mut().zip(&mut costs) {
            costs.push(site.measure(&work).await);
        }
    }
    let each = |costs: &[Cost], field: fn(&Cost) -> f64| {
        median(&costs.iter().map(field).collect::<Vec<_>>()) / (units * TABLES) as f64
    };
    costs.map(|costs| Cost {
        cpu_ms: each(&costs, |it| it.cpu_ms),
        seconds: each(&costs, |it| it.seconds),
    })
}

async fn start_sites() -> [Site; 2] {
    [Site::start(env!("CARGO_BIN_EXE_dotbox")).await, Site::start(&baseline::program()).await]
}

pub async fn evenings(report: &mut Report) {
    let [own, other] = by_turns(&mut start_sites().await, 2, evening).await;
    let rates = (1.0 / own.seconds, 1.0 / other.seconds);
    report.ratio("An evening's games, against the baseline's", rates, "a second", Target::None);
    report.ratio("CPU of one such game", (own.cpu_ms, other.cpu_ms), "ms", Target::None);
}

pub async fn run(report: &mut Report) {
    let mut sites = start_sites().await;
    for (work, watching, target) in [
        ("CPU of a move on two instances", Watching::Nobody, Target::None),
        ("The same with both players on streams", Watching::Streams, Target::AtMost(1.35)),
        ("The same with both on long polls", Watching::LongPolls, Target::AtMost(1.35)),
    ] {
        let play = async |table: &mut Table| {
            let game = table.create().await;
            table.play(&game, PLIES, watching).await;
        };
        let [own, other] = by_turns(&mut sites, PLIES, play).await;
        report.ratio(work, (own.cpu_ms, other.cpu_ms), "ms", target);
    }
    let create = async |table: &mut Table| {
        for _ in 0..CREATIONS {
            table.create().await;
        }
    };
    let [own, other] = by_turns(&mut sites, CREATIONS, create).await;
    report.ratio("CPU of creating a game", (own.cpu_ms, other.cpu_ms), "ms", Target::AtMost(1.2));
}

/// A game found by a search, and one that the app makes and a player resigns. Half of the tables
/// follow by streams and half by long polls, and each game's replay is fetched.
async fn evening(table: &mut Table) {
    let watching =
        if table.number.is_multiple_of(2) { Watching::Streams } else { Watching::LongPolls };
    let (found, resigned_at) = (table.search().await, PLIES / 2);
    table.play(&found, PLIES, watching).await;
    table.fetch_replay(&found, PLIES).await;
    let made = table.create().await;
    table.play(&made, resigned_at, watching).await;
    table.resign(&made).await;
    table.fetch_replay(&made, resigned_at).await;
}
