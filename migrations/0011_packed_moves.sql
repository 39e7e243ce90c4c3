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
    -- The microseconds that `delays` counts in: 1,000, or 1 for a game with finer times.
    delay_unit      smallint not null,
    -- Two bytes a move. From the highest bit: seat 2, closed_before, closed_after, vertical, then
    -- six bits each of the row and the column.
    edges           bytea not null,
    -- The time from the move before, signed and big-endian, all in as many bytes as the longest needs.
    delays          bytea not null
);

-- The service uses the table through these two. Its connections plan each statement once, but where
-- Citus has spread the table, a plan depends on which games are asked for.
create function packed_moves_of(ids uuid[]) returns setof packed_moves
language plpgsql stable rows 1 set plan_cache_mode = force_custom_plan as $$
begin
    return query select * from packed_moves where game_id = any (ids);
end
$$;

create function store_packed_moves(ids uuid[], times timestamptz[], units smallint[], all_edges bytea[], all_delays bytea[])
returns void language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
    insert into packed_moves select * from unnest(ids, times, units, all_edges, all_delays)
    on conflict (game_id) do update
    set first_played_at = excluded.first_played_at, delay_unit = excluded.delay_unit, delays = excluded.delays;
end
$$;

create function unpack_moves(first_played_at timestamptz, delay_unit smallint, edges bytea, delays bytea)
returns table (played_at timestamptz, ply smallint, seat smallint, "row" smallint, col smallint, score_1 smallint,
               score_2 smallint, closed_before boolean, closed_after boolean, orientation text)
language sql stable as $$
    select first_played_at + sum(delay) over so_far * delay_unit * interval '1 microsecond',
           ply::smallint, (1 + (code >> 15))::smallint, ((code >> 6) & 63)::smallint, (code & 63)::smallint,
           (sum(boxes * (1 - (code >> 15))) over so_far)::smallint, (sum(boxes * (code >> 15)) over so_far)::smallint,
           code & 16384 > 0, code & 8192 > 0, case when code & 4096 > 0 then 'v' else 'h' end
    from generate_series(1, length(edges) / 2) as ply,
         lateral (select get_byte(edges, 2 * ply - 2) * 256 + get_byte(edges, 2 * ply - 1) as code,
                         2 * length(delays) / length(edges) as width) as bytes,
         lateral (select ((code >> 14) & 1) + ((code >> 13) & 1) as boxes,
                         ('x' || encode(substr(delays, (ply - 1) * width + 1, width), 'hex'))::bit(64)::bigint
                             >> (64 - 8 * width) as delay) as fields
    window so_far as (order by ply)
$$;

create view moves as
select game_id, played_at, ply, seat, "row", col, score_1, score_2, closed_before, closed_after, orientation
from live_moves
union all
select game_id, m.* from packed_moves cross join lateral unpack_moves(first_played_at, delay_unit, edges, delays) as m;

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
