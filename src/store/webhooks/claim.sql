-- Leases to the instance $1, for $6 seconds, up to $3 due deliveries of each webhook $2, counting
-- those that it is still sending: the ids $5 of the webhooks $4.
with in_flight as (
    select webhook_id, uuid_hash(id) as id_hash from unnest($4::uuid[], $5::uuid[]) as it (webhook_id, id)
),
taken as (
    table in_flight
    union all
    select webhook_id, unnest(id_hashes) from delivery_leases where instance <> $1 and expires_at > now()
),
due as materialized (
    select d.* from unnest($2::uuid[]) as w (id)
    cross join lateral (
        select webhook_id, id, has_derived_id, game_id, event, created_at, next_attempt_at, attempts, tries, game from deliveries
        where webhook_id = w.id and next_attempt_at <= now()
          and (webhook_id, uuid_hash(id)) not in (table taken)
        order by next_attempt_at limit greatest(0, $3::int - (select count(*) from in_flight where webhook_id = w.id))
    ) as d
),
leased as (
    insert into delivery_leases
    select webhook_id, $1, now() + $6 * interval '1 second', array_agg(id_hash)
    from (table in_flight union all select webhook_id, uuid_hash(id) from due) as own group by webhook_id
    on conflict (webhook_id, instance) do update set expires_at = excluded.expires_at, id_hashes = excluded.id_hashes
    returning webhook_id
),
released as (
    delete from delivery_leases
    where case when instance = $1 then webhook_id <> all (array(table leased)) else expires_at <= now() end
)
-- `game` is an object, or a string that holds one.
select webhook_id as "webhook_id!", id as "id!", has_derived_id as "has_derived_id!",
       game_id as "game_id!", event as "event!", created_at as "created_at!",
       next_attempt_at as "due_at!", attempts as "attempts!", tries as "tries!", game #>> '{}' as "kept!"
from due
