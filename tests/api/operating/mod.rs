//! Someone else's Postgres, and what operators meet on it.

mod proxies;
mod readiness;
mod schemas;
mod urls;
