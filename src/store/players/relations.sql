-- An array with a record for each row of `pair`: whether either player has blocked the other or is suspended,
-- whether they have a game in play together, when one that had started was last aborted, and how many rated ones
-- have started since $2. No game before the id $3 can be one of those, and more than $4 of them make no
-- difference. If $2 is null, their games are not read.
array(
    select (
        number, a, b,
        coalesce((select true from blocks where player = a and other = b),
                 (select true from blocks where player = b and other = a),
                 (select true from players where key = a and suspended_until > now()),
                 (select true from players where key = b and suspended_until > now()), false),
        history.in_play, history.last_aborted_at, history.rated_games
    )
    from pair
    cross join lateral (
        select coalesce(bool_or(g.end_seq is null), false) as in_play,
               max(g.ended_at) filter (where g.status = 'aborted' and g.started_at is not null) as last_aborted_at,
               count(*) filter (where g.rated and g.status <> 'aborted' and g.started_at > $2::timestamptz) as rated_games
        from (
            (select game_id from player_games where player = least(a, b) and opponent = greatest(a, b) and player < opponent
             order by game_id desc limit 10)
            union
            (select game_id from player_games where player = least(a, b) and opponent = greatest(a, b) and player < opponent
               and game_id >= $3::uuid and rated and not aborted
             order by game_id desc limit $4::bigint)
            union
            -- Games in play, and those that have ended too lately to be indexed.
            select game_id
            from (
                select game_id, seat from seats where player = a and end_seq is null
                union all
                select game_id, seat from seats
                where player = a and end_seq > (select end_seq from followers where task = 'player_games')
                offset 0
            ) as s
            where (select player from seats where game_id = s.game_id and seat = 3 - s.seat) = b
        ) as between_them
        cross join lateral (select * from games where id = between_them.game_id offset 0) as g
        where $2 is not null
    ) as history
    order by number
)
