//! What is asked of one game, on the largest board and on the usual one.

use super::time;
use crate::report::{Report, Target, median};
use crate::support::{App, path, shuffled_edges};
use rand::prelude::*;

const READS: [&str; 10] = [
    "",
    "/moves",
    "/legal-moves",
    "/positions/100",
    "/replay",
    "/replay?format=csv",
    "/replay?format=openspiel",
    "/board.svg",
    "/replay.svg",
    "/events",
];

pub async fn run(app: &App, report: &mut Report) {
    let mut games = Vec::new();
    for side in [32, 8] {
        let edges = shuffled_edges(side, side, &mut StdRng::seed_from_u64(side.into()));
        // With a few edges left, every route has something to say.
        games.push(app.play(&app.guests(side, side).await, &edges[..edges.len() - 4]).await);
    }
    for read in READS {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..super::VISITS {
            for (game, times) in games.iter().zip(&mut times) {
                times.push(time(app, &format!("GET {}", path(game, read)), String::new()).await.0);
            }
        }
        // It has 16 times the boxes, and 15 times the edges.
        let work = format!("`GET /v1/games/ID{read}` on 32x32, against 8x8");
        report.ratio(&work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(16.0));
    }
}
