-- Up to $4 players after the cursor ($2, $3): the newest, or those that the search $1 finds.
with page as (
    (select *, '' collate "C" as folded from players
     where $1::text is null and key < coalesce($3::bigint, 9e18::bigint) and num_nulls(id) = 0
     order by key desc limit $4)
    union all
    select *, '' from players where $3 is null and id = $1
    union all
    (select *, {folded name} from players
     where {folded $1} <> '' and name is not null and id <> $1
       and ({folded name}, key) > (greatest($2::text collate "C", {folded $1}), case when $2 <> '' then $3 else 0 end)
       and {folded name} < {folded $1} || chr(1114111)
     order by {folded name}, key limit $4)
),
played as not materialized (
    select player, s.ended_at as indexed_at, g.ended_at from seats s
    cross join lateral (select * from games where id = s.game_id offset 0) as g
    where s.end_seq is not null and status = 'finished' and voided_at is null
)
select key, id, name, created_at, (suspended_until > now()) is true as is_suspended, nullif(suspended_until, 'infinity') as suspended_until,
       folded, games, first_played_at, last_played_at
from page
cross join lateral (
    select coalesce(sum(wins + losses + draws), 0) as games from player_totals where player = key and day = 'infinity'
) as totals
cross join lateral (
    select min(ended_at) as first_played_at, max(ended_at) as last_played_at from (
        (select ended_at from played where player = key and indexed_at is not null order by indexed_at limit 1)
        union all
        (select ended_at from played where player = key and indexed_at is not null order by indexed_at desc limit 1)
        union all
        -- The games that the backfill has yet to date.
        select ended_at from played where player = key and indexed_at is null and exists (select from backfills where task = 'seats')
    ) as ends
    where games > 0
) as dates
order by folded, case when $1 is null then -key else key end
limit $4
