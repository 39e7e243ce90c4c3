-- For each asker, with the rating $2 and the range $3, the $5 oldest searches of the pool $1 that suit it at the
-- time $4. A search's range widens by $6 a second, as in `Skill`. Each `offset 0` and range of one value keeps
-- the planner to the intended index.
with
askers as (select distinct * from unnest($2::float8[], $3::float8[]) as asker (rating, range)),
found as materialized (
    select suiting.*, count(*) over (partition by asker.rating, asker.range) as of_asker
    from askers as asker
    cross join lateral (
        select game_id, rating_range, since
        from (
            -- An asker with no range reads the pool by age, and stops at the limit.
            (select * from searches where asker.range is null and terms between $1 and $1 order by terms, game_id offset 0)
            union all
            -- One with a range reads only the ratings within it.
            (select * from (
                select * from searches
                where (terms, rating) >= ($1, asker.rating - asker.range) and (terms, rating) <= ($1, asker.rating + asker.range)
                order by terms, rating offset 0
            ) as near order by game_id)
        ) as pool
        -- The asker must be within the search's own range too.
        where (abs(rating - asker.rating) > rating_range + $6::float8 * extract(epoch from $4::timestamptz - since)) is not true
        limit $5
    ) as suiting
)
-- Each search once, with its player. `most` shows whether an asker has reached the limit.
select game_id as "id!", rating_range, since as "since!", player as "player!", most as "most!",
       (select rating from standings where player = searcher.player)
from (select game_id, rating_range, since, max(of_asker) as most from found group by 1, 2, 3) as s
cross join lateral (select player from seats where game_id = s.game_id and seat = 1 offset 0) as searcher
