-- What a player's token may do besides playing its games. Null is everything.
alter table tokens add column allow text[];

-- `player` has blocked `other`, which parts the two both ways.
create table blocks (
    player bigint not null references players,
    other  bigint not null references players check (other <> player),
    primary key (player, other)
);
create index blocks_by_other on blocks (other);

alter table games
    -- Whether a player's token created it.
    add column by_token              boolean not null default false,
    -- How many edges each seat had drawn when its draw offer was last declined.
    add column declined_at_edges_1   smallint,
    add column declined_at_edges_2   smallint,
    -- Only under fair play does a rematch offer lapse.
    add column rematch_lapses_at     timestamptz,
    -- The name that a search gave its pool.
    add column pool                  text;

-- The matchmade games that a player has lately aborted or missed, once they had started.
create table matchmade_aborts (
    player   bigint not null,
    ended_at timestamptz not null,
    game_id  uuid not null,
    primary key (player, ended_at, game_id)
);

-- An index of the games that wait in matchmaking. `terms` is what two searches must agree on.
create table searches (
    game_id uuid primary key,
    terms   text collate "C" not null
);
create index searches_by_terms on searches (terms, game_id);
insert into searches
select id, format('%sx%s %s %s %s %s', box_rows, box_cols, coalesce(move_seconds, 0), coalesce(initial_seconds, 0),
                  coalesce(increment_seconds, 0), rated::text)
from games where matchmade and status = 'waiting';
