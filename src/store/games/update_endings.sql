-- Stores whole rows of games that end, and numbers them. Each comes with its place in the batch as its `end_seq`.
with
-- The ledger stays locked until the commit, so numbers become visible in their order.
reserved as (
    update ledger set last_end_seq = last_end_seq + jsonb_array_length($1)
    returning last_end_seq - jsonb_array_length($1) as after, time_zone
),
-- As this needs the numbers, the ledger is locked before any game is.
changed as materialized (select c.*, after + c.end_seq as number from reserved, ({rows}) as c),
{update},
ended as materialized (select * from locked where id = any (array(select id from written))),
numbered as (
    update seats set (end_seq, ended_at) = (select number, ended_at from ended where id = game_id)
    where game_id = any (array(select id from written))
),
withdrawn as (delete from searches where game_id = any (array(select id from written))),
unlisted as (delete from lobby where game_id = any (array(select id from written))),
-- Aborting or forfeiting a matchmade game counts towards a pause.
blamed as (
    insert into matchmade_aborts (player, ended_at, game_id)
    select player, ended_at, id
    from ended g cross join lateral (
        select player from seats
        where game_id = g.id and seat = case when forfeit then 3 - winner else aborted_by end offset 0
    ) as s
    where matchmade and started_at is not null and player is not null
)
select array(select id from written), after, time_zone from reserved
