-- A token is for a player, for one seat of a game, or for watching a game.
create table tokens (
    -- SHA-256 of the token, which is stored nowhere.
    hash       bytea primary key,
    player     bigint references players,
    game_id    uuid references games,
    seat       seat_number,
    expires_at timestamptz not null,
    constraint token_has_one_scope check (
        num_nonnulls(player, game_id) = 1 and (seat is null or game_id is not null)
    )
);

create index tokens_by_player on tokens (player) where player is not null;
create index tokens_by_game on tokens (game_id) where game_id is not null;
create index tokens_by_expiry on tokens (expires_at);

create table idempotency_keys (
    -- SHA-256 of the caller and the key, and of the request.
    key_hash     bytea primary key,
    request_hash bytea not null,
    -- What the request made or joined.
    resource_id  uuid not null,
    expires_at   timestamptz not null
);

create index idempotency_keys_by_expiry on idempotency_keys (expires_at);
