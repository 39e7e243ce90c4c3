-- Up to $5 of the arena $1's entrants with their ranks, from the place ($2, $3, $4) on, and the $6 before it.
with page as materialized (
    select *, half_points - (demotion << 24) as merit from (
        (select * from entrants where tournament_id = $1 and ((demotion << 24) - half_points, games, player) < ($2::int, $3::int, $4::bigint)
         order by (demotion << 24) - half_points desc, games desc, player desc limit $6)
        union all
        (select * from entrants where tournament_id = $1 and ((demotion << 24) - half_points, games, player) >= ($2, $3, $4)
         order by (demotion << 24) - half_points, games, player limit $5)
    ) as parts
),
with_more_merit as materialized (
    select merit, (select sum(players) from arena_point_counts c where tournament_id = $1 and c.half_points > p.merit) as players
    from page p group by 1
),
ranks as materialized (
    select merit, games,
           1 + coalesce((select players from with_more_merit where merit = p.merit), 0)
             + coalesce((select sum(players) from arena_game_counts c
                         where tournament_id = $1 and c.half_points = p.merit and c.games < p.games), 0)
             -- Those with no game are in no count, and are ahead of whoever has only lost or is demoted.
             + case when merit < 0 or merit = 0 and games > 0 then
                   (select players from tournaments where id = $1) - (select sum(players) from arena_point_counts where tournament_id = $1)
               else 0 end as rank
    from page p group by 1, 2
)
select player as "player!", withdrawn as "withdrawn!", withdrawn_because, checked_in as "checked_in!", demotion as "demotion!",
       wins as "wins!", losses as "losses!", draws as "draws!", half_points as "half_points!",
       (select rank from ranks where merit = p.merit and games = p.games)::bigint as "rank!"
from page p order by -merit, games, player
