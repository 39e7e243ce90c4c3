-- Takes every right on what is ours from PUBLIC, and from the roles through which Supabase serves the internet.
, objects as (
    select 'table' as kind, oid::regclass::text as name, relowner as owner,
           relacl || array(select unnest(attacl) from pg_attribute where attrelid = ours.oid and not attisdropped) as rights
    from ours where relkind in ('r', 'v')
    union all
    select 'sequence', s.oid::regclass::text, s.relowner, s.relacl
    from pg_depend join pg_class s on classid = 'pg_class'::regclass and s.oid = objid and s.relkind = 'S'
    where refclassid = 'pg_class'::regclass and refobjid in (select oid from ours)
    union all
    select 'function', p.oid::regprocedure::text, proowner, coalesce(proacl, acldefault('f', proowner))
    from pg_proc p join named on (proname, pronamespace) = (name, namespace)
    union all
    select 'type', t.oid::regtype::text, typowner, coalesce(typacl, acldefault('T', typowner))
    from pg_type t join ours on t.oid = reltype where relkind = 'c'
),
open as (
    select distinct kind, o.name, r.name as role, grantee = 0 and kind in ('function', 'type') as is_by_default
    from objects o, aclexplode(nullif(rights, '{}')), closed_roles r where r.oid = grantee and grantee <> owner
)
-- On Citus, whoever reads the view `moves` runs our functions.
select format('grant execute on function %s to %s', open.name, r.name), null
from open, ours, aclexplode(relacl), roles r
where kind = 'function' and role = 'public' and relname = 'moves' and r.oid = grantee and privilege_type = 'SELECT'
  and r.oid not in (select oid from closed_roles)
union all
select string_agg(format('revoke all on %s %s from %s cascade', kind, name, role), '; '),
       case when not bool_and(is_by_default) then format('dotbox''s tables are closed to %s, which had rights on them', role) end
from open group by role
