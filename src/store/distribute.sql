-- Packing waits while the rows are copied, and reads do not. Then the coordinator's own copy goes.
select create_distributed_table('packed_moves', 'game_id');

-- Citus cannot pass a filter into a union of a local table and a distributed one, and would fetch every
-- game for each query. So here the view finds games on the coordinator, and asks for each by its id.
set local citus.enable_ddl_propagation = off;
alter function packed_moves_of set search_path from current;
create or replace view moves as
select game_id, played_at, ply, seat, "row", col, score_1, score_2, closed_before, closed_after, orientation
from live_moves
union all
select g.id, m.*
from games g
cross join lateral packed_moves_of(array[g.id]) as p
cross join lateral unpack_moves(p.first_played_at, p.delay_unit, p.delay_bits, p.coordinate_bits, p.bits) as m
where g.end_seq is not null and not exists (select from live_moves where game_id = g.id);
set local citus.enable_ddl_propagation = on;

-- Those functions run with their caller's rights.
do $$
declare
    reader text;
begin
    for reader in
        select case grantee when 0 then 'public' else grantee::regrole::text end
        from pg_class, aclexplode(relacl) where oid = 'moves'::regclass and privilege_type = 'SELECT'
    loop
        execute format('grant select on packed_moves to %s', reader);
        execute format('grant execute on function packed_moves_of, unpack_moves to %s', reader);
    end loop;
end
$$;

select truncate_local_data_after_distributing_table('packed_moves');
