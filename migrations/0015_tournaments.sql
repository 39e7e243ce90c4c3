alter table games
    add column tournament_id uuid,
    -- Null in an arena.
    add column round         smallint;

create table tournaments (
    id                  uuid primary key,
    name                text not null,
    format              text not null,
    rounds              smallint,
    box_rows            smallint not null,
    box_cols            smallint not null,
    move_seconds        integer,
    initial_seconds     integer,
    increment_seconds   integer,
    rated               boolean not null,
    entry               text not null,
    max_players         integer not null,
    starts_at           timestamptz,
    ends_at             timestamptz,
    round_pause_seconds integer not null,
    max_games_per_pair  smallint,
    metadata            jsonb not null,
    status              text not null,
    round               smallint not null,
    players             integer not null,
    version             bigint not null,
    -- When something is next due to it, other than by the end of a game.
    wake_at             timestamptz,
    -- The endings up to this `end_seq` have been acted on.
    seen_seq            bigint not null,
    created_at          timestamptz not null,
    started_at          timestamptz,
    ended_at            timestamptz
);
create index tournaments_by_status on tournaments (status, id);
create index tournaments_by_wake on tournaments (wake_at) where wake_at is not null;

create table entrants (
    tournament_id uuid not null references tournaments,
    player        bigint not null references players,
    entered_at    timestamptz not null,
    -- From 1, by rating, once the rounds have begun.
    seed          integer,
    withdrawn     boolean not null default false,
    -- Only an arena counts here, in the commit that ends a game. Rounds are scored from `pairings`.
    wins          integer not null default 0,
    losses        integer not null default 0,
    draws         integer not null default 0,
    half_points   integer not null generated always as (2 * wins + draws) stored,
    games         integer not null generated always as (wins + losses + draws) stored,
    primary key (tournament_id, player)
);
create index entrants_by_player on entrants (player, tournament_id);
create index entrants_by_rank on entrants (tournament_id, (-half_points), games, player);

-- A game, a bye (one seed) or a walkover (two seeds and no game).
create table pairings (
    tournament_id   uuid not null references tournaments,
    round           smallint not null,
    "table"         smallint not null,
    -- From 0. A knockout's drawn games are followed by another at the same table.
    replay          smallint not null,
    seed_1          integer not null,
    seed_2          integer,
    game_id         uuid,
    walkover_winner smallint,
    primary key (tournament_id, round, "table", replay)
);

-- An index of the tournaments' games. `end_seq` is that of the ending, or of a later voiding.
create table tournament_games (
    tournament_id uuid not null,
    game_id       uuid not null,
    end_seq       bigint,
    primary key (tournament_id, game_id)
);
create index tournament_games_by_end on tournament_games (tournament_id, end_seq);

-- Who has met whom in an arena, in games that were not aborted.
create table arena_meetings (
    game_id       uuid primary key,
    tournament_id uuid not null,
    starter       bigint not null,
    other         bigint not null
);
create index arena_meetings_by_starter on arena_meetings (tournament_id, starter, other);
create index arena_meetings_by_other on arena_meetings (tournament_id, other);

-- How many of an arena's entrants with a game have each score, so that a rank is a short sum. They
-- have no foreign key, which would make an ending wait for whoever has locked the tournament.
create table arena_point_counts (
    tournament_id uuid not null,
    half_points   integer not null,
    players       integer not null,
    primary key (tournament_id, half_points)
);
create table arena_game_counts (
    tournament_id uuid not null,
    half_points   integer not null,
    games         integer not null,
    players       integer not null,
    primary key (tournament_id, half_points, games)
);
