-- Records that moves can be stored now. With $1, a gap of over $2 seconds since the last such record becomes
-- an outage, for which games get its length and $3 seconds more, beginning with the id $4.
with
-- The row's lock lets only one instance see a gap. Nothing is recorded if one has just found the disk full.
previous as materialized (
    select alive_at from uptime
    where (full_at > now() - $2 * interval '1 second') is not true
    for update
),
beat as (
    update uptime set alive_at = clock_timestamp() from previous
    returning previous.alive_at as began_at, uptime.alive_at as ended_at,
              extract(epoch from uptime.alive_at - previous.alive_at)::float8 as seconds
),
outage as (select * from beat where $1 and seconds > $2),
recorded as (
    insert into outages (ended_at, began_at, credit_ms, sweep_from)
    select ended_at, began_at, ceil((seconds + $3) * 1000), $4 from outage
)
select (select seconds from outage where (select min(wake_at) from games) is not null) as outage_seconds,
       statement_timestamp() as "now!",
       -- This statement cannot see an outage that is being recorded, here or elsewhere, but it sees the gap.
       case when alive_at < clock_timestamp() - $2 * interval '1 second' then clock_timestamp()
            else (select max(ended_at) from outages) end as last_outage,
       (select min(wake_at) <= clock_timestamp() from games) is true as "has_due_games!",
       (select sweep_from is not null from outages order by ended_at desc limit 1) is true as "has_games_to_credit!"
from uptime
