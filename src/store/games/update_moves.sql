-- Stores ordinary moves. $1 has only the columns that a move changes.
with changed as (select * from unnest($1::moved_game[])),
{update}
select id, (select count from sign_outs) from written
