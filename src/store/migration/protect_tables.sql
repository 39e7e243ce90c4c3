-- Carries the operator's row security over to tables that were not there when it was turned on.
, protected as (select * from ours where relrowsecurity),
due as (
    select * from ours
    where relkind = 'r' and not relrowsecurity and relname <> '_sqlx_migrations' and case
        when relname = 'packed_moves' then exists (select from protected where relname = 'live_moves')
        when is_new then exists (select from protected)
        -- The tables that stored format 2 added have no row security.
        else $3 <= 15 and since > 5 and exists (select from protected where relname in ('games', 'live_moves'))
    end
),
policies as (
    select p.oid, polname, polrelid, polpermissive, polroles,
           case polcmd when 'r' then 'select' when 'a' then 'insert' when 'w' then 'update' when 'd' then 'delete' else 'all' end as command,
           pg_get_expr(polqual, polrelid) as sees, pg_get_expr(polwithcheck, polrelid) as writes
    from pg_policy p where polrelid in (select oid from protected)
),
-- The roles that every protected table lets do something to all its rows, such as the one that serves.
unrestricted as (
    select r.name, command from policies join roles r on r.oid = any (polroles)
    where coalesce(sees, writes) = 'true' and coalesce(writes, sees) = 'true' and not exists (
        select from policies other where not polpermissive and other.polroles && array[r.oid, 0]
    )
    group by 1, 2 having count(distinct polrelid) = (select count(*) from protected)
),
-- A packed row is a whole game, so only a policy that goes by `game_id` alone can hold for it. Any other policy hides
-- the row.
copied as (
    select p.*, not exists (
        select from pg_depend join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
        where classid = 'pg_policy'::regclass and objid = p.oid and refobjid = polrelid and attname <> 'game_id'
    ) as goes_by_game
    from policies p where polrelid = (select oid from ours where relname = 'live_moves')
)
select string_agg(format('alter table %s enable row level security', oid::regclass), '; '),
       format('row security is now on for these tables too, so a role with a policy of its own needs one there: %s', string_agg(relname, ', ' order by relname))
from due having count(*) > 0
union all
select format('create policy %I on %s for %s to %s %s', left('dotbox ' || command || ' ' || u.name, 63), due.oid::regclass, command, u.name,
              case command when 'insert' then 'with check (true)' else 'using (true)' end),
       null
from due, unrestricted u where relname <> 'packed_moves'
union all
select string_agg(format(
           'create policy %I on packed_moves as %s for %s to %s %s %s', polname,
           case when polpermissive then 'permissive' else 'restrictive' end, command,
           (select string_agg(name, ', ') from roles where oid = any (polroles)),
           'using (' || case when goes_by_game or sees is null then replace(sees, 'live_moves.game_id', 'packed_moves.game_id') else 'false' end || ')',
           'with check (' || case when goes_by_game or writes is null then replace(writes, 'live_moves.game_id', 'packed_moves.game_id') else 'false' end || ')'
       ), '; '),
       'these policies of live_moves do not go by game_id alone, so they hide ended games until you change them on packed_moves: '
           || string_agg(quote_ident(polname), ', ') filter (where not goes_by_game)
from copied where exists (select from due where relname = 'packed_moves') and not exists (select from pg_policy where polrelid = 'packed_moves'::regclass)
having count(*) > 0
