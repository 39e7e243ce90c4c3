-- Notes the endings of those of the games $1 that are in a tournament: their numbers, who came, and who did not show.
with ended as materialized (select * from games where id = any ($1) and tournament_id is not null),
numbered as (
    insert into tournament_games select tournament_id, id, end_seq from ended
    on conflict (tournament_id, game_id) do update set end_seq = excluded.end_seq
),
unmet as (delete from arena_meetings where game_id = any (array(select id from ended where status = 'aborted'))),
sides as (
    select tournament_id, player, min(ended_at) as ended_at,
           bool_or(ply >= 2 or ply = 1 and seat = first_seat or reason = 'agreement' or reason = 'resignation' and seat <> winner) as has_acted,
           bool_or(round is not null and reason = 'timeout' and ply < 2 and seat <> winner) is true as is_no_show
    from ended g cross join lateral (select player, seat from seats where game_id = g.id offset 0) as s
    where started_at is not null
    group by 1, 2
)
-- Every player is there already. An upsert finds each by the key, whatever the planner thinks.
insert into entrants as e (tournament_id, player, entered_at, following_until, has_come, withdrawn)
select tournament_id, player, ended_at, ended_at, has_acted is true, is_no_show from sides
on conflict (tournament_id, player) do update set
    has_come = e.has_come or excluded.has_come or (e.following_until > excluded.following_until) is true,
    withdrawn = e.withdrawn or excluded.withdrawn,
    withdrawn_because = case when excluded.withdrawn and not e.withdrawn then 'no_show' else e.withdrawn_because end
where not e.has_come or excluded.withdrawn
