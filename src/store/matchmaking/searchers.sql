-- The time, the tokens $1, and each of the players $2 who exists. A search lives for $3 seconds, and a
-- player's last $4 aborts count. $5 is the arena that they search, if any.
select clock_timestamp(), {bearers}, array(
    select (
        p.id, p.key, p.name,
        (suspended_until > now()) is true,
        (select not withdrawn from entrants where tournament_id = $5::uuid and player = p.key) is true,
        (select rating from standings where player = p.key),
        array(
            select game_id from seats s
            where player = p.key and end_seq is null and not open and (
                select matchmade and rematch_of is null
                   and (started_at <= clock_timestamp() - $3::float8 * interval '1 second') is not true
                from games where id = s.game_id
            )
        ),
        array(select ended_at from matchmade_aborts where player = p.key order by 1 desc limit $4::bigint)
    )
    from players p where p.id = any ($2::text[])
)
