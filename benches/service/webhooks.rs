//! Draining a backlog of deliveries, against another build, and what that does to moves.

use crate::baseline;
use crate::load::Load;
use crate::moves::FLAGS;
use crate::report::{Report, Target, median};
use crate::support::{App, Receiver, eventually, json};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const ROUNDS: usize = 9;

pub async fn run(report: &mut Report) {
    let (url, received) = instant_receiver();
    let flags = [FLAGS, Receiver::ALLOW].concat();
    let apps =
        [App::start_with(&flags).await, App::start_build(&baseline::program(), &flags).await];
    let load = Load { as_apps: true, time: Duration::from_secs(4), ..Load::USUAL };
    for app in &apps {
        app.post("/v1/webhooks", json!({"url": url, "events": ["game.turn_changed"]}))
            .await
            .expect(201);
        Load { time: Duration::from_secs(15), ..load }.play(&app.server).await;
        set_backlog(app, false, "game.aborted").await;
    }
    let mut figures = [(); 7].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        let [idle, idle_baseline, plain, moves, busy, moves_with_events, busy_baseline] =
            &mut figures;
        let measure = async |app: &App, event: &str, has_moves: bool| {
            set_backlog(app, true, event).await;
            let idle = received.load(Ordering::Relaxed);
            eventually("deliveries begin", async || received.load(Ordering::Relaxed) > idle).await;
            let (before, started) = (received.load(Ordering::Relaxed), Instant::now());
            let moves = if has_moves {
                load.play(&app.server).await.per_second
            } else {
                tokio::time::sleep(Duration::from_secs(2)).await;
                0.0
            };
            let deliveries = (received.load(Ordering::Relaxed) - before) as f64
                / started.elapsed().as_secs_f64();
            set_backlog(app, false, "game.aborted").await;
            (deliveries, moves)
        };
        idle.push(measure(&apps[0], "game.finished", false).await.0);
        idle_baseline.push(measure(&apps[1], "game.finished", false).await.0);
        busy_baseline.push(measure(&apps[1], "game.finished", true).await.0);
        let (deliveries, rate) = measure(&apps[0], "game.finished", true).await;
        busy.push(deliveries);
        moves.push(rate);
        plain.push(load.play(&apps[0].server).await.per_second);
        moves_with_events.push(measure(&apps[0], "game.turn_changed", true).await.1);
    }
    let [idle, idle_baseline, plain, moves, busy, moves_with_events, busy_baseline] =
        figures.map(|it| median(&it));
    report.ratio(
        "Deliveries from a backlog, against the baseline's",
        (idle, idle_baseline),
        "a second",
        Target::None,
    );
    report.ratio(
        "The same beside a full load of moves",
        (busy, busy_baseline),
        "a second",
        Target::None,
    );
    report.ratio("Those moves, against with no backlog", (moves, plain), "a second", Target::None);
    report.ratio(
        "The same if each turn also adds to the backlog",
        (moves_with_events, plain),
        "a second",
        Target::None,
    );
}

/// Makes 40,000 of the stored deliveries due, or none, and has the webhook name `event`.
async fn set_backlog(app: &App, is_due: bool, event: &str) {
    let change = match is_due {
        true => {
            "next_attempt_at = now(), tries = 0 where id in (select id from deliveries order by id limit 40000)"
        }
        false => "next_attempt_at = null where next_attempt_at is not null",
    };
    app.database
        .run(&format!("update webhooks set events = '{{{event}}}'; update deliveries set {change}"))
        .await;
    app.database.run("vacuum deliveries").await;
}

/// A receiver that costs the shared cores as little as it can. Returns its URL and its count.
fn instant_receiver() -> (String, Arc<AtomicUsize>) {
    let (listener, received) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicUsize>::default());
    let (url, count) =
        (format!("http://{}/", listener.local_addr().unwrap()), Arc::clone(&received));
    listener.set_nonblocking(true).unwrap();
    let serve = async move {
        let listener = tokio::net::TcpListener::from_std(listener).unwrap();
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(answer(stream, Arc::clone(&count)));
        }
    };
    std::thread::spawn(|| {
        tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(serve)
    });
    (url, received)
}

async fn answer(mut stream: TcpStream, count: Arc<AtomicUsize>) -> std::io::Result<()> {
    let mut request = Vec::with_capacity(4096);
    while stream.read_buf(&mut request).await? > 0 {
        if request.ends_with(b"}}}") {
            request.clear();
            count.fetch_add(1, Ordering::Relaxed);
            stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n").await?;
        }
    }
    Ok(())
}
