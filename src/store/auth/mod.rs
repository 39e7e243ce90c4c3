//! What is stored about callers.

pub mod idempotency;
pub mod tokens;
