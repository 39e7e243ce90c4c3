-- Each `unnest` stands in a select list: in a `from`, each would get a buffer of its own, which
-- costs more than a small batch does.
with changed as (
    select unnest($1::uuid[]) as id, unnest($2::bigint[]) as version, unnest($3::text[]) as status,
           unnest($4::text[]) as reason, unnest($5::smallint[]) as winner,
           unnest($6::smallint[]) as aborted_by, unnest($7::bytea[]) as snapshot,
           unnest($8::smallint[]) as ply, unnest($9::smallint[]) as mover,
           unnest($10::smallint[]) as score_1, unnest($11::smallint[]) as score_2,
           unnest($12::smallint[]) as last_edge, unnest($13::bigint[]) as remaining_ms_1,
           unnest($14::bigint[]) as remaining_ms_2, unnest($15::timestamptz[]) as deadline,
           unnest($16::timestamptz[]) as wake_at, unnest($17::timestamptz[]) as started_at,
           unnest($18::timestamptz[]) as ended_at, unnest($19::smallint[]) as draw_offered_by,
           unnest($20::smallint[]) as draw_declined_by, unnest($21::smallint[]) as rematch_offered_by,
           unnest($22::uuid[]) as rematch_game_id, unnest($23::bool[]) as public,
           unnest($24::timestamptz[]) as previous_deadline, unnest($25::bytea[]) as token,
           unnest($26::bigint[]) as ending
),
-- Locking first, and skipping, keeps one held row from holding up the batch, and keeps two batches
-- from deadlocking.
locked as materialized (
    select c.*, held.address
    from changed c
    cross join lateral (
        select ctid as address from games g
        where g.id = c.id and g.version = c.version - 1
          and g.deadline is not distinct from c.previous_deadline
        for no key update skip locked
    ) as held
    where c.token is null or (select expires_at > now() from tokens where hash = c.token)
),
written as (
    update games g set
        version = c.version, status = c.status, reason = c.reason, winner = c.winner,
        aborted_by = c.aborted_by, snapshot = c.snapshot, ply = c.ply, mover = c.mover,
        score_1 = c.score_1, score_2 = c.score_2, last_edge = c.last_edge,
        remaining_ms_1 = c.remaining_ms_1, remaining_ms_2 = c.remaining_ms_2,
        deadline = c.deadline, started_at = c.started_at, ended_at = c.ended_at,
        draw_offered_by = c.draw_offered_by, draw_declined_by = c.draw_declined_by,
        rematch_offered_by = c.rematch_offered_by, rematch_game_id = c.rematch_game_id,
        public = c.public, end_seq = coalesce(g.end_seq, c.ending),
        -- Between people it seldom changes, so the update is nearly always HOT.
        wake_at = case when c.wake_at is null or g.kind = 'bot' then c.wake_at
                       else least(g.wake_at, c.wake_at) end
    from locked c
    where g.ctid = c.address
    returning g.id
),
recorded as (
    insert into moves (game_id, ply, seat, orientation, "row", col,
                       score_1, score_2, closed_before, closed_after, played_at)
    select * from (
        select unnest($27::uuid[]) as game_id, unnest($28::smallint[]), unnest($29::smallint[]),
               unnest($30::text[]), unnest($31::smallint[]), unnest($32::smallint[]),
               unnest($33::smallint[]), unnest($34::smallint[]), unnest($35::bool[]),
               unnest($36::bool[]), unnest($37::timestamptz[])
    ) as m
    where game_id = any (array(select id from written))
),
queued as (
    insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
    select w.id, e.id, e.game_id, e.event, e.at, e.at,
           (select to_jsonb(c) - '{token,address}'::text[] from locked c where c.id = e.game_id)
    from webhooks w
    cross join lateral (
        select * from (
            select unnest($38::uuid[]) as id, unnest($39::uuid[]) as game_id,
                   unnest($40::text[]) as event, unnest($41::timestamptz[]) as at
        ) as happened
        where event = any (w.events) and game_id = any (array(select id from written))
        offset 0
    ) as e
)
select id as "id!" from written
