//! Clocks, deadlines, and what happens when one passes.

use super::{AbortReason, Change, Context, Effect, FinishReason, Game, Refusal, State, Time};
use crate::rules::{Outcome, Seat};
use chrono::TimeDelta;

/// How much time the seats have. An extra move counts as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    PerMove { seconds: i32 },
    Total { initial_seconds: i32, increment_seconds: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClockError {
    #[error("give either move_seconds, or initial_seconds with an optional increment_seconds")]
    Form,
    #[error("{field} must be from {least} to {most} (14 days), not {found}", most = Clock::MAX_SECONDS)]
    Range { field: &'static str, least: i32, found: i64 },
}

/// How long games last when no clock says so.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// For a move, in a game with no clock.
    pub idle: TimeDelta,
    /// For an open seat to be taken.
    pub waiting: TimeDelta,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { idle: TimeDelta::days(30), waiting: TimeDelta::days(1) }
    }
}

/// As a request gives it.
impl std::fmt::Display for Clock {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::PerMove { seconds } => write!(formatter, "move_seconds {seconds}"),
            Self::Total { initial_seconds, increment_seconds } => write!(
                formatter,
                "initial_seconds {initial_seconds} with increment_seconds {increment_seconds}"
            ),
        }
    }
}

impl Clock {
    pub const MAX_SECONDS: i32 = 14 * 24 * 60 * 60;

    pub fn new(
        move_seconds: Option<i64>,
        initial_seconds: Option<i64>,
        increment_seconds: Option<i64>,
    ) -> Result<Self, ClockError> {
        let checked = |field, least, found: i64| {
            i32::try_from(found)
                .ok()
                .filter(|seconds| (least..=Self::MAX_SECONDS).contains(seconds))
                .ok_or(ClockError::Range { field, least, found })
        };
        match (move_seconds, initial_seconds, increment_seconds) {
            (Some(seconds), None, None) => {
                Ok(Self::PerMove { seconds: checked("move_seconds", 1, seconds)? })
            }
            (None, Some(initial), increment) => Ok(Self::Total {
                initial_seconds: checked("initial_seconds", 1, initial)?,
                increment_seconds: checked("increment_seconds", 0, increment.unwrap_or(0))?,
            }),
            _ => Err(ClockError::Form),
        }
    }

    /// The arguments of [`Self::new`].
    pub const fn fields(clock: Option<Self>) -> [Option<i32>; 3] {
        match clock {
            None => [None; 3],
            Some(Self::PerMove { seconds }) => [Some(seconds), None, None],
            Some(Self::Total { initial_seconds, increment_seconds }) => {
                [None, Some(initial_seconds), Some(increment_seconds)]
            }
        }
    }

    pub(super) fn starting_ms(self) -> i64 {
        let (Self::PerMove { seconds } | Self::Total { initial_seconds: seconds, .. }) = self;
        i64::from(seconds) * 1000
    }
}

impl Game {
    /// How long a matchmaking search lasts unless it is renewed.
    pub const SEARCH_LIFE: TimeDelta = TimeDelta::seconds(60);
    pub const MAX_CREDIT: TimeDelta = TimeDelta::days(3650);

    /// The ending that is due if the deadline has passed. It is dated at the deadline, however
    /// late it is noticed. Nobody wins on time who could no longer win on the board. A bot is never
    /// overdue: if it is late, that is our fault.
    pub(super) fn overdue(&self, now: Time) -> Option<Change> {
        let deadline = self
            .state
            .deadline()
            .filter(|deadline| *deadline <= now && self.bot_on_turn().is_none())?;
        let (mut game, late) = (self.clone(), self.position.mover());
        if self.position.cannot_lose(late) {
            game.state = State::finished(deadline, Outcome::Draw, FinishReason::Timeout);
        } else {
            game.abandon(late, deadline);
        }
        Some(Change::new(self, game, Effect::Ended, now))
    }

    /// A moment that no deadline of this game can come before, whatever is played from `now` on.
    pub(super) fn earliest_deadline(&self, now: Time) -> Option<Time> {
        let mut deadline = self.state.deadline()?;
        if let Some((seconds, clock)) =
            self.first_move_seconds.zip(self.clock).filter(|_| self.barely_begun())
        {
            deadline = deadline.min(
                now + TimeDelta::milliseconds(clock.starting_ms().min(1000 * i64::from(seconds))),
            );
        }
        Some(match (self.turn(), self.clock) {
            (Some(_), Some(clock @ Clock::PerMove { .. })) => {
                deadline.min(now + TimeDelta::milliseconds(clock.starting_ms()))
            }
            (Some(seat), Some(Clock::Total { .. })) => {
                deadline.min(now + TimeDelta::milliseconds(self.remaining_ms[seat.other().index()]))
            }
            _ => deadline,
        })
    }

    /// Ends a game in play because `seat` has gone.
    pub(super) fn abandon(&mut self, seat: Seat, at: Time) {
        let aborted = |reason, by| State::Aborted { at, reason, by };
        match self.state {
            State::Waiting { .. } => self.state = aborted(AbortReason::Expired, None),
            _ if self.barely_begun() && !self.strict => {
                self.state = aborted(AbortReason::NoShow, Some(seat));
            }
            _ => self.lose(seat, FinishReason::Timeout, at),
        }
    }

    /// Ends the game as a loss for `seat`, whatever the score.
    pub(super) fn lose(&mut self, seat: Seat, reason: FinishReason, at: Time) {
        self.forfeit = self.barely_begun();
        self.state = State::finished(at, Outcome::Win(seat.other()), reason);
    }

    /// Whether a seat has yet to make its first move.
    pub(super) fn barely_begun(&self) -> bool {
        self.ply() < 2
    }

    pub fn awaits_first_move_of(&self, seat: Seat) -> bool {
        self.turn().is_some() && self.ply() <= u16::from(seat != self.first_seat)
    }

    /// Stops the clock of a seat that has just moved with `time_left` before its deadline.
    pub(super) fn charge(&mut self, seat: Seat, time_left: TimeDelta) {
        let is_free = self.first_move_seconds.is_some() && self.ply() <= 2;
        let time_left = if is_free { TimeDelta::MAX } else { time_left };
        self.remaining_ms[seat.index()] = match self.clock {
            Some(Clock::Total { increment_seconds, .. }) => {
                // A turn that began in an outage has a deadline from after the clocks stopped.
                time_left.num_milliseconds().clamp(0, self.remaining_ms[seat.index()].max(0))
                    + i64::from(increment_seconds) * 1000
            }
            // Whatever time the seat was given lasted for this one move.
            Some(clock @ Clock::PerMove { .. }) => clock.starting_ms(),
            None => 0,
        };
    }

    pub(super) fn add_time(&mut self, seat: Seat, time: TimeDelta) -> Result<(), Refusal> {
        self.turn().ok_or(self.not_active())?;
        self.clock.ok_or(Refusal::NoClock)?;
        if TimeDelta::milliseconds(self.credited_ms) + time > Self::MAX_CREDIT {
            return Err(Refusal::TooMuchTime);
        }
        self.give_time(seat, time);
        Ok(())
    }

    /// Adds to a seat's clock, and to the deadline if the seat is on turn.
    pub(super) fn give_time(&mut self, seat: Seat, time: TimeDelta) {
        if self.clock.is_some() {
            self.remaining_ms[seat.index()] += time.num_milliseconds();
            self.credited_ms += time.num_milliseconds();
        }
        if let State::Active { deadline, .. } = &mut self.state
            && self.position.mover() == seat
        {
            *deadline += time;
        }
    }

    /// The deadline of a turn that begins now.
    pub(super) fn turn_deadline(&self, context: &Context) -> Time {
        let remaining = TimeDelta::milliseconds(self.remaining_ms[self.position.mover().index()]);
        context.now
            + match (self.clock, self.first_move_seconds.filter(|_| self.barely_begun())) {
                (None, _) => context.timeouts.idle,
                (Some(_), None) => remaining,
                // With any time that the seat has been given.
                (Some(clock), Some(seconds)) => {
                    remaining
                        + TimeDelta::milliseconds(1000 * i64::from(seconds) - clock.starting_ms())
                }
            }
    }
}
