-- Stores whole rows, and the seats $4 that have been taken in them. The players $5 have a game that starts.
with changed as ({rows}),
{update},
taken as materialized (
    select * from jsonb_populate_recordset(null::seats, $4)
    where game_id = any (array(select id from written))
),
seated as (
    update seats s set (player, name, open) = (select player, name, open from taken where game_id = s.game_id)
    where game_id = any (array(select game_id from taken))
      and seat = (select seat from taken where game_id = s.game_id)
),
matched as (delete from searches where game_id = any (array(select game_id from taken))),
unlisted as (delete from lobby where game_id = any (array(select id from locked where status <> 'waiting'))),
-- A token for an open seat was given to a guest, who has now lost the seat to a player.
revoked as (
    delete from tokens t
    where game_id = any (array(select game_id from taken where entry = 'open' and player is not null))
      and seat = (select seat from taken where game_id = t.game_id)
    returning hash
),
starting as (select unnest($5::text[]) as id),
{take_offers}
select (select count(*) from written), array(table revoked), array(table offered)
