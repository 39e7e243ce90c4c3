-- Everything refers to a player by `key`, so erasing one only has to blank this row and the
-- names of its seats.
create table players (
    key        bigint generated always as identity primary key,
    id         text collate "C" unique check (char_length(id) between 1 and 128),
    name       text check (char_length(name) between 1 and 64),
    created_at timestamptz not null default now(),
    constraint erased_players_have_no_name check (id is not null or name is null)
);

-- Postgres evaluates every table constraint on every update, but a domain only when its column
-- is assigned. So the settings of a game, which moves never assign, are domains.
create domain seat_number as smallint check (value in (1, 2));
create domain board_side as smallint check (value between 1 and 32);
create domain game_kind as text check (value in ('human', 'bot', 'imported'));

create table games (
    id                 uuid primary key,
    created_at         timestamptz not null,
    started_at         timestamptz,
    ended_at           timestamptz,
    -- The place of this game in the order of all endings. Numbers may be skipped.
    end_seq            bigint,
    -- When the seat on turn runs out of time, or a waiting game expires.
    deadline           timestamptz,
    -- When a worker should next look at `deadline`. This is the indexed one of the two, and it
    -- is early enough to stay true over many moves, so a move changes no indexed column. On a bot's
    -- turn it is the end of the lease on that turn.
    wake_at            timestamptz,
    remaining_ms_1     bigint not null,
    remaining_ms_2     bigint not null,
    version            bigint not null,
    move_seconds       integer,
    initial_seconds    integer,
    increment_seconds  integer,
    box_rows           board_side not null,
    box_cols           board_side not null,
    first_seat         seat_number not null,
    ply                smallint not null,
    -- The seat on turn while the game is active.
    mover              smallint not null,
    score_1            smallint not null,
    score_2            smallint not null,
    -- The last edge drawn: horizontal edges are numbered row by row from 0, then vertical ones.
    last_edge          smallint,
    winner             smallint,
    aborted_by         smallint,
    draw_offered_by    smallint,
    draw_declined_by   smallint,
    rematch_offered_by smallint,
    rated              boolean not null,
    -- Whether the first game of its `series` began as a matchmaking search.
    matchmade          boolean not null,
    public             boolean not null,
    kind               game_kind not null,
    status             text not null,
    -- Why a finished game ended, or why an aborted one was aborted.
    reason             text,
    -- The first game of the run of rematches that this one is in; often its own id.
    series             uuid not null,
    rematch_of         uuid,
    rematch_game_id    uuid,
    -- The edges, then the boxes row by row: two bits each, from the low end of a byte, holding
    -- a seat or 0. `moves` has the same facts in a form that SQL can read.
    snapshot           bytea not null,
    metadata           jsonb not null,
    constraint status_fits_result check (
        case status
            when 'waiting' then reason is null and ply = 0
            when 'active' then reason is null
            when 'finished' then reason = any ('{completed,resignation,timeout,agreement}')
            when 'aborted' then reason = any ('{cancelled,declined,no_show,expired,admin}')
        end is true
        and (winner is null or status = 'finished')
    ),
    constraint ended_games_are_numbered check (
        num_nulls(reason, ended_at, end_seq) = any ('{0,3}') and num_nulls(reason, deadline) = 1
    )
) with (fillfactor = 70, toast_tuple_target = 1024);

create unique index games_by_ending on games (end_seq) where end_seq is not null;
create index games_to_wake on games (wake_at) where wake_at is not null;
-- A list with a rare filter must not read all the games that it leaves out.
create index games_unfinished on games (status, id) where status <> 'finished';
create index games_by_kind on games (kind, id) where kind <> 'human';
create index games_rated on games (id) where rated;
create index games_by_size on games (box_rows, box_cols, id);
create index games_searching on games (box_rows, box_cols, id) where matchmade and status = 'waiting';

create table seats (
    game_id uuid not null references games,
    -- Null for a guest or a bot, and for a seat that anyone may take.
    player  bigint references players,
    -- The game's, so null while it is waiting or active.
    end_seq bigint,
    seat    seat_number not null,
    -- Whether it still waits to be taken.
    open    boolean not null,
    -- How it is filled: by the game's creator, by anyone who joins, or by the invited player.
    entry   text not null check (entry in ('placed', 'open', 'invited')),
    name    text check (char_length(name) between 1 and 64),
    bot     text check (bot in ('easy', 'medium', 'hard', 'expert')),
    primary key (game_id, seat),
    constraint bots_are_placed check (bot is null or player is null and entry = 'placed'),
    constraint placed_seats_are_taken check (not (open and entry = 'placed'))
);

create unique index seats_by_player on seats (player, game_id) where player is not null;
create index seats_in_play on seats (player, game_id) where player is not null and end_seq is null;
create index seats_by_ending on seats (player, end_seq) where player is not null and end_seq is not null;

-- Append-only. An edge is named by its top or left dot, and runs right ('h') or down ('v').
create table moves (
    -- No foreign key, which would add a quarter to the cost of a move: the one statement that
    -- inserts here does so only for the games that it has just updated.
    game_id       uuid not null,
    played_at     timestamptz not null,
    ply           smallint not null,
    seat          smallint not null,
    "row"         smallint not null,
    col           smallint not null,
    -- The scores after the move.
    score_1       smallint not null,
    score_2       smallint not null,
    -- Whether it closed the box above or left of the edge, and the one below or right of it.
    closed_before boolean not null,
    closed_after  boolean not null,
    orientation   text not null,
    primary key (game_id, ply),
    constraint move_is_well_formed check (
        ply > 0 and seat = any ('{1,2}') and orientation = any ('{h,v}')
    )
);
