-- One row. Whoever ends games or changes a figure locks it first, which puts all endings in one
-- order and keeps writers of the tables below from deadlocking.
create table ledger (
    only_row     boolean primary key default true check (only_row),
    last_end_seq bigint not null,
    -- Where this database's days begin.
    time_zone    text not null
);

insert into ledger (last_end_seq, time_zone) values (0, 'UTC');

-- Each `*_totals` table counts a game twice: under the day that it ended, and under the day
-- 'infinity', which stands for all time.
create table game_totals (
    day               date not null,
    box_rows          smallint not null,
    box_cols          smallint not null,
    rated             boolean not null,
    kind              text not null,
    aborted           bigint not null,
    first_mover_wins  bigint not null,
    second_mover_wins bigint not null,
    draws             bigint not null,
    completed         bigint not null,
    resignation       bigint not null,
    timeout           bigint not null,
    agreement         bigint not null,
    -- Sums over the finished games.
    margin            bigint not null,
    duration_ms       bigint not null,
    primary key (day, box_rows, box_cols, kind, rated)
) with (fillfactor = 70);

-- Finished games, by their first edge.
create table opening_totals (
    day               date not null,
    box_rows          smallint not null,
    box_cols          smallint not null,
    "row"             smallint not null,
    col               smallint not null,
    orientation       text not null,
    rated             boolean not null,
    kind              text not null,
    first_mover_wins  bigint not null,
    second_mover_wins bigint not null,
    draws             bigint not null,
    primary key (box_rows, box_cols, day, orientation, "row", col, kind, rated)
) with (fillfactor = 70);

create table player_totals (
    player         bigint not null,
    day            date not null,
    box_rows       smallint not null,
    box_cols       smallint not null,
    wins           integer not null,
    losses         integer not null,
    draws          integer not null,
    boxes_for      bigint not null,
    boxes_against  bigint not null,
    as_first       boolean not null,
    -- Whether the opponent was a player too. Only those games are in leaderboards.
    against_player boolean not null,
    rated          boolean not null,
    kind           text not null,
    primary key (player, day, box_rows, box_cols, kind, rated, as_first, against_player)
) with (fillfactor = 90);

create index player_totals_by_day on player_totals (day) where against_player;

-- From the side of `player`, who has the lower key.
create table pair_totals (
    player   bigint not null,
    opponent bigint not null check (player < opponent),
    day      date not null,
    box_rows smallint not null,
    box_cols smallint not null,
    wins     integer not null,
    losses   integer not null,
    draws    integer not null,
    rated    boolean not null,
    kind     text not null,
    primary key (player, opponent, day, box_rows, box_cols, kind, rated)
) with (fillfactor = 90);

-- A player's games against other players, and what depends on their order.
create table standings (
    player         bigint primary key,
    wins           integer not null,
    losses         integer not null,
    draws          integer not null,
    current_streak integer not null,
    best_streak    integer not null,
    -- Glicko-2, as of the last rated game.
    rating         double precision,
    deviation      double precision,
    volatility     double precision,
    rated_at       timestamptz,
    -- When idleness makes the rating provisional. Null if it is already.
    ranked_until   timestamptz,
    constraint rating_is_whole check (num_nulls(rating, deviation, volatility, rated_at) in (0, 4))
) with (fillfactor = 70);

-- The rating after each rated game.
create table ratings (
    player    bigint not null,
    end_seq   bigint not null,
    game_id   uuid not null,
    ended_at  timestamptz not null,
    rating    double precision not null,
    deviation double precision not null,
    change    double precision not null,
    box_rows  smallint not null,
    box_cols  smallint not null,
    primary key (player, end_seq)
);

create index ratings_by_time on ratings (player, ended_at, end_seq);

-- Who belongs on the two all-time leaderboards now.
create view leaderboard_due as
select entry.*
from (
    select 'wins' as board, player, wins::float8 as score, null::timestamptz as until from standings
    union all
    select 'rating', player, round(rating * 100) / 100, ranked_until from standings
    where ranked_until > now()
) as entry
where (select id from players where key = entry.player) is not null;

-- `leaderboard_due` in the order of rank. An entry past its `until` no longer counts, and is
-- deleted soon.
create table leaderboard_entries (
    board  text not null,
    player bigint not null,
    score  double precision not null,
    until  timestamptz,
    primary key (player, board)
);

create index leaderboard_in_order on leaderboard_entries (board, score, player);
create index leaderboard_lapsing on leaderboard_entries (until) where until is not null;

-- How many entries have each whole score, so that a rank is a short sum and not a long count.
create table leaderboard_counts (
    board   text not null,
    points  integer not null,
    players bigint not null,
    primary key (board, points)
) with (fillfactor = 50);
