//! Following games as they change.
//!
//! A commit marks its game stale here, and tells other instances to. One reader then loads each
//! stale game that is watched, once, and every watcher takes that latest version when it is ready
//! for it. So nothing queues up behind a slow watcher, and none holds a database connection.

mod hub;
mod relay;
mod watching;

pub use hub::Hub;
pub use watching::{Progress, Update};
