-- The newest $11 games of the player $1, with ids from $2 up to $3, that pass the filters: the
-- opponent $4, on turn $5, aborted or else finished $6, kind $7, rated $8, and the board $9 x $10.
-- With $12, voided games are left out. Games in play must have one of the statuses $13, and be invitations or not, $14.
with recursive
me as (select (select key from players where id = $1) as key, (select key from players where id = $4) as opponent),
-- Each distinct sort of game that the player has, found by one index probe each.
sorts as (
    (select box_rows, box_cols, aborted, rated, kind from player_games
     where player = (select key from me) and $4 is null
     order by 1, 2, 3, 4, 5 limit 1)
    union all
    select next.* from sorts s cross join lateral (
        select box_rows, box_cols, aborted, rated, kind from player_games
        where player = (select key from me)
          and (box_rows, box_cols, aborted, rated, kind) > (s.box_rows, s.box_cols, s.aborted, s.rated, s.kind)
        order by 1, 2, 3, 4, 5 limit 1
    ) as next
),
by_sort as (
    select newest.game_id from sorts s cross join lateral (
        select game_id from player_games p
        where player = (select key from me) and game_id >= $2 and game_id < $3
          and (p.box_rows, p.box_cols, p.aborted, p.rated, p.kind) = (s.box_rows, s.box_cols, s.aborted, s.rated, s.kind)
          and (not $12 or (select end_seq from voidings where game_id = p.game_id) is null)
        order by game_id desc limit $11
    ) as newest
    where ($6::bool is null or aborted = $6) and ($7::text is null or kind = $7)
      and ($8::bool is null or rated = $8)
      and ($9::smallint is null or box_rows = $9) and ($10::smallint is null or box_cols = $10)
),
by_opponent as (
    select game_id from player_games p
    where player = (select least(key, opponent) from me) and opponent = (select greatest(key, opponent) from me)
      and player < opponent
      and game_id >= $2 and game_id < $3
      and ($6 is null or aborted = $6) and ($7 is null or kind = $7) and ($8 is null or rated = $8)
      and ($9 is null or box_rows = $9) and ($10 is null or box_cols = $10)
      and (not $12 or (select end_seq from voidings where game_id = p.game_id) is null)
    order by game_id desc limit $11
),
-- Games in play, and those that have ended too lately to be indexed.
not_indexed as materialized (
    select game_id, seat, open from seats where player = (select key from me) and end_seq is null
    union all
    select game_id, seat, open from seats
    where player = (select key from me) and end_seq > (select end_seq from followers where task = 'player_games')
),
recent as (
    select game_id from not_indexed s
    where game_id >= $2 and game_id < $3
      and ($4 is null or (select player from seats where game_id = s.game_id and seat = 3 - s.seat)
                         = (select opponent from me))
      and (select ($5::bool is null or (status = 'active' and mover = s.seat) = $5)
                  and ($13::text[] is null or status = any ($13)) and ($14::bool is null or (s.open and status = 'waiting') = $14)
                  and ($7 is null or kind = $7) and ($8 is null or rated = $8)
                  and ($9 is null or box_rows = $9) and ($10 is null or box_cols = $10)
                  and (not $12 or voided_at is null)
           from games where id = s.game_id)
)
select game_id as "id!" from (table by_sort union all table by_opponent union all table recent) as found
order by game_id desc limit $11
