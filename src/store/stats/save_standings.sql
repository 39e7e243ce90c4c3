-- Steps that store the standings $1 to $12, and the steps of ratings $13 to $18.
saved as (
    insert into standings
    select * from unnest(
        $1::bigint[], $2::int[], $3::int[], $4::int[], $5::int[], $6::int[],
        $7::float8[], $8::float8[], $9::float8[], $10::timestamptz[], $11::timestamptz[], $12::jsonb[]
    )
    on conflict (player) do update set
        wins = excluded.wins, losses = excluded.losses, draws = excluded.draws,
        current_streak = excluded.current_streak, best_streak = excluded.best_streak,
        rating = excluded.rating, deviation = excluded.deviation,
        volatility = excluded.volatility, rated_at = excluded.rated_at,
        ranked_until = excluded.ranked_until, streaks = excluded.streaks
    returning *
),
rated as (
    insert into ratings
    select r.player, r.end_seq, g.id, case when r.end_seq = g.end_seq then g.ended_at else g.voided_at end,
           r.rating, r.deviation, r.change, g.box_rows, g.box_cols, r.end_seq <> g.end_seq
    from unnest($13::bigint[], $14::bigint[], $15::float8[], $16::float8[], $17::float8[], $18::bigint[])
        as r (player, end_seq, rating, deviation, change, game_end_seq)
    cross join lateral (select * from games where end_seq = r.game_end_seq offset 0) as g
),
-- As in the view `leaderboard_due`, which cannot see these standings yet. `stats verify` compares the two.
due as (
    select entry.*
    from (
        select 'wins' as board, player, wins::float8 as score, null::timestamptz as until from saved
        where wins + losses + draws > 0
        union all
        select 'rating', player, round(rating * 100) / 100, ranked_until from saved where ranked_until > now()
    ) as entry
    where (select id is not null and suspended_until is null from players where key = entry.player)
)
