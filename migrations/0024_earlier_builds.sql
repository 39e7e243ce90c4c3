-- An instance of an earlier build may still be running, and would store games by its own rules. So each statement
-- that writes asks which migration its build knows. Whoever is not dotbox, such as an operator in psql, may write.
create function refuse_earlier_builds() returns trigger language plpgsql as $$
declare
    client text := current_setting('application_name');
    -- A build says so in a setting. A pooler keeps no settings, so there it says so in its name.
    known bigint := nullif(current_setting('dotbox.migration', true), '');
begin
    if known is null and client like 'dotbox/%' then
        known := substring(client from '^dotbox/(\d{1,9})');
    end if;
    -- Format 2 says nothing. It is known by its name, by its statement for moves, or by how it sets a session up.
    if known is null and (client = 'dotbox' or client like 'dotbox - %' or current_query() like '%$1::game_after_move[]%') then
        known := 0;
    elsif known is null and current_setting('plan_cache_mode') = 'force_generic_plan' then
        select 0 into known from pg_settings where name = 'default_transaction_isolation' and source = 'session';
    end if;
    if known is null then
        return null;
    elsif known < (select max(version) from _sqlx_migrations) then
        -- Every build answers this class of error with 503.
        raise object_not_in_prerequisite_state using
            message = 'a later build of dotbox has upgraded this database, so this one may store nothing; replace it';
    end if;
    return null;
end $$;

-- Any other table is written only in a commit that writes one of these, or only loses what has expired, or is
-- filled from a view that the migrations keep right. New moves and deliveries come with a change to `games`.
do $$
declare
    name text;
    trigger_on text := 'create trigger refuse_earlier_builds before %s on %I execute function refuse_earlier_builds()';
begin
    foreach name in array array[
        'games', 'players', 'tokens', 'idempotency_keys', 'imports', 'ledger', 'blocks', 'erasures', 'webhooks',
        'delivery_leases', 'uptime', 'outages', 'followers', 'backfills', 'tournaments', 'entrants', 'tournament_tasks'
    ] loop
        execute format(trigger_on, 'insert or update or delete', name);
    end loop;
    foreach name in array array['live_moves', 'deliveries'] loop
        execute format(trigger_on, 'update or delete', name);
    end loop;
end $$;
