-- Steps of a statement that starts games of the players in `starting`. They forget those players' rematch
-- offers, and give the games that had them as `offered`. Locking the games in order avoids deadlocks.
offerers as materialized (select key from players where id = any (array(table starting))),
offered as materialized (
    select id from games
    where id = any (array(select game_id from rematch_offers where player = any (array(table offerers))))
    order by id for no key update
),
forgotten as (
    delete from rematch_offers
    where player = any (array(table offerers)) and game_id = any (array(table offered))
)
