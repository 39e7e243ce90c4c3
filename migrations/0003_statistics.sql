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
