//! A task for each game whose bot is on turn.

use super::Health;
use crate::game::GameId;
use crate::service::Service;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::task::JoinSet;

/// Turns beyond this are left until their leases run out.
const MOST_AT_ONCE: usize = 1000;

pub async fn run(service: &Arc<Service>) {
    let mut health = Health::of("bots");
    let mut tasks = JoinSet::new();
    // For each game that has a task, whether it has been called again since that began.
    let mut called_again: HashMap<GameId, bool> = HashMap::new();
    loop {
        let called = tokio::select! {
            called = service.next_bot_turns() => called,
            Some(Ok((id, outcome))) = tasks.join_next() => {
                health.note(outcome);
                if called_again.remove(&id) == Some(true) { vec![id] } else { Vec::new() }
            }
        };
        for id in called {
            if let Some(again) = called_again.get_mut(&id) {
                *again = true;
            } else if called_again.len() < MOST_AT_ONCE {
                called_again.insert(id, false);
                let service = Arc::clone(service);
                tasks.spawn(async move { (id, service.move_bot(id).await) });
            }
        }
    }
}
