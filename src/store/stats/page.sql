-- Up to $4 entries of the leaderboard $1, from the score $2 and the player $3 down, with their ranks.
with page as materialized (
    select player, score from leaderboard_entries
    where board = $1 and (score, player) <= ($2, $3) and (until <= now()) is not true
    order by score desc, player desc
    limit $4
),
top as (select score, floor(score) as points, count(*) as on_page from page group by 1 order by 1 desc limit 1),
-- How many entries are above the page's top score, and how many are at it or above. Whole points
-- come from the counts, so only entries within one point are ever counted one by one.
ahead as materialized (
    select top.*,
           whole.above + near.above - lapsed.above as above,
           whole.at_least - near.below - lapsed.at_least as at_least
    from top
    cross join lateral (
        select coalesce(sum(players) filter (where points > top.points::int), 0)::bigint as above,
               coalesce(sum(players), 0)::bigint as at_least
        from leaderboard_counts where board = $1 and points >= top.points::int
    ) as whole
    cross join lateral (
        select (select count(*) from leaderboard_entries
                where board = $1 and score > top.score and score < top.points + 1) as above,
               (select count(*) from leaderboard_entries
                where board = $1 and score >= top.points and score < top.score) as below
    ) as near
    cross join lateral (
        select count(*) filter (where board = $1 and score > top.score) as above,
               count(*) filter (where board = $1 and score >= top.score) as at_least
        from leaderboard_entries where until <= now()
    ) as lapsed
)
select page.player as "player!", page.score as "score!",
       case when page.score = ahead.score then ahead.above + 1
            else ahead.at_least - ahead.on_page + rank() over (order by page.score desc)
       end as "rank!"
from page, ahead
order by page.score desc, page.player desc
