-- The aborts and searches of the days $1 to $2, of the kind $3, rated $4, on the board $5 x $6. They are
-- grouped by day with $7, and by board with $8.
with uncounted as (
    -- The games that the backfill has yet to count.
    select r.* from backfills
    cross join lateral (select * from abort_results where end_seq between next and last offset 0) as r
    where task = 'abort_totals'
    union all
    -- The searches whose games are still being played.
    select * from abort_results where status = 'active'
)
select case when $7 then day end as day, case when $8 then box_rows end as box_rows, case when $8 then box_cols end as box_cols,
       outcome as "outcome!", sum(games)::bigint as "games!", sum(wait_ms)::bigint as "wait_ms!"
from (
    table abort_totals
    union all
    select d.day, box_rows, box_cols, rated, kind, outcome, 1, wait_ms from uncounted
    cross join lateral (
        values ((coalesce(ended_at, now()) at time zone (select time_zone from ledger))::date), ('infinity')
    ) as d (day)
) as parts
where day between $1::text::date and $2::text::date
  and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
  and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
group by 1, 2, 3, 4
