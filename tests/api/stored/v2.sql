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
CREATE FUNCTION public.metadata_hash(key text, value text) RETURNS bytea
    LANGUAGE sql IMMUTABLE STRICT
    RETURN substr(sha256(convert_to((((length(key) || ' '::text) || key) || value), 'UTF8'::name)), 1, 8);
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
CREATE FUNCTION public.store_packed_moves(ids uuid[], times timestamp with time zone[], units smallint[], all_delay_bits smallint[], all_coordinate_bits smallint[], all_bits bytea[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
begin
    insert into packed_moves select * from unnest(ids, times, units, all_delay_bits, all_coordinate_bits, all_bits)
    on conflict (game_id) do update
    set first_played_at = excluded.first_played_at, delay_unit = excluded.delay_unit, delay_bits = excluded.delay_bits,
        coordinate_bits = excluded.coordinate_bits, bits = excluded.bits;
end
$$;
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
CREATE TABLE public.seats (
    game_id uuid NOT NULL,
    player bigint,
    end_seq bigint,
    seat public.seat_number NOT NULL,
    open boolean NOT NULL,
    entry text NOT NULL,
    name text,
    bot text,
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
    game jsonb NOT NULL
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
    games integer GENERATED ALWAYS AS (((wins + losses) + draws)) STORED NOT NULL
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
    game_id uuid NOT NULL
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
  WHERE (( SELECT players.id
           FROM public.players
          WHERE (players.key = entry.player)) IS NOT NULL);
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
     CROSS JOIN LATERAL public.unpack_moves(packed_moves.first_played_at, packed_moves.delay_unit, packed_moves.delay_bits, packed_moves.coordinate_bits, packed_moves.bits) m(played_at, ply, seat, "row", col, score_1, score_2, closed_before, closed_after, orientation));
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
CREATE TABLE public.searches (
    game_id uuid NOT NULL,
    terms text NOT NULL COLLATE pg_catalog."C",
    rating double precision DEFAULT 1500 NOT NULL,
    rating_range integer,
    since timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sign_outs (
    count bigint NOT NULL
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player bigint,
    game_id uuid,
    seat public.seat_number,
    expires_at timestamp with time zone NOT NULL,
    allow text[],
    CONSTRAINT token_has_one_scope CHECK (((num_nonnulls(player, game_id) = 1) AND ((seat IS NULL) OR (game_id IS NOT NULL))))
);
CREATE TABLE public.tournament_games (
    tournament_id uuid NOT NULL,
    game_id uuid NOT NULL,
    end_seq bigint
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
    ended_at timestamp with time zone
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
INSERT INTO public._sqlx_migrations VALUES (1, 'games', '2026-12-26 09:08:24.37749+00', true, '\x79fb8e1ac0736601a8d8d36550aa4b5ca0efa5a89800e3f479baffe0da7ac75a6eb6853bc9261c5bdca48d8d10752ba1', 18709220);
INSERT INTO public._sqlx_migrations VALUES (2, 'access', '2026-12-26 09:08:24.37749+00', true, '\xeaeaff9e88479c856f03facb142f0d8a6f0d664a35469ec0ce402f46ceca8d2f5aa537584d97daaa592c53497f8267e8', 20448915);
INSERT INTO public._sqlx_migrations VALUES (3, 'statistics', '2026-12-26 09:08:24.37749+00', true, '\x7a8610458977f20cc164e59c5376318ab5d418af2bfb09f24531f68a8c2f31a73911929c6985fffa7e6c9858aed028ac', 40803071);
INSERT INTO public._sqlx_migrations VALUES (4, 'imports', '2026-12-26 09:08:24.37749+00', true, '\x67493cdad9c921309a66cb2867289f8343e3956d7466c48e997eebb30ff1df0357adc719136298e4ed4db048ae6629bd', 1734537);
INSERT INTO public._sqlx_migrations VALUES (5, 'webhooks', '2026-12-26 09:08:24.37749+00', true, '\x41fdb6f49777dadb4096a7eb933b1779e19df7dcb0f3506a69ec5235318ae7b76059f9a4a17777917ca547a2f3c3eba0', 8146868);
INSERT INTO public._sqlx_migrations VALUES (6, 'batch types', '2026-12-26 09:08:24.37749+00', true, '\x9ebfe7ec1d031faa1cb9e2d750d3776d2607e4d74d2e9a857289eae488e0c115d318f733179b1711e27c30b1c0e33f77', 3258413);
INSERT INTO public._sqlx_migrations VALUES (7, 'operating', '2026-12-26 09:08:24.37749+00', true, '\x7e070ed72adad91b6d7e7f547c2c5803d3db984bb5a3c900cff2d25b549c0bb1e4badfdcaf78fbe09b7ee1ff6309b83d', 12028633);
INSERT INTO public._sqlx_migrations VALUES (8, 'outages', '2026-12-26 09:08:24.37749+00', true, '\xda1dc7ba698593b9a162cd1aef3aa6ce91a4f19adc607833f777090e9e255aa8d6efd439ad5c796b2e00d2602bced506', 7583534);
INSERT INTO public._sqlx_migrations VALUES (9, 'voiding', '2026-12-26 09:08:24.37749+00', true, '\xc3b08248ce592be07fb15a3f8ea5da591829c40295945795bc54dfe5fa691c8cd30fe642408f6a4a28544530385cad61', 8091336);
INSERT INTO public._sqlx_migrations VALUES (10, 'fair play', '2026-12-26 09:08:24.37749+00', true, '\x18550ad5fe85d26abf9b17e2fa1e66d70866fb00fa96eed3cf6c16de207ea08ffd644eb6a235e6ddc2f9819218e4058d', 24781363);
INSERT INTO public._sqlx_migrations VALUES (11, 'packed moves', '2026-12-26 09:08:24.37749+00', true, '\x3ea57c527579e987ac212ae116a1367b3a54d9b25f305a89adc87e0db7fa4f1a25cdc00d9753473f166976ed0c5d154e', 22959181);
INSERT INTO public._sqlx_migrations VALUES (12, 'history', '2026-12-26 09:08:24.37749+00', true, '\x2798117a07b532867422cdbf9968c3139c8cafb8df8baa10afe7973ef125592dd27deebb5a9e6f17946ccc4e3846a3da', 5927443);
INSERT INTO public._sqlx_migrations VALUES (13, 'more statistics', '2026-12-26 09:08:24.37749+00', true, '\x3436f9324354c0749a88dd7a3d3a2607fbb89bc23e06f359f3563d74ee97fa921cf66195f147840d31a9b7ce60ff291a', 10056694);
INSERT INTO public._sqlx_migrations VALUES (14, 'home screen', '2026-12-26 09:08:24.37749+00', true, '\xa065c932fe4b1d869d8cd9463cd033db506b116d71d68dccbdbb24b849ed07c3ca2434987e0b1a2930775f01830736e3', 7117024);
INSERT INTO public._sqlx_migrations VALUES (15, 'tournaments', '2026-12-26 09:08:24.37749+00', true, '\x8192934cc90cd4c577a700251079cbc10efa1048d72467913e117aa79f992130b50a9d54386e6960860286500dceb6ad', 13022755);
INSERT INTO public.active_totals VALUES (0, 0, 'human', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (0, 2, 'human', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (1, 0, 'human', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (1, 0, '', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (1, 2, '', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (0, 2, '', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (1, 2, 'human', 'true', '2026-12-25', 2);
INSERT INTO public.active_totals VALUES (0, 2, 'bot', 'false', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (1, 0, 'bot', 'false', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (1, 0, 'bot', '', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (0, 0, 'bot', 'false', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (0, 2, 'bot', '', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (0, 0, 'bot', '', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (1, 2, 'bot', '', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (1, 2, 'bot', 'false', '2026-12-25', 1);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 0, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 0, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, '', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (8, 8, '', '', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (0, 8, 'imported', 'true', '2025-03-21', 2);
INSERT INTO public.active_totals VALUES (1, 0, 'human', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 0, 'human', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 0, 'human', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 2, '', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 0, '', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 0, 'human', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 0, '', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 0, '', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 2, '', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 2, 'human', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 2, 'human', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 0, '', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 2, '', 'false', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (1, 2, 'human', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 2, 'human', '', '2026-12-25', 5);
INSERT INTO public.active_totals VALUES (0, 2, '', '', '2026-12-25', 5);
INSERT INTO public.arena_game_counts VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 0, 1, 1);
INSERT INTO public.arena_game_counts VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 2, 1, 1);
INSERT INTO public.arena_game_counts VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 2, 2, 1);
INSERT INTO public.arena_meetings VALUES ('01a2aee7-bac8-72e4-ba17-adf4c39976eb', '01a2aee7-ba94-7006-bfd0-26c0f9649d54', 2, 1);
INSERT INTO public.arena_meetings VALUES ('01a2aee7-bb14-717c-81c1-53e13640687a', '01a2aee7-ba94-7006-bfd0-26c0f9649d54', 1, 3);
INSERT INTO public.arena_point_counts VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 0, 1);
INSERT INTO public.arena_point_counts VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 2, 2);
INSERT INTO public.blocks VALUES (1, 4);
INSERT INTO public.bot_totals VALUES ('2026-12-25', 1, 2, false, 'bot', 'easy', 1, 0, 0);
INSERT INTO public.bot_totals VALUES ('infinity', 1, 2, false, 'bot', 'easy', 1, 0, 0);
INSERT INTO public.deliveries VALUES ('01a2aee7-b4b7-73cf-9842-611b3d6e26af', '01a2aee7-b991-702d-8a89-2e5d42e24dbe', '01a2aee7-b713-719d-8c01-22db76059421', '2126-12-25 20:32:31.633045+00', '2126-12-25 20:33:08.819828+00', '2026-12-25 20:32:37.958925+00', NULL, 2, 2, 500, 'the receiver answered 500', 'tournament.finished', '{"winners": [3], "tournament": {"id": "01a2aee7-b713-719d-8c01-22db76059421", "name": "جام swiss", "entry": "open", "rated": false, "round": 3, "format": "swiss", "rounds": 3, "status": "finished", "ends_at": null, "players": 5, "version": 12, "wake_at": null, "box_cols": 2, "box_rows": 1, "ended_at": "2026-12-25T20:32:31.633045Z", "metadata": {"prize": "500"}, "seen_seq": 12, "starts_at": null, "created_at": "2026-12-25T20:32:30.995413Z", "started_at": "2026-12-25T20:32:31.100962Z", "max_players": 4096, "move_seconds": 600, "initial_seconds": null, "increment_seconds": null, "max_games_per_pair": null, "round_pause_seconds": 0}}');
INSERT INTO public.deliveries VALUES ('01a2aee7-b4b7-73cf-9842-611b3d6e26af', '01a2aee7-b6ae-71c7-a4a2-b5e6ddece9ec', '01a2aee7-b6ae-71c7-b5b0-2ea4db971017', '2126-12-25 20:32:30.894455+00', '2126-12-25 20:33:12.303594+00', '2026-12-25 20:32:37.958925+00', NULL, 2, 2, 500, 'the receiver answered 500', 'game.invited', '"{\"mover\": 2, \"status\": \"waiting\", \"version\": 1, \"deadline\": \"2026-12-26T20:32:30.894455Z\", \"snapshot\": \"\\\\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\", \"first_seat\": 2}"');
INSERT INTO public.deliveries VALUES ('01a2aee7-b4b7-73cf-9842-611b3d6e26af', '01a2aee7-b593-72ef-898d-324f766c56a0', '01a2aee7-b56b-7277-a5a3-35e38077fe69', '2126-12-25 20:32:30.611751+00', '2126-12-25 20:33:12.198538+00', '2026-12-25 20:32:37.958925+00', NULL, 2, 2, 500, 'the receiver answered 500', 'game.voided', '"{\"ply\": 2, \"mover\": 1, \"reason\": \"resignation\", \"status\": \"finished\", \"winner\": 1, \"version\": 5, \"ended_at\": \"2026-12-25T20:32:30.596662Z\", \"snapshot\": \"\\\\x210000\", \"last_edge\": 2, \"voided_at\": \"2026-12-25T20:32:30.611751Z\", \"first_seat\": 1, \"started_at\": \"2026-12-25T20:32:30.571631Z\", \"void_reason\": \"تقلب\"}"');
INSERT INTO public.entrants VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 1, '2026-12-25 20:32:31.0117+00', 1, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 2, '2026-12-25 20:32:31.027155+00', 2, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 3, '2026-12-25 20:32:31.044101+00', 5, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 4, '2026-12-25 20:32:31.066215+00', 3, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 5, '2026-12-25 20:32:31.08635+00', 4, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 1, '2026-12-25 20:32:31.670999+00', 1, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 2, '2026-12-25 20:32:31.680721+00', 2, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 3, '2026-12-25 20:32:31.697335+00', 3, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 1, '2026-12-25 20:32:31.829012+00', 1, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 2, '2026-12-25 20:32:31.836981+00', 2, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 3, '2026-12-25 20:32:31.84487+00', 3, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 4, '2026-12-25 20:32:31.924351+00', NULL, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 2, '2026-12-25 20:32:31.908759+00', NULL, false, 0, 1, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 1, '2026-12-25 20:32:31.899272+00', NULL, false, 1, 1, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 3, '2026-12-25 20:32:31.917208+00', NULL, false, 1, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.entrants VALUES ('01a2aee7-bb57-729e-87f3-305888140fb4', 4, '2026-12-25 20:32:32.099602+00', NULL, false, 0, 0, 0, DEFAULT, DEFAULT);
INSERT INTO public.followers VALUES ('player_games', 16);
INSERT INTO public.followers VALUES ('packing', 16);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, true, 'human', 0, 0, 0, 1, 1, 0, 0, 0, 0, 91, 1, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, true, 'human', 0, 0, 0, 1, 1, 0, 0, 0, 0, 91, 1, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'bot', 0, 0, 1, 0, 0, 1, 0, 0, 0, 13, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, false, 'bot', 0, 0, 1, 0, 0, 1, 0, 0, 0, 13, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2025-03-21', 8, 8, true, 'imported', 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('infinity', 8, 8, true, 'imported', 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('infinity', 8, 8, false, 'human', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 8, 8, false, 'human', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'human', 1, 3, 3, 3, 3, 6, 0, 0, 0, 708, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, false, 'human', 1, 3, 3, 3, 3, 6, 0, 0, 0, 708, 0, 0, 0);
INSERT INTO public.games VALUES ('01a2aee7-b789-71c0-9d92-24fdcef014a9', '2026-12-25 20:32:31.113448+00', '2026-12-25 20:32:31.113448+00', '2026-12-25 20:32:31.207588+00', 8, NULL, NULL, 600000, 600000, 5, 600, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 2, 2, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'resignation', '01a2aee7-b789-71c0-9d92-24fdcef014a9', NULL, NULL, '\x120000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 1);
INSERT INTO public.games VALUES ('01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', '2026-12-25 20:32:30.436962+00', '2026-12-25 20:32:30.436962+00', '2026-12-25 20:32:30.528008+00', 1, NULL, NULL, 0, 0, 8, NULL, NULL, NULL, 1, 2, 1, 7, 2, 1, 1, 6, NULL, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'completed', '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', NULL, NULL, '\x696502', '{"order": "17"}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b828-721b-90a7-14b9282576e4', '2026-12-25 20:32:31.272539+00', '2026-12-25 20:32:31.272539+00', '2026-12-25 20:32:31.407693+00', 10, NULL, NULL, 600000, 600000, 5, 600, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 2, 2, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'resignation', '01a2aee7-b828-721b-90a7-14b9282576e4', NULL, NULL, '\x120000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 2);
INSERT INTO public.games VALUES ('01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', '2026-12-25 20:32:31.476486+00', '2026-12-25 20:32:31.476486+00', '2026-12-25 20:32:31.610193+00', 12, NULL, NULL, 600000, 600000, 9, 600, NULL, NULL, 1, 2, 1, 7, 2, 1, 1, 6, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'completed', '01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', NULL, NULL, '\x696502', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 3);
INSERT INTO public.games VALUES ('01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.571631+00', '2026-12-25 20:32:30.571631+00', '2026-12-25 20:32:30.596662+00', 2, NULL, NULL, 0, 0, 5, NULL, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 2, 1, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'resignation', '01a2aee7-b56b-7277-a5a3-35e38077fe69', NULL, NULL, '\x210000', '{}', 0, NULL, false, NULL, '2026-12-25 20:32:30.611751+00', 'تقلب', false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', '2026-12-25 20:32:31.804174+00', '2026-12-25 20:32:31.804174+00', NULL, NULL, '2126-12-25 20:42:40.449174+00', '2126-12-25 20:42:31.804174+00', 608645, 600000, 2, 600, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', NULL, NULL, '\x000000', '{}', 8645, '2026-12-25 20:32:37.485517+00', true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b9a8-724a-bc79-e35b698bb955', 1);
INSERT INTO public.games VALUES ('01a2aee7-b828-721b-aac3-88796ab162ac', '2026-12-25 20:32:31.272539+00', '2026-12-25 20:32:31.272539+00', '2026-12-25 20:32:31.372823+00', 9, NULL, NULL, 600000, 600000, 8, 600, NULL, NULL, 1, 2, 2, 7, 1, 1, 1, 6, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'completed', '01a2aee7-b828-721b-aac3-88796ab162ac', NULL, NULL, '\x969a01', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 2);
INSERT INTO public.games VALUES ('01a2aee7-b6ae-71c7-b5b0-2ea4db971017', '2026-12-25 20:32:30.894455+00', NULL, NULL, NULL, '2126-12-26 20:32:39.539455+00', '2126-12-26 20:32:30.894455+00', 0, 0, 2, NULL, NULL, NULL, 8, 8, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'waiting', NULL, '01a2aee7-b6ae-71c7-b5b0-2ea4db971017', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2026-12-25 20:32:37.485517+00', false, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b6a1-73d4-8e24-f3222d8582a8', '2026-12-25 20:32:30.88198+00', NULL, NULL, NULL, '2126-12-26 20:32:39.52698+00', '2126-12-26 20:32:30.88198+00', 0, 0, 2, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'waiting', NULL, '01a2aee7-b6a1-73d4-8e24-f3222d8582a8', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2026-12-25 20:32:37.485517+00', false, NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, false, true, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b62a-7148-b10f-2030772bc03b', '2026-12-25 20:32:30.762328+00', '2026-12-25 20:32:30.762328+00', '2026-12-25 20:32:30.7756+00', 4, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, 2, NULL, NULL, NULL, NULL, false, false, false, 'bot', 'finished', 'resignation', '01a2aee7-b62a-7148-b10f-2030772bc03b', NULL, NULL, '\x000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('0195b893-0e00-7000-a698-2c0773651626', '2025-03-21 12:00:00+00', '2025-03-21 12:00:00+00', '2025-03-21 12:00:00+00', 5, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, 1, NULL, NULL, NULL, NULL, true, false, false, 'imported', 'finished', 'resignation', '0195b893-0e00-7000-a698-2c0773651626', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, '2026-12-25 20:32:30.804631+00', false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, true, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b6ce-7251-9d52-d020968ffa8b', '2026-12-25 20:32:30.926593+00', '2026-12-25 20:32:30.949601+00', '2026-12-25 20:32:30.970001+00', 6, NULL, NULL, 0, 0, 3, NULL, NULL, NULL, 8, 8, 2, 0, 2, 0, 0, NULL, NULL, 1, NULL, NULL, NULL, false, true, false, 'human', 'aborted', 'cancelled', '01a2aee7-b6ce-7251-9d52-d020968ffa8b', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, 'room', false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b789-71c0-9e82-a472da59ebd8', '2026-12-25 20:32:31.113448+00', '2026-12-25 20:32:31.113448+00', '2026-12-25 20:32:31.169225+00', 7, NULL, NULL, 600000, 600000, 4, 600, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 2, 1, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'resignation', '01a2aee7-b789-71c0-9e82-a472da59ebd8', NULL, NULL, '\x210000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 1);
INSERT INTO public.games VALUES ('01a2aee7-b5cc-7385-9b21-1285042e73e1', '2026-12-25 20:32:30.668901+00', '2026-12-25 20:32:30.668901+00', NULL, NULL, '2126-12-25 20:43:41.323906+00', '2126-12-25 20:42:30.668901+00', 670630, 601989, 7, NULL, 600, 2, 1, 2, 1, 2, 1, 0, 0, 2, NULL, NULL, NULL, 2, NULL, false, false, false, 'human', 'active', NULL, '01a2aee7-b5cc-7385-9b21-1285042e73e1', NULL, NULL, '\x210000', '{}', 68645, '2026-12-25 20:32:37.485517+00', true, NULL, NULL, NULL, false, 1, NULL, NULL, NULL, false, false, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-b9e1-7065-a539-de21097b4e64', '2026-12-25 20:32:31.713101+00', '2026-12-25 20:32:31.713101+00', '2026-12-25 20:32:31.777403+00', 13, NULL, NULL, 600000, 600000, 8, 600, NULL, NULL, 1, 2, 2, 7, 1, 1, 1, 6, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'completed', '01a2aee7-b9e1-7065-a539-de21097b4e64', NULL, NULL, '\x969a01', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b9a8-724a-bc79-e35b698bb955', 1);
INSERT INTO public.games VALUES ('01a2aee7-b8f4-71e6-bd4e-697c1277c80f', '2026-12-25 20:32:31.476486+00', '2026-12-25 20:32:31.476486+00', '2026-12-25 20:32:31.54238+00', 11, NULL, NULL, 600000, 600000, 4, 600, NULL, NULL, 1, 2, 2, 2, 2, 0, 0, 2, 1, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'resignation', '01a2aee7-b8f4-71e6-bd4e-697c1277c80f', NULL, NULL, '\x120000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-b713-719d-8c01-22db76059421', 3);
INSERT INTO public.games VALUES ('01a2aee7-ba6f-7038-a2a5-167797703b01', '2026-12-25 20:32:31.855056+00', '2026-12-25 20:32:31.855056+00', '2026-12-25 20:32:31.876058+00', 14, NULL, NULL, 600000, 600000, 2, 600, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'admin', '01a2aee7-ba6f-7038-a2a5-167797703b01', NULL, NULL, '\x000000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-ba40-7119-8193-ef6baee58c29', 1);
INSERT INTO public.games VALUES ('01a2aee7-d94c-706c-8997-cb2a1cf6691e', '2026-12-25 20:32:39.756108+00', NULL, NULL, NULL, '2126-12-25 20:33:39.756108+00', '2126-12-25 20:33:39.756108+00', 0, 0, 1, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, true, true, false, 'human', 'waiting', NULL, '01a2aee7-d94c-706c-8997-cb2a1cf6691e', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}', 0, NULL, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, 100, NULL, NULL);
INSERT INTO public.games VALUES ('01a2aee7-bac8-72e4-ba17-adf4c39976eb', '2026-12-25 20:32:31.94474+00', '2026-12-25 20:32:31.976543+00', '2026-12-25 20:32:32.000748+00', 15, NULL, NULL, 600000, 600000, 3, 600, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, 1, NULL, NULL, NULL, NULL, false, true, false, 'human', 'finished', 'resignation', '01a2aee7-bac8-72e4-ba17-adf4c39976eb', NULL, NULL, '\x000000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-ba94-7006-bfd0-26c0f9649d54', NULL);
INSERT INTO public.games VALUES ('01a2aee7-bb14-717c-81c1-53e13640687a', '2026-12-25 20:32:32.02038+00', '2026-12-25 20:32:32.038976+00', '2026-12-25 20:32:32.074098+00', 16, NULL, NULL, 600000, 600000, 3, 600, NULL, NULL, 1, 2, 2, 0, 2, 0, 0, NULL, 1, NULL, NULL, NULL, NULL, false, true, false, 'human', 'finished', 'resignation', '01a2aee7-bb14-717c-81c1-53e13640687a', NULL, NULL, '\x000000', '{}', 0, NULL, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL, '01a2aee7-ba94-7006-bfd0-26c0f9649d54', NULL);
INSERT INTO public.idempotency_keys VALUES ('\xe1b835a1094865d94d466cf0cbcb4c763ce4aa3b193427857250b1069000f67a', '\xcd44d216edede7dec4c3fefcafc87d18ba198a5c7ff0a5e04c6dd96917d428ac', '01a2aee7-b4b7-73cf-9842-611b3d6e26af', '2126-12-26 20:32:30.404517+00');
INSERT INTO public.idempotency_keys VALUES ('\xd2d22efb8443826a0a91bd8d8747bb8fd3bab638c358969310b9fc679b5d4e64', '\xe451a6f5122ce44de8ae2d16fc6de165752393093de4f6f83128a5c2da25a929', '01a2aee7-bb57-729e-87f3-305888140fb4', '2126-12-26 20:32:32.087371+00');
INSERT INTO public.imports VALUES ('\x7a6e5fede118649925c1fbc7146d96d1a800a73865c550722c1cb45b80d93a68', '0195b893-0e00-7000-a698-2c0773651626', true);
INSERT INTO public.imports VALUES ('\xdab1a488327c7a9312d63f323530b0d8e56125816339e65eb3c80d3a1795621c', '0195b893-0e00-7000-a698-2c0773651626', true);
INSERT INTO public.late_changes VALUES ('2026-12-25 20:32:30.630712+00', '01a2aee7-b56b-7277-a5a3-35e38077fe69');
INSERT INTO public.leaderboard_counts VALUES ('wins', 0, 2);
INSERT INTO public.leaderboard_counts VALUES ('wins', 2, 0);
INSERT INTO public.leaderboard_counts VALUES ('wins', 3, 2);
INSERT INTO public.leaderboard_counts VALUES ('wins', 1, 0);
INSERT INTO public.leaderboard_entries VALUES ('wins', 2, 0, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 4, 0, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 1, 3, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 3, 3, NULL);
INSERT INTO public.ledger VALUES (true, 16, 'UTC');
INSERT INTO public.live_moves VALUES ('01a2aee7-b5cc-7385-9b21-1285042e73e1', '2026-12-25 20:32:30.683+00', 1, 1, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.live_moves VALUES ('01a2aee7-b5cc-7385-9b21-1285042e73e1', '2026-12-25 20:32:30.693+00', 2, 2, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.lobby VALUES ('01a2aee7-b6a1-73d4-8e24-f3222d8582a8');
INSERT INTO public.matchmade_aborts VALUES (3, '2026-12-25 20:32:30.970001+00', '01a2aee7-b6ce-7251-9d52-d020968ffa8b');
INSERT INTO public.metadata_entries VALUES ('\x88c91873d6512fb0', '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7');
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 2, 0, 0, 'h', true, 'human', 0, 0, 1);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 0, 0, 'h', true, 'human', 0, 0, 1);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 2, 0, 0, 'h', false, 'human', 3, 1, 3);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 0, 0, 'h', false, 'human', 3, 1, 3);
INSERT INTO public.outages VALUES ('2026-12-25 20:32:37.485517+00', '2026-12-25 20:32:33.841269+00', 8645, NULL);
INSERT INTO public.packed_moves VALUES ('01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', '2026-12-25 20:32:30.465+00', 1000, 5, 2, '\x000423040f02e516029f4960');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.58+00', 1000, 4, 1, '\x002270');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b789-71c0-9d92-24fdcef014a9', '2026-12-25 20:32:31.184+00', 1000, 5, 1, '\x800130');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b789-71c0-9e82-a472da59ebd8', '2026-12-25 20:32:31.151+00', 1000, 4, 1, '\x002270');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b828-721b-90a7-14b9282576e4', '2026-12-25 20:32:31.388+00', 1000, 5, 1, '\x800128');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b828-721b-aac3-88796ab162ac', '2026-12-25 20:32:31.318+00', 1000, 5, 2, '\x800022a414028d14c2a54900');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', '2026-12-25 20:32:31.566+00', 1000, 5, 2, '\x0004220415027513829748e0');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b8f4-71e6-bd4e-697c1277c80f', '2026-12-25 20:32:31.527+00', 1000, 4, 1, '\x800270');
INSERT INTO public.packed_moves VALUES ('01a2aee7-b9e1-7065-a539-de21097b4e64', '2026-12-25 20:32:31.728+00', 1000, 5, 2, '\x800022a410027d14429d4920');
INSERT INTO public.pair_totals VALUES (1, 2, '2026-12-25', 1, 2, 0, 0, 1, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, 'infinity', 1, 2, 0, 0, 1, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, '2025-03-21', 8, 8, 1, 0, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 8, 8, 1, 0, 0, true, 'imported');
INSERT INTO public.pair_totals VALUES (1, 4, '2026-12-25', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 4, 'infinity', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (2, 5, '2026-12-25', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (2, 5, 'infinity', 1, 2, 0, 1, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (3, 5, '2026-12-25', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (3, 5, 'infinity', 1, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (4, 5, '2026-12-25', 1, 2, 0, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (4, 5, 'infinity', 1, 2, 0, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (2, 3, '2026-12-25', 1, 2, 0, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (2, 3, 'infinity', 1, 2, 0, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, '2026-12-25', 1, 2, 1, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, 'infinity', 1, 2, 1, 0, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, '2026-12-25', 1, 2, 0, 2, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 1, 2, 0, 2, 0, false, 'human');
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 1, 0, 0, 1, 3, '01a2aee7-b789-71c0-9e82-a472da59ebd8', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 1, 1, 0, 2, 4, '01a2aee7-b789-71c0-9d92-24fdcef014a9', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 1, 2, 0, 5, NULL, NULL, NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 2, 0, 0, 1, 2, '01a2aee7-b828-721b-aac3-88796ab162ac', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 2, 1, 0, 4, 5, '01a2aee7-b828-721b-90a7-14b9282576e4', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 2, 2, 0, 3, NULL, NULL, NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 3, 0, 0, 5, 1, '01a2aee7-b8f4-71e6-bd4e-697c1277c80f', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 3, 1, 0, 3, 4, '01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 3, 2, 0, 2, NULL, NULL, NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 1, 0, 0, 1, NULL, NULL, NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 1, 1, 0, 2, 3, '01a2aee7-b9e1-7065-a539-de21097b4e64', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 1, 1, 1, 2, 3, '01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 1, 0, 0, 2, 3, '01a2aee7-ba6f-7038-a2a5-167797703b01', NULL);
INSERT INTO public.pairings VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 1, 1, 0, 1, NULL, NULL, NULL);
INSERT INTO public.player_games VALUES (1, 2, '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (2, 1, '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, 2, '01a2aee7-b56b-7277-a5a3-35e38077fe69', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (2, 1, '01a2aee7-b56b-7277-a5a3-35e38077fe69', 1, 2, false, true, 'human');
INSERT INTO public.player_games VALUES (1, NULL, '01a2aee7-b62a-7148-b10f-2030772bc03b', 1, 2, false, false, 'bot');
INSERT INTO public.player_games VALUES (1, 3, '0195b893-0e00-7000-a698-2c0773651626', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (3, 1, '0195b893-0e00-7000-a698-2c0773651626', 8, 8, false, true, 'imported');
INSERT INTO public.player_games VALUES (3, 4, '01a2aee7-b6ce-7251-9d52-d020968ffa8b', 8, 8, true, false, 'human');
INSERT INTO public.player_games VALUES (4, 3, '01a2aee7-b6ce-7251-9d52-d020968ffa8b', 8, 8, true, false, 'human');
INSERT INTO public.player_games VALUES (1, 4, '01a2aee7-b789-71c0-9e82-a472da59ebd8', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (4, 1, '01a2aee7-b789-71c0-9e82-a472da59ebd8', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (2, 5, '01a2aee7-b789-71c0-9d92-24fdcef014a9', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (5, 2, '01a2aee7-b789-71c0-9d92-24fdcef014a9', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (1, 2, '01a2aee7-b828-721b-aac3-88796ab162ac', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (2, 1, '01a2aee7-b828-721b-aac3-88796ab162ac', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (5, 3, '01a2aee7-b828-721b-90a7-14b9282576e4', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (3, 5, '01a2aee7-b828-721b-90a7-14b9282576e4', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (3, 1, '01a2aee7-b8f4-71e6-bd4e-697c1277c80f', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (1, 3, '01a2aee7-b8f4-71e6-bd4e-697c1277c80f', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (4, 5, '01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (5, 4, '01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (2, 3, '01a2aee7-b9e1-7065-a539-de21097b4e64', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (3, 2, '01a2aee7-b9e1-7065-a539-de21097b4e64', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (2, 3, '01a2aee7-ba6f-7038-a2a5-167797703b01', 1, 2, true, false, 'human');
INSERT INTO public.player_games VALUES (3, 2, '01a2aee7-ba6f-7038-a2a5-167797703b01', 1, 2, true, false, 'human');
INSERT INTO public.player_games VALUES (1, 2, '01a2aee7-bac8-72e4-ba17-adf4c39976eb', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (2, 1, '01a2aee7-bac8-72e4-ba17-adf4c39976eb', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (3, 1, '01a2aee7-bb14-717c-81c1-53e13640687a', 1, 2, false, false, 'human');
INSERT INTO public.player_games VALUES (1, 3, '01a2aee7-bb14-717c-81c1-53e13640687a', 1, 2, false, false, 'human');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 0, 0, 1, 1, 1, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 0, 0, 1, 1, 1, true, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 1, 2, 0, 0, 1, 1, 1, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, 'infinity', 1, 2, 0, 0, 1, 1, 1, false, true, true, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 0, 1, 0, 0, 0, true, false, false, 'bot', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 0, 1, 0, 0, 0, true, false, false, 'bot', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2025-03-21', 8, 8, 1, 0, 0, 0, 0, true, true, true, 'imported', 1, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 8, 8, 1, 0, 0, 0, 0, true, true, true, 'imported', 1, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2025-03-21', 8, 8, 0, 1, 0, 0, 0, false, true, true, 'imported', 0, 1, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 8, 8, 0, 1, 0, 0, 0, false, true, true, 'imported', 0, 1, 0);
INSERT INTO public.player_totals VALUES (4, '2026-12-25', 1, 2, 0, 1, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (4, 'infinity', 1, 2, 0, 1, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, '2026-12-25', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 1, 2, 1, 0, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (4, '2026-12-25', 1, 2, 0, 0, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (4, 'infinity', 1, 2, 0, 0, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, '2026-12-25', 1, 2, 0, 1, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (5, 'infinity', 1, 2, 0, 1, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 1, 2, 0, 1, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, 'infinity', 1, 2, 0, 1, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2026-12-25', 1, 2, 1, 0, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 1, 2, 1, 0, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 1, 0, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 0, 1, 1, 1, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 1, 2, 0, 1, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (2, 'infinity', 1, 2, 0, 1, 1, 1, 1, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 1, 2, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 2, 0, 0, 0, true, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, '2026-12-25', 1, 2, 2, 0, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.player_totals VALUES (3, 'infinity', 1, 2, 2, 0, 0, 0, 0, false, true, false, 'human', 0, 0, 0);
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (1, '42', 'سارا', '2026-12-25 20:32:30.298139+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (2, '43', 'امید', '2026-12-25 20:32:30.309172+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (3, '44', 'Nima', '2026-12-25 20:32:30.317642+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (4, '45', 'لیلا', '2026-12-25 20:32:30.32403+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (5, NULL, NULL, '2026-12-25 20:32:30.33108+00');
INSERT INTO public.ratings VALUES (1, 1, '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', '2026-12-25 20:32:30.528008+00', 1500, 290.318962, 0, 1, 2, false);
INSERT INTO public.ratings VALUES (2, 1, '01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', '2026-12-25 20:32:30.528008+00', 1500, 290.318962, 0, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 2, '01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.596662+00', 1629.623653, 247.463276, 129.6236530000001, 1, 2, false);
INSERT INTO public.ratings VALUES (2, 2, '01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.596662+00', 1370.376347, 247.463276, -129.6236530000001, 1, 2, false);
INSERT INTO public.ratings VALUES (1, 3, '01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.611751+00', 1500, 290.318962, -129.6236530000001, 1, 2, true);
INSERT INTO public.ratings VALUES (2, 3, '01a2aee7-b56b-7277-a5a3-35e38077fe69', '2026-12-25 20:32:30.611751+00', 1500, 290.318962, 129.6236530000001, 1, 2, true);
INSERT INTO public.ratings VALUES (1, 5, '0195b893-0e00-7000-a698-2c0773651626', '2025-03-21 12:00:00+00', 1623.780425, 253.528949, 123.78042499999992, 8, 8, false);
INSERT INTO public.ratings VALUES (3, 5, '0195b893-0e00-7000-a698-2c0773651626', '2025-03-21 12:00:00+00', 1332.49214, 281.310682, -167.50785999999994, 8, 8, false);
INSERT INTO public.searches VALUES ('01a2aee7-d94c-706c-8997-cb2a1cf6691e', '8x8 0 0 0 true', 1332.49214, 100, '2026-12-25 20:32:39.756108+00');
INSERT INTO public.seats VALUES ('01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', 1, 1, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b4e4-73c2-b3ea-1180b290e6f7', 2, 1, 2, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b56b-7277-a5a3-35e38077fe69', 1, 2, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b56b-7277-a5a3-35e38077fe69', 2, 2, 2, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b5cc-7385-9b21-1285042e73e1', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b5cc-7385-9b21-1285042e73e1', 3, NULL, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b62a-7148-b10f-2030772bc03b', 1, 4, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b62a-7148-b10f-2030772bc03b', NULL, 4, 2, false, 'placed', NULL, 'easy');
INSERT INTO public.seats VALUES ('0195b893-0e00-7000-a698-2c0773651626', 1, 5, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('0195b893-0e00-7000-a698-2c0773651626', 3, 5, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6a1-73d4-8e24-f3222d8582a8', 2, NULL, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6a1-73d4-8e24-f3222d8582a8', NULL, NULL, 2, true, 'open', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6ae-71c7-b5b0-2ea4db971017', 2, NULL, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6ae-71c7-b5b0-2ea4db971017', 4, NULL, 2, true, 'invited', 'لیلا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6ce-7251-9d52-d020968ffa8b', 3, 6, 1, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b6ce-7251-9d52-d020968ffa8b', 4, 6, 2, false, 'open', 'لیلا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b789-71c0-9e82-a472da59ebd8', 1, 7, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b789-71c0-9e82-a472da59ebd8', 4, 7, 2, false, 'placed', 'لیلا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b789-71c0-9d92-24fdcef014a9', 2, 8, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b828-721b-aac3-88796ab162ac', 1, 9, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b828-721b-aac3-88796ab162ac', 2, 9, 2, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b828-721b-90a7-14b9282576e4', 3, 10, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b8f4-71e6-bd4e-697c1277c80f', 3, 11, 1, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b8f4-71e6-bd4e-697c1277c80f', 1, 11, 2, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', 4, 12, 1, false, 'placed', 'لیلا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b9e1-7065-a539-de21097b4e64', 2, 13, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b9e1-7065-a539-de21097b4e64', 3, 13, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', 2, NULL, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', 3, NULL, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-ba6f-7038-a2a5-167797703b01', 2, 14, 1, false, 'placed', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-ba6f-7038-a2a5-167797703b01', 3, 14, 2, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-bac8-72e4-ba17-adf4c39976eb', 1, 15, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-bac8-72e4-ba17-adf4c39976eb', 2, 15, 2, false, 'open', 'امید', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-bb14-717c-81c1-53e13640687a', 3, 16, 1, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-bb14-717c-81c1-53e13640687a', 1, 16, 2, false, 'open', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b789-71c0-9d92-24fdcef014a9', 5, 8, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b828-721b-90a7-14b9282576e4', 5, 10, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', 5, 12, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2aee7-d94c-706c-8997-cb2a1cf6691e', 3, NULL, 1, false, 'placed', 'Nima', NULL);
INSERT INTO public.seats VALUES ('01a2aee7-d94c-706c-8997-cb2a1cf6691e', NULL, NULL, 2, true, 'open', NULL, NULL);
INSERT INTO public.sign_outs VALUES (1);
INSERT INTO public.standings VALUES (4, 0, 1, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.standings VALUES (5, 1, 1, 1, 0, 1, NULL, NULL, NULL, NULL, NULL, '{"1": 1}');
INSERT INTO public.standings VALUES (2, 0, 2, 3, 0, 0, 1500, 290.318962, 0.059998598, '2026-12-25 20:32:30.596662+00', NULL, '{}');
INSERT INTO public.standings VALUES (1, 3, 2, 2, 0, 2, 1623.780425, 253.528949, 0.059998324, '2026-12-25 20:32:30.596662+00', NULL, '{"1": 1, "2": 1}');
INSERT INTO public.standings VALUES (3, 3, 1, 1, 1, 2, 1332.49214, 281.310682, 0.059999582, '2025-03-21 12:00:00+00', NULL, '{"1": 1, "2": 1}');
INSERT INTO public.tokens VALUES ('\x6758855036d9c2158a6018121d7461ab53b5256f1f09d9a3dac1316495b342eb', 1, NULL, NULL, '2127-01-24 20:32:30.337152+00', NULL);
INSERT INTO public.tokens VALUES ('\x9aea86e4f186e7b555ad967a907fb757d832dda50dba4c8bc4d8ac904c7984ad', 2, NULL, NULL, '2127-01-24 20:32:30.348442+00', NULL);
INSERT INTO public.tokens VALUES ('\xc3bef2316e7b86f5a8140d533c568b29e3abcee10b711204448f0e22d4f51541', 3, NULL, NULL, '2127-01-24 20:32:30.359679+00', NULL);
INSERT INTO public.tokens VALUES ('\xd75baba7e453b88981585e4bfc3b659d561158795910967d7fd173028def9255', 4, NULL, NULL, '2127-01-24 20:32:30.371146+00', '{tournaments}');
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b789-71c0-9e82-a472da59ebd8', 7);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b789-71c0-9d92-24fdcef014a9', 8);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b828-721b-aac3-88796ab162ac', 9);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b828-721b-90a7-14b9282576e4', 10);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b8f4-71e6-bd4e-697c1277c80f', 11);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b713-719d-8c01-22db76059421', '01a2aee7-b8f4-71e6-8d05-90d9d0b04c09', 12);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', '01a2aee7-b9e1-7065-a539-de21097b4e64', 13);
INSERT INTO public.tournament_games VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', '01a2aee7-ba3c-70ae-9b8c-0d8f56eeb547', NULL);
INSERT INTO public.tournament_games VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', '01a2aee7-ba6f-7038-a2a5-167797703b01', 14);
INSERT INTO public.tournament_games VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', '01a2aee7-bac8-72e4-ba17-adf4c39976eb', 15);
INSERT INTO public.tournament_games VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', '01a2aee7-bb14-717c-81c1-53e13640687a', 16);
INSERT INTO public.tournaments VALUES ('01a2aee7-b713-719d-8c01-22db76059421', 'جام swiss', 'swiss', 3, 1, 2, 600, NULL, NULL, false, 'open', 4096, NULL, NULL, 0, NULL, '{"prize": "500"}', 'finished', 3, 5, 13, NULL, 12, '2026-12-25 20:32:30.995413+00', '2026-12-25 20:32:31.100962+00', '2026-12-25 20:32:31.633045+00');
INSERT INTO public.tournaments VALUES ('01a2aee7-b9a8-724a-bc79-e35b698bb955', 'جام knockout', 'knockout', 2, 1, 2, 600, NULL, NULL, false, 'open', 4096, NULL, NULL, 0, NULL, '{}', 'running', 1, 3, 6, NULL, 13, '2026-12-25 20:32:31.656586+00', '2026-12-25 20:32:31.70401+00', NULL);
INSERT INTO public.tournaments VALUES ('01a2aee7-ba40-7119-8193-ef6baee58c29', 'جام round_robin', 'round_robin', 3, 1, 2, 600, NULL, NULL, false, 'open', 64, NULL, NULL, 0, NULL, '{}', 'cancelled', 1, 3, 7, NULL, 0, '2026-12-25 20:32:31.808281+00', '2026-12-25 20:32:31.851713+00', '2026-12-25 20:32:31.868348+00');
INSERT INTO public.tournaments VALUES ('01a2aee7-ba94-7006-bfd0-26c0f9649d54', 'جام arena', 'arena', NULL, 1, 2, 600, NULL, NULL, false, 'open', 1000000, NULL, '2127-01-24 20:32:31.887906+00', 0, 3, '{}', 'running', 0, 4, 6, '2127-01-24 20:32:31.887906+00', 0, '2026-12-25 20:32:31.892006+00', '2026-12-25 20:32:31.931558+00', NULL);
INSERT INTO public.tournaments VALUES ('01a2aee7-bb57-729e-87f3-305888140fb4', 'جام swiss', 'swiss', NULL, 1, 2, 600, NULL, NULL, false, 'closed', 4096, NULL, NULL, 0, NULL, '{}', 'open', 0, 1, 2, NULL, 0, '2026-12-25 20:32:32.08767+00', NULL, NULL);
INSERT INTO public.uptime VALUES (true, '2026-12-25 20:32:40.951961+00', NULL);
INSERT INTO public.voidings VALUES ('01a2aee7-b56b-7277-a5a3-35e38077fe69', 3);
INSERT INTO public.webhooks VALUES ('01a2aee7-b4cf-70f5-bc04-5237428341c2', '2026-12-25 20:32:30.415245+00', 'http://127.0.0.1:32817/off', '\x6cc002f446fc186591bfba3feb37b51d0495fbc4ba82a919cb2b072387bd2d58', '{game.finished}', false, '2026-12-25 20:32:30.422926+00', NULL, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES ('01a2aee7-b4b7-73cf-9842-611b3d6e26af', '2026-12-25 20:32:30.391975+00', 'http://127.0.0.1:32817/hook', '\xd67eee1b767cdf14ee75f59aaf4f13881eb479d95c24494516ff4f37b622edb7', '{game.invited,game.voided,tournament.finished}', true, NULL, '2026-12-25 20:32:30.841883+00', '2026-12-25 20:32:38.068748+00', '\x70e924ff2d9de17a15dfa86b3989b2cea176456004977adbcba9a535cb6d8086', '2026-12-25 20:32:30.404517+00');
SELECT pg_catalog.setval('public.players_key_seq', 47, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.active_totals
    ADD CONSTRAINT active_totals_pkey PRIMARY KEY (box_rows, box_cols, kind, rated, day);
ALTER TABLE ONLY public.arena_game_counts
    ADD CONSTRAINT arena_game_counts_pkey PRIMARY KEY (tournament_id, half_points, games);
ALTER TABLE ONLY public.arena_meetings
    ADD CONSTRAINT arena_meetings_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.arena_point_counts
    ADD CONSTRAINT arena_point_counts_pkey PRIMARY KEY (tournament_id, half_points);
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
ALTER TABLE ONLY public.searches
    ADD CONSTRAINT searches_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (game_id, seat);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tournament_games
    ADD CONSTRAINT tournament_games_pkey PRIMARY KEY (tournament_id, game_id);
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
CREATE INDEX blocks_by_other ON public.blocks USING btree (other);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE (next_attempt_at IS NOT NULL);
CREATE INDEX entrants_by_player ON public.entrants USING btree (player, tournament_id);
CREATE INDEX entrants_by_rank ON public.entrants USING btree (tournament_id, ((- half_points)), games, player);
CREATE UNIQUE INDEX games_by_ending ON public.games USING btree (end_seq) WHERE (end_seq IS NOT NULL);
CREATE INDEX games_by_kind ON public.games USING btree (kind, id) WHERE ((kind)::text <> 'human'::text);
CREATE INDEX games_by_size ON public.games USING btree (box_rows, box_cols, id);
CREATE INDEX games_rated ON public.games USING btree (id) WHERE rated;
CREATE INDEX games_searching ON public.games USING btree (box_rows, box_cols, id) WHERE (matchmade AND (status = 'waiting'::text));
CREATE INDEX games_to_wake ON public.games USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX games_unfinished ON public.games USING btree (status, id) WHERE (status <> 'finished'::text);
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);
CREATE INDEX leaderboard_in_order ON public.leaderboard_entries USING btree (board, score, player);
CREATE INDEX leaderboard_lapsing ON public.leaderboard_entries USING btree (until) WHERE (until IS NOT NULL);
CREATE INDEX player_games_by_pair ON public.player_games USING btree (player, opponent, game_id) WHERE (player < opponent);
CREATE INDEX player_totals_by_day ON public.player_totals USING btree (day) WHERE against_player;
CREATE INDEX ratings_by_time ON public.ratings USING btree (player, ended_at, end_seq);
CREATE INDEX searches_by_rating ON public.searches USING btree (terms, rating);
CREATE INDEX searches_by_terms ON public.searches USING btree (terms, game_id);
CREATE INDEX seats_by_ending ON public.seats USING btree (player, end_seq) WHERE ((player IS NOT NULL) AND (end_seq IS NOT NULL));
CREATE UNIQUE INDEX seats_by_player ON public.seats USING btree (player, game_id) WHERE (player IS NOT NULL);
CREATE INDEX seats_in_play ON public.seats USING btree (player, game_id) WHERE ((player IS NOT NULL) AND (end_seq IS NULL));
CREATE UNIQUE INDEX sign_outs_has_one_row ON public.sign_outs USING btree ((true));
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at);
CREATE INDEX tokens_by_game ON public.tokens USING btree (game_id) WHERE (game_id IS NOT NULL);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player) WHERE (player IS NOT NULL);
CREATE INDEX tournament_games_by_end ON public.tournament_games USING btree (tournament_id, end_seq);
CREATE INDEX tournaments_by_status ON public.tournaments USING btree (status, id);
CREATE INDEX tournaments_by_wake ON public.tournaments USING btree (wake_at) WHERE (wake_at IS NOT NULL);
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
