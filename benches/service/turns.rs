//! A chain of twenty boxes as one request, against as twenty.

use crate::cpu::CpuTimes;
use crate::moves::FLAGS;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, board, h, json, path, v};
use crate::wire::Wire;

const GAMES: usize = 400;

pub async fn run(report: &mut Report) {
    let app = App::start_with(FLAGS).await;
    let mut wire = Wire::connect(&app.server.address).await;
    let sides = (0..20).flat_map(|col| [h(0, col), h(1, col)]).chain([v(0, 0)]);
    let chain: Vec<_> = (1..=20).map(|col| v(0, col)).collect();
    let as_turn = vec![("/turn", json!({"seat": 2, "ply": 42, "edges": chain}))];
    let as_moves = chain.iter().map(|edge| ("/moves", json!({"seat": 2, "edge": edge}))).collect();
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..3 {
        for (requests, costs) in [&as_turn, &as_moves].into_iter().zip(&mut costs) {
            let mut games = Vec::new();
            for _ in 0..GAMES {
                let request = json!({"board": board(2, 20), "first_seat": 1});
                let game = wire.create("/v1/games", KEY, &request).await;
                for (edge, seat) in sides.clone().zip([1, 2].into_iter().cycle()) {
                    let body = json!({"seat": seat, "edge": edge});
                    wire.create(&path(&game, "/moves"), KEY, &body).await;
                }
                games.push(game);
            }
            let before = CpuTimes::now(&app.database, &[&app.server]);
            for game in &games {
                for (rest, body) in requests {
                    wire.create(&path(game, rest), KEY, body).await;
                }
            }
            let after = CpuTimes::now(&app.database, &[&app.server]);
            costs.push(after.ms_since(&before) / GAMES as f64);
        }
    }
    let measured = (median(&costs[0]), median(&costs[1]));
    report.ratio(
        "CPU of a turn of 20 edges, against 20 moves",
        measured,
        "ms",
        Target::AtMost(0.25),
    );
}
