-- Deletes up to $1 old deliveries. An id begins with its time in milliseconds, so the primary key finds them.
-- `owners` steps through that key to each webhook that has deliveries, deleted ones included.
with recursive owners (webhook_id) as (
    (select webhook_id from deliveries order by webhook_id limit 1)
    union all
    select (select webhook_id from deliveries where webhook_id > owners.webhook_id order by webhook_id limit 1)
    from owners where webhook_id is not null
),
week_ago as materialized (
    select at, rpad(lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0'), 32, '0')::uuid as id
    from (select now() - interval '7 days' as at) as it
)
delete from deliveries where ctid = any (array(
    select old.ctid from week_ago, owners cross join lateral (
        select ctid from deliveries d
        where webhook_id = owners.webhook_id and id < week_ago.id and created_at < week_ago.at
          and (next_attempt_at is null or
               not exists (select from webhooks where id = d.webhook_id and disabled_at is null))
        limit $1 for update skip locked
    ) as old
    limit $1
))
