-- Inserts the games $1 with their seats $2, their events $3 for each webhook, and the entries by which they are
-- found: by metadata, by tournament, in the lobby, and as the searches $4, whose default rating is $5.
-- The players $6 have a game that starts.
with game as (
    insert into games ({columns}, wake_at, end_seq, out_of_order)
    select {columns}, wake_at, end_seq, out_of_order from jsonb_populate_recordset(null::games, $1)
    returning *
),
queued as (
    insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
    select w.id, e.id, e.game_id, e.event, e.created_at, e.created_at, to_jsonb(e.game)
    from webhooks w, unnest($3::new_event[]) as e
    where e.event = any (w.events) and w.disabled_at is null
),
described as (
    -- As in the view `metadata_due`, which cannot see these games yet.
    insert into metadata_entries
    select substr(sha256(convert_to(length(key) || ' ' || key || value, 'UTF8')), 1, 8), id from game, jsonb_each_text(metadata)
    on conflict do nothing
),
in_tournament as (insert into tournament_games select tournament_id, id from game where tournament_id is not null),
listing as (insert into lobby select id from game where listed),
searching as (
    insert into searches (game_id, terms, rating, rating_range, since)
    select game_id, terms, coalesce((select rating from standings where player = s.player), $5), rating_range, since
    from jsonb_to_recordset($4) as s (game_id uuid, terms text, player bigint, rating_range int, since timestamptz)
),
seated as (
    insert into seats (game_id, seat, player, entry, open, name, bot, end_seq, ended_at)
    select game_id, seat, player, entry, open, name, bot, end_seq, ended_at from jsonb_populate_recordset(null::seats, $2)
),
starting as (select unnest($6::text[]) as id),
{take_offers}
table offered
