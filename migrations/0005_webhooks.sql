create table webhooks (
    id         uuid primary key,
    created_at timestamptz not null,
    url        text not null,
    -- Needed as it is, to sign with.
    secret     bytea not null,
    events     text[] not null
);

-- The outbox, and afterwards the log: a row for each event and subscriber, written in the event's
-- own commit. It has no foreign key, or deleting a webhook could fail a move. Rows expire instead.
create table deliveries (
    webhook_id      uuid not null,
    -- The `webhook-id` header. It sorts by time.
    id              uuid not null,
    game_id         uuid not null,
    created_at      timestamptz not null,
    -- Null once it is delivered or given up. While it is being sent, the end of that lease.
    next_attempt_at timestamptz,
    last_attempt_at timestamptz,
    delivered_at    timestamptz,
    attempts        integer not null default 0,
    -- Attempts since it was queued or last redelivered, which set the next delay.
    tries           integer not null default 0,
    last_status     smallint,
    last_error      text,
    event           text not null,
    -- The columns of `games` as of the event. Ids and names are looked up when it is sent, so an
    -- erasure reaches them.
    game            jsonb not null,
    primary key (webhook_id, id, game_id)
);

create index deliveries_due on deliveries (webhook_id, next_attempt_at) where next_attempt_at is not null;
create index deliveries_by_age on deliveries (created_at);
