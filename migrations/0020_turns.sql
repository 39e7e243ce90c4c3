-- It takes the place of `game_after_move`. A turn of several moves raises a game's version by as many.
create type moved_game as (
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
    token             bytea,
    turn_version      bigint,
    previous_version  bigint
);

-- The last hour's events of tournaments, for their players' streams. `tournament` is its row as it was then.
create table tournament_events (
    id            bigint generated always as identity primary key,
    at            timestamptz not null,
    tournament_id uuid not null,
    event         text not null,
    tournament    jsonb not null
);
create index tournament_events_by_time on tournament_events (at);
