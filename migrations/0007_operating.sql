-- One row: the last moment at which some instance could have stored a move.
create table uptime (
    only_row boolean primary key default true check (only_row),
    -- Null until an instance first serves.
    alive_at timestamptz,
    -- When an instance last found the disk full.
    full_at  timestamptz
);
insert into uptime default values;

alter table webhooks
    add column auto_disable    boolean not null default false,
    -- While this is set, nothing is queued for it or sent to it.
    add column disabled_at     timestamptz,
    -- The first and the latest failure since the last success.
    add column failing_since   timestamptz,
    add column last_failed_at  timestamptz,
    -- The secret before the latest rotation, which signs too for a day after it.
    add column previous_secret bytea,
    add column rotated_at      timestamptz;

-- Players whose id is gone, but whose name is still in some of their games' seats.
create table erasures (
    player      bigint primary key,
    -- Their games from this one on are done.
    done_from   uuid not null
);

-- Each player's ended games by what lists filter on, so that a rare filter reads only its matches.
-- It is filled in the background, in the order of `end_seq`.
create table player_games (
    player   bigint not null,
    opponent bigint,
    game_id  uuid not null,
    box_rows smallint not null,
    box_cols smallint not null,
    aborted  boolean not null,
    rated    boolean not null,
    kind     text not null,
    primary key (player, box_rows, box_cols, aborted, rated, kind, game_id)
);

-- Each game once, from the side of the player with the lower key.
create index player_games_by_pair on player_games (player, opponent, game_id) where player < opponent;

-- How far each task that follows the endings has come.
create table followers (
    task    text primary key,
    end_seq bigint not null
);

insert into followers values ('player_games', 0);

-- The deliveries that each instance is sending, which the others leave alone. One row for a whole
-- batch costs far less than an update of each delivery.
create table delivery_leases (
    webhook_id uuid not null,
    instance   uuid not null,
    expires_at timestamptz not null,
    -- `uuid_hash` of their ids, which keeps the row small. A collision only makes a delivery wait.
    id_hashes  integer[] not null,
    primary key (webhook_id, instance)
) with (fillfactor = 50);

-- Old deliveries are found by their ids, which sort by time. That spares each delivery two index entries.
drop index deliveries_by_age;
