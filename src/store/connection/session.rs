//! How every connection is set up and kept.

use std::time::Duration;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// A connection that has been quiet for longer is pinged before use, so that a restart of the
/// database fails no request. A busy one is not, as that would cost a round trip each time.
pub const TRUSTED_IDLE: Duration = Duration::from_millis(500);

/// Our statements are index lookups by design, and are planned once for each connection. The
/// planner is held to that shape, or a plan made while a table was small would scan it for ever.
pub const SETTINGS: &str = "
    set statement_timeout = '10s';
    set lock_timeout = '3s';
    set idle_in_transaction_session_timeout = '10s';
    set default_transaction_isolation = 'read committed';
    set plan_cache_mode = force_generic_plan;
    set enable_seqscan = off;
    set enable_bitmapscan = off;
    set enable_hashjoin = off;
    set enable_mergejoin = off;
    set jit = off;
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off'";

/// Gives the planner its freedom back, until the end of the transaction.
pub const PLAN_FREELY: &str = "
    set local plan_cache_mode = force_custom_plan;
    set local enable_seqscan = on;
    set local enable_bitmapscan = on;
    set local enable_hashjoin = on;
    set local enable_mergejoin = on";
