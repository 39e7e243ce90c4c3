-- The end of a statement. It makes the entries of the players $1 equal to `due`, and keeps the counts by points.
old as (select * from leaderboard_entries where player = any ($1::bigint[])),
removed as (
    delete from leaderboard_entries
    where player = any ($1) and (player, board) not in (select player, board from due)
),
put as (
    insert into leaderboard_entries as e select * from due
    on conflict (player, board) do update set score = excluded.score, until = excluded.until
    where (e.score, e.until) is distinct from (excluded.score, excluded.until)
)
insert into leaderboard_counts as c
select board, floor(score), sum(step)
from (select board, score, 1 as step from due union all select board, score, -1 from old) as steps
group by 1, 2 having sum(step) <> 0
on conflict (board, points) do update set players = c.players + excluded.players
