//! A Citus cluster from outside, for the tests to use in the place of the embedded Postgres.
//!
//! `DOTBOX_CITUS` has a superuser's URL for each node, with spaces between: the coordinator, two
//! workers, and a third that only the test of rebalancing adds.

use super::sql::ask;
use std::sync::Mutex;
use url::Url;

pub fn nodes() -> Option<Vec<Url>> {
    Some(
        std::env::var("DOTBOX_CITUS")
            .ok()?
            .split_whitespace()
            .map(|url| url.parse().unwrap())
            .collect(),
    )
}

pub fn url_of(node: &Url, database: &str) -> String {
    let mut url = node.clone();
    url.set_path(database);
    url.into()
}

/// A node as the functions of Citus take it.
pub fn address_of(node: &Url) -> String {
    format!("'{}', {}", node.host_str().unwrap(), node.port().unwrap_or(5432))
}

/// Makes the database on every node, and returns its URL on the coordinator.
pub fn create_database(nodes: &[Url], name: &str) -> String {
    // Adding a node rewrites its roles, which all its databases share.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    for node in nodes {
        ask(node.as_str(), &format!("create database {name}"));
        ask(&url_of(node, name), "create extension citus");
    }
    let [coordinator, one, two] = [0, 1, 2].map(|index| address_of(&nodes[index]));
    let url = url_of(&nodes[0], name);
    ask(
        &url,
        &format!(
            "select citus_set_coordinator_host({coordinator}), citus_add_node({one}), citus_add_node({two})"
        ),
    );
    url
}
