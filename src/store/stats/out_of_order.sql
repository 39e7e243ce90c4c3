-- For each game between the players $1 and $2 that ended at $3: whether either has a later game counted.
select exists (
    select from players p
    -- The totals have the day of the player's latest game, which mostly settles it.
    cross join lateral (
        select day from player_totals
        where player = p.key and day < 'infinity' and against_player and wins + losses + draws > 0
        order by day desc limit 1
    ) as latest
    where p.id in (game.player_1, game.player_2)
      and case sign(latest.day - (game.ended_at at time zone (select time_zone from ledger))::date)
          when 1 then true
          -- On that day itself, the last game that was counted in its order does.
          when 0 then game.ended_at < (
              select g.ended_at from seats s
              cross join lateral (select * from games where id = s.game_id offset 0) as g
              where s.player = p.key and s.end_seq is not null
                and g.status = 'finished' and g.voided_at is null and not g.out_of_order
                and (select player from seats where game_id = g.id and seat = 3 - s.seat) is not null
              order by s.end_seq desc limit 1
          )
      end
) as "out_of_order!"
from unnest($1::text[], $2::text[], $3::timestamptz[]) with ordinality as game (player_1, player_2, ended_at, number)
order by number
