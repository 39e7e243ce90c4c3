-- Adds the arena games among $1 to their players' scores. $2 is 1, or -1 to take them out again.
with results as materialized (
    select g.tournament_id, s.player,
           $2::int * count(*) filter (where winner = seat) as wins,
           $2 * count(*) filter (where winner <> seat) as losses,
           $2 * count(*) filter (where winner is null) as draws
    from games g cross join lateral (select player, seat from seats where game_id = g.id offset 0) as s
    where g.id = any ($1) and tournament_id is not null and round is null and status = 'finished'
    group by 1, 2
),
-- Every player is there already. An upsert finds each by the key, whatever the planner thinks.
scored as (
    insert into entrants as e (tournament_id, player, entered_at, wins, losses, draws)
    select tournament_id, player, now(), wins, losses, draws from results
    on conflict (tournament_id, player) do update
    set wins = e.wins + excluded.wins, losses = e.losses + excluded.losses, draws = e.draws + excluded.draws
    returning tournament_id, player, half_points, games
),
steps as (
    select e.tournament_id, step.*
    from scored e join results r using (tournament_id, player)
    cross join lateral (
        values (e.half_points, e.games, 1), (e.half_points - 2 * r.wins - r.draws, e.games - r.wins - r.losses - r.draws, -1)
    ) as step (half_points, games, players)
    where step.games > 0
),
by_points as (
    insert into arena_point_counts as c select tournament_id, half_points, sum(players) from steps group by 1, 2
    on conflict (tournament_id, half_points) do update set players = c.players + excluded.players
)
insert into arena_game_counts as c select tournament_id, half_points, games, sum(players) from steps group by 1, 2, 3
on conflict (tournament_id, half_points, games) do update set players = c.players + excluded.players
