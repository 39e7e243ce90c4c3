-- Names what the operator must look at after an upgrade, and mends the views that format 2 rewrote.
, rewritten as (
    select v.oid, v.oid < 'packed_moves'::regclass::oid and pg_has_role(v.relowner, 'usage') as is_older_than_packing
    from reads join pg_class v on v.oid = reader
    where $3 between 11 and 15 and source = 'moves'::regclass and v.relkind = 'v' and v.reloptions is null
      and current_setting('server_version_num')::int >= 150000 and exists (select from ours where relrowsecurity)
)
select null, format('default privileges have given %s rights on dotbox''s new tables; revoke them unless that is meant', string_agg(distinct r.name, ', '))
from pg_default_acl, aclexplode(defaclacl), roles r
where defaclrole = (select relowner from ours where relname = 'games') and defaclobjtype = 'r'
  and defaclnamespace in (0, (select min(namespace) from named))
  and r.oid = grantee and grantee <> defaclrole and r.oid not in (select oid from closed_roles)
having count(*) > 0
union all
select null, format('the view %s reads live_moves, which does not keep the moves of ended games; its owner must create it again from the view moves, with every column that it shows in any group by', reader::regclass)
from reads where source = 'live_moves'::regclass and reader not in (select oid from ours)
union all
select null, format('the publication %I has live_moves, which does not keep the moves of ended games; run: alter publication %1$I add table %I.packed_moves', pubname, min(schemaname))
from pg_publication_tables
where schemaname = (select nspname from pg_namespace where oid = (select min(namespace) from named)) and tablename in ('live_moves', 'packed_moves')
group by pubname having bool_and(tablename = 'live_moves')
union all
select case when is_older_than_packing then format('alter view %s set (security_invoker = true, security_barrier = true)', oid::regclass) end,
       case when is_older_than_packing
           then format('an earlier upgrade dropped any options of the view %s, so it now has security_invoker; reset that if it is to read with its owner''s rights', oid::regclass)
           else format('an earlier upgrade may have dropped the options of the view %s; if it had security_invoker, set that again', oid::regclass)
       end
from rewritten
