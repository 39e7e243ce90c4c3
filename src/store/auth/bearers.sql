-- An array of those of the tokens $1 that are good, each with its player's games in play, and whether they are
-- suspended. The lock keeps a token from being revoked until the commit. One that is being revoked is left
-- out at once, since waiting for it could deadlock with an erasure.
array(
    select (
        hash,
        (select count(*) from seats where player = t.player and end_seq is null and not open),
        (select suspended_until > now() from players
         where key = coalesce(t.player, (select player from seats where game_id = t.game_id and seat = t.seat))) is true
    )
    from tokens t
    where hash = any ($1::bytea[]) and (expires_at > clock_timestamp()) is true
    for key share skip locked
)
