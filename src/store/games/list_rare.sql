-- The newest $10 games, with ids from $1 up to $2, that are in the lobby if $16, or else in the tournament $18
-- (with $19, only those that have started),
-- or else have the metadata entry $12 = $13, or else are voided. The other filters are: voided $11; the player $4,
-- on turn $3 and invited $15; the opponent $14; the statuses $5, kind $6, rated $7, and the board $8 x $9.
with passing as not materialized (
    select id from games g
    where id >= $1 and id < $2
      and ($11::bool is null or (voided_at is not null) = $11)
      and ($18::uuid is null or tournament_id = $18 and (started_at is not null or not $19))
      and ($12::text is null or metadata ->> $12 = $13::text)
      and ($5::text[] is null or status = any ($5)) and ($6::text is null or kind = $6) and ($7::bool is null or rated = $7)
      and ($8::smallint is null or box_rows = $8) and ($9::smallint is null or box_cols = $9)
      and ($4::text is null or (
          select ($3::bool is null or (status = 'active' and mover = s.seat) = $3)
             and ($15::bool is null or (s.open and status = 'waiting') = $15)
             and ($14::text is null or (select player from seats where game_id = g.id and seat = 3 - s.seat)
                                     = (select key from players where id = $14))
          from seats s where game_id = g.id and player = (select key from players where id = $4)
      ))
)
select id as "id!" from (
    (select game_id as id from lobby l
     where $16::bool and game_id >= $1 and game_id < $2 and (select true from passing where id = l.game_id)
       -- A block parts the viewer, $17, from none of its players.
       and (select bool_or((select true from blocks where player = $17 and other = s.player)
                           or (select true from blocks where player = s.player and other = $17))
            from seats s where game_id = l.game_id) is not true
     order by game_id desc limit $10)
    union
    (select game_id from tournament_games t
     where not $16 and tournament_id = $18 and game_id >= $1 and game_id < $2 and (select true from passing where id = t.game_id)
     order by game_id desc limit $10)
    union
    (select game_id from voidings v
     where not $16 and $18 is null and $12 is null and game_id >= $1 and game_id < $2 and (select true from passing where id = v.game_id)
     order by game_id desc limit $10)
    union
    (select game_id from metadata_entries e
     where not $16 and $18 is null and hash = substr(sha256(convert_to(length($12) || ' ' || $12 || $13, 'UTF8')), 1, 8)
       and game_id >= $1 and game_id < $2 and (select true from passing where id = e.game_id)
     order by game_id desc limit $10)
    union
    -- The games that the backfill has yet to index.
    (select id from passing where not $16 and $18 is null and $12 is not null and id < (select before_id from backfills where task = 'metadata')
     order by id desc limit $10)
) as found
order by id desc limit $10
