set work_mem = '256MB';
select setseed(0.5);
insert into players (id, name) select n, 'Player ' || n from generate_series(1, :players) n;

create temporary table model as select row_number() over (order by id) as number, * from games;
create temporary table model_moves as table moves;
delete from seats;
delete from games;
delete from live_moves;
delete from packed_moves;

create temporary table plan as
select n, at, model, player_1,
       case when player_2 = player_1 then player_1 % :players + 1 else player_2 end as player_2,
       (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || '70008'
        || lpad(to_hex(n), 15, '0'))::uuid as id
from (
    select n, now() - interval '365 days' * (1 - n::float8 / :games) - interval '1 hour' as at,
           1 + floor(random() * 6) as model,
           case when n % 20 = 0 then 1 else 2 + floor(among * random() ^ 2)::int end as player_1,
           2 + floor(among * random() ^ 2)::int as player_2
    from generate_series(1, :games) n,
         lateral (select case when n % 3 = 0 then 120 else :players - 1 end as among) as pool
) as drawn;

insert into games (
    id, series, created_at, started_at, ended_at, end_seq, rated, remaining_ms_1, remaining_ms_2,
    version, box_rows, box_cols, first_seat, ply, mover, score_1, score_2, last_edge, winner,
    matchmade, public, kind, status, reason, snapshot, metadata
)
select p.id, p.id, at, at, at + interval '1 minute', n, n % 7 <> 0, 0, 0,
       version, box_rows, box_cols, first_seat, ply, mover, score_1, score_2, last_edge, winner,
       matchmade, public, case when n % 7 = 0 and n % 2 = 0 then 'bot' else 'human' end, status, reason, snapshot,
       jsonb_build_object('order', n::text, 'region', (n % 10)::text)
from plan p join model m on m.number = p.model
order by n;

insert into seats (game_id, player, seat, open, end_seq, ended_at, entry, name, bot)
select id, case when bot is null then player end, seat, false, n, at + interval '1 minute', 'placed', 'Player ' || player, bot
from plan, lateral (
    values (1, player_1, null), (2, player_2, case when n % 14 = 0 then ('{easy,medium,hard,expert}'::text[])[1 + n / 14 % 4] end)
) as side (seat, player, bot);

insert into live_moves
select p.id, p.at, v.ply, v.seat, v."row", v.col, v.score_1, v.score_2,
       v.closed_before, v.closed_after, v.orientation
from plan p join model m on m.number = p.model join model_moves v on v.game_id = m.id
order by p.n, v.ply;

update ledger set last_end_seq = :games;
update followers set end_seq = 0;
analyze;
