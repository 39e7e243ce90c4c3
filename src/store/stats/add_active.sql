-- Updates `active_totals` after the rows $1 of `player_totals` have gained their first game, or lost their last.
with turned as materialized (
    select * from jsonb_populate_recordset(null::player_totals, $1)
    -- The backfill will count these players as they are when it comes to them.
    where not exists (select from backfills where task = 'active_totals' and player between next and last)
),
of_their_days as (
    select player, day, box_rows, box_cols, kind, rated,
           bool_or(has_games) as has_games, bool_or(has_games) <> bool_or(has_turned) as had_games
    from (
        select t.player, t.day, box_rows, box_cols, kind, rated, as_first, against_player,
               wins + losses + draws > 0 as has_games, false as has_turned
        from (select distinct player, day from turned) as d
        cross join lateral (select * from player_totals where player = d.player and day = d.day offset 0) as t
        union all
        select player, day, box_rows, box_cols, kind, rated, as_first, against_player, false, true from turned
    ) as parts
    group by player, day, box_rows, box_cols, kind, rated, as_first, against_player
),
steps as (
    select box_rows, box_cols, kind, rated, day, bool_or(has_games)::int - bool_or(had_games)::int as step
    from of_their_days group by player, day, cube (box_rows, box_cols, kind, rated)
)
insert into active_totals as t
select coalesce(box_rows, 0), coalesce(box_cols, 0), coalesce(kind, ''), coalesce(rated::text, ''), day, sum(step)
from steps where step <> 0 group by 1, 2, 3, 4, 5
on conflict (box_rows, box_cols, kind, rated, day) do update set players = t.players + excluded.players
