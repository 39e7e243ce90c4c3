SET check_function_bodies = false;
CREATE DOMAIN public.board_side AS smallint
	CONSTRAINT board_side_check CHECK (((VALUE >= 1) AND (VALUE <= 32)));
CREATE TYPE public.game_after_move AS (
	id uuid,
	version bigint,
	snapshot bytea,
	ply smallint,
	mover smallint,
	score_1 smallint,
	score_2 smallint,
	last_edge smallint,
	remaining_ms_1 bigint,
	remaining_ms_2 bigint,
	deadline timestamp with time zone,
	wake_at timestamp with time zone,
	draw_offered_by smallint,
	previous_deadline timestamp with time zone,
	token bytea
);
CREATE DOMAIN public.game_kind AS text
	CONSTRAINT game_kind_check CHECK ((VALUE = ANY (ARRAY['human'::text, 'bot'::text, 'imported'::text])));
CREATE TYPE public.moved_game AS (
	id uuid,
	version bigint,
	snapshot bytea,
	ply smallint,
	mover smallint,
	score_1 smallint,
	score_2 smallint,
	last_edge smallint,
	remaining_ms_1 bigint,
	remaining_ms_2 bigint,
	deadline timestamp with time zone,
	wake_at timestamp with time zone,
	draw_offered_by smallint,
	previous_deadline timestamp with time zone,
	token bytea,
	turn_version bigint,
	previous_version bigint
);
CREATE TYPE public.new_event AS (
	id uuid,
	game_id uuid,
	event text,
	created_at timestamp with time zone,
	game text
);
CREATE TYPE public.new_move AS (
	game_id uuid,
	ply smallint,
	seat smallint,
	orientation text,
	"row" smallint,
	col smallint,
	score_1 smallint,
	score_2 smallint,
	closed_before boolean,
	closed_after boolean,
	played_at timestamp with time zone
);
CREATE DOMAIN public.seat_number AS smallint
	CONSTRAINT seat_number_check CHECK ((VALUE = ANY (ARRAY[1, 2])));
CREATE TABLE public.packed_moves (
    game_id uuid NOT NULL,
    first_played_at timestamp with time zone NOT NULL,
    delay_unit smallint NOT NULL,
    delay_bits smallint NOT NULL,
    coordinate_bits smallint NOT NULL,
    bits bytea NOT NULL
);
CREATE FUNCTION public.packed_moves_of(ids uuid[]) RETURNS SETOF public.packed_moves
    LANGUAGE plpgsql STABLE ROWS 1
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
begin
    return query select * from packed_moves where game_id = any (ids);
end
$$;
CREATE FUNCTION public.refuse_earlier_builds() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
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
end $_$;
CREATE FUNCTION public.unpack_moves(first_played_at timestamp with time zone, delay_unit smallint, delay_bits smallint, coordinate_bits smallint, bits bytea) RETURNS TABLE(played_at timestamp with time zone, ply smallint, seat smallint, "row" smallint, col smallint, score_1 smallint, score_2 smallint, closed_before boolean, closed_after boolean, orientation text)
    LANGUAGE sql STABLE
    AS $$
    select first_played_at + sum(delay) over so_far * delay_unit * interval '1 microsecond',
           ply::smallint, (1 + is_seat_2)::smallint,
           substring(move from 5 for coordinate_bits)::integer::smallint,
           substring(move from 5 + coordinate_bits for coordinate_bits)::integer::smallint,
           (sum(boxes * (1 - is_seat_2)) over so_far)::smallint, (sum(boxes * is_seat_2) over so_far)::smallint,
           get_bit(move, 1) = 1, get_bit(move, 2) = 1, case get_bit(move, 3) when 1 then 'v' else 'h' end
    from (select ('x' || encode(bits, 'hex'))::varbit as whole, 4 + 2 * coordinate_bits + delay_bits as width offset 0) as game,
         lateral (select ply, substring(whole from (ply - 1) * width + 1 for width) as move
                  from generate_series(1, length(whole) / width) as ply offset 0) as moves,
         lateral (select get_bit(move, 0) as is_seat_2, get_bit(move, 1) + get_bit(move, 2) as boxes,
                         substring(move from width - delay_bits + 1)::bit(64)::bigint >> (64 - delay_bits) as delay) as fields
    window so_far as (order by ply)
$$;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.games (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    end_seq bigint,
    deadline timestamp with time zone,
    wake_at timestamp with time zone,
    remaining_ms_1 bigint NOT NULL,
    remaining_ms_2 bigint NOT NULL,
    version bigint NOT NULL,
    move_seconds integer,
    initial_seconds integer,
    increment_seconds integer,
    box_rows public.board_side NOT NULL,
    box_cols public.board_side NOT NULL,
    first_seat public.seat_number NOT NULL,
    ply smallint NOT NULL,
    mover smallint NOT NULL,
    score_1 smallint NOT NULL,
    score_2 smallint NOT NULL,
    last_edge smallint,
    winner smallint,
    aborted_by smallint,
    draw_offered_by smallint,
    draw_declined_by smallint,
    rematch_offered_by smallint,
    rated boolean NOT NULL,
    matchmade boolean NOT NULL,
    public boolean NOT NULL,
    kind public.game_kind NOT NULL,
    status text NOT NULL,
    reason text,
    series uuid NOT NULL,
    rematch_of uuid,
    rematch_game_id uuid,
    snapshot bytea NOT NULL,
    metadata jsonb NOT NULL,
    credited_ms bigint DEFAULT 0 NOT NULL,
    credited_to timestamp with time zone,
    strict boolean DEFAULT false NOT NULL,
    rematch_declined_by smallint,
    voided_at timestamp with time zone,
    void_reason text,
    by_token boolean DEFAULT false NOT NULL,
    declined_at_edges_1 smallint,
    declined_at_edges_2 smallint,
    rematch_lapses_at timestamp with time zone,
    pool text,
    result_only boolean DEFAULT false NOT NULL,
    listed boolean DEFAULT false NOT NULL,
    rating_range integer,
    tournament_id uuid,
    round smallint,
    forfeit boolean DEFAULT false NOT NULL,
    started_version bigint,
    turn_version bigint,
    ended_version bigint,
    voided_version bigint,
    rematch_offer_version bigint,
    reported_score_1 integer,
    reported_score_2 integer,
    out_of_order boolean DEFAULT false NOT NULL,
    first_move_seconds integer,
    CONSTRAINT ended_games_are_numbered CHECK (((num_nulls(reason, ended_at, end_seq) = ANY ('{0,3}'::integer[])) AND (num_nulls(reason, deadline) = 1))),
    CONSTRAINT status_fits_result CHECK (((
CASE status
    WHEN 'waiting'::text THEN ((reason IS NULL) AND (ply = 0))
    WHEN 'active'::text THEN (reason IS NULL)
    WHEN 'finished'::text THEN (reason = ANY ('{completed,resignation,timeout,agreement}'::text[]))
    WHEN 'aborted'::text THEN (reason = ANY ('{cancelled,declined,no_show,expired,admin}'::text[]))
    ELSE NULL::boolean
END IS TRUE) AND ((winner IS NULL) OR (status = 'finished'::text))))
)
WITH (toast_tuple_target='1024', fillfactor='85');
CREATE VIEW public.abort_results AS
 SELECT games.end_seq,
    games.ended_at,
    games.box_rows,
    games.box_cols,
    (games.rated AND (NOT games.forfeit)) AS rated,
    games.kind,
    games.status,
    found.outcome,
        CASE
            WHEN (found.outcome = 'matched'::text) THEN (round((EXTRACT(epoch FROM (COALESCE(games.started_at, games.ended_at) - games.created_at)) * (1000)::numeric)))::bigint
            ELSE (0)::bigint
        END AS wait_ms
   FROM ((public.games
     CROSS JOIN LATERAL ( SELECT (games.matchmade AND (games.rematch_of IS NULL)) AS is_search) search)
     CROSS JOIN LATERAL ( SELECT games.reason
          WHERE ((games.status = 'aborted'::text) AND (NOT (search.is_search AND (games.started_at IS NULL))))
        UNION ALL
         SELECT
                CASE
                    WHEN ((games.started_at IS NOT NULL) OR ((games.reason = 'cancelled'::text) AND (games.aborted_by IS NULL))) THEN 'matched'::text
                    ELSE 'unmatched'::text
                END AS "case"
          WHERE (search.is_search AND ((games.started_at > games.created_at) IS NOT FALSE))) found(outcome));
CREATE TABLE public.abort_totals (
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    outcome text NOT NULL,
    games bigint NOT NULL,
    wait_ms bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.active_totals (
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    kind text NOT NULL,
    rated text NOT NULL,
    day date NOT NULL,
    players bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.arena_game_counts (
    tournament_id uuid NOT NULL,
    half_points integer NOT NULL,
    games integer NOT NULL,
    players integer NOT NULL
);
CREATE TABLE public.arena_meetings (
    game_id uuid NOT NULL,
    tournament_id uuid NOT NULL,
    starter bigint NOT NULL,
    other bigint NOT NULL
);
CREATE TABLE public.arena_point_counts (
    tournament_id uuid NOT NULL,
    half_points integer NOT NULL,
    players integer NOT NULL
);
CREATE TABLE public.audit_log (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    staff text,
    action text NOT NULL,
    player bigint,
    game_id uuid,
    tournament_id uuid,
    reason text
);
ALTER TABLE public.audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.backfills (
    task text NOT NULL,
    next bigint,
    last bigint,
    before_id uuid
);
CREATE TABLE public.blocks (
    player bigint NOT NULL,
    other bigint NOT NULL,
    CONSTRAINT blocks_check CHECK ((other <> player))
);
CREATE TABLE public.seats (
    game_id uuid NOT NULL,
    player bigint,
    end_seq bigint,
    seat public.seat_number NOT NULL,
    open boolean NOT NULL,
    entry text NOT NULL,
    name text,
    bot text,
    ended_at timestamp with time zone,
    CONSTRAINT bots_are_placed CHECK (((bot IS NULL) OR ((player IS NULL) AND (entry = 'placed'::text)))),
    CONSTRAINT placed_seats_are_taken CHECK ((NOT (open AND (entry = 'placed'::text)))),
    CONSTRAINT seats_bot_check CHECK ((bot = ANY (ARRAY['easy'::text, 'medium'::text, 'hard'::text, 'expert'::text]))),
    CONSTRAINT seats_entry_check CHECK ((entry = ANY (ARRAY['placed'::text, 'open'::text, 'invited'::text]))),
    CONSTRAINT seats_name_check CHECK (((char_length(name) >= 1) AND (char_length(name) <= 64)))
);
CREATE VIEW public.bot_results AS
 SELECT g.end_seq,
    g.ended_at,
    g.box_rows,
    g.box_cols,
    g.rated,
    g.kind,
    s.bot,
    ((g.winner = (s.seat)::smallint) IS TRUE) AS won,
    ((g.winner <> (s.seat)::smallint) IS TRUE) AS lost,
    (g.winner IS NULL) AS drawn
   FROM (public.games g
     CROSS JOIN LATERAL ( SELECT seats.game_id,
            seats.player,
            seats.end_seq,
            seats.seat,
            seats.open,
            seats.entry,
            seats.name,
            seats.bot
           FROM public.seats
          WHERE ((seats.game_id = g.id) AND (seats.bot IS NOT NULL))
         OFFSET 0) s)
  WHERE (((g.kind)::text <> 'human'::text) AND (g.status = 'finished'::text) AND (( SELECT seats.bot
           FROM public.seats
          WHERE ((seats.game_id = g.id) AND ((seats.seat)::smallint = (3 - (s.seat)::smallint)))) IS NULL));
CREATE TABLE public.bot_totals (
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    bot text NOT NULL,
    wins bigint NOT NULL,
    losses bigint NOT NULL,
    draws bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.deliveries (
    webhook_id uuid NOT NULL,
    id uuid NOT NULL,
    game_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    next_attempt_at timestamp with time zone,
    last_attempt_at timestamp with time zone,
    delivered_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    last_status smallint,
    last_error text,
    event text NOT NULL,
    game jsonb NOT NULL,
    has_derived_id boolean DEFAULT true NOT NULL
);
CREATE TABLE public.delivery_leases (
    webhook_id uuid NOT NULL,
    instance uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    id_hashes integer[] NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.entrants (
    tournament_id uuid NOT NULL,
    player bigint NOT NULL,
    entered_at timestamp with time zone NOT NULL,
    seed integer,
    withdrawn boolean DEFAULT false NOT NULL,
    wins integer DEFAULT 0 NOT NULL,
    losses integer DEFAULT 0 NOT NULL,
    draws integer DEFAULT 0 NOT NULL,
    half_points integer GENERATED ALWAYS AS (((2 * wins) + draws)) STORED NOT NULL,
    games integer GENERATED ALWAYS AS (((wins + losses) + draws)) STORED NOT NULL,
    withdrawn_because text,
    checked_in boolean DEFAULT false NOT NULL,
    has_come boolean DEFAULT false NOT NULL,
    following_until timestamp with time zone,
    demotion integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.erasures (
    player bigint NOT NULL,
    done_from uuid NOT NULL
);
CREATE TABLE public.followers (
    task text NOT NULL,
    end_seq bigint NOT NULL
);
CREATE TABLE public.game_totals (
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    aborted bigint NOT NULL,
    first_mover_wins bigint NOT NULL,
    second_mover_wins bigint NOT NULL,
    draws bigint NOT NULL,
    completed bigint NOT NULL,
    resignation bigint NOT NULL,
    timeout bigint NOT NULL,
    agreement bigint NOT NULL,
    margin bigint NOT NULL,
    duration_ms bigint NOT NULL,
    voided bigint DEFAULT 0 NOT NULL,
    result_only_wins bigint DEFAULT 0 NOT NULL,
    result_only_draws bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');
CREATE VIEW public.guessed_reasons AS
 SELECT games.end_seq,
    games.ended_at,
    games.box_rows,
    games.box_cols,
    (games.rated AND (NOT games.forfeit)) AS rated,
    games.kind,
    ((games.reason = 'completed'::text))::integer AS completed,
    ((games.reason = 'resignation'::text))::integer AS resignation,
    ((games.reason = 'timeout'::text))::integer AS timeout,
    ((games.reason = 'agreement'::text))::integer AS agreement
   FROM public.games
  WHERE (games.result_only AND (games.voided_at IS NULL));
CREATE TABLE public.idempotency_keys (
    key_hash bytea NOT NULL,
    request_hash bytea NOT NULL,
    resource_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.imports (
    identity bytea NOT NULL,
    game_id uuid NOT NULL,
    linked boolean DEFAULT false NOT NULL
);
CREATE TABLE public.late_changes (
    at timestamp with time zone NOT NULL,
    game_id uuid NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE public.leaderboard_counts (
    board text NOT NULL,
    points integer NOT NULL,
    players bigint NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.players (
    key bigint NOT NULL,
    id text COLLATE pg_catalog."C",
    name text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    suspended_until timestamp with time zone,
    CONSTRAINT erased_players_have_no_name CHECK (((id IS NOT NULL) OR (name IS NULL))),
    CONSTRAINT players_id_check CHECK (((char_length(id) >= 1) AND (char_length(id) <= 128))),
    CONSTRAINT players_name_check CHECK (((char_length(name) >= 1) AND (char_length(name) <= 64)))
);
CREATE TABLE public.standings (
    player bigint NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    current_streak integer NOT NULL,
    best_streak integer NOT NULL,
    rating double precision,
    deviation double precision,
    volatility double precision,
    rated_at timestamp with time zone,
    ranked_until timestamp with time zone,
    streaks jsonb DEFAULT '{}'::jsonb NOT NULL,
    CONSTRAINT rating_is_whole CHECK ((num_nulls(rating, deviation, volatility, rated_at) = ANY (ARRAY[0, 4])))
)
WITH (fillfactor='70');
CREATE VIEW public.leaderboard_due AS
 SELECT entry.board,
    entry.player,
    entry.score,
    entry.until
   FROM ( SELECT 'wins'::text AS board,
            standings.player,
            (standings.wins)::double precision AS score,
            NULL::timestamp with time zone AS until
           FROM public.standings
          WHERE (((standings.wins + standings.losses) + standings.draws) > 0)
        UNION ALL
         SELECT 'rating'::text,
            standings.player,
            (round((standings.rating * (100)::double precision)) / (100)::double precision),
            standings.ranked_until
           FROM public.standings
          WHERE (standings.ranked_until > now())) entry
  WHERE ( SELECT ((players.id IS NOT NULL) AND (players.suspended_until IS NULL))
           FROM public.players
          WHERE (players.key = entry.player));
CREATE TABLE public.leaderboard_entries (
    board text NOT NULL,
    player bigint NOT NULL,
    score double precision NOT NULL,
    until timestamp with time zone
);
CREATE TABLE public.ledger (
    only_row boolean DEFAULT true NOT NULL,
    last_end_seq bigint NOT NULL,
    time_zone text NOT NULL,
    hidings bigint DEFAULT 0 NOT NULL,
    rating_rules_from bigint DEFAULT 1 NOT NULL,
    CONSTRAINT ledger_only_row_check CHECK (only_row)
);
CREATE TABLE public.live_moves (
    game_id uuid NOT NULL,
    played_at timestamp with time zone NOT NULL,
    ply smallint NOT NULL,
    seat smallint NOT NULL,
    "row" smallint NOT NULL,
    col smallint NOT NULL,
    score_1 smallint NOT NULL,
    score_2 smallint NOT NULL,
    closed_before boolean NOT NULL,
    closed_after boolean NOT NULL,
    orientation text NOT NULL,
    CONSTRAINT move_is_well_formed CHECK (((ply > 0) AND (seat = ANY ('{1,2}'::smallint[])) AND (orientation = ANY ('{h,v}'::text[]))))
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_limit='2000');
CREATE TABLE public.lobby (
    game_id uuid NOT NULL
);
CREATE TABLE public.matchmade_aborts (
    player bigint NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    game_id uuid NOT NULL
);
CREATE VIEW public.metadata_due AS
 SELECT substr(sha256(convert_to((((length(jsonb_each_text.key) || ' '::text) || jsonb_each_text.key) || jsonb_each_text.value), 'UTF8'::name)), 1, 8) AS hash,
    games.id AS game_id
   FROM public.games,
    LATERAL jsonb_each_text(games.metadata) jsonb_each_text(key, value);
CREATE TABLE public.metadata_entries (
    hash bytea NOT NULL,
    game_id uuid NOT NULL
);
CREATE VIEW public.moves AS
 SELECT live_moves.game_id,
    live_moves.played_at,
    live_moves.ply,
    live_moves.seat,
    live_moves."row",
    live_moves.col,
    live_moves.score_1,
    live_moves.score_2,
    live_moves.closed_before,
    live_moves.closed_after,
    live_moves.orientation
   FROM public.live_moves
UNION ALL
 SELECT packed_moves.game_id,
    m.played_at,
    m.ply,
    m.seat,
    m."row",
    m.col,
    m.score_1,
    m.score_2,
    m.closed_before,
    m.closed_after,
    m.orientation
   FROM (public.packed_moves
     CROSS JOIN LATERAL ( SELECT (packed_moves.first_played_at + (((sum(fields.delay) OVER so_far * (packed_moves.delay_unit)::numeric))::double precision * '00:00:00.000001'::interval)) AS played_at,
            (moves.ply)::smallint AS ply,
            ((1 + fields.is_seat_2))::smallint AS seat,
            ((SUBSTRING(moves.move FROM 5 FOR packed_moves.coordinate_bits))::integer)::smallint AS "row",
            ((SUBSTRING(moves.move FROM (5 + packed_moves.coordinate_bits) FOR packed_moves.coordinate_bits))::integer)::smallint AS col,
            (sum((fields.boxes * (1 - fields.is_seat_2))) OVER so_far)::smallint AS score_1,
            (sum((fields.boxes * fields.is_seat_2)) OVER so_far)::smallint AS score_2,
            (get_bit(moves.move, 1) = 1) AS closed_before,
            (get_bit(moves.move, 2) = 1) AS closed_after,
                CASE get_bit(moves.move, 3)
                    WHEN 1 THEN 'v'::text
                    ELSE 'h'::text
                END AS orientation
           FROM ( SELECT (('x'::text || encode(packed_moves.bits, 'hex'::text)))::bit varying AS whole,
                    ((4 + (2 * packed_moves.coordinate_bits)) + packed_moves.delay_bits) AS width
                 OFFSET 0) game,
            LATERAL ( SELECT ply.ply,
                    SUBSTRING(game.whole FROM (((ply.ply - 1) * game.width) + 1) FOR game.width) AS move
                   FROM generate_series(1, (length((game.whole)::"bit") / game.width)) ply(ply)
                 OFFSET 0) moves,
            LATERAL ( SELECT get_bit(moves.move, 0) AS is_seat_2,
                    (get_bit(moves.move, 1) + get_bit(moves.move, 2)) AS boxes,
                    (((SUBSTRING(moves.move FROM ((game.width - packed_moves.delay_bits) + 1)))::bit(64))::bigint >> (64 - packed_moves.delay_bits)) AS delay) fields
          WINDOW so_far AS (ORDER BY moves.ply)) m);
CREATE TABLE public.opening_totals (
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    "row" smallint NOT NULL,
    col smallint NOT NULL,
    orientation text NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    first_mover_wins bigint NOT NULL,
    second_mover_wins bigint NOT NULL,
    draws bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.outages (
    ended_at timestamp with time zone NOT NULL,
    began_at timestamp with time zone NOT NULL,
    credit_ms bigint NOT NULL,
    sweep_from uuid
);
CREATE TABLE public.pair_totals (
    player bigint NOT NULL,
    opponent bigint NOT NULL,
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    CONSTRAINT pair_totals_check CHECK ((player < opponent))
)
WITH (fillfactor='90');
CREATE TABLE public.pairings (
    tournament_id uuid NOT NULL,
    round smallint NOT NULL,
    "table" smallint NOT NULL,
    replay smallint NOT NULL,
    seed_1 integer NOT NULL,
    seed_2 integer,
    game_id uuid,
    walkover_winner smallint
);
CREATE TABLE public.player_games (
    player bigint NOT NULL,
    opponent bigint,
    game_id uuid NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    aborted boolean NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL
);
CREATE TABLE public.player_totals (
    player bigint NOT NULL,
    day date NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    boxes_for bigint NOT NULL,
    boxes_against bigint NOT NULL,
    as_first boolean NOT NULL,
    against_player boolean NOT NULL,
    rated boolean NOT NULL,
    kind text NOT NULL,
    result_only_wins integer DEFAULT 0 NOT NULL,
    result_only_losses integer DEFAULT 0 NOT NULL,
    result_only_draws integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='90');
ALTER TABLE public.players ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.players_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.ratings (
    player bigint NOT NULL,
    end_seq bigint NOT NULL,
    game_id uuid NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    change double precision NOT NULL,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    voided boolean DEFAULT false NOT NULL
);
CREATE TABLE public.rematch_offers (
    player bigint NOT NULL,
    game_id uuid NOT NULL
);
CREATE TABLE public.removals (
    tournament_id uuid NOT NULL,
    player bigint NOT NULL
);
CREATE TABLE public.searches (
    game_id uuid NOT NULL,
    terms text NOT NULL COLLATE pg_catalog."C",
    rating double precision DEFAULT 1500 NOT NULL,
    rating_range integer,
    since timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sign_outs (
    count bigint NOT NULL,
    only_row boolean DEFAULT true NOT NULL,
    CONSTRAINT sign_outs_only_row_check CHECK (only_row)
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player bigint,
    game_id uuid,
    seat public.seat_number,
    expires_at timestamp with time zone NOT NULL,
    allow text[],
    staff text
);
CREATE TABLE public.tournament_events (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    tournament_id uuid NOT NULL,
    event text NOT NULL,
    tournament jsonb NOT NULL
);
ALTER TABLE public.tournament_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tournament_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tournament_games (
    tournament_id uuid NOT NULL,
    game_id uuid NOT NULL,
    end_seq bigint
);
CREATE TABLE public.tournament_tasks (
    tournament_id uuid NOT NULL,
    id bigint NOT NULL,
    disqualified bigint,
    reason text
);
ALTER TABLE public.tournament_tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tournament_tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tournaments (
    id uuid NOT NULL,
    name text NOT NULL,
    format text NOT NULL,
    rounds smallint,
    box_rows smallint NOT NULL,
    box_cols smallint NOT NULL,
    move_seconds integer,
    initial_seconds integer,
    increment_seconds integer,
    rated boolean NOT NULL,
    entry text NOT NULL,
    max_players integer NOT NULL,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    round_pause_seconds integer NOT NULL,
    max_games_per_pair smallint,
    metadata jsonb NOT NULL,
    status text NOT NULL,
    round smallint NOT NULL,
    players integer NOT NULL,
    version bigint NOT NULL,
    wake_at timestamp with time zone,
    seen_seq bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    first_move_seconds integer,
    check_in_seconds integer,
    revision integer DEFAULT 0 NOT NULL,
    winner_keys bigint[],
    ranks_digest text
);
CREATE TABLE public.uptime (
    only_row boolean DEFAULT true NOT NULL,
    alive_at timestamp with time zone,
    full_at timestamp with time zone,
    CONSTRAINT uptime_only_row_check CHECK (only_row)
);
CREATE TABLE public.voidings (
    game_id uuid NOT NULL,
    end_seq bigint NOT NULL
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    url text NOT NULL,
    secret bytea NOT NULL,
    events text[] NOT NULL,
    auto_disable boolean DEFAULT false NOT NULL,
    disabled_at timestamp with time zone,
    failing_since timestamp with time zone,
    last_failed_at timestamp with time zone,
    previous_secret bytea,
    rotated_at timestamp with time zone
);
INSERT INTO public._sqlx_migrations VALUES (1, 'games', '2027-01-02 10:01:05.095526+00', true, '\x79fb8e1ac0736601a8d8d36550aa4b5ca0efa5a89800e3f479baffe0da7ac75a6eb6853bc9261c5bdca48d8d10752ba1', 15585717);
INSERT INTO public._sqlx_migrations VALUES (2, 'access', '2027-01-02 10:01:05.095526+00', true, '\xeaeaff9e88479c856f03facb142f0d8a6f0d664a35469ec0ce402f46ceca8d2f5aa537584d97daaa592c53497f8267e8', 5518505);
INSERT INTO public._sqlx_migrations VALUES (3, 'statistics', '2027-01-02 10:01:05.095526+00', true, '\x7a8610458977f20cc164e59c5376318ab5d418af2bfb09f24531f68a8c2f31a73911929c6985fffa7e6c9858aed028ac', 15319769);
INSERT INTO public._sqlx_migrations VALUES (4, 'imports', '2027-01-02 10:01:05.095526+00', true, '\x67493cdad9c921309a66cb2867289f8343e3956d7466c48e997eebb30ff1df0357adc719136298e4ed4db048ae6629bd', 1636154);
INSERT INTO public._sqlx_migrations VALUES (5, 'webhooks', '2027-01-02 10:01:05.095526+00', true, '\x41fdb6f49777dadb4096a7eb933b1779e19df7dcb0f3506a69ec5235318ae7b76059f9a4a17777917ca547a2f3c3eba0', 4212388);
INSERT INTO public._sqlx_migrations VALUES (6, 'batch types', '2027-01-02 10:01:05.095526+00', true, '\x9ebfe7ec1d031faa1cb9e2d750d3776d2607e4d74d2e9a857289eae488e0c115d318f733179b1711e27c30b1c0e33f77', 835625);
INSERT INTO public._sqlx_migrations VALUES (7, 'operating', '2027-01-02 10:01:05.095526+00', true, '\x7e070ed72adad91b6d7e7f547c2c5803d3db984bb5a3c900cff2d25b549c0bb1e4badfdcaf78fbe09b7ee1ff6309b83d', 7425365);
INSERT INTO public._sqlx_migrations VALUES (8, 'outages', '2027-01-02 10:01:05.095526+00', true, '\xda1dc7ba698593b9a162cd1aef3aa6ce91a4f19adc607833f777090e9e255aa8d6efd439ad5c796b2e00d2602bced506', 1427023);
INSERT INTO public._sqlx_migrations VALUES (9, 'voiding', '2027-01-02 10:01:05.095526+00', true, '\xc3b08248ce592be07fb15a3f8ea5da591829c40295945795bc54dfe5fa691c8cd30fe642408f6a4a28544530385cad61', 3838628);
INSERT INTO public._sqlx_migrations VALUES (10, 'fair play', '2027-01-02 10:01:05.095526+00', true, '\x18550ad5fe85d26abf9b17e2fa1e66d70866fb00fa96eed3cf6c16de207ea08ffd644eb6a235e6ddc2f9819218e4058d', 5457580);
INSERT INTO public._sqlx_migrations VALUES (11, 'packed moves', '2027-01-02 10:01:05.095526+00', true, '\x3ea57c527579e987ac212ae116a1367b3a54d9b25f305a89adc87e0db7fa4f1a25cdc00d9753473f166976ed0c5d154e', 9641576);
INSERT INTO public._sqlx_migrations VALUES (12, 'history', '2027-01-02 10:01:05.095526+00', true, '\x2798117a07b532867422cdbf9968c3139c8cafb8df8baa10afe7973ef125592dd27deebb5a9e6f17946ccc4e3846a3da', 1352553);
INSERT INTO public._sqlx_migrations VALUES (13, 'more statistics', '2027-01-02 10:01:05.095526+00', true, '\x3436f9324354c0749a88dd7a3d3a2607fbb89bc23e06f359f3563d74ee97fa921cf66195f147840d31a9b7ce60ff291a', 6842334);
INSERT INTO public._sqlx_migrations VALUES (14, 'home screen', '2027-01-02 10:01:05.095526+00', true, '\xa065c932fe4b1d869d8cd9463cd033db506b116d71d68dccbdbb24b849ed07c3ca2434987e0b1a2930775f01830736e3', 3994861);
INSERT INTO public._sqlx_migrations VALUES (15, 'tournaments', '2027-01-02 10:01:05.095526+00', true, '\x8192934cc90cd4c577a700251079cbc10efa1048d72467913e117aa79f992130b50a9d54386e6960860286500dceb6ad', 11123811);
INSERT INTO public._sqlx_migrations VALUES (16, 'fair results', '2027-01-02 10:01:05.095526+00', true, '\xc9a79e5127bb3967107bac6b14d36f0e30ff32b9ccfb564934f8ed6d8e83c2943764c93a1907b0c96172c7a2fbdbdf7d', 2386999);
INSERT INTO public._sqlx_migrations VALUES (17, 'plain path', '2027-01-02 10:01:05.095526+00', true, '\xc770c2bb1be38a16803a2642f4229f6c62de185ae0c2738cfd1129db9b611610f1d5114174c28374d7d777d5a925a146', 2412297);
INSERT INTO public._sqlx_migrations VALUES (18, 'right imports', '2027-01-02 10:01:05.095526+00', true, '\x3f5936d6d4687088c861eed4c2827e7f8214b1ca48b37ecfe9c9ad90d342cfaa5a3aec9583112b4a988f3dfde21dfb9f', 1442762);
INSERT INTO public._sqlx_migrations VALUES (19, 'closed by default', '2027-01-02 10:01:05.095526+00', true, '\x32c6640cedfbc25f61ad6c2e509331b2132567b2efb596053ac7c10a6d5edb4c169747fc5a81da27798be54667c1c00c', 4152216);
INSERT INTO public._sqlx_migrations VALUES (20, 'turns', '2027-01-02 10:01:05.095526+00', true, '\x5f8e115846b04c92974b3935c32b8cb89066fd113cdc148dfdee8f99f5110364957d67938d9d2c11efc1269198771691', 2664650);
INSERT INTO public._sqlx_migrations VALUES (21, 'running tournaments', '2027-01-02 10:01:05.095526+00', true, '\x09d16d037b4f71a4b7b4ad173dbc4d2abed7895873d8fa380f1367ec590b22ac5cf0d69892010d764a1994bc5fc59eb5', 6959563);
INSERT INTO public._sqlx_migrations VALUES (22, 'staff', '2027-01-02 10:01:05.095526+00', true, '\x11e5e0fc2dedbacbb94296cf83a585ec21dc05700b1c478546f3f836e962529e9bee1580dec81e41d837762e49c82423', 7581167);
INSERT INTO public._sqlx_migrations VALUES (23, 'owners figures', '2027-01-02 10:01:05.095526+00', true, '\x5c993be49e10e96fd53bade818aafff41a141286212ef05188fed86597bbf652a997d0f65ada6d9ad1139f60fbda64ac', 4218329);
INSERT INTO public._sqlx_migrations VALUES (24, 'earlier builds', '2027-01-02 10:01:05.095526+00', true, '\x0d9e02ed3aec69fd9436de4ed6ff146bc84129fb4250136d16d1f4768a345c27eb17611672e60ab369235d1f4899dd28', 2087349);
INSERT INTO public.abort_totals VALUES ('2027-01-02', 1, 2, false, 'human', 'cancelled', 1, 0);
INSERT INTO public.abort_totals VALUES ('infinity', 1, 2, false, 'human', 'cancelled', 1, 0);
INSERT INTO public.abort_totals VALUES ('2027-01-02', 1, 2, false, 'human', 'matched', 2, 12);
INSERT INTO public.abort_totals VALUES ('infinity', 1, 2, false, 'human', 'matched', 2, 12);
INSERT INTO public.active_totals VALUES (8, 8, '', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', 'true', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', '', '2025-03-22', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (1, 2, 'human', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (1, 0, 'human', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (1, 2, '', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (0, 2, 'human', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (0, 2, '', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (1, 0, '', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (0, 0, 'human', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (0, 2, 'human', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (1, 0, 'human', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (1, 2, 'human', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (0, 0, 'human', '', '2027-01-02', 5);
INSERT INTO public.active_totals VALUES (0, 2, 'human', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (1, 2, '', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (1, 2, 'human', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (1, 0, 'human', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'human', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (0, 2, '', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (1, 0, '', 'true', '2027-01-02', 3);
INSERT INTO public.active_totals VALUES (1, 0, '', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (0, 0, '', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (0, 2, '', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (1, 2, '', 'false', '2027-01-02', 4);
INSERT INTO public.active_totals VALUES (0, 8, '', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', '', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', 'true', '2024-01-01', 2);
INSERT INTO public.active_totals VALUES (0, 2, 'bot', 'false', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (1, 2, 'bot', 'false', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (0, 0, 'bot', '', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (1, 2, 'bot', '', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (0, 2, 'bot', '', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (1, 0, 'bot', 'false', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (0, 0, 'bot', 'false', '2027-01-02', 1);
INSERT INTO public.active_totals VALUES (1, 0, 'bot', '', '2027-01-02', 1);
INSERT INTO public.arena_game_counts VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 0, 1, 1);
INSERT INTO public.arena_game_counts VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 2, 1, 1);
INSERT INTO public.arena_meetings VALUES ('01a2d5d8-8316-70ed-a16a-94ab0bf2a820', '01a2d5d8-8307-72bc-979d-e7da245f0284', 1, 3);
INSERT INTO public.arena_point_counts VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 2, 1);
INSERT INTO public.arena_point_counts VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 0, 1);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 10:01:05.572094+00', NULL, 'webhook.change', NULL, NULL, NULL, NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-02 10:01:05.756951+00', 'mina', 'game.void', NULL, '01a2d5d8-81ca-729f-8564-d99a29f735d4', NULL, 'تقلب');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-02 10:01:05.84286+00', 'mina', 'tournament.create', NULL, NULL, '01a2d5d8-8231-7193-9f2b-45589959ea55', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-02 10:01:05.873546+00', NULL, 'tournament.start', NULL, NULL, '01a2d5d8-8231-7193-9f2b-45589959ea55', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-02 10:01:06.027241+00', 'mina', 'tournament.disqualify', 5, NULL, '01a2d5d8-8231-7193-9f2b-45589959ea55', 'Engine use');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-02 10:01:06.056383+00', 'mina', 'tournament.create', NULL, NULL, '01a2d5d8-8307-72bc-979d-e7da245f0284', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-02 10:01:06.066304+00', NULL, 'tournament.start', NULL, NULL, '01a2d5d8-8307-72bc-979d-e7da245f0284', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (8, '2027-01-02 10:01:06.09244+00', 'mina', 'tournament.create', NULL, NULL, '01a2d5d8-832b-739d-9a75-738d30557004', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (9, '2027-01-02 10:01:06.104533+00', NULL, 'tournament.start', NULL, NULL, '01a2d5d8-832b-739d-9a75-738d30557004', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (10, '2027-01-02 10:01:06.113413+00', 'mina', 'tournament.create', NULL, NULL, '01a2d5d8-8340-7245-a3b1-327487e4bc4b', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (11, '2027-01-02 10:01:06.124134+00', 'mina', 'tournament.remove', 9, NULL, '01a2d5d8-8340-7245-a3b1-327487e4bc4b', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (12, '2027-01-02 10:01:06.13499+00', 'mina', 'game.add_time', NULL, '01a2d5d8-834e-7238-8274-e578ff2b32da', NULL, 'An outage');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (13, '2027-01-02 10:01:06.183903+00', 'mina', 'player.suspend', 9, NULL, NULL, 'Abuse');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (14, '2027-01-02 10:01:06.190685+00', 'mina', 'player.rename', 5, NULL, NULL, NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (15, '2027-01-02 10:01:06.199937+00', NULL, 'player.erase', 11, NULL, NULL, NULL);
INSERT INTO public.blocks VALUES (1, 9);
INSERT INTO public.bot_totals VALUES ('2027-01-02', 1, 2, false, 'bot', 'easy', 1, 0, 0);
INSERT INTO public.bot_totals VALUES ('infinity', 1, 2, false, 'bot', 'easy', 1, 0, 0);
INSERT INTO public.deliveries VALUES ('01a2d5d8-8120-70a1-91af-8c05cc1073c1', '01a2d5d8-8375-7169-8282-31be34c5296b', '01a2d5d8-8375-7169-8ded-150439794042', '2027-01-02 10:01:06.165361+00', '2127-01-02 10:01:14.88207+00', '2027-01-02 10:01:09.369944+00', NULL, 1, 1, NULL, 'Connection refused (os error 111)', 'game.invited', '"{\"version\":1,\"status\":\"waiting\",\"first_seat\":2,\"snapshot\":\"\\\\x000000\",\"mover\":2,\"deadline\":\"2027-01-03T10:01:06.165361Z\"}"', true);
INSERT INTO public.deliveries VALUES ('01a2d5d8-8120-70a1-91af-8c05cc1073c1', '01a2d5d8-82b1-70bc-a31a-34f063759072', '01a2d5d8-8231-7193-9f2b-45589959ea55', '2027-01-02 10:01:05.969188+00', '2127-01-02 10:01:40.688856+00', '2027-01-02 10:01:10.377144+00', NULL, 2, 2, NULL, 'Connection refused (os error 111)', 'tournament.finished', '{"winners": [5, 3], "tournament": {"id": "01a2d5d8-8231-7193-9f2b-45589959ea55", "name": "جام swiss", "entry": "open", "rated": true, "round": 1, "format": "swiss", "rounds": 1, "status": "finished", "ends_at": null, "players": 4, "version": 7, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": "2027-01-02T10:01:05.969188Z", "metadata": {}, "revision": 0, "seen_seq": 12, "starts_at": null, "created_at": "2027-01-02T10:01:05.841403Z", "started_at": "2027-01-02T10:01:05.873222Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": "c2b3a1c0ff7a5bb2d029c5f9e27e7838c7792bee04ebdb1599bf847cab8b64d8", "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}', true);
INSERT INTO public.deliveries VALUES ('01a2d5d8-8120-70a1-91af-8c05cc1073c1', '01a2d5d8-822d-701a-bbe3-e43f9ff90fee', '01a2d5d8-821a-720a-a1b8-615a3324b8e4', '2027-01-02 10:01:05.837026+00', '2127-01-02 10:01:41.894453+00', '2027-01-02 10:01:12.384725+00', NULL, 2, 2, NULL, 'Connection refused (os error 111)', 'game.aborted', '"{\"version\":3,\"status\":\"aborted\",\"reason\":\"cancelled\",\"aborted_by\":2,\"first_seat\":1,\"snapshot\":\"\\\\x000000\",\"mover\":1,\"started_at\":\"2027-01-02T10:01:05.825895Z\",\"ended_at\":\"2027-01-02T10:01:05.837026Z\"}"', true);
INSERT INTO public.entrants VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 1, '2027-01-02 10:01:05.849498+00', 2, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, true, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 3, '2027-01-02 10:01:05.856044+00', 4, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, true, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 7, '2027-01-02 10:01:05.863083+00', 1, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, true, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 5, '2027-01-02 10:01:05.859937+00', 3, true, 0, 0, 0, DEFAULT, DEFAULT, 'removed', false, true, NULL, 2);
INSERT INTO public.entrants VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 3, '2027-01-02 10:01:06.063458+00', NULL, false, 0, 1, 0, DEFAULT, DEFAULT, NULL, false, true, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 1, '2027-01-02 10:01:06.060104+00', NULL, false, 1, 0, 0, DEFAULT, DEFAULT, NULL, false, true, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 1, '2027-01-02 10:01:06.095559+00', 1, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, false, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 3, '2027-01-02 10:01:06.098722+00', 2, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, false, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 5, '2027-01-02 10:01:06.101821+00', 3, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, false, NULL, 0);
INSERT INTO public.entrants VALUES ('01a2d5d8-8340-7245-a3b1-327487e4bc4b', 7, '2027-01-02 10:01:06.116589+00', NULL, false, 0, 0, 0, DEFAULT, DEFAULT, NULL, false, false, NULL, 0);
INSERT INTO public.followers VALUES ('packing', 15);
INSERT INTO public.followers VALUES ('player_games', 15);
INSERT INTO public.game_totals VALUES ('2025-03-21', 8, 8, true, 'imported', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('2025-03-22', 8, 8, true, 'imported', 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.game_totals VALUES ('infinity', 8, 8, true, 'imported', 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 1);
INSERT INTO public.game_totals VALUES ('2024-01-01', 8, 8, true, 'imported', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('2027-01-02', 1, 2, false, 'bot', 0, 0, 1, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'bot', 0, 0, 1, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2027-01-02', 1, 2, true, 'human', 0, 2, 1, 0, 1, 2, 0, 0, 2, 54, 2, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, true, 'human', 0, 2, 1, 0, 1, 2, 0, 0, 2, 54, 2, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'human', 1, 3, 0, 0, 0, 3, 0, 0, 0, 22, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2027-01-02', 1, 2, false, 'human', 1, 3, 0, 0, 0, 3, 0, 0, 0, 22, 0, 0, 0);
INSERT INTO public.games VALUES ('0195b893-0e00-7000-a548-8f80b8312565', '2025-03-21 12:00:00+00', '2025-03-21 12:00:00+00', '2025-03-21 12:00:00+00', 1, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, 1, NULL, NULL, NULL, NULL, true, false, false, 'imported', 'finished', 'completed', '0195b893-0e00-7000-a548-8f80b8312565', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2027-01-02 10:01:05.617808+00', false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, true, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, 40, 24, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-81f6-7003-963f-492d553d9cf2', '2027-01-02 10:01:05.782003+00', '2027-01-02 10:01:05.782003+00', '2027-01-02 10:01:05.790531+00', 7, NULL, NULL, 0, 0, 5, NULL, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 1, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2d5d8-81f6-7003-963f-492d553d9cf2', NULL, NULL, '\x060000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, 1, 3, 4, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8174-705b-9066-a60d270ba128', '2027-01-02 10:01:05.652091+00', '2027-01-02 10:01:05.652091+00', '2027-01-02 10:01:05.680335+00', 3, NULL, NULL, 0, 0, 10, NULL, NULL, NULL, 1, 2, 2, 7, 1, 2, 0, 6, 1, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'completed', '01a2d5d8-8174-705b-9066-a60d270ba128', NULL, NULL, '\x665601', '{"order": "17"}', 0, NULL, false, 2, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, 1, 6, 8, NULL, 9, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8316-70ed-a16a-94ab0bf2a820', '2027-01-02 10:01:06.070237+00', '2027-01-02 10:01:06.075205+00', '2027-01-02 10:01:06.085363+00', 14, NULL, NULL, 600000, 600000, 5, 600, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 1, 1, NULL, NULL, NULL, NULL, false, true, false, 'human', 'finished', 'resignation', '01a2d5d8-8316-70ed-a16a-94ab0bf2a820', NULL, NULL, '\x090000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2d5d8-8307-72bc-979d-e7da245f0284', NULL, false, 2, 4, 5, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8211-7231-8560-d8ef46599ca9', '2027-01-02 10:01:05.809561+00', '2027-01-02 10:01:05.809561+00', '2027-01-02 10:01:05.813147+00', 9, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, 2, NULL, NULL, NULL, NULL, false, false, false, 'bot', 'finished', 'resignation', '01a2d5d8-8211-7231-8560-d8ef46599ca9', NULL, NULL, '\x000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, true, 1, 1, 2, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-821a-720a-a1b8-615a3324b8e4', '2027-01-02 10:01:05.818522+00', '2027-01-02 10:01:05.825895+00', '2027-01-02 10:01:05.837026+00', 10, NULL, NULL, 0, 0, 3, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, 2, NULL, NULL, NULL, false, true, false, 'human', 'aborted', 'cancelled', '01a2d5d8-821a-720a-a1b8-615a3324b8e4', NULL, NULL, '\x000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, 2, 2, 3, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8375-7169-8ded-150439794042', '2027-01-02 10:01:06.165361+00', NULL, NULL, NULL, '2127-01-03 10:01:14.411361+00', '2127-01-03 10:01:06.165361+00', 0, 0, 2, NULL, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'waiting', NULL, '01a2d5d8-8375-7169-8ded-150439794042', NULL, NULL, '\x000000', '{}', 0, '2027-01-02 10:01:09.305016+00', false, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8370-7298-8083-a2db07a7d8e3', '2027-01-02 10:01:06.160664+00', NULL, NULL, NULL, '2127-01-03 10:01:14.406664+00', '2127-01-03 10:01:06.160664+00', 0, 0, 2, NULL, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'waiting', NULL, '01a2d5d8-8370-7298-8083-a2db07a7d8e3', NULL, NULL, '\x000000', '{}', 0, '2027-01-02 10:01:09.305016+00', false, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, false, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-834e-7238-8274-e578ff2b32da', '2027-01-02 10:01:06.126568+00', '2027-01-02 10:01:06.126568+00', NULL, NULL, '2127-01-02 10:11:16.374045+00', '2127-01-02 10:11:06.126568+00', 661997, 610242, 5, NULL, 600, 2, 1, 2, 2, 2, 2, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2d5d8-834e-7238-8274-e578ff2b32da', NULL, NULL, '\x060000', '{}', 68246, '2027-01-02 10:01:09.305016+00', false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, 1, 3, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', '2024-01-01 12:00:00+00', '2024-01-01 12:00:00+00', '2024-01-01 12:00:00+00', 8, NULL, NULL, 0, 0, 3, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, 2, NULL, NULL, NULL, NULL, true, false, false, 'imported', 'finished', 'completed', '018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2027-01-02 10:01:05.797373+00', false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, true, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO public.games VALUES ('0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', '2025-03-22 12:00:00+00', '2025-03-22 12:00:00+00', '2025-03-22 12:00:00+00', 2, NULL, NULL, 0, 0, 3, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, true, false, false, 'imported', 'finished', 'completed', '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2027-01-02 10:01:05.617808+00', false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, true, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, 32, 32, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-81c0-722f-a13e-345757a48e0e', '2027-01-02 10:01:05.728559+00', '2027-01-02 10:01:05.728559+00', '2027-01-02 10:01:05.732577+00', 4, NULL, NULL, 0, 0, 3, NULL, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2d5d8-81c0-722f-a13e-345757a48e0e', NULL, NULL, '\x000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, true, 1, 1, 2, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.738671+00', '2027-01-02 10:01:05.738671+00', '2027-01-02 10:01:05.749104+00', 5, NULL, NULL, 0, 0, 6, NULL, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 1, 1, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2d5d8-81ca-729f-8564-d99a29f735d4', NULL, NULL, '\x090000', '{}', 0, NULL, false, NULL, '2027-01-02 10:01:05.756246+00', 'تقلب', false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL, false, 1, 3, 4, 5, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:05.878841+00', '2027-01-02 10:01:05.878841+00', '2027-01-02 10:01:05.912959+00', 12, NULL, NULL, 600000, 600000, 6, 600, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 1, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2d5d8-8256-7349-8565-7935c46c8d2d', NULL, NULL, '\x090000', '{}', 0, NULL, true, NULL, '2027-01-02 10:01:06.034151+00', 'Engine use', false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2d5d8-8231-7193-9f2b-45589959ea55', 1, false, 1, 3, 4, 5, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-835a-70df-95f7-f1cc71eeed6a', '2027-01-02 10:01:06.138223+00', '2027-01-02 10:01:06.138223+00', '2027-01-02 10:01:06.146089+00', 15, NULL, '2127-01-02 10:03:06.15096+00', 0, 0, 6, NULL, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 1, 2, NULL, NULL, NULL, 1, false, false, false, 'human', 'finished', 'resignation', '01a2d5d8-835a-70df-95f7-f1cc71eeed6a', NULL, NULL, '\x060000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, '2127-01-02 10:03:06.15096+00', NULL, false, false, NULL, NULL, NULL, false, 1, 3, 4, NULL, 5, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-8256-7349-9100-bb0a264b6580', '2027-01-02 10:01:05.878841+00', '2027-01-02 10:01:05.878841+00', '2027-01-02 10:01:05.895626+00', 11, NULL, NULL, 600000, 600000, 4, 600, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 1, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2d5d8-8256-7349-9100-bb0a264b6580', NULL, NULL, '\x060000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2d5d8-8231-7193-9f2b-45589959ea55', 1, false, 1, 3, 4, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.games VALUES ('01a2d5d8-833a-72a6-a432-5c35776794e3', '2027-01-02 10:01:06.106678+00', '2027-01-02 10:01:06.106678+00', NULL, NULL, '2127-01-02 10:16:14.352678+00', '2127-01-02 10:11:06.106678+00', 600000, 608246, 3, 600, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2d5d8-833a-72a6-a432-5c35776794e3', NULL, NULL, '\x000000', '{}', 8246, '2027-01-02 10:01:09.305016+00', true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2d5d8-832b-739d-9a75-738d30557004', 1, false, 1, 1, NULL, NULL, NULL, NULL, NULL, false, 900);
INSERT INTO public.games VALUES ('01a2d5d8-90ca-73ac-9857-287ab89b1205', '2027-01-02 10:01:09.57894+00', NULL, NULL, NULL, '2127-01-02 10:02:09.57894+00', '2127-01-02 10:02:09.57894+00', 0, 0, 1, NULL, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, true, false, 'human', 'waiting', NULL, '01a2d5d8-90ca-73ac-9857-287ab89b1205', NULL, NULL, '\x000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, 'evening', false, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.idempotency_keys VALUES ('\x97b6270a5ddac19ba1c1d0a2a761a089ee9ed495d0e6f7c47486e54f728abb30', '\x426e911ecc983aaac7b98a16f85c70e0030e3e7633d7b86c80aeeba277f4b07c', '01a2d5d8-8375-7169-8ded-150439794042', '2127-01-03 10:01:06.165259+00');
INSERT INTO public.imports VALUES ('\x93524c819bc815da827843b64a69788ff0f4593c8bcba87a1fe359894f276220', '0195b893-0e00-7000-a548-8f80b8312565', true);
INSERT INTO public.imports VALUES ('\x235e013fb90c4375a3d02cba28a7ef7bf9e57edf90edcd1191e730efc40f0e56', '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', true);
INSERT INTO public.imports VALUES ('\xdd8a6b69eb45199034946687172baebd8c7befeff1af2d8f31f5526691596b88', '018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', true);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:05.718786+00', '01a2d5d8-8174-705b-9066-a60d270ba128', 9);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:05.726295+00', '01a2d5d8-8174-705b-9066-a60d270ba128', 10);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:05.75908+00', '01a2d5d8-81ca-729f-8564-d99a29f735d4', 5);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.035871+00', '01a2d5d8-8256-7349-8565-7935c46c8d2d', 5);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.154806+00', '01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 5);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.193175+00', '01a2d5d8-81c0-722f-a13e-345757a48e0e', 3);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.193202+00', '01a2d5d8-81ca-729f-8564-d99a29f735d4', 6);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.193217+00', '01a2d5d8-8256-7349-8565-7935c46c8d2d', 6);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.193247+00', '01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 6);
INSERT INTO public.late_changes VALUES ('2027-01-02 10:01:06.199414+00', '01a2d5d8-81f6-7003-963f-492d553d9cf2', 5);
INSERT INTO public.leaderboard_counts VALUES ('wins', 2, 1);
INSERT INTO public.leaderboard_counts VALUES ('wins', 4, 1);
INSERT INTO public.leaderboard_counts VALUES ('wins', 3, 0);
INSERT INTO public.leaderboard_counts VALUES ('wins', 1, 2);
INSERT INTO public.leaderboard_counts VALUES ('wins', 0, 0);
INSERT INTO public.leaderboard_entries VALUES ('wins', 3, 1, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 5, 2, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 1, 4, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 7, 1, NULL);
INSERT INTO public.ledger VALUES (true, 15, 'UTC', 2, 1);
INSERT INTO public.live_moves VALUES ('01a2d5d8-834e-7238-8274-e578ff2b32da', '2027-01-02 10:01:06.129+00', 1, 2, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.live_moves VALUES ('01a2d5d8-834e-7238-8274-e578ff2b32da', '2027-01-02 10:01:06.132+00', 2, 1, 0, 1, 0, 0, false, false, 'h');
INSERT INTO public.lobby VALUES ('01a2d5d8-8370-7298-8083-a2db07a7d8e3');
INSERT INTO public.matchmade_aborts VALUES (9, '2027-01-02 10:01:05.837026+00', '01a2d5d8-821a-720a-a1b8-615a3324b8e4');
INSERT INTO public.metadata_entries VALUES ('\x88c91873d6512fb0', '01a2d5d8-8174-705b-9066-a60d270ba128');
INSERT INTO public.opening_totals VALUES ('2027-01-02', 1, 2, 0, 0, 'h', true, 'human', 2, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 0, 0, 'h', true, 'human', 2, 1, 0);
INSERT INTO public.opening_totals VALUES ('2027-01-02', 1, 2, 0, 0, 'h', false, 'human', 2, 0, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 0, 0, 'h', false, 'human', 2, 0, 0);
INSERT INTO public.outages VALUES ('2027-01-02 10:01:09.305016+00', '2027-01-02 10:01:06.060013+00', 8246, NULL);
INSERT INTO public.packed_moves VALUES ('01a2d5d8-8174-705b-9066-a60d270ba128', '2027-01-02 10:01:05.667+00', 1000, 3, 2, '\x80002e1102b904a2d480');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.744+00', 1000, 3, 1, '\x004280');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-81f6-7003-963f-492d553d9cf2', '2027-01-02 10:01:05.785+00', 1000, 3, 1, '\x8002c0');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:05.904+00', 1000, 4, 1, '\x002140');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-8256-7349-9100-bb0a264b6580', '2027-01-02 10:01:05.89+00', 1000, 3, 1, '\x800280');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-8316-70ed-a16a-94ab0bf2a820', '2027-01-02 10:01:06.08+00', 1000, 3, 1, '\x0042c0');
INSERT INTO public.packed_moves VALUES ('01a2d5d8-835a-70df-95f7-f1cc71eeed6a', '2027-01-02 10:01:06.141+00', 1000, 3, 1, '\x800280');
INSERT INTO public.pair_totals VALUES (1, 3, '2025-03-21', 8, 8, 1, 0, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 8, 8, 1, 0, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (3, 5, '2025-03-22', 8, 8, 0, 0, 1, true, 'imported');
INSERT INTO public.pair_totals VALUES (3, 5, 'infinity', 8, 8, 0, 0, 1, true, 'imported');
INSERT INTO public.pair_totals VALUES (3, 5, '2027-01-02', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (3, 5, 'infinity', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 5, '2027-01-02', 1, 2, 0, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 5, 'infinity', 1, 2, 0, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 11, '2027-01-02', 1, 2, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 11, 'infinity', 1, 2, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 5, '2024-01-01', 8, 8, 0, 1, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (1, 5, 'infinity', 8, 8, 0, 1, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (1, 3, '2027-01-02', 1, 2, 1, 1, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 1, 2, 1, 1, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (5, 7, '2027-01-02', 1, 2, 0, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (5, 7, 'infinity', 1, 2, 0, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, '2027-01-02', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (5, 7, '2027-01-02', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (5, 7, 'infinity', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pairings VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 1, 0, 0, 1, 3, '01a2d5d8-8256-7349-8565-7935c46c8d2d', NULL);
INSERT INTO public.pairings VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 1, 1, 0, 2, 4, '01a2d5d8-8256-7349-9100-bb0a264b6580', NULL);
INSERT INTO public.pairings VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 1, 0, 0, 1, NULL, NULL, NULL);
INSERT INTO public.pairings VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 1, 1, 0, 2, 3, '01a2d5d8-833a-72a6-a432-5c35776794e3', NULL);
INSERT INTO public.player_games VALUES (1, 3, '0195b893-0e00-7000-a548-8f80b8312565', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (3, 1, '0195b893-0e00-7000-a548-8f80b8312565', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (3, 5, '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (5, 3, '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (1, 3, '01a2d5d8-8174-705b-9066-a60d270ba128', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (3, 1, '01a2d5d8-8174-705b-9066-a60d270ba128', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (3, 5, '01a2d5d8-81c0-722f-a13e-345757a48e0e', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (5, 3, '01a2d5d8-81c0-722f-a13e-345757a48e0e', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, 5, '01a2d5d8-81ca-729f-8564-d99a29f735d4', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (5, 1, '01a2d5d8-81ca-729f-8564-d99a29f735d4', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (11, 1, '01a2d5d8-81f6-7003-963f-492d553d9cf2', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, 11, '01a2d5d8-81f6-7003-963f-492d553d9cf2', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, 5, '018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (5, 1, '018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (7, NULL, '01a2d5d8-8211-7231-8560-d8ef46599ca9', 1, 2, false, false, 'bot');
INSERT INTO public.player_games VALUES (7, 9, '01a2d5d8-821a-720a-a1b8-615a3324b8e4', 1, 2, true, false, 'human');
INSERT INTO public.player_games VALUES (9, 7, '01a2d5d8-821a-720a-a1b8-615a3324b8e4', 1, 2, true, false, 'human');
INSERT INTO public.player_games VALUES (1, 3, '01a2d5d8-8256-7349-9100-bb0a264b6580', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (3, 1, '01a2d5d8-8256-7349-9100-bb0a264b6580', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (7, 5, '01a2d5d8-8256-7349-8565-7935c46c8d2d', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (5, 7, '01a2d5d8-8256-7349-8565-7935c46c8d2d', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, 3, '01a2d5d8-8316-70ed-a16a-94ab0bf2a820', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (3, 1, '01a2d5d8-8316-70ed-a16a-94ab0bf2a820', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (5, 7, '01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (7, 5, '01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 1, 2, false, false, 'human');
INSERT INTO public.player_totals VALUES (1, '2025-03-21', 8, 8, 1, 0, 0, 0, 0, true, true, true, 'imported', 1, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2025-03-21', 8, 8, 0, 1, 0, 0, 0, false, true, true, 'imported', 0, 1, 0);
INSERT INTO public.player_totals VALUES (3, '2025-03-22', 8, 8, 0, 0, 1, 0, 0, true, true, true, 'imported', 0, 0, 1);
INSERT INTO public.player_totals VALUES (3, 'infinity', 8, 8, 0, 1, 0, 0, 0, false, true, true, 'imported', 0, 1, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 8, 8, 0, 0, 1, 0, 0, true, true, true, 'imported', 0, 0, 1);
INSERT INTO public.player_totals VALUES (5, '2025-03-22', 8, 8, 0, 0, 1, 0, 0, false, true, true, 'imported', 0, 0, 1);
INSERT INTO public.player_totals VALUES (5, '2027-01-02', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2027-01-02', 1, 2, 1, 0, 0, 0, 0, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 0, 0, 0, 0, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (11, '2027-01-02', 1, 2, 0, 1, 0, 0, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (11, 'infinity', 1, 2, 0, 1, 0, 0, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2024-01-01', 8, 8, 0, 1, 0, 0, 0, true, true, true, 'imported', 0, 1, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 8, 8, 1, 1, 0, 0, 0, true, true, true, 'imported', 1, 1, 0);
INSERT INTO public.player_totals VALUES (5, '2024-01-01', 8, 8, 1, 0, 0, 0, 0, false, true, true, 'imported', 1, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 8, 8, 1, 0, 1, 0, 0, false, true, true, 'imported', 1, 0, 1);
INSERT INTO public.player_totals VALUES (7, '2027-01-02', 1, 2, 0, 1, 0, 0, 0, true, false, false, 'bot', 0, 0, 0);
INSERT INTO public.player_totals VALUES (7, 'infinity', 1, 2, 0, 1, 0, 0, 0, true, false, false, 'bot', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2027-01-02', 1, 2, 1, 1, 0, 2, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 1, 0, 2, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2027-01-02', 1, 2, 1, 1, 0, 0, 2, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 1, 2, 1, 1, 0, 0, 2, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, '2027-01-02', 1, 2, 0, 0, 0, 0, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 1, 2, 0, 0, 0, 0, 0, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (7, '2027-01-02', 1, 2, 0, 0, 0, 0, 0, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (7, 'infinity', 1, 2, 0, 0, 0, 0, 0, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2027-01-02', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2027-01-02', 1, 2, 0, 2, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 1, 2, 0, 2, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, '2027-01-02', 1, 2, 0, 1, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 1, 2, 0, 1, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (7, '2027-01-02', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (7, 'infinity', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (1, '42', 'سارا', '2027-01-02 10:01:05.574361+00', NULL);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (3, '43', 'امید', '2027-01-02 10:01:05.581508+00', NULL);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (7, '45', 'لیلا', '2027-01-02 10:01:05.591485+00', NULL);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (9, '46', 'Jürgen', '2027-01-02 10:01:05.597602+00', 'infinity');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (5, '44', 'Nima K', '2027-01-02 10:01:05.587614+00', NULL);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (11, NULL, NULL, '2027-01-02 10:01:05.601511+00', NULL);
INSERT INTO public.ratings VALUES (1, 1, '0195b893-0e00-7000-a548-8f80b8312565', '2025-03-21 12:00:00+00', 1662.310894, 290.318964, 162.31089399999996, 8, 8, false);
INSERT INTO public.ratings VALUES (3, 1, '0195b893-0e00-7000-a548-8f80b8312565', '2025-03-21 12:00:00+00', 1337.689106, 290.318964, -162.31089399999996, 8, 8, false);
INSERT INTO public.ratings VALUES (3, 2, '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', '2025-03-22 12:00:00+00', 1376.011196, 256.37086, 38.32208999999989, 8, 8, false);
INSERT INTO public.ratings VALUES (5, 2, '0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', '2025-03-22 12:00:00+00', 1442.383093, 286.932151, -57.61690700000008, 8, 8, false);
INSERT INTO public.ratings VALUES (1, 3, '01a2d5d8-8174-705b-9066-a60d270ba128', '2027-01-02 10:01:05.680335+00', 1734.991203, 273.504592, 72.68030900000008, 1, 2, false);
INSERT INTO public.ratings VALUES (3, 3, '01a2d5d8-8174-705b-9066-a60d270ba128', '2027-01-02 10:01:05.680335+00', 1313.647376, 253.854811, -62.36382000000003, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 5, '01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.749104+00', 1793.088086, 247.389996, 58.096882999999934, 1, 2, false);
INSERT INTO public.ratings VALUES (5, 5, '01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.749104+00', 1372.344308, 271.288302, -70.03878499999996, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 6, '01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.756246+00', 1734.991203, 273.504592, -58.096882999999934, 1, 2, true);
INSERT INTO public.ratings VALUES (5, 6, '01a2d5d8-81ca-729f-8564-d99a29f735d4', '2027-01-02 10:01:05.756246+00', 1442.383093, 310.5693229002631, 70.03878499999996, 1, 2, true);
INSERT INTO public.ratings VALUES (11, 7, '01a2d5d8-81f6-7003-963f-492d553d9cf2', '2027-01-02 10:01:05.790531+00', 1402.757547, 290.687305, -97.24245300000007, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 7, '01a2d5d8-81f6-7003-963f-492d553d9cf2', '2027-01-02 10:01:05.790531+00', 1802.668328, 247.003298, 67.67712499999993, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 11, '01a2d5d8-8256-7349-9100-bb0a264b6580', '2027-01-02 10:01:05.895626+00', 1580.836813, 234.549729, -221.83151500000008, 1, 2, false);
INSERT INTO public.ratings VALUES (3, 11, '01a2d5d8-8256-7349-9100-bb0a264b6580', '2027-01-02 10:01:05.895626+00', 1549.593321, 240.33987, 235.94594500000017, 1, 2, false);
INSERT INTO public.ratings VALUES (7, 12, '01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:05.912959+00', 1313.750658, 285.134012, -186.24934200000007, 1, 2, false);
INSERT INTO public.ratings VALUES (5, 12, '01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:05.912959+00', 1594.926049, 267.077928, 152.542956, 1, 2, false);
INSERT INTO public.ratings VALUES (7, 13, '01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:06.034151+00', 1500, 350, 186.24934200000007, 1, 2, true);
INSERT INTO public.ratings VALUES (5, 13, '01a2d5d8-8256-7349-8565-7935c46c8d2d', '2027-01-02 10:01:06.034151+00', 1442.383093, 310.5693229002631, -152.542956, 1, 2, true);
INSERT INTO public.rematch_offers VALUES (5, '01a2d5d8-835a-70df-95f7-f1cc71eeed6a');
INSERT INTO public.removals VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 5);
INSERT INTO public.removals VALUES ('01a2d5d8-8340-7245-a3b1-327487e4bc4b', 9);
INSERT INTO public.searches VALUES ('01a2d5d8-90ca-73ac-9857-287ab89b1205', '1x2 0 0 0 false evening', 1442.383093, NULL, '2027-01-02 10:01:09.57894+00');
INSERT INTO public.seats VALUES ('0195b893-0e00-7000-a548-8f80b8312565', 1, 1, 1, false, 'placed', 'سارا', NULL, '2025-03-21 12:00:00+00');
INSERT INTO public.seats VALUES ('0195b893-0e00-7000-a548-8f80b8312565', 3, 1, 2, false, 'placed', 'امید', NULL, '2025-03-21 12:00:00+00');
INSERT INTO public.seats VALUES ('0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', 3, 2, 1, false, 'placed', 'امید', NULL, '2025-03-22 12:00:00+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8174-705b-9066-a60d270ba128', 1, 3, 1, false, 'placed', 'سارا', NULL, '2027-01-02 10:01:05.680335+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8174-705b-9066-a60d270ba128', 3, 3, 2, false, 'placed', 'امید', NULL, '2027-01-02 10:01:05.680335+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81c0-722f-a13e-345757a48e0e', 3, 4, 1, false, 'placed', 'امید', NULL, '2027-01-02 10:01:05.732577+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81ca-729f-8564-d99a29f735d4', 1, 5, 1, false, 'placed', 'سارا', NULL, '2027-01-02 10:01:05.749104+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81f6-7003-963f-492d553d9cf2', 1, 7, 2, false, 'placed', 'سارا', NULL, '2027-01-02 10:01:05.790531+00');
INSERT INTO public.seats VALUES ('018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', 1, 8, 1, false, 'placed', 'سارا', NULL, '2024-01-01 12:00:00+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8211-7231-8560-d8ef46599ca9', 7, 9, 1, false, 'placed', 'لیلا', NULL, '2027-01-02 10:01:05.813147+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8211-7231-8560-d8ef46599ca9', NULL, 9, 2, false, 'placed', NULL, 'easy', '2027-01-02 10:01:05.813147+00');
INSERT INTO public.seats VALUES ('01a2d5d8-821a-720a-a1b8-615a3324b8e4', 7, 10, 1, false, 'placed', 'لیلا', NULL, '2027-01-02 10:01:05.837026+00');
INSERT INTO public.seats VALUES ('01a2d5d8-821a-720a-a1b8-615a3324b8e4', 9, 10, 2, false, 'open', 'Jürgen', NULL, '2027-01-02 10:01:05.837026+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8256-7349-9100-bb0a264b6580', 1, 11, 1, false, 'placed', 'سارا', NULL, '2027-01-02 10:01:05.895626+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8256-7349-9100-bb0a264b6580', 3, 11, 2, false, 'placed', 'امید', NULL, '2027-01-02 10:01:05.895626+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8256-7349-8565-7935c46c8d2d', 7, 12, 1, false, 'placed', 'لیلا', NULL, '2027-01-02 10:01:05.912959+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8316-70ed-a16a-94ab0bf2a820', 1, 14, 1, false, 'placed', 'سارا', NULL, '2027-01-02 10:01:06.085363+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8316-70ed-a16a-94ab0bf2a820', 3, 14, 2, false, 'open', 'امید', NULL, '2027-01-02 10:01:06.085363+00');
INSERT INTO public.seats VALUES ('01a2d5d8-833a-72a6-a432-5c35776794e3', 3, NULL, 1, false, 'placed', 'امید', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-834e-7238-8274-e578ff2b32da', 1, NULL, 1, false, 'placed', 'سارا', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-834e-7238-8274-e578ff2b32da', 7, NULL, 2, false, 'placed', 'لیلا', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 7, 15, 2, false, 'placed', 'لیلا', NULL, '2027-01-02 10:01:06.146089+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8370-7298-8083-a2db07a7d8e3', 3, NULL, 1, false, 'placed', 'امید', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-8370-7298-8083-a2db07a7d8e3', NULL, NULL, 2, true, 'open', NULL, NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-8375-7169-8ded-150439794042', 3, NULL, 1, false, 'placed', 'امید', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-8375-7169-8ded-150439794042', 7, NULL, 2, true, 'invited', 'لیلا', NULL, NULL);
INSERT INTO public.seats VALUES ('018cc4e5-2200-7000-8bb7-3d5ab4d48f4d', 5, 8, 2, false, 'placed', 'Nima K', NULL, '2024-01-01 12:00:00+00');
INSERT INTO public.seats VALUES ('0195bdb9-6a00-7000-b2de-c2e4f02a5ea7', 5, 2, 2, false, 'placed', 'Nima K', NULL, '2025-03-22 12:00:00+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81c0-722f-a13e-345757a48e0e', 5, 4, 2, false, 'placed', 'Nima K', NULL, '2027-01-02 10:01:05.732577+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81ca-729f-8564-d99a29f735d4', 5, 5, 2, false, 'placed', 'Nima K', NULL, '2027-01-02 10:01:05.749104+00');
INSERT INTO public.seats VALUES ('01a2d5d8-8256-7349-8565-7935c46c8d2d', 5, 12, 2, false, 'placed', 'Nima K', NULL, '2027-01-02 10:01:05.912959+00');
INSERT INTO public.seats VALUES ('01a2d5d8-833a-72a6-a432-5c35776794e3', 5, NULL, 2, false, 'placed', 'Nima K', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-835a-70df-95f7-f1cc71eeed6a', 5, 15, 1, false, 'placed', 'Nima K', NULL, '2027-01-02 10:01:06.146089+00');
INSERT INTO public.seats VALUES ('01a2d5d8-81f6-7003-963f-492d553d9cf2', 11, 7, 1, false, 'placed', NULL, NULL, '2027-01-02 10:01:05.790531+00');
INSERT INTO public.seats VALUES ('01a2d5d8-90ca-73ac-9857-287ab89b1205', 5, NULL, 1, false, 'placed', 'Nima K', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2d5d8-90ca-73ac-9857-287ab89b1205', NULL, NULL, 2, true, 'open', NULL, NULL, NULL);
INSERT INTO public.sign_outs VALUES (2, true);
INSERT INTO public.standings VALUES (11, 0, 1, 0, 0, 0, 1402.757547, 290.687305, 0.059999223, '2027-01-02 10:01:05.790531+00', NULL, '{}');
INSERT INTO public.standings VALUES (1, 4, 2, 0, 1, 3, 1580.836813, 234.549729, 0.060004025, '2027-01-02 10:01:05.895626+00', NULL, '{"1": 1, "3": 1}');
INSERT INTO public.standings VALUES (3, 1, 4, 1, 0, 1, 1549.593321, 240.33987, 0.06000273, '2027-01-02 10:01:05.895626+00', NULL, '{"1": 1}');
INSERT INTO public.standings VALUES (5, 2, 1, 1, 0, 1, 1442.383093, 286.932151, 0.06, '2025-03-22 12:00:00+00', NULL, '{"0": 1, "1": 1}');
INSERT INTO public.standings VALUES (7, 1, 0, 0, 1, 1, NULL, NULL, NULL, NULL, NULL, '{"1": 1}');
INSERT INTO public.tokens VALUES ('\xe03952b10b91eb6046df4e6c9a3ce0f4421f583d147c39b05cf8eca9726e1ef7', 1, NULL, NULL, '2127-01-03 10:01:05.578453+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('\x22cc1a54e437e2fb39b7248222fbc222472e2bf82659bcefc10efb55207d270d', 3, NULL, NULL, '2127-01-03 10:01:05.583554+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('\x1d6d387f7d9e97bc87b5b5e84c238d92111279328816aa101be304b5eeb4cb60', 5, NULL, NULL, '2127-01-03 10:01:05.589902+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('\x94a46ce30f76a10f6846393b8a789f1e3f538a934ac19c95018ecd751cd84d3b', 7, NULL, NULL, '2127-01-03 10:01:05.596039+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('\x39d99a762336d6f61a67118bb4d3bb63445245d176fd209d5d9094e8d9383237', 9, NULL, NULL, '2127-01-03 10:01:05.599383+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('\xd4a29676935ade10c86d701d344616a45284cfe1c4ba6f3d4ec660e19b4dfdf3', NULL, NULL, NULL, '2127-01-03 10:01:05.605454+00', '{moderate,organise}', 'mina');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 10:01:05.874583+00', '01a2d5d8-8231-7193-9f2b-45589959ea55', 'tournament.started', '{"winners": [], "tournament": {"id": "01a2d5d8-8231-7193-9f2b-45589959ea55", "name": "جام swiss", "entry": "open", "rated": true, "round": 0, "format": "swiss", "rounds": 1, "status": "running", "ends_at": null, "players": 4, "version": 6, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": null, "metadata": {}, "revision": 0, "seen_seq": 0, "starts_at": null, "created_at": "2027-01-02T10:01:05.841403Z", "started_at": "2027-01-02T10:01:05.873222Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": null, "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-02 10:01:05.881618+00', '01a2d5d8-8231-7193-9f2b-45589959ea55', 'tournament.round_started', '{"winners": [], "tournament": {"id": "01a2d5d8-8231-7193-9f2b-45589959ea55", "name": "جام swiss", "entry": "open", "rated": true, "round": 1, "format": "swiss", "rounds": 1, "status": "running", "ends_at": null, "players": 4, "version": 6, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": null, "metadata": {}, "revision": 0, "seen_seq": 0, "starts_at": null, "created_at": "2027-01-02T10:01:05.841403Z", "started_at": "2027-01-02T10:01:05.873222Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": null, "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-02 10:01:05.973786+00', '01a2d5d8-8231-7193-9f2b-45589959ea55', 'tournament.finished', '{"winners": [5, 3], "tournament": {"id": "01a2d5d8-8231-7193-9f2b-45589959ea55", "name": "جام swiss", "entry": "open", "rated": true, "round": 1, "format": "swiss", "rounds": 1, "status": "finished", "ends_at": null, "players": 4, "version": 7, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": "2027-01-02T10:01:05.969188Z", "metadata": {}, "revision": 0, "seen_seq": 12, "starts_at": null, "created_at": "2027-01-02T10:01:05.841403Z", "started_at": "2027-01-02T10:01:05.873222Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": "c2b3a1c0ff7a5bb2d029c5f9e27e7838c7792bee04ebdb1599bf847cab8b64d8", "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-02 10:01:06.052137+00', '01a2d5d8-8231-7193-9f2b-45589959ea55', 'tournament.corrected', '{"winners": [7], "tournament": {"id": "01a2d5d8-8231-7193-9f2b-45589959ea55", "name": "جام swiss", "entry": "open", "rated": true, "round": 1, "format": "swiss", "rounds": 1, "status": "finished", "ends_at": null, "players": 4, "version": 9, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": "2027-01-02T10:01:05.969188Z", "metadata": {}, "revision": 1, "seen_seq": 12, "starts_at": null, "created_at": "2027-01-02T10:01:05.841403Z", "started_at": "2027-01-02T10:01:05.873222Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": "5e5b45b46b7c54f60b3bc808fdc8f3089f8bc2fb8d9d3b62e9ad730e51204008", "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-02 10:01:06.066631+00', '01a2d5d8-8307-72bc-979d-e7da245f0284', 'tournament.started', '{"winners": [], "tournament": {"id": "01a2d5d8-8307-72bc-979d-e7da245f0284", "name": "جام arena", "entry": "open", "rated": false, "round": 0, "format": "arena", "rounds": null, "status": "running", "ends_at": "2027-02-01T10:01:06.054181Z", "players": 2, "version": 3, "wake_at": "2027-02-01T10:01:06.054181Z", "box_cols": 2, "box_rows": 1, "ended_at": null, "metadata": {}, "revision": 0, "seen_seq": 0, "starts_at": null, "created_at": "2027-01-02T10:01:06.055700Z", "started_at": "2027-01-02T10:01:06.065916Z", "max_players": 1000000, "move_seconds": 600, "ranks_digest": null, "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": null, "max_games_per_pair": 3, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-02 10:01:06.105004+00', '01a2d5d8-832b-739d-9a75-738d30557004', 'tournament.started', '{"winners": [], "tournament": {"id": "01a2d5d8-832b-739d-9a75-738d30557004", "name": "جام knockout", "entry": "open", "rated": false, "round": 0, "format": "knockout", "rounds": 2, "status": "running", "ends_at": null, "players": 3, "version": 4, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": null, "metadata": {}, "revision": 0, "seen_seq": 0, "starts_at": null, "created_at": "2027-01-02T10:01:06.091925Z", "started_at": "2027-01-02T10:01:06.104205Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": null, "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": 900, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_events OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-02 10:01:06.10855+00', '01a2d5d8-832b-739d-9a75-738d30557004', 'tournament.round_started', '{"winners": [], "tournament": {"id": "01a2d5d8-832b-739d-9a75-738d30557004", "name": "جام knockout", "entry": "open", "rated": false, "round": 1, "format": "knockout", "rounds": 2, "status": "running", "ends_at": null, "players": 3, "version": 4, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": null, "metadata": {}, "revision": 0, "seen_seq": 0, "starts_at": null, "created_at": "2027-01-02T10:01:06.091925Z", "started_at": "2027-01-02T10:01:06.104205Z", "max_players": 4096, "move_seconds": 600, "ranks_digest": null, "initial_seconds": null, "check_in_seconds": null, "increment_seconds": null, "first_move_seconds": 900, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.tournament_games VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', '01a2d5d8-8256-7349-9100-bb0a264b6580', 11);
INSERT INTO public.tournament_games VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', '01a2d5d8-8256-7349-8565-7935c46c8d2d', 13);
INSERT INTO public.tournament_games VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', '01a2d5d8-8316-70ed-a16a-94ab0bf2a820', 14);
INSERT INTO public.tournament_games VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', '01a2d5d8-833a-72a6-a432-5c35776794e3', NULL);
INSERT INTO public.tournaments VALUES ('01a2d5d8-8231-7193-9f2b-45589959ea55', 'جام swiss', 'swiss', 1, 1, 2, 600, NULL, NULL, true, 'open', 4096, NULL, NULL, 0, NULL, '{}', 'finished', 1, 4, 10, NULL, 12, '2027-01-02 10:01:05.841403+00', '2027-01-02 10:01:05.873222+00', '2027-01-02 10:01:05.969188+00', NULL, NULL, 1, '{7}', '5e5b45b46b7c54f60b3bc808fdc8f3089f8bc2fb8d9d3b62e9ad730e51204008');
INSERT INTO public.tournaments VALUES ('01a2d5d8-8307-72bc-979d-e7da245f0284', 'جام arena', 'arena', NULL, 1, 2, 600, NULL, NULL, false, 'open', 1000000, NULL, '2127-02-01 10:01:06.054181+00', 0, 3, '{}', 'running', 0, 2, 4, '2127-02-01 10:01:06.054181+00', 0, '2027-01-02 10:01:06.0557+00', '2027-01-02 10:01:06.065916+00', NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO public.tournaments VALUES ('01a2d5d8-832b-739d-9a75-738d30557004', 'جام knockout', 'knockout', 2, 1, 2, 600, NULL, NULL, false, 'open', 4096, NULL, NULL, 0, NULL, '{}', 'running', 1, 3, 5, NULL, 0, '2027-01-02 10:01:06.091925+00', '2027-01-02 10:01:06.104205+00', NULL, 900, NULL, 0, NULL, NULL);
INSERT INTO public.tournaments VALUES ('01a2d5d8-8340-7245-a3b1-327487e4bc4b', 'جام round_robin', 'round_robin', NULL, 1, 2, 600, NULL, NULL, false, 'open', 64, '2127-01-22 10:01:06.11096+00', NULL, 0, NULL, '{}', 'open', 0, 1, 4, '2127-01-22 10:01:06.11096+00', 0, '2027-01-02 10:01:06.112581+00', NULL, NULL, NULL, 600, 0, NULL, NULL);
INSERT INTO public.uptime VALUES (true, '2027-01-02 10:01:13.135716+00', NULL);
INSERT INTO public.voidings VALUES ('01a2d5d8-81ca-729f-8564-d99a29f735d4', 6);
INSERT INTO public.voidings VALUES ('01a2d5d8-8256-7349-8565-7935c46c8d2d', 13);
INSERT INTO public.webhooks VALUES ('01a2d5d8-8120-70a1-91af-8c05cc1073c1', '2027-01-02 10:01:05.568161+00', 'http://127.0.0.1:48977/hook', '\x573ffd7de3b2edbf33a859d317c36da0aefe9002339ef1b3fc82331e2656b97b', '{game.invited,game.aborted,tournament.finished}', false, NULL, '2027-01-02 10:01:05.901319+00', '2027-01-02 10:01:12.385377+00', NULL, NULL);
SELECT pg_catalog.setval('public.audit_log_id_seq', 15, true);
SELECT pg_catalog.setval('public.players_key_seq', 43, true);
SELECT pg_catalog.setval('public.tournament_events_id_seq', 7, true);
SELECT pg_catalog.setval('public.tournament_tasks_id_seq', 3, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.abort_totals
    ADD CONSTRAINT abort_totals_pkey PRIMARY KEY (day, box_rows, box_cols, kind, rated, outcome);
ALTER TABLE ONLY public.active_totals
    ADD CONSTRAINT active_totals_pkey PRIMARY KEY (box_rows, box_cols, kind, rated, day);
ALTER TABLE ONLY public.arena_game_counts
    ADD CONSTRAINT arena_game_counts_pkey PRIMARY KEY (tournament_id, half_points, games);
ALTER TABLE ONLY public.arena_meetings
    ADD CONSTRAINT arena_meetings_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.arena_point_counts
    ADD CONSTRAINT arena_point_counts_pkey PRIMARY KEY (tournament_id, half_points);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.backfills
    ADD CONSTRAINT backfills_pkey PRIMARY KEY (task);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (player, other);
ALTER TABLE ONLY public.bot_totals
    ADD CONSTRAINT bot_totals_pkey PRIMARY KEY (day, box_rows, box_cols, kind, rated, bot);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (webhook_id, id, game_id);
ALTER TABLE ONLY public.delivery_leases
    ADD CONSTRAINT delivery_leases_pkey PRIMARY KEY (webhook_id, instance);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament_id, player);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.followers
    ADD CONSTRAINT followers_pkey PRIMARY KEY (task);
ALTER TABLE ONLY public.game_totals
    ADD CONSTRAINT game_totals_pkey PRIMARY KEY (day, box_rows, box_cols, kind, rated);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key_hash);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (identity);
ALTER TABLE ONLY public.late_changes
    ADD CONSTRAINT late_changes_pkey PRIMARY KEY (at, game_id);
ALTER TABLE ONLY public.leaderboard_counts
    ADD CONSTRAINT leaderboard_counts_pkey PRIMARY KEY (board, points);
ALTER TABLE ONLY public.leaderboard_entries
    ADD CONSTRAINT leaderboard_entries_pkey PRIMARY KEY (player, board);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.lobby
    ADD CONSTRAINT lobby_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.matchmade_aborts
    ADD CONSTRAINT matchmade_aborts_pkey PRIMARY KEY (player, ended_at, game_id);
ALTER TABLE ONLY public.metadata_entries
    ADD CONSTRAINT metadata_entries_pkey PRIMARY KEY (hash, game_id);
ALTER TABLE ONLY public.live_moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_id, ply);
ALTER TABLE ONLY public.opening_totals
    ADD CONSTRAINT opening_totals_pkey PRIMARY KEY (box_rows, box_cols, day, orientation, "row", col, kind, rated);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (ended_at);
ALTER TABLE ONLY public.packed_moves
    ADD CONSTRAINT packed_moves_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.pair_totals
    ADD CONSTRAINT pair_totals_pkey PRIMARY KEY (player, opponent, day, box_rows, box_cols, kind, rated);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_pkey PRIMARY KEY (tournament_id, round, "table", replay);
ALTER TABLE ONLY public.player_games
    ADD CONSTRAINT player_games_pkey PRIMARY KEY (player, box_rows, box_cols, aborted, rated, kind, game_id);
ALTER TABLE ONLY public.player_totals
    ADD CONSTRAINT player_totals_pkey PRIMARY KEY (player, day, box_rows, box_cols, kind, rated, as_first, against_player);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_id_key UNIQUE (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, end_seq);
ALTER TABLE ONLY public.rematch_offers
    ADD CONSTRAINT rematch_offers_pkey PRIMARY KEY (player, game_id);
ALTER TABLE ONLY public.removals
    ADD CONSTRAINT removals_pkey PRIMARY KEY (tournament_id, player);
ALTER TABLE ONLY public.searches
    ADD CONSTRAINT searches_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (game_id, seat);
ALTER TABLE ONLY public.sign_outs
    ADD CONSTRAINT sign_outs_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player);
ALTER TABLE public.tokens
    ADD CONSTRAINT token_has_one_scope CHECK (((num_nonnulls(player, game_id, staff) = 1) AND ((seat IS NULL) OR (game_id IS NOT NULL)))) NOT VALID;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tournament_events
    ADD CONSTRAINT tournament_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournament_games
    ADD CONSTRAINT tournament_games_pkey PRIMARY KEY (tournament_id, game_id);
ALTER TABLE ONLY public.tournament_tasks
    ADD CONSTRAINT tournament_tasks_pkey PRIMARY KEY (tournament_id, id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.voidings
    ADD CONSTRAINT voidings_end_seq_key UNIQUE (end_seq);
ALTER TABLE ONLY public.voidings
    ADD CONSTRAINT voidings_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE INDEX arena_meetings_by_other ON public.arena_meetings USING btree (tournament_id, other);
CREATE INDEX arena_meetings_by_starter ON public.arena_meetings USING btree (tournament_id, starter, other);
CREATE INDEX audit_log_by_game ON public.audit_log USING btree (game_id, id) WHERE (game_id IS NOT NULL);
CREATE INDEX audit_log_by_player ON public.audit_log USING btree (player, id) WHERE (player IS NOT NULL);
CREATE INDEX audit_log_by_staff ON public.audit_log USING btree (staff, id) WHERE (staff IS NOT NULL);
CREATE INDEX audit_log_by_tournament ON public.audit_log USING btree (tournament_id, id) WHERE (tournament_id IS NOT NULL);
CREATE INDEX blocks_by_other ON public.blocks USING btree (other);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE (next_attempt_at IS NOT NULL);
CREATE INDEX entrants_by_player ON public.entrants USING btree (player, tournament_id);
CREATE INDEX entrants_by_rank ON public.entrants USING btree (tournament_id, (((demotion << 24) - half_points)), games, player);
CREATE INDEX entrants_not_come ON public.entrants USING btree (tournament_id) WHERE ((NOT has_come) AND (demotion = 0));
CREATE UNIQUE INDEX games_by_ending ON public.games USING btree (end_seq) WHERE (end_seq IS NOT NULL);
CREATE INDEX games_by_kind ON public.games USING btree (kind, id) WHERE ((kind)::text <> 'human'::text);
CREATE INDEX games_by_size ON public.games USING btree (box_rows, box_cols, id);
CREATE INDEX games_rated ON public.games USING btree (id) WHERE rated;
CREATE INDEX games_to_wake ON public.games USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX games_unfinished ON public.games USING btree (status, id) WHERE (status <> 'finished'::text);
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);
CREATE INDEX late_changes_by_game ON public.late_changes USING btree (game_id);
CREATE INDEX leaderboard_in_order ON public.leaderboard_entries USING btree (board, score, player);
CREATE INDEX leaderboard_lapsing ON public.leaderboard_entries USING btree (until) WHERE (until IS NOT NULL);
CREATE INDEX pairings_by_game ON public.pairings USING btree (game_id);
CREATE INDEX player_games_by_pair ON public.player_games USING btree (player, opponent, game_id) WHERE (player < opponent);
CREATE INDEX player_totals_by_day ON public.player_totals USING btree (day) WHERE against_player;
CREATE INDEX players_by_name ON public.players USING btree ("left"(translate(regexp_replace(NORMALIZE(name, NFKD), '[ \u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u200b-\u200f]'::text, ''::text, 'g'::text), ('ABCDEFGHIJKLMNOPQRSTUVWXYZÆŒÞẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄЅІЈЉЊЋЏҐӘҒҚҢӨҰҮҺҲҶԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖØøŁłĐđıςƏ'::text || 'يىےكڪةەہھٱ٠۰١۱٢۲٣۳٤۴٥۵٦۶٧۷٨۸٩۹'::text), ('abcdefghijklmnopqrstuvwxyzæœþßαβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмнопрстуфхцчшщъыьэюяєѕіјљњћџґәғқңөұүһҳҷաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆoollddiσə'::text || 'یییککهههها00112233445566778899'::text)), 200) COLLATE "C", key) WHERE (name IS NOT NULL);
CREATE INDEX players_suspended ON public.players USING btree (suspended_until) WHERE (suspended_until IS NOT NULL);
CREATE INDEX ratings_by_time ON public.ratings USING btree (player, ended_at, end_seq);
CREATE INDEX searches_by_rating ON public.searches USING btree (terms, rating);
CREATE INDEX searches_by_terms ON public.searches USING btree (terms, game_id);
CREATE INDEX seats_by_end_time ON public.seats USING btree (player, ended_at, game_id) WHERE ((player IS NOT NULL) AND (ended_at IS NOT NULL));
CREATE INDEX seats_by_ending ON public.seats USING btree (player, end_seq) WHERE ((player IS NOT NULL) AND (end_seq IS NOT NULL));
CREATE UNIQUE INDEX seats_by_player ON public.seats USING btree (player, game_id) WHERE (player IS NOT NULL);
CREATE INDEX seats_in_play ON public.seats USING btree (player, game_id) WHERE ((player IS NOT NULL) AND (end_seq IS NULL));
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at);
CREATE INDEX tokens_by_game ON public.tokens USING btree (game_id) WHERE (game_id IS NOT NULL);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player) WHERE (player IS NOT NULL);
CREATE INDEX tokens_by_staff ON public.tokens USING btree (staff) WHERE (staff IS NOT NULL);
CREATE INDEX tournament_events_by_time ON public.tournament_events USING btree (at);
CREATE INDEX tournament_games_by_end ON public.tournament_games USING btree (tournament_id, end_seq);
CREATE INDEX tournaments_by_status ON public.tournaments USING btree (status, id);
CREATE INDEX tournaments_by_wake ON public.tournaments USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.backfills FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.blocks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE DELETE OR UPDATE ON public.deliveries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.delivery_leases FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.entrants FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.erasures FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.followers FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.games FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.idempotency_keys FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.imports FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.ledger FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE DELETE OR UPDATE ON public.live_moves FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.outages FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.players FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.tokens FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.tournament_tasks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.tournaments FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.uptime FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
CREATE TRIGGER refuse_earlier_builds BEFORE INSERT OR DELETE OR UPDATE ON public.webhooks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_earlier_builds();
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_other_fkey FOREIGN KEY (other) REFERENCES public.players(key);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
