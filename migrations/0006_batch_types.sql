-- The rows that the service sends in batches, as arrays of these types. Postgres reads their fields
-- by position, so a released type never changes: a later release adds another.

-- The columns of `games` that an ordinary move changes, and what must hold for it to land.
create type game_after_move as (
    id                uuid,
    version           bigint,
    snapshot          bytea,
    ply               smallint,
    mover             smallint,
    score_1           smallint,
    score_2           smallint,
    last_edge         smallint,
    remaining_ms_1    bigint,
    remaining_ms_2    bigint,
    deadline          timestamptz,
    wake_at           timestamptz,
    draw_offered_by   smallint,
    previous_deadline timestamptz,
    token             bytea
);

create type new_move as (
    game_id       uuid,
    ply           smallint,
    seat          smallint,
    orientation   text,
    "row"         smallint,
    col           smallint,
    score_1       smallint,
    score_2       smallint,
    closed_before boolean,
    closed_after  boolean,
    played_at     timestamptz
);

create type new_event as (
    id         uuid,
    game_id    uuid,
    event      text,
    created_at timestamptz,
    -- JSON, which `deliveries.game` keeps as one string, so that Postgres need not parse it.
    game       text
);
