-- The game's, for listing a player's games by their ending.
alter table seats add column ended_at timestamptz;
create index seats_by_end_time on seats (player, ended_at, game_id) where player is not null and ended_at is not null;

-- Endings and voidings with a lower number keep the rules of rating that they were counted by.
alter table ledger add column rating_rules_from bigint not null default 1;
update ledger set rating_rules_from = last_end_seq + 1;

-- Each ended game that was aborted or began as a search. A search that was cancelled by nobody was
-- given up for another player's, so it has found an opponent too.
create view abort_results as
select end_seq, ended_at, box_rows, box_cols, rated and not forfeit as rated, kind, status, outcome,
       case when outcome = 'matched' then round(extract(epoch from coalesce(started_at, ended_at) - created_at) * 1000)::bigint
            else 0 end as wait_ms
from games
cross join lateral (select matchmade and rematch_of is null as is_search) as search
cross join lateral (
    select reason where status = 'aborted' and not (is_search and started_at is null)
    union all
    select case when started_at is not null or reason = 'cancelled' and aborted_by is null then 'matched' else 'unmatched' end
    where is_search and (started_at > created_at) is not false
) as found (outcome);

-- `outcome` is the reason of an abort, or `matched` or `unmatched` for a search that had to wait.
create table abort_totals (
    day      date not null,
    box_rows smallint not null,
    box_cols smallint not null,
    rated    boolean not null,
    kind     text not null,
    outcome  text not null,
    games    bigint not null,
    wait_ms  bigint not null,
    primary key (day, box_rows, box_cols, kind, rated, outcome)
) with (fillfactor = 70);

insert into backfills (task, next, last)
select task, 1, last_end_seq from ledger, unnest('{abort_totals,seats}'::text[]) as task where last_end_seq > 0;
