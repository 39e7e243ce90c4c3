-- A view reads with its owner's rights, and so would pass by the row security of its tables.
, exposing as (
    select v.oid, v.relname, v.relacl, t.oid as source, t.relowner as source_owner
    from ours v join reads on reader = v.oid join ours t on t.oid = source
    where t.relrowsecurity
      and not exists (select from pg_options_to_table(v.reloptions) where option_name = 'security_invoker' and option_value::boolean)
),
server as (select current_setting('server_version_num')::int >= 150000 as has_security_invoker)
select distinct format('alter view %s set (security_invoker = true)', oid::regclass), null
from exposing, server where has_security_invoker
union all
-- The readers of `moves` then need its second table, whose policies are those of its first.
select distinct format('grant select on packed_moves to %s', r.name), null
from exposing, server, aclexplode(relacl), roles r
where has_security_invoker and relname = 'moves' and r.oid = grantee and grantee <> 0 and privilege_type = 'SELECT'
  and has_table_privilege(grantee, 'live_moves', 'select')
  and (select bool_and(relrowsecurity) from ours where relname in ('live_moves', 'packed_moves'))
union all
-- Postgres 14 has no such setting, so there only those who see every row of the tables keep the view.
select distinct format('revoke all on %s from %I cascade', e.oid::regclass, rolname),
       format('%I may no longer read the view %s, which would pass by row security on Postgres 14; read its tables, or upgrade Postgres', rolname, e.oid::regclass)
from exposing e, server, aclexplode(relacl), pg_roles r,
     lateral (
         select bool_or(polpermissive and pg_get_expr(polqual, polrelid) = 'true') and bool_and(polpermissive) as sees_all
         from pg_policy
         where polrelid = source and polcmd in ('r', '*')
           and exists (select from unnest(polroles) as role where role = 0 or pg_has_role(r.oid, role, 'usage'))
     ) as policies
where not has_security_invoker and r.oid = grantee
  and not (rolbypassrls or pg_has_role(r.oid, source_owner, 'usage') or sees_all is true)
