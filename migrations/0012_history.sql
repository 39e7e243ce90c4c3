-- Whether it came from a record with a result and no moves, so that nobody knows who started it.
alter table games add column result_only boolean not null default false;

-- Whether its game came with its players. The identity of such a record is also stored as a hash of its `game_id`.
alter table imports add column linked boolean not null default false;

-- Of the games with only a result, the wins are in no other column of wins, but the draws are in `draws` too.
alter table game_totals
    add column result_only_wins  bigint not null default 0,
    add column result_only_draws bigint not null default 0;

-- How many of `wins`, `losses` and `draws` were games with only a result, for which `as_first` means nothing.
alter table player_totals
    add column result_only_wins   integer not null default 0,
    add column result_only_losses integer not null default 0,
    add column result_only_draws  integer not null default 0;
