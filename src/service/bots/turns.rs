//! Playing bots' turns, in a task for each game.
//!
//! The commit that puts a bot on turn also leases that turn to its instance. If the lease runs out,
//! any instance takes the turn. Two may then think at once, but only one move lands on the ply.

use super::engine_pool::{EnginePool, Opponent};
use crate::bot::Budget;
use crate::game::{Action, Game, GameId};
use crate::service::Result;
use crate::service::auth::Caller;
use crate::service::jobs::{Next, catch_panic};
use crate::service::pending::PendingGames;
use crate::service::writer::{Attached, GameWriter};
use crate::store::games::Loaded;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::Mutex;
use tokio::task::JoinSet;

/// Turns beyond this are left until their leases run out.
const MAX_TASKS: usize = 1000;

pub struct Bots {
    writer: Arc<GameWriter>,
    engines: EnginePool,
    turns: Arc<PendingGames>,
    playing: Mutex<Playing>,
}

#[derive(Default)]
struct Playing {
    tasks: JoinSet<(GameId, Result<()>)>,
    /// For each game that has a task, whether another turn has come since that began.
    queued_again: HashMap<GameId, bool>,
}

impl Bots {
    pub fn new(writer: &Arc<GameWriter>, engines: EnginePool) -> Self {
        let turns = Arc::<PendingGames>::default();
        let subscriber = Arc::clone(&turns);
        writer.subscribe(move |change, _| queue_turn(&subscriber, &change.game));
        Self { writer: Arc::clone(writer), engines, turns, playing: Mutex::default() }
    }

    /// Plays a turn whose lease has run out, if a bot is on turn.
    pub fn take_over(&self, game: &Game) {
        queue_turn(&self.turns, game);
    }

    /// Waits until a turn is queued or a task ends, and starts a task for each game that needs one.
    pub async fn start_turns(self: Arc<Self>) -> Result<Next> {
        let Playing { tasks, queued_again } = &mut *self.playing.lock().await;
        let (turns, outcome) = tokio::select! {
            turns = self.turns.take() => (turns, Ok(())),
            Some(Ok((id, outcome))) = tasks.join_next() => {
                (if queued_again.remove(&id) == Some(true) { vec![id] } else { Vec::new() }, outcome)
            }
        };
        for id in turns {
            if let Some(again) = queued_again.get_mut(&id) {
                *again = true;
            } else if queued_again.len() < MAX_TASKS {
                queued_again.insert(id, false);
                let bots = Arc::clone(&self);
                // A turn that fails or panics is tried again when its lease runs out.
                tasks.spawn(async move { (id, catch_panic(bots.play_turn(id)).await) });
            }
        }
        outcome.map(|()| Next::AT_ONCE)
    }

    /// Makes one move, if a bot is on turn.
    async fn play_turn(&self, id: GameId) -> Result<()> {
        let Loaded { game, now, .. } = self.writer.load(Caller::SERVICE, id).await?;
        let (Some(level), Some(seat)) = (game.bot_on_turn(), game.turn()) else { return Ok(()) };
        let (ply, time, seed) =
            (Some(i64::from(game.ply()) + 1), game.thinking_time(now), rand::random());
        let edge = match level.reflex(&game.position, seed) {
            Some(edge) => Some(edge),
            None => {
                let player = game.seats.iter().find_map(|it| it.player_id()).cloned();
                let opponent = player.map_or(Opponent::InGame(id), Opponent::Player);
                let think = move |budget: Budget<'_>| level.choose(&game.position, seed, budget);
                self.engines.run_soon(opponent, time, think).await?
            }
        };
        let Some(edge) = edge else { return Ok(()) };
        // A refusal means that the game has ended or moved on meanwhile.
        let written = self.writer.change(Caller::SERVICE, id, Attached::NONE, |game, context| {
            let action = Action::Turn { seat, edges: vec![edge], ply };
            Ok(game.decide(&action, None, context).unwrap_or(None))
        });
        written.await.map(drop)
    }
}

fn queue_turn(turns: &PendingGames, game: &Game) {
    if game.bot_on_turn().is_some() {
        turns.add([game.id]);
    }
}
