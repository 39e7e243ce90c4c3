-- The players of each period of $1 days. A week begins $2 days after a Monday.
with visits as (
    select first_day, lag(first_day) over (partition by player order by day) as previous
    from player_totals
    -- Periods are counted from a Monday that is before every game.
    cross join lateral (select day - (day - (date '0002-01-04 BC' + $2::int)) % $1::int as first_day) as period
    where day < 'infinity' and wins + losses + draws > 0
)
select first_day as "first_day!", count(*) as "active!",
       count(*) filter (where previous is null) as "new!",
       count(*) filter (where previous = first_day - $1) as "retained!"
from visits
where previous is distinct from first_day
group by first_day
order by first_day
