-- The beginning of each step's query. $1 has the names that the migrations have made, $2 the version that made each,
-- and $3 the version that the database had before. A step gives rows of a statement to run and a line to log; either
-- may be null.
with named as (
    select name, since, since > $3::bigint as is_new, (select relnamespace from pg_class where oid = '_sqlx_migrations'::regclass) as namespace
    from unnest($1::text[], $2::bigint[]) as named (name, since)
),
ours as (select c.*, since, is_new from pg_class c join named on (relname, relnamespace) = (name, namespace)),
-- Which tables and views each view reads.
reads as (
    select distinct r.ev_class as reader, d.refobjid as source
    from pg_depend d join pg_rewrite r on r.oid = d.objid
    where d.classid = 'pg_rewrite'::regclass and d.refclassid = 'pg_class'::regclass and d.refobjid <> r.ev_class
),
roles as (select oid, quote_ident(rolname) as name from pg_roles union all select 0, 'public'),
closed_roles as (select * from roles where name in ('public', 'anon', 'authenticated'))
