-- Records attempts. `attempts` keeps one from counting twice, and `due_at` shows that its delivery was not queued again meanwhile.
with ended as materialized (
    select s.*, (select ctid from deliveries d where (d.webhook_id, d.id, d.game_id) = (s.webhook_id, s.id, s.game_id)) as address
    from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::timestamptz[], $5::int[], $6::smallint[], $7::text[], $8::float8[], $9::float8[])
        as s (webhook_id, id, game_id, due_at, attempts, status, error, took, retry_in)
)
update deliveries d
set attempts = d.attempts + 1, last_attempt_at = now() - took * interval '1 second', last_status = status, last_error = error,
    tries = tries + case when next_attempt_at = due_at then 1 else 0 end,
    delivered_at = case when next_attempt_at = due_at and error is null then now() else delivered_at end,
    next_attempt_at = case when next_attempt_at = due_at then now() + retry_in * interval '1 second' else next_attempt_at end
from ended
where d.ctid = address and d.attempts = ended.attempts
