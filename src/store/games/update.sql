-- Steps of each `update_*.sql`. They update the games in `changed` by optimistic concurrency, and record their
-- moves ($2) and events ($3). `write.rs` says which columns to assign.
-- Locking first, and skipping locked rows, keeps one locked game from holding up the batch, and
-- keeps two batches from deadlocking.
locked as materialized (
    select c.*, held.address
    from changed c
    cross join lateral (
        select ctid as address from games g
        where g.id = c.id and g.version = c.previous_version
          and g.deadline is not distinct from c.previous_deadline
        for no key update skip locked
    ) as held
    -- The token must be good, and its lock keeps it so until the commit.
    where c.token is null
       or (select expires_at > now() from tokens where hash = c.token for key share skip locked)
),
written as (
    update games g set
        {set},
        -- This is the one indexed column here. Between people it seldom changes, so a move is
        -- nearly always a HOT update.
        wake_at = case when c.wake_at is null or g.kind = 'bot' then c.wake_at
                       else least(g.wake_at, c.wake_at) end
    from locked c
    where g.ctid = c.address
    returning g.id
),
recorded as (
    insert into live_moves (game_id, ply, seat, orientation, "row", col,
                       score_1, score_2, closed_before, closed_after, played_at)
    select game_id, ply, seat, orientation, "row", col,
           score_1, score_2, closed_before, closed_after, played_at
    from unnest($2::new_move[])
    where game_id = any (array(select id from written))
),
-- The outbox.
queued as (
    insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
    select w.id, e.id, e.game_id, e.event, e.created_at, e.created_at, to_jsonb(e.game)
    from webhooks w
    cross join lateral (
        select * from unnest($3::new_event[])
        where event = any (w.events) and w.disabled_at is null and game_id = any (array(select id from written))
        offset 0
    ) as e
)
