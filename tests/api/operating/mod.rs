//! Someone else's Postgres, and what operators meet on it.

mod citus;
mod closed;
mod connections;
mod download;
mod embedded;
mod metrics;
mod program;
mod proxies;
mod readiness;
mod schemas;
mod upgrades;
mod urls;
