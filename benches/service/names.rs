//! Searching for a player by name, among a million and among ten thousand.

use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, escape};
use crate::wire::Wire;
use std::time::Instant;

pub async fn run(report: &mut Report) {
    let apps = [with_players(1_000_000).await, with_players(10_000).await];
    let mut wires = [
        Wire::connect(&apps[0].server.address).await,
        Wire::connect(&apps[1].server.address).await,
    ];
    for (kind, search) in [("a common beginning", "سارا"), ("a rare name", "nima 1679091c")] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..300 {
            for (wire, times) in wires.iter_mut().zip(&mut times) {
                let (address, sent) = (format!("/v1/players?q={}", escape(search)), Instant::now());
                let (status, found) = wire.send("GET", &address, KEY, "").await;
                times.push(millis_since(sent));
                assert!(status == 200 && !found.contains(r#""data":[]"#), "{found}");
            }
        }
        let work = format!("Searching a million players for {kind}, against ten thousand");
        report.ratio(&work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(2.0));
    }
}

async fn with_players(count: u32) -> App {
    let app = App::start().await;
    let fill = format!(
        "insert into players (id, name)
         select n, (array['Nima ', 'سارا ', 'Jürgen '])[n % 3 + 1] || left(md5(n::text), 8)
         from generate_series(1, {count}) as n;
         analyze players"
    );
    app.database.run(&fill).await;
    app
}
