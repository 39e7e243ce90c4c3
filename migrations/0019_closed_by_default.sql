-- Under a publication, Postgres refuses to update a table that has no key.
alter table sign_outs add column only_row boolean primary key default true check (only_row);
drop index sign_outs_has_one_row;

-- PUBLIC may run none of our functions, so nothing that a role's rights on the tables allow may need one.
drop function metadata_hash, store_packed_moves;

-- What belongs in `metadata_entries`.
create view metadata_due as
select substr(sha256(convert_to(length(key) || ' ' || key || value, 'UTF8')), 1, 8) as hash, id as game_id
from games, jsonb_each_text(metadata);

-- Only on Citus does the view still call `packed_moves_of` and `unpack_moves`.
do $$ begin
    if exists (select from pg_depend where classid = 'pg_rewrite'::regclass and refobjid = 'packed_moves_of'::regproc) then
        return;
    end if;
    create or replace view moves as
    select game_id, played_at, ply, seat, "row", col, score_1, score_2, closed_before, closed_after, orientation
    from live_moves
    union all
    select game_id, m.* from packed_moves cross join lateral (
        select first_played_at + sum(delay) over so_far * delay_unit * interval '1 microsecond' as played_at,
               ply::smallint, (1 + is_seat_2)::smallint as seat,
               substring(move from 5 for coordinate_bits)::integer::smallint as "row",
               substring(move from 5 + coordinate_bits for coordinate_bits)::integer::smallint as col,
               (sum(boxes * (1 - is_seat_2)) over so_far)::smallint as score_1,
               (sum(boxes * is_seat_2) over so_far)::smallint as score_2,
               get_bit(move, 1) = 1 as closed_before, get_bit(move, 2) = 1 as closed_after,
               case get_bit(move, 3) when 1 then 'v' else 'h' end as orientation
        from (select ('x' || encode(bits, 'hex'))::varbit as whole, 4 + 2 * coordinate_bits + delay_bits as width offset 0) as game,
             lateral (select ply, substring(whole from (ply - 1) * width + 1 for width) as move
                      from generate_series(1, length(whole) / width) as ply offset 0) as moves,
             lateral (select get_bit(move, 0) as is_seat_2, get_bit(move, 1) + get_bit(move, 2) as boxes,
                             substring(move from width - delay_bits + 1)::bit(64)::bigint >> (64 - delay_bits) as delay) as fields
        window so_far as (order by ply)
    ) as m;
end $$;
