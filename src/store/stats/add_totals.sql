-- Adds the endings numbered $1 to $2 to the totals, with days in the time zone $3.
with ended as (
    select g.*, d.day
    from games g
    cross join lateral (values ((g.ended_at at time zone $3)::date), ('infinity')) as d (day)
    where g.end_seq between $1 and $2
)
insert into game_totals as t
select day, box_rows, box_cols, rated, kind,
       count(*) filter (where status = 'aborted'),
       count(*) filter (where winner = first_seat),
       count(*) filter (where winner <> first_seat),
       count(*) filter (where status = 'finished' and winner is null),
       count(*) filter (where reason = 'completed'),
       count(*) filter (where reason = 'resignation'),
       count(*) filter (where reason = 'timeout'),
       count(*) filter (where reason = 'agreement'),
       coalesce(sum(abs(score_1 - score_2)) filter (where status = 'finished'), 0),
       coalesce(sum(round(extract(epoch from ended_at - started_at) * 1000))
                filter (where status = 'finished'), 0)
from ended
group by day, box_rows, box_cols, rated, kind
on conflict (day, box_rows, box_cols, kind, rated) do update set
    aborted = t.aborted + excluded.aborted,
    first_mover_wins = t.first_mover_wins + excluded.first_mover_wins,
    second_mover_wins = t.second_mover_wins + excluded.second_mover_wins,
    draws = t.draws + excluded.draws,
    completed = t.completed + excluded.completed,
    resignation = t.resignation + excluded.resignation,
    timeout = t.timeout + excluded.timeout,
    agreement = t.agreement + excluded.agreement,
    margin = t.margin + excluded.margin,
    duration_ms = t.duration_ms + excluded.duration_ms
