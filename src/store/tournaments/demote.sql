-- Gives the entrants $2 of the tournament $1 the demotion $3. In an arena ($4) that moves them in its counts.
with before as materialized (
    select e.* from unnest($2::bigint[]) as key
    cross join lateral (select * from entrants where tournament_id = $1 and player = key offset 0) as e
),
demoted as (
    insert into entrants (tournament_id, player, entered_at) select tournament_id, player, entered_at from before
    on conflict (tournament_id, player) do update set demotion = $3
),
steps as (
    select half_points - (demotion << 24) as merit, games, -1 as players from before where $4 and (games > 0 or demotion > 0)
    union all
    select half_points - ($3 << 24), games, 1 from before where $4
),
by_points as (
    insert into arena_point_counts as c select $1, merit, sum(players) from steps group by 2
    on conflict (tournament_id, half_points) do update set players = c.players + excluded.players
)
insert into arena_game_counts as c select $1, merit, games, sum(players) from steps group by 2, 3
on conflict (tournament_id, half_points, games) do update set players = c.players + excluded.players
