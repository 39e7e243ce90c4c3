//! When a batcher waits for more inputs.
//!
//! A statement costs as much as several of its inputs, so a steady trickle is far cheaper in fewer,
//! fuller batches. But clients that each send again as soon as they are answered would only be slowed
//! down. So a batcher does not wait while inputs come fast, or once waiting brings nothing.

use std::time::Duration;
use tokio::time::{Instant, sleep, sleep_until};

/// A batch waits until at most this long after the one before it began.
const GAP: Duration = Duration::from_millis(6);
/// A shorter wait is not worth its timers, which count in milliseconds.
const SHORTEST_WAIT: Duration = Duration::from_millis(2);
/// A batch of this many is not worth holding back.
const ENOUGH: usize = 12;
/// Nor is any, while more than `MOST_IN_WINDOW` inputs come in a `WINDOW`: 6,000 a second.
const WINDOW: Duration = Duration::from_millis(50);
const MOST_IN_WINDOW: usize = 300;
/// A wait is fruitless if nothing comes in its second half. After this many in a row, there are none for `REST`.
const MOST_FRUITLESS: u8 = 4;
const REST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Gathering {
    /// When the last batch began, if it had several inputs. A lone client never waits.
    last_shared: Option<Instant>,
    /// When the present window ends, and its inputs so far.
    window: Option<(Instant, usize)>,
    fruitless: u8,
    rests_until: Option<Instant>,
}

impl Gathering {
    /// Waits until the next batch should begin. `queued` counts the inputs that it would have.
    pub async fn wait(&mut self, queued: impl Fn() -> usize) {
        let now = Instant::now();
        if let Some(end) = self.end_of_wait(now, queued()) {
            sleep((end - now) / 2).await;
            let halfway = queued();
            if halfway < ENOUGH {
                sleep_until(end).await;
                self.note_wait(end, queued() > halfway);
            }
        }
        self.note_batch(Instant::now(), queued());
    }

    fn end_of_wait(&self, now: Instant, queued: usize) -> Option<Instant> {
        let end = self.last_shared? + GAP;
        (queued < ENOUGH && now + SHORTEST_WAIT < end && self.rests_until < Some(now))
            .then_some(end)
    }

    fn note_wait(&mut self, end: Instant, inputs_kept_coming: bool) {
        self.fruitless = if inputs_kept_coming { 0 } else { self.fruitless + 1 };
        if self.fruitless == MOST_FRUITLESS {
            (self.fruitless, self.rests_until) = (0, Some(end + REST));
        }
    }

    fn note_batch(&mut self, now: Instant, inputs: usize) {
        self.last_shared = (inputs > 1).then_some(now);
        let (end, earlier) = self.window.filter(|(end, _)| now < *end).unwrap_or((now + WINDOW, 0));
        self.window = Some((end, earlier + inputs));
        if earlier + inputs > MOST_IN_WINDOW {
            self.rests_until = self.rests_until.max(Some(end + WINDOW));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_small_batch_soon_after_a_shared_one_waits() {
        let (mut gathering, now) = (Gathering::default(), Instant::now());
        gathering.note_batch(now, 1);
        assert_eq!(gathering.end_of_wait(now, 1), None);
        gathering.note_batch(now, 2);
        assert_eq!(gathering.end_of_wait(now, 1), Some(now + GAP));
        assert_eq!(gathering.end_of_wait(now, ENOUGH), None);
        assert_eq!(gathering.end_of_wait(now + GAP, 1), None);
    }

    #[test]
    fn nothing_waits_while_inputs_come_fast() {
        let (mut gathering, now) = (Gathering::default(), Instant::now());
        gathering.note_batch(now, MOST_IN_WINDOW + 1);
        for (later, waits) in [(now, false), (now + WINDOW, false), (now + 3 * WINDOW, true)] {
            gathering.note_batch(later, 2);
            assert_eq!(gathering.end_of_wait(later, 1).is_some(), waits);
        }
    }

    #[test]
    fn waiting_rests_after_a_run_of_waits_that_brought_nothing() {
        let (mut gathering, now) = (Gathering::default(), Instant::now());
        gathering.note_batch(now, 2);
        for kept_coming in [false, false, false, true, false, false, false, false] {
            assert!(gathering.end_of_wait(now, 1).is_some());
            gathering.note_wait(now, kept_coming);
        }
        assert_eq!(gathering.end_of_wait(now, 1), None);
        gathering.note_batch(now + 2 * REST, 2);
        assert!(gathering.end_of_wait(now + 2 * REST, 1).is_some());
    }
}
