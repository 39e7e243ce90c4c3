//! Which players are watching a tournament game in which they have not moved yet. If their opponent never moves, this
//! is the only evidence that they showed up.

use super::Live;
use crate::game::{Game, PlayerId, TournamentId};
use crate::service::Result;
use crate::service::auth::Caller;
use crate::service::jobs::Next;
use crate::store::tournaments::entrants;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;

#[derive(Default)]
pub struct Attendance {
    following: Mutex<HashMap<(TournamentId, PlayerId), Following>>,
    pub arrived: Arc<Notify>,
}

/// The player counts as following for as long as this is kept, and for a few seconds more.
#[derive(Clone, Default)]
pub struct Following(Arc<()>);

impl Attendance {
    pub const INTERVAL: Duration = Duration::from_secs(5);

    /// Notes that the caller is watching. Returns `None` unless it is a tournament game that awaits their first move.
    pub fn note(&self, caller: &Caller, game: &Game) -> Option<Following> {
        let tournament = game.tournament_id()?;
        let seat = caller.own_seat(game).filter(|seat| game.awaits_first_move_of(*seat))?;
        let mut following = self.following.lock();
        let entry = following.entry((tournament, game.place(seat).player_id()?.clone()));
        Some(Following::clone(entry.or_insert_with(|| {
            self.arrived.notify_one();
            Following::default()
        })))
    }
}

impl Live {
    pub(in crate::service) async fn record_attendance(self: Arc<Self>) -> Result<Next> {
        let mut present = Vec::new();
        self.attendance.following.lock().retain(|who, following| {
            present.push(who.clone());
            Arc::strong_count(&following.0) > 1
        });
        if !present.is_empty() {
            let mut connection = self.store.for_jobs().acquire().await?;
            entrants::note_following(&mut connection, &present, 2 * Attendance::INTERVAL).await?;
        }
        Ok(Next::WhenWoken)
    }
}
