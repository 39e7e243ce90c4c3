//! All background work: each job's name, poll, step and wake-up, and what it does at shutdown.

use super::bots::Bots;
use super::deadlines::Deadlines;
use super::jobs::{Job, Next};
use super::live::{Attendance, Live, Relay};
use super::players::Players;
use super::tournaments::Tournaments;
use super::webhooks::Outbox;
use super::writer::{GameWriter, Heartbeat};
use super::{Service, upkeep};
use crate::game::Change;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;

impl Service {
    #[rustfmt::skip]
    pub(super) fn jobs(&self) -> Vec<Job> {
        let Self { auth, writer, live, relay, bots, deadlines, outbox, players, tournaments, .. } = self;
        let (heartbeat, store) = (&writer.heartbeat, &self.store.for_jobs());
        let (secs, millis) = (Duration::from_secs, Duration::from_millis);
        let on_commit = |is_wanted: fn(&Change) -> bool| {
            let wake_up = Arc::<Notify>::default();
            let subscriber = Arc::clone(&wake_up);
            writer.subscribe(move |change, _| if is_wanted(change) { subscriber.notify_one() });
            wake_up
        };
        let has_ended = |change: &Change| !change.game.state.in_play();
        vec![
            Job::new("heartbeat", Heartbeat::INTERVAL, writer, GameWriter::beat)
                .woken_by(&heartbeat.wanted, Heartbeat::SHORTEST_INTERVAL),
            Job::new("deadlines", secs(30), deadlines, Deadlines::enforce)
                .woken_by(&heartbeat.found_due_games, millis(0)),
            Job::new("crediting outages", secs(30), deadlines, Deadlines::credit)
                .woken_by(&heartbeat.found_outage, millis(0)),
            Job::new("bots", millis(0), bots, Bots::start_turns),

            Job::new("notifying instances", secs(30), relay, Relay::notify)
                .woken_by(&on_commit(|_| true), millis(0))
                .finishing_with(relay, Relay::notify),
            Job::new("listening to instances", millis(500), relay, Relay::listen),
            Job::new("reading watched games", millis(500), relay, Relay::reload),
            Job::new("polling watched games", secs(2), relay, Relay::poll),

            Job::new("webhooks", secs(1), outbox, Outbox::send)
                .woken_by(&on_commit(|change| !change.events.is_empty()), Outbox::INTERVAL)
                .finishing_with(outbox, Outbox::finish),
            Job::new("tournaments", secs(1), tournaments, Tournaments::advance_due)
                .woken_by(&on_commit(|change| change.game.tournament.is_some() && !change.game.state.in_play()), millis(50)),
            Job::new("noting who has come", Attendance::INTERVAL, live, Live::record_attendance)
                .woken_by(&live.attendance.arrived, millis(50)),
            Job::new("erasures", secs(10), players, Players::continue_erasure),

            Job::new("indexing ended games", secs(10), store, upkeep::index_ended_games)
                .woken_by(&on_commit(has_ended), secs(1)),
            Job::new("packing ended games", secs(10), store, upkeep::pack_ended_games)
                .woken_by(&on_commit(has_ended), secs(1)),
            Job::new("backfills", secs(1), store, upkeep::backfill),
            Job::new("deleting what has expired", secs(60), store, upkeep::delete_expired),
            Job::new("forgetting idle callers", secs(60), auth, |auth| async move {
                auth.rate_limit.forget_idle_senders();
                Ok(Next::WhenWoken)
            }),
        ]
    }
}
