-- Each finished game of a bot against a person, from the bot's side.
create view bot_results as
select g.end_seq, g.ended_at, g.box_rows, g.box_cols, g.rated, g.kind, s.bot,
       (g.winner = s.seat) is true as won, (g.winner <> s.seat) is true as lost, g.winner is null as drawn
from games g cross join lateral (select * from seats where game_id = g.id and bot is not null offset 0) as s
where g.kind <> 'human' and g.status = 'finished'
  and (select bot from seats where game_id = g.id and seat = 3 - s.seat) is null;

create table bot_totals (
    day      date not null,
    box_rows smallint not null,
    box_cols smallint not null,
    rated    boolean not null,
    kind     text not null,
    bot      text not null,
    wins     bigint not null,
    losses   bigint not null,
    draws    bigint not null,
    primary key (day, box_rows, box_cols, kind, rated, bot)
) with (fillfactor = 70);

-- How many players finished a game on each day. Such counts cannot be summed, so there is one for each
-- combination of filters, where 0 or '' stands for any. `rated` is 'true', 'false' or ''.
create table active_totals (
    box_rows smallint not null,
    box_cols smallint not null,
    kind     text not null,
    rated    text not null,
    day      date not null,
    players  bigint not null,
    primary key (box_rows, box_cols, kind, rated, day)
) with (fillfactor = 70);

-- An index of the entries of `games.metadata`, by a short hash. A search checks the entry itself too.
create function metadata_hash(key text, value text) returns bytea language sql immutable strict
return substr(sha256(convert_to(length(key) || ' ' || key || value, 'UTF8')), 1, 8);

create table metadata_entries (
    hash    bytea not null,
    game_id uuid not null,
    primary key (hash, game_id)
);

insert into backfills (task, next, last) select 'bot_totals', 1, last_end_seq from ledger where last_end_seq > 0;
insert into backfills (task, next, last) select 'active_totals', min(player), max(player) from player_totals having max(player) > 0;
insert into backfills (task, before_id) select 'metadata', 'ffffffff-ffff-ffff-ffff-ffffffffffff' where exists (select from games);
