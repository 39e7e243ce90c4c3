-- The $5 games of the player $1 that ended last, from the time $2 on and before the time and id ($3, $4). The
-- filters are: the opponent $6, the statuses $7, kind $8, rated $9, the board $10 x $11, voided $12, the
-- tournament $13, and the metadata entry $14 = $15.
with passing as not materialized (
    select s.game_id, s.ended_at as indexed_at, g.ended_at, g.winner = s.seat as won
    from seats s
    cross join lateral (select * from games where id = s.game_id offset 0) as g
    where s.player = (select key from players where id = $1)
      and ($6::text is null or (select player from seats where game_id = s.game_id and seat = 3 - s.seat)
                             = (select key from players where id = $6))
      and ($7::text[] is null or status = any ($7)) and ($8::text is null or kind = $8) and ($9::bool is null or rated = $9)
      and ($10::smallint is null or box_rows = $10) and ($11::smallint is null or box_cols = $11)
      and ($12::bool is null or (voided_at is not null) = $12)
      and ($13::uuid is null or tournament_id = $13)
      and ($14::text is null or metadata ->> $14 = $15::text)
)
select game_id as "id!", ended_at as "ended_at!", won
from (
    (select * from passing
     where indexed_at >= coalesce($2::timestamptz, '-infinity') and (indexed_at, game_id) < (coalesce($3::timestamptz, 'infinity'), $4)
     order by indexed_at desc, game_id desc limit $5)
    union all
    -- The games that the backfill has yet to date.
    select * from passing
    where exists (select from backfills where task = 'seats') and indexed_at is null
      and ended_at >= coalesce($2, '-infinity') and (ended_at, game_id) < (coalesce($3, 'infinity'), $4)
) as found
order by ended_at desc, game_id desc
limit $5
