-- The views that operators have built on `moves` would follow the table through its renaming.
create temporary table views_of_moves as
select distinct v.oid::regclass::text as name, pg_get_viewdef(v.oid) as definition
from pg_depend d join pg_rewrite r on r.oid = d.objid join pg_class v on v.oid = r.ev_class
where d.refobjid = 'moves'::regclass and v.relkind = 'v';

-- The moves of games in play, and of ended games until they are packed.
alter table moves rename to live_moves;
alter table live_moves set (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_limit = 2000);

-- Room for HOT updates stays empty for good once a page's games have ended, so there is less of it.
alter table games set (fillfactor = 85);

-- All the moves of an ended game. A game is in this table or in `live_moves`, and never in both.
create table packed_moves (
    game_id         uuid primary key,
    first_played_at timestamptz not null,
    -- The microseconds that a delay counts in: 1,000, or 1 for a game with finer times.
    delay_unit      smallint not null,
    -- How many bits the game's longest delay needs, and its highest row or column.
    delay_bits      smallint not null,
    coordinate_bits smallint not null,
    -- The moves in order, from the highest bit on and with no gaps. Each has four flags (seat 2,
    -- closed_before, closed_after, vertical), its row, its column, and the signed delay since the
    -- move before. That is at least eight bits, so the last byte's padding is never taken for a move.
    bits            bytea not null
);

-- The service uses the table through these two. Its connections plan each statement once, but where
-- Citus has spread the table, a plan depends on which games are asked for.
create function packed_moves_of(ids uuid[]) returns setof packed_moves
language plpgsql stable rows 1 set plan_cache_mode = force_custom_plan as $$
begin
    return query select * from packed_moves where game_id = any (ids);
end
$$;

create function store_packed_moves(ids uuid[], times timestamptz[], units smallint[], all_delay_bits smallint[],
                                   all_coordinate_bits smallint[], all_bits bytea[])
returns void language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
    insert into packed_moves select * from unnest(ids, times, units, all_delay_bits, all_coordinate_bits, all_bits)
    on conflict (game_id) do update
    set first_played_at = excluded.first_played_at, delay_unit = excluded.delay_unit, delay_bits = excluded.delay_bits,
        coordinate_bits = excluded.coordinate_bits, bits = excluded.bits;
end
$$;

create function unpack_moves(first_played_at timestamptz, delay_unit smallint, delay_bits smallint,
                             coordinate_bits smallint, bits bytea)
returns table (played_at timestamptz, ply smallint, seat smallint, "row" smallint, col smallint, score_1 smallint,
               score_2 smallint, closed_before boolean, closed_after boolean, orientation text)
language sql stable as $$
    select first_played_at + sum(delay) over so_far * delay_unit * interval '1 microsecond',
           ply::smallint, (1 + is_seat_2)::smallint,
           substring(move from 5 for coordinate_bits)::integer::smallint,
           substring(move from 5 + coordinate_bits for coordinate_bits)::integer::smallint,
           (sum(boxes * (1 - is_seat_2)) over so_far)::smallint, (sum(boxes * is_seat_2) over so_far)::smallint,
           get_bit(move, 1) = 1, get_bit(move, 2) = 1, case get_bit(move, 3) when 1 then 'v' else 'h' end
    from (select ('x' || encode(bits, 'hex'))::varbit as whole, 4 + 2 * coordinate_bits + delay_bits as width offset 0) as game,
         lateral (select ply, substring(whole from (ply - 1) * width + 1 for width) as move
                  from generate_series(1, length(whole) / width) as ply offset 0) as moves,
         lateral (select get_bit(move, 0) as is_seat_2, get_bit(move, 1) + get_bit(move, 2) as boxes,
                         substring(move from width - delay_bits + 1)::bit(64)::bigint >> (64 - delay_bits) as delay) as fields
    window so_far as (order by ply)
$$;

create view moves as
select game_id, played_at, ply, seat, "row", col, score_1, score_2, closed_before, closed_after, orientation
from live_moves
union all
select game_id, m.*
from packed_moves cross join lateral unpack_moves(first_played_at, delay_unit, delay_bits, coordinate_bits, bits) as m;

-- Whoever could read the table may read the view, and their own views now read that.
do $$
declare
    it record;
begin
    for it in
        select case grantee when 0 then 'public' else grantee::regrole::text end as name
        from pg_class, aclexplode(relacl) where oid = 'live_moves'::regclass and privilege_type = 'SELECT'
    loop
        execute format('grant select on moves to %s', it.name);
    end loop;
    for it in table views_of_moves loop
        begin
            execute format('create or replace view %s as %s', it.name, it.definition);
        exception when insufficient_privilege then
            raise warning 'the view % reads only live_moves now; its owner must create it again', it.name;
        end;
    end loop;
end
$$;
drop table views_of_moves;

-- Work that a migration has left for the background: the part from `next` to `last` is still to do,
-- or for a task that goes by id, the games before `before_id`. A row is deleted when its task is done.
create table backfills (
    task      text primary key,
    next      bigint,
    last      bigint,
    before_id uuid
);

insert into followers select 'packing', last_end_seq from ledger;
insert into backfills (task, next, last) select 'packing', 1, last_end_seq from ledger where last_end_seq > 0;
