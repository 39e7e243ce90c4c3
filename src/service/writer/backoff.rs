use crate::service::{Error, Result};
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Exponential backoff between attempts to change a game. The first retry is immediate, as it has
/// nearly always just lost a race; more failures suggest that someone has locked the row.
pub struct Backoff {
    give_up: Instant,
    pause: Duration,
}

impl Backoff {
    pub fn new() -> Self {
        Self { give_up: Instant::now() + TIMEOUT, pause: Duration::ZERO }
    }

    pub async fn pause(&mut self) -> Result<()> {
        if Instant::now() > self.give_up {
            return Err(Error::Busy("the game is locked in the database"));
        }
        if !self.pause.is_zero() {
            tokio::time::sleep(self.pause).await;
        }
        self.pause = (self.pause * 2).clamp(Duration::from_millis(1), LONGEST_PAUSE);
        Ok(())
    }
}
