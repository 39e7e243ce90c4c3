-- The views on format 1's table `moves`, and those of ours that a migration may replace.
with table_of_moves as (select oid from pg_class where oid = to_regclass('moves') and relkind = 'r'),
uses as (select r.ev_class as view, d.* from pg_depend d join pg_rewrite r on d.classid = 'pg_rewrite'::regclass and r.oid = d.objid),
on_table as (select view from uses where refclassid = 'pg_class'::regclass and refobjid in (table table_of_moves))
select oid::regclass::text as name, pg_has_role(relowner, 'usage') as may_change, oid in (table on_table) as is_on_table,
       exists (
           select from uses join pg_constraint k on refclassid = 'pg_constraint'::regclass and k.oid = refobjid
           where view = v.oid and conrelid in (table table_of_moves)
       ) as groups_by_key,
       array_to_string(reloptions, ', ') as options, pg_get_viewdef(oid) as definition,
       (
           select 'select ' || coalesce(string_agg(format(
               'null::%s %s as %I', format_type(atttypid, atttypmod), 'collate ' || nullif(attcollation, 0)::regcollation::text, attname
           ), ', ' order by attnum), '')
           from pg_attribute where attrelid = v.oid
       ) as stand_in
from pg_class v
where relkind = 'v' and (oid in (table on_table) or oid in (to_regclass('moves'), to_regclass('leaderboard_due'), to_regclass('bot_results')))
