-- A turn of several moves raises a game's version by as many.
alter type game_after_move add attribute previous_version bigint;

-- The last hour's events of tournaments, for their players' streams. `tournament` is its row as it was then.
create table tournament_events (
    id            bigint generated always as identity primary key,
    at            timestamptz not null,
    tournament_id uuid not null,
    event         text not null,
    tournament    jsonb not null
);
create index tournament_events_by_time on tournament_events (at);
