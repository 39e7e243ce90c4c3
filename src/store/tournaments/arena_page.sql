-- Up to $5 of the arena $1's entrants with their ranks, from the place ($2, $3, $4) on, and the $6 before it.
with page as materialized (
    (select * from entrants where tournament_id = $1 and (-half_points, games, player) < ($2::int, $3::int, $4::bigint)
     order by -half_points desc, games desc, player desc limit $6)
    union all
    (select * from entrants where tournament_id = $1 and (-half_points, games, player) >= ($2, $3, $4)
     order by -half_points, games, player limit $5)
),
with_more_points as materialized (
    select half_points,
           (select sum(players) from arena_point_counts c where tournament_id = $1 and c.half_points > p.half_points) as players
    from page p group by 1
),
ranks as materialized (
    select half_points, games,
           1 + coalesce((select players from with_more_points where half_points = p.half_points), 0)
             + coalesce((select sum(players) from arena_game_counts c
                         where tournament_id = $1 and c.half_points = p.half_points and c.games < p.games), 0)
             -- Those with no game are in no count, and are ahead of whoever has only lost.
             + case when half_points = 0 and games > 0 then
                   (select players from tournaments where id = $1) - (select sum(players) from arena_point_counts where tournament_id = $1)
               else 0 end as rank
    from page p group by 1, 2
)
select player as "player!", withdrawn as "withdrawn!", wins as "wins!", losses as "losses!", draws as "draws!", half_points as "half_points!",
       (select rank from ranks where half_points = p.half_points and games = p.games)::bigint as "rank!"
from page p order by -half_points, games, player
