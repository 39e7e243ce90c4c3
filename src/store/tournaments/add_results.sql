-- Adds the arena games among $1 to their players' scores. $2 is 1, or -1 to take them out again. $3 says
-- that they have just been voided, and are to be taken out as they had counted.
with sides as (
    select g.tournament_id, g.voided_at is not null and not $3 as is_voided, s.player,
           g.winner = s.seat as has_won,
           (select demotion = 2 from entrants where tournament_id = g.tournament_id and player = s.player) as is_disqualified,
           (select demotion = 2 from entrants where tournament_id = g.tournament_id
              and player = (select player from seats where game_id = g.id and seat = 3 - s.seat)) as has_disqualified_opponent
    from games g cross join lateral (select player, seat from seats where game_id = g.id offset 0) as s
    where g.id = any ($1) and tournament_id is not null and round is null and status = 'finished'
),
-- A game of a disqualified player is their opponent's win, voided or not.
counted as (
    select tournament_id, player, has_won from sides where not (is_voided or is_disqualified or has_disqualified_opponent)
    union all
    select tournament_id, player, has_disqualified_opponent from sides where is_disqualified <> has_disqualified_opponent and not $3
),
results as materialized (
    select tournament_id, player,
           $2::int * count(*) filter (where has_won) as wins,
           $2 * count(*) filter (where not has_won) as losses,
           $2 * count(*) filter (where has_won is null) as draws
    from counted group by 1, 2
),
-- Every player is there already. An upsert finds each by the key, whatever the planner thinks.
scored as (
    insert into entrants as e (tournament_id, player, entered_at, wins, losses, draws)
    select tournament_id, player, now(), wins, losses, draws from results
    on conflict (tournament_id, player) do update
    set wins = e.wins + excluded.wins, losses = e.losses + excluded.losses, draws = e.draws + excluded.draws
    returning tournament_id, player, half_points - (demotion << 24) as merit, games, demotion
),
steps as (
    select e.tournament_id, step.*
    from scored e join results r using (tournament_id, player)
    cross join lateral (
        values (e.merit, e.games, 1), (e.merit - 2 * r.wins - r.draws, e.games - r.wins - r.losses - r.draws, -1)
    ) as step (merit, games, players)
    where step.games > 0 or e.demotion > 0
),
by_points as (
    insert into arena_point_counts as c select tournament_id, merit, sum(players) from steps group by 1, 2
    on conflict (tournament_id, half_points) do update set players = c.players + excluded.players
)
insert into arena_game_counts as c select tournament_id, merit, games, sum(players) from steps group by 1, 2, 3
on conflict (tournament_id, half_points, games) do update set players = c.players + excluded.players
