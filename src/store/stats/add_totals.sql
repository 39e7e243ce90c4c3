-- Adds the endings numbered $1 to $2 to the totals, with days in the time zone $3.
-- $4 is 1, or -1 to take voided games out again. $5 has each game's first edge by its id, or is
-- null for games that have only just ended, whose moves are still live.
-- It returns both sides of each game between two players that it adds, in order, each with its standing.
with ended as (
    select g.id, g.end_seq, g.status, g.winner, g.first_seat, g.result_only, g.score_1, g.score_2,
           g.box_rows, g.box_cols, g.rated and not g.forfeit as rated, g.kind, g.started_at, g.ended_at, g.out_of_order,
           -- A game with only a result counts under no reason, but format 2 counted it, until the backfill gets to it.
           case when not g.result_only
                  or exists (select from backfills where task = 'game_totals' and g.end_seq between next and last)
                then g.reason end as reason,
           (select player from seats where game_id = g.id and seat = 1) as player_1,
           (select player from seats where game_id = g.id and seat = 2) as player_2
    from games g
    where g.end_seq between $1 and $2
),
dated as (
    select ended.*, d.day
    from ended
    cross join lateral (values ((ended_at at time zone $3)::date), ('infinity')) as d (day)
),
sides as (
    select dated.*, side.*
    from dated
    cross join lateral (
        values (1, player_1, player_2, score_1, score_2), (2, player_2, player_1, score_2, score_1)
    ) as side (seat, player, opponent, boxes_for, boxes_against)
    where status = 'finished' and side.player is not null
),
by_opening as (
    insert into opening_totals as t
    select day, box_rows, box_cols, m."row", m.col, m.orientation, rated, kind,
           $4::int * count(*) filter (where winner = first_seat),
           $4 * count(*) filter (where winner <> first_seat),
           $4 * count(*) filter (where winner is null)
    from dated cross join lateral (
        select orientation, "row", col from live_moves where $5::jsonb is null and game_id = dated.id and ply = 1
        union all
        select * from jsonb_to_record($5 -> dated.id::text) as (orientation text, "row" smallint, col smallint)
        where $5 ? dated.id::text
    ) as m
    where status = 'finished'
    group by day, box_rows, box_cols, m."row", m.col, m.orientation, rated, kind
    on conflict (box_rows, box_cols, day, orientation, "row", col, kind, rated) do update set
        first_mover_wins = t.first_mover_wins + excluded.first_mover_wins,
        second_mover_wins = t.second_mover_wins + excluded.second_mover_wins,
        draws = t.draws + excluded.draws
),
by_bot as (
    insert into bot_totals as t
    select d.day, box_rows, box_cols, rated, kind, bot, $4 * sum(won::int), $4 * sum(lost::int), $4 * sum(drawn::int)
    from bot_results cross join lateral (values ((ended_at at time zone $3)::date), ('infinity')) as d (day)
    where end_seq = any (array(select end_seq from ended where kind <> 'human'))
    group by d.day, box_rows, box_cols, rated, kind, bot
    on conflict (day, box_rows, box_cols, kind, rated, bot) do update set
        wins = t.wins + excluded.wins, losses = t.losses + excluded.losses, draws = t.draws + excluded.draws
),
by_abort as (
    insert into abort_totals as t
    select d.day, box_rows, box_cols, rated, kind, outcome, $4 * count(*), $4 * sum(wait_ms)
    from abort_results r cross join lateral (values ((ended_at at time zone $3)::date), ('infinity')) as d (day)
    -- A search has been matched whether its game is voided or not.
    where end_seq between $1 and $2 and ($4 > 0 or status = 'aborted')
      and not exists (select from backfills where task = 'abort_totals' and r.end_seq between next and last)
    group by d.day, box_rows, box_cols, rated, kind, outcome
    on conflict (day, box_rows, box_cols, kind, rated, outcome) do update set
        games = t.games + excluded.games, wait_ms = t.wait_ms + excluded.wait_ms
),
player_steps as materialized (
    select player, day, box_rows, box_cols,
           $4 * count(*) filter (where winner = seat) as wins, $4 * count(*) filter (where winner <> seat) as losses,
           $4 * count(*) filter (where winner is null) as draws, $4 * sum(boxes_for), $4 * sum(boxes_against),
           seat = first_seat as as_first, opponent is not null as against_player, rated, kind,
           $4 * count(*) filter (where result_only and winner = seat), $4 * count(*) filter (where result_only and winner <> seat),
           $4 * count(*) filter (where result_only and winner is null)
    from sides
    group by player, day, box_rows, box_cols, seat = first_seat, opponent is not null, rated, kind
),
by_player as (
    insert into player_totals as t select * from player_steps order by player, day
    on conflict (player, day, box_rows, box_cols, kind, rated, as_first, against_player) do update set
        wins = t.wins + excluded.wins,
        losses = t.losses + excluded.losses,
        draws = t.draws + excluded.draws,
        boxes_for = t.boxes_for + excluded.boxes_for,
        boxes_against = t.boxes_against + excluded.boxes_against,
        result_only_wins = t.result_only_wins + excluded.result_only_wins,
        result_only_losses = t.result_only_losses + excluded.result_only_losses,
        result_only_draws = t.result_only_draws + excluded.result_only_draws
),
-- Whether each player had a game of each sort on each of these days, and whether they have one now. The
-- statement reads `player_totals` as it was before.
activity as (
    select player, day, box_rows, box_cols, kind, rated, sum(games) > 0 as had_games, sum(games + added) > 0 as has_games,
           bool_or((sum(games) > 0) <> (sum(games + added) > 0)) over (partition by player, day) as has_changed
    from (
        select t.player, t.day, box_rows, box_cols, kind, rated, wins + losses + draws as games, 0 as added
        from (select distinct player, day from player_steps where isfinite(day)) as d
        cross join lateral (select * from player_totals where player = d.player and day = d.day offset 0) as t
        union all
        select player, day, box_rows, box_cols, kind, rated, 0, wins + losses + draws from player_steps where isfinite(day)
    ) as parts
    -- The backfill will count these players as they are when it comes to them.
    where not exists (select from backfills where task = 'active_totals' and player between next and last)
    group by player, day, box_rows, box_cols, kind, rated
),
by_activity as (
    insert into active_totals as t
    select coalesce(box_rows, 0), coalesce(box_cols, 0), coalesce(kind, ''), coalesce(rated::text, ''), day, sum(step)
    from (
        select box_rows, box_cols, kind, rated, day, bool_or(has_games)::int - bool_or(had_games)::int as step
        from activity where has_changed
        group by player, day, cube (box_rows, box_cols, kind, rated)
    ) as steps
    where step <> 0 group by 1, 2, 3, 4, 5
    on conflict (box_rows, box_cols, kind, rated, day) do update set players = t.players + excluded.players
),
by_pair as (
    insert into pair_totals as t
    select player, opponent, day, box_rows, box_cols,
           $4 * count(*) filter (where winner = seat),
           $4 * count(*) filter (where winner <> seat),
           $4 * count(*) filter (where winner is null),
           rated, kind
    from sides
    where player < opponent
    group by player, opponent, day, box_rows, box_cols, rated, kind
    order by player, opponent
    on conflict (player, opponent, day, box_rows, box_cols, kind, rated) do update set
        wins = t.wins + excluded.wins,
        losses = t.losses + excluded.losses,
        draws = t.draws + excluded.draws
),
by_game as (
    insert into game_totals as t
    select day, box_rows, box_cols, rated, kind,
           $4 * count(*) filter (where status = 'aborted'),
           $4 * count(*) filter (where winner = first_seat and not result_only),
           $4 * count(*) filter (where winner <> first_seat and not result_only),
           $4 * count(*) filter (where status = 'finished' and winner is null),
           $4 * count(*) filter (where reason = 'completed'),
           $4 * count(*) filter (where reason = 'resignation'),
           $4 * count(*) filter (where reason = 'timeout'),
           $4 * count(*) filter (where reason = 'agreement'),
           $4 * coalesce(sum(abs(score_1 - score_2)) filter (where status = 'finished'), 0),
           $4 * coalesce(sum(round(extract(epoch from ended_at - started_at) * 1000)) filter (where status = 'finished'), 0),
           count(*) filter (where $4 < 0),
           $4 * count(*) filter (where result_only and winner is not null), $4 * count(*) filter (where result_only and winner is null)
    from dated
    group by day, box_rows, box_cols, rated, kind
    on conflict (day, box_rows, box_cols, kind, rated) do update set
        aborted = t.aborted + excluded.aborted,
        first_mover_wins = t.first_mover_wins + excluded.first_mover_wins,
        second_mover_wins = t.second_mover_wins + excluded.second_mover_wins,
        draws = t.draws + excluded.draws,
        completed = t.completed + excluded.completed,
        resignation = t.resignation + excluded.resignation,
        timeout = t.timeout + excluded.timeout,
        agreement = t.agreement + excluded.agreement,
        margin = t.margin + excluded.margin,
        duration_ms = t.duration_ms + excluded.duration_ms,
        voided = t.voided + excluded.voided,
        result_only_wins = t.result_only_wins + excluded.result_only_wins,
        result_only_draws = t.result_only_draws + excluded.result_only_draws
)
select id as "game_id!", end_seq as "end_seq!", winner, case when rated then ended_at end as rated_at,
       end_seq >= (select rating_rules_from from ledger) as "has_current_rules!",
       kind = 'imported' as "is_imported!", out_of_order as "out_of_order!", player as "player!",
       (select (wins, losses, draws, current_streak, best_streak, streaks, (rating, deviation, volatility, rated_at))
        from standings where player = sides.player) as "standing: StandingRecord"
from sides
where $4 > 0 and day = 'infinity' and opponent is not null
order by end_seq, seat
