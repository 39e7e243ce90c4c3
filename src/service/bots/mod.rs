//! What the engine does for the service: it plays bots' turns, and analyses positions.

mod analysis;
mod engine_pool;
mod turns;

pub use analysis::Analyses;
pub(super) use engine_pool::EnginePool;
pub(super) use turns::Bots;
