/// How long the engine may think. It has no clock of its own: it asks how much of its time is gone.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    spent: &'a dyn Fn() -> f64,
    limit: f64,
}

pub struct OutOfTime;

pub type Timed<T> = Result<T, OutOfTime>;

impl<'a> Budget<'a> {
    /// `spent` grows from 0, and reaches 1 when the time is up.
    pub const fn new(spent: &'a dyn Fn() -> f64) -> Self {
        Self { spent, limit: 1.0 }
    }

    /// A part of what is left now.
    pub(super) fn share(self, fraction: f64) -> Self {
        let now = (self.spent)();
        Self { limit: now + (self.limit - now) * fraction, ..self }
    }

    pub(super) fn check(self) -> Timed<()> {
        if (self.spent)() < self.limit { Ok(()) } else { Err(OutOfTime) }
    }
}
