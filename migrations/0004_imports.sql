-- Records that have been imported, so that importing one again finds its game.
create table imports (
    -- SHA-256 of the board, starter, result, names and moves.
    identity bytea primary key,
    game_id  uuid not null
);
