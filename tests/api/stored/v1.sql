CREATE DOMAIN public.board_side AS smallint
	CONSTRAINT board_side_check CHECK (((VALUE >= 1) AND (VALUE <= 32)));
CREATE DOMAIN public.game_kind AS text
	CONSTRAINT game_kind_check CHECK ((VALUE = ANY (ARRAY['human'::text, 'bot'::text, 'imported'::text])));
CREATE DOMAIN public.seat_number AS smallint
	CONSTRAINT seat_number_check CHECK ((VALUE = ANY (ARRAY[1, 2])));
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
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
    duration_ms bigint NOT NULL
)
WITH (fillfactor='70');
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
WITH (fillfactor='70', toast_tuple_target='1024');
CREATE TABLE public.idempotency_keys (
    key_hash bytea NOT NULL,
    request_hash bytea NOT NULL,
    resource_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.imports (
    identity bytea NOT NULL,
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
CREATE TABLE public.moves (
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
);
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
    kind text NOT NULL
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
    box_cols smallint NOT NULL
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
    CONSTRAINT bots_are_placed CHECK (((bot IS NULL) OR ((player IS NULL) AND (entry = 'placed'::text)))),
    CONSTRAINT placed_seats_are_taken CHECK ((NOT (open AND (entry = 'placed'::text)))),
    CONSTRAINT seats_bot_check CHECK ((bot = ANY (ARRAY['easy'::text, 'medium'::text, 'hard'::text, 'expert'::text]))),
    CONSTRAINT seats_entry_check CHECK ((entry = ANY (ARRAY['placed'::text, 'open'::text, 'invited'::text]))),
    CONSTRAINT seats_name_check CHECK (((char_length(name) >= 1) AND (char_length(name) <= 64)))
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player bigint,
    game_id uuid,
    seat public.seat_number,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT token_has_one_scope CHECK (((num_nonnulls(player, game_id) = 1) AND ((seat IS NULL) OR (game_id IS NOT NULL))))
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    url text NOT NULL,
    secret bytea NOT NULL,
    events text[] NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'games', '2026-12-25 05:38:26.275873+00', true, '\x79fb8e1ac0736601a8d8d36550aa4b5ca0efa5a89800e3f479baffe0da7ac75a6eb6853bc9261c5bdca48d8d10752ba1', 21987042);
INSERT INTO public._sqlx_migrations VALUES (2, 'access', '2026-12-25 05:38:26.275873+00', true, '\xeaeaff9e88479c856f03facb142f0d8a6f0d664a35469ec0ce402f46ceca8d2f5aa537584d97daaa592c53497f8267e8', 7426711);
INSERT INTO public._sqlx_migrations VALUES (3, 'statistics', '2026-12-25 05:38:26.275873+00', true, '\x7a8610458977f20cc164e59c5376318ab5d418af2bfb09f24531f68a8c2f31a73911929c6985fffa7e6c9858aed028ac', 22242437);
INSERT INTO public._sqlx_migrations VALUES (4, 'imports', '2026-12-25 05:38:26.275873+00', true, '\x67493cdad9c921309a66cb2867289f8343e3956d7466c48e997eebb30ff1df0357adc719136298e4ed4db048ae6629bd', 2736952);
INSERT INTO public._sqlx_migrations VALUES (5, 'webhooks', '2026-12-25 05:38:26.275873+00', true, '\x41fdb6f49777dadb4096a7eb933b1779e19df7dcb0f3506a69ec5235318ae7b76059f9a4a17777917ca547a2f3c3eba0', 6296884);
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2d90-70bd-91c4-01c3e9a5e19f', '01a2abb5-2d66-7097-85c9-46db6d7cd5aa', '2126-12-25 05:38:27.344189+00', '2126-12-25 05:38:33.364675+00', '2026-12-25 05:38:27.408442+00', NULL, 1, 1, 500, 'the receiver answered 500', 'game.rematch_offered', '{"id": "01a2abb5-2d66-7097-85c9-46db6d7cd5aa", "ply": 2, "mover": 1, "ending": null, "public": false, "reason": "agreement", "status": "finished", "winner": null, "score_1": 0, "score_2": 0, "version": 6, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:27.335437+00:00", "snapshot": "\\x02004000", "last_edge": 0, "aborted_by": null, "started_at": "2026-12-25T05:38:27.302151+00:00", "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": null, "rematch_offered_by": 1}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2ea7-71c2-a741-4bad50bbb900', '01a2abb5-2e23-7117-aff7-e06c43f039cb', '2126-12-25 05:38:27.62345+00', '2126-12-25 05:38:32.719136+00', '2026-12-25 05:38:27.816438+00', NULL, 1, 1, 500, 'the receiver answered 500', 'game.aborted', '{"id": "01a2abb5-2e23-7117-aff7-e06c43f039cb", "ply": 0, "mover": 1, "ending": 10, "public": false, "reason": "expired", "status": "aborted", "winner": null, "score_1": 0, "score_2": 0, "version": 2, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:27.531047+00:00", "snapshot": "\\x000000", "last_edge": null, "aborted_by": null, "started_at": null, "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2026-12-25T05:38:27.531047+00:00", "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2e1c-734c-b545-626828568d5a', '01a2abb5-2dca-7193-9b7f-27ba0ef16aec', '2126-12-25 05:38:27.484844+00', '2126-12-25 05:38:33.243458+00', '2026-12-25 05:38:27.611995+00', NULL, 1, 1, 500, 'the receiver answered 500', 'game.aborted', '{"id": "01a2abb5-2dca-7193-9b7f-27ba0ef16aec", "ply": 2, "mover": 1, "ending": 8, "public": false, "reason": "admin", "status": "aborted", "winner": null, "score_1": 0, "score_2": 0, "version": 4, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:27.484844+00:00", "snapshot": "\\x801000", "last_edge": 3, "aborted_by": null, "started_at": "2026-12-25T05:38:27.402403+00:00", "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2027-01-24T05:38:27.477849+00:00", "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-31a5-7311-9f0f-769bb6d09ad8', '01a2abb5-2db0-726f-a1f4-0b0b4868c5d6', '2126-12-25 05:38:28.389785+00', '2126-12-25 05:38:32.917386+00', '2026-12-25 05:38:28.427666+00', NULL, 1, 1, 500, 'the receiver answered 500', 'game.aborted', '{"id": "01a2abb5-2db0-726f-a1f4-0b0b4868c5d6", "ply": 0, "mover": 1, "ending": 12, "public": false, "reason": "no_show", "status": "aborted", "winner": null, "score_1": 0, "score_2": 0, "version": 2, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:28.376623+00:00", "snapshot": "\\x000000", "last_edge": null, "aborted_by": null, "started_at": "2026-12-25T05:38:27.376623+00:00", "remaining_ms_1": 1000, "remaining_ms_2": 1000, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2026-12-25T05:38:28.376623+00:00", "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-3b18-72f6-9e6c-2f56b796f00b', '01a2abb5-3b5d-737a-9401-e773662b7ed4', '01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2126-12-25 05:38:30.87789+00', NULL, '2026-12-25 05:38:31.055464+00', '2026-12-25 05:38:31.064245+00', 1, 1, 204, NULL, 'game.finished', '{"id": "01a2abb5-3b34-705e-8669-5f63c8b1fc1f", "ply": 4, "mover": 2, "ending": 15, "public": false, "reason": "completed", "status": "finished", "winner": 2, "score_1": 0, "score_2": 1, "version": 5, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:30.87789+00:00", "snapshot": "\\x6602", "last_edge": 0, "aborted_by": null, "started_at": "2026-12-25T05:38:30.836094+00:00", "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2027-01-24T05:38:30.868752+00:00", "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-3cb9-7249-a0d7-8687f70f2562', '01a2abb5-3cb9-7249-8c34-f92b40eceaff', '2126-12-25 05:38:31.225585+00', '2126-12-25 05:38:36.958494+00', '2026-12-25 05:38:31.258437+00', NULL, 1, 1, 500, 'the receiver answered 500', 'game.invited', '{"id": "01a2abb5-3cb9-7249-8c34-f92b40eceaff", "ply": 0, "kind": "human", "mover": 1, "rated": false, "public": false, "reason": null, "series": "01a2abb5-3cb9-7249-8c34-f92b40eceaff", "status": "waiting", "winner": null, "end_seq": null, "score_1": 0, "score_2": 0, "version": 1, "wake_at": "2026-12-26T05:38:31.225585+00:00", "box_cols": 2, "box_rows": 1, "deadline": "2026-12-26T05:38:31.225585+00:00", "ended_at": null, "snapshot": "\\x000000", "last_edge": null, "matchmade": false, "aborted_by": null, "created_at": "2026-12-25T05:38:31.225585+00:00", "first_seat": 1, "rematch_of": null, "started_at": null, "move_seconds": null, "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "initial_seconds": null, "rematch_game_id": null, "draw_declined_by": null, "increment_seconds": null, "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2dbf-7305-9fc4-78175f44f883', '01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', '2126-12-25 05:38:27.391773+00', '2126-12-25 05:38:57.773044+00', '2026-12-25 05:38:32.677827+00', NULL, 2, 2, 500, 'the receiver answered 500', 'game.invited', '{"id": "01a2abb5-2dbf-7305-8dd3-e1cc293b9df9", "ply": 0, "kind": "human", "mover": 1, "rated": false, "public": false, "reason": null, "series": "01a2abb5-2dbf-7305-8dd3-e1cc293b9df9", "status": "waiting", "winner": null, "end_seq": null, "score_1": 0, "score_2": 0, "version": 1, "wake_at": "2026-12-26T05:38:27.391773+00:00", "box_cols": 2, "box_rows": 1, "deadline": "2026-12-26T05:38:27.391773+00:00", "ended_at": null, "snapshot": "\\x000000", "last_edge": null, "matchmade": false, "aborted_by": null, "created_at": "2026-12-25T05:38:27.391773+00:00", "first_seat": 1, "rematch_of": null, "started_at": null, "move_seconds": null, "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "initial_seconds": null, "rematch_game_id": null, "draw_declined_by": null, "increment_seconds": null, "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2db9-733b-97b3-90582029dc9e', '01a2abb5-2db4-73ba-ab37-fc3793ab3db5', '2126-12-25 05:38:27.385827+00', '2126-12-25 05:39:01.224045+00', '2026-12-25 05:38:31.664501+00', NULL, 2, 2, 500, 'the receiver answered 500', 'game.aborted', '{"id": "01a2abb5-2db4-73ba-ab37-fc3793ab3db5", "ply": 0, "mover": 1, "ending": 6, "public": false, "reason": "cancelled", "status": "aborted", "winner": null, "score_1": 0, "score_2": 0, "version": 2, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:27.385827+00:00", "snapshot": "\\x000000", "last_edge": null, "aborted_by": 1, "started_at": "2026-12-25T05:38:27.380954+00:00", "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2027-01-24T05:38:27.380954+00:00", "rematch_offered_by": null}');
INSERT INTO public.deliveries VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '01a2abb5-2dc4-724f-b027-1d9b695352bb', '01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', '2126-12-25 05:38:27.396591+00', '2126-12-25 05:39:05.006983+00', '2026-12-25 05:38:32.677827+00', NULL, 2, 2, 500, 'the receiver answered 500', 'game.aborted', '{"id": "01a2abb5-2dbf-7305-8dd3-e1cc293b9df9", "ply": 0, "mover": 1, "ending": 7, "public": false, "reason": "declined", "status": "aborted", "winner": null, "score_1": 0, "score_2": 0, "version": 2, "wake_at": null, "deadline": null, "ended_at": "2026-12-25T05:38:27.396591+00:00", "snapshot": "\\x000000", "last_edge": null, "aborted_by": 2, "started_at": null, "remaining_ms_1": 0, "remaining_ms_2": 0, "draw_offered_by": null, "rematch_game_id": null, "draw_declined_by": null, "previous_deadline": "2026-12-26T05:38:27.391773+00:00", "rematch_offered_by": null}');
INSERT INTO public.game_totals VALUES ('infinity', 2, 3, true, 'human', 0, 1, 0, 0, 1, 0, 0, 0, 4, 230);
INSERT INTO public.game_totals VALUES ('2026-12-25', 2, 3, true, 'human', 0, 1, 0, 0, 1, 0, 0, 0, 4, 230);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, true, 'human', 0, 1, 0, 0, 1, 0, 0, 0, 2, 79);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, true, 'human', 0, 1, 0, 0, 1, 0, 0, 0, 2, 79);
INSERT INTO public.game_totals VALUES ('infinity', 1, 1, true, 'human', 0, 0, 1, 0, 1, 0, 0, 0, 1, 49);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 1, true, 'human', 0, 0, 1, 0, 1, 0, 0, 0, 1, 49);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'bot', 0, 0, 1, 0, 1, 0, 0, 0, 2, 151);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, false, 'bot', 0, 0, 1, 0, 1, 0, 0, 0, 2, 151);
INSERT INTO public.game_totals VALUES ('infinity', 1, 2, false, 'human', 5, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 2, false, 'human', 5, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 2, 2, false, 'human', 0, 1, 2, 1, 0, 1, 2, 1, 0, 2139);
INSERT INTO public.game_totals VALUES ('infinity', 2, 2, false, 'human', 0, 1, 2, 1, 0, 1, 2, 1, 0, 2139);
INSERT INTO public.game_totals VALUES ('infinity', 1, 1, false, 'imported', 0, 0, 1, 0, 1, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 1, false, 'imported', 0, 0, 1, 0, 1, 0, 0, 0, 1, 0);
INSERT INTO public.game_totals VALUES ('infinity', 1, 1, false, 'human', 0, 0, 1, 0, 1, 0, 0, 0, 1, 42);
INSERT INTO public.game_totals VALUES ('2026-12-25', 1, 1, false, 'human', 0, 0, 1, 0, 1, 0, 0, 0, 1, 42);
INSERT INTO public.games VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.815061+00', '2026-12-25 05:38:26.815061+00', '2026-12-25 05:38:27.045427+00', 1, NULL, NULL, 0, 0, 19, NULL, NULL, NULL, 2, 3, 1, 17, 1, 5, 1, 8, 1, NULL, NULL, NULL, NULL, true, false, true, 'human', 'finished', 'completed', '01a2abb5-2b7f-703d-81f1-6f14cd87aa79', NULL, '01a2abb5-3b68-7185-b708-0571d7771d58', '\x699569566615', '{"table": "7"}');
INSERT INTO public.games VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.104723+00', '2026-12-25 05:38:27.104723+00', '2026-12-25 05:38:27.183933+00', 2, NULL, NULL, 0, 0, 8, NULL, NULL, NULL, 1, 2, 2, 7, 2, 0, 2, 5, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'completed', '01a2abb5-2ca0-72d3-b56e-e48261594653', NULL, NULL, '\x699a02', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.196544+00', '2026-12-25 05:38:27.196544+00', '2026-12-25 05:38:27.245201+00', 3, NULL, NULL, 0, 0, 6, NULL, NULL, NULL, 1, 1, 1, 4, 2, 0, 1, 2, 2, NULL, NULL, NULL, NULL, true, false, false, 'human', 'finished', 'completed', '01a2abb5-2cfc-7220-ba50-1d2121c729b0', NULL, NULL, '\xa502', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', '2026-12-25 05:38:27.255879+00', '2026-12-25 05:38:27.255879+00', '2026-12-25 05:38:27.295452+00', 4, NULL, NULL, 0, 0, 5, NULL, NULL, NULL, 2, 2, 1, 3, 2, 0, 0, 7, 1, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'resignation', '01a2abb5-2d37-736f-8b0f-72f27972c4dd', NULL, NULL, '\x80401000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', '2026-12-25 05:38:27.391773+00', NULL, '2026-12-25 05:38:27.396591+00', 7, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, 2, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'declined', '01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3cb9-7249-8c34-f92b40eceaff', '2026-12-25 05:38:31.225585+00', NULL, NULL, NULL, '2126-12-26 05:38:31.225585+00', '2126-12-26 05:38:31.225585+00', 0, 0, 1, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'waiting', NULL, '01a2abb5-3cb9-7249-8c34-f92b40eceaff', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2d66-7097-85c9-46db6d7cd5aa', '2026-12-25 05:38:27.302151+00', '2026-12-25 05:38:27.302151+00', '2026-12-25 05:38:27.335437+00', 5, NULL, NULL, 0, 0, 6, NULL, NULL, NULL, 2, 2, 1, 2, 1, 0, 0, 0, NULL, NULL, NULL, NULL, 1, false, false, false, 'human', 'finished', 'agreement', '01a2abb5-2d66-7097-85c9-46db6d7cd5aa', NULL, NULL, '\x02004000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2dca-7193-9b7f-27ba0ef16aec', '2026-12-25 05:38:27.402403+00', '2026-12-25 05:38:27.402403+00', '2026-12-25 05:38:27.484844+00', 8, NULL, NULL, 0, 0, 4, NULL, NULL, NULL, 1, 2, 1, 2, 1, 0, 0, 3, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'admin', '01a2abb5-2dca-7193-9b7f-27ba0ef16aec', NULL, NULL, '\x801000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2db0-726f-a1f4-0b0b4868c5d6', '2026-12-25 05:38:27.376623+00', '2026-12-25 05:38:27.376623+00', '2026-12-25 05:38:28.376623+00', 12, NULL, NULL, 1000, 1000, 2, 1, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'no_show', '01a2abb5-2db0-726f-a1f4-0b0b4868c5d6', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', '2026-12-25 05:38:30.815735+00', '2026-12-25 05:38:30.815735+00', '2026-12-25 05:38:30.815735+00', 14, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 1, 1, 4, 2, 0, 1, 3, 2, NULL, NULL, NULL, NULL, false, false, false, 'imported', 'finished', 'completed', '01a2abb5-3b1f-72df-9e58-9ee27cef7d04', NULL, NULL, '\x9902', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.13784+00', '2026-12-25 05:38:31.13784+00', NULL, NULL, '2126-12-25 05:43:35.176249+00', '2126-12-25 05:43:31.13784+00', 305959, 303973, 9, NULL, 300, 2, 8, 8, 1, 5, 2, 0, 0, 111, NULL, NULL, 2, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2abb5-3c61-7348-94dd-f4daf2ba76f4', NULL, NULL, '\x00000000000000200000000000000000000040000040000000000040000000008000000000000000000000000000000000000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3cd3-72b4-b05f-25f13d58a938', '2026-12-25 05:38:31.251692+00', NULL, NULL, NULL, '2126-12-25 05:39:31.251692+00', '2126-12-25 05:39:31.251692+00', 0, 0, 1, NULL, NULL, NULL, 8, 8, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, true, true, false, 'human', 'waiting', NULL, '01a2abb5-3cd3-72b4-b05f-25f13d58a938', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2db4-73ba-ab37-fc3793ab3db5', '2026-12-25 05:38:27.380954+00', '2026-12-25 05:38:27.380954+00', '2026-12-25 05:38:27.385827+00', 6, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, 1, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'cancelled', '01a2abb5-2db4-73ba-ab37-fc3793ab3db5', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3bc2-7397-895b-e920a269bc0d', '2026-12-25 05:38:30.978919+00', '2026-12-25 05:38:30.978919+00', NULL, NULL, '2127-01-24 05:38:31.123774+00', '2127-01-24 05:38:30.978919+00', 0, 0, 3, NULL, NULL, NULL, 32, 32, 1, 2, 1, 0, 0, 762, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2abb5-3bc2-7397-895b-e920a269bc0d', NULL, NULL, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3cbf-706b-948f-b91189227190', '2026-12-25 05:38:31.231107+00', '2026-12-25 05:38:31.236093+00', NULL, NULL, '2127-01-24 05:38:31.236093+00', '2126-12-26 05:38:31.231107+00', 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2abb5-3cbf-706b-948f-b91189227190', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', '2026-12-25 05:38:27.540491+00', '2026-12-25 05:38:27.540491+00', '2026-12-25 05:38:27.586499+00', 9, NULL, NULL, 0, 0, 6, NULL, NULL, NULL, 2, 2, 1, 3, 2, 0, 0, 3, 2, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'timeout', '01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', NULL, NULL, '\x40400800', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2e23-7117-aff7-e06c43f039cb', '2026-12-25 05:38:27.491279+00', NULL, '2026-12-25 05:38:27.531047+00', 10, NULL, NULL, 0, 0, 2, NULL, NULL, NULL, 1, 2, 1, 0, 1, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'aborted', 'expired', '01a2abb5-2e23-7117-aff7-e06c43f039cb', NULL, NULL, '\x000000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.603177+00', '2026-12-25 05:38:27.603177+00', '2026-12-25 05:38:27.754054+00', 11, NULL, NULL, 0, 0, 8, NULL, NULL, NULL, 1, 2, 1, 7, 2, 0, 2, 4, 2, NULL, NULL, NULL, NULL, false, false, false, 'bot', 'finished', 'completed', '01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', NULL, NULL, '\x5a9a02', '{}');
INSERT INTO public.games VALUES ('01a2abb5-2d95-7288-adbe-bf735a9bdf28', '2026-12-25 05:38:27.349648+00', '2026-12-25 05:38:27.349648+00', '2026-12-25 05:38:29.369964+00', 13, NULL, NULL, 2000, 2000, 4, 2, NULL, NULL, 2, 2, 1, 2, 1, 0, 0, 3, 2, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'timeout', '01a2abb5-2d95-7288-adbe-bf735a9bdf28', NULL, NULL, '\x80000100', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3cda-7155-b399-d8000ecce43b', '2026-12-25 05:38:31.258341+00', '2026-12-25 05:38:31.258341+00', NULL, NULL, '2127-01-24 05:38:31.258341+00', '2127-01-24 05:38:31.258341+00', 0, 0, 1, NULL, NULL, NULL, 1, 1, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, 'human', 'active', NULL, '01a2abb5-3cda-7155-b399-d8000ecce43b', NULL, NULL, '\x0000', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2026-12-25 05:38:30.836094+00', '2026-12-25 05:38:30.836094+00', '2026-12-25 05:38:30.87789+00', 15, NULL, NULL, 0, 0, 5, NULL, NULL, NULL, 1, 1, 1, 4, 2, 0, 1, 0, 2, NULL, NULL, NULL, NULL, false, false, false, 'human', 'finished', 'completed', '01a2abb5-3b34-705e-8669-5f63c8b1fc1f', NULL, NULL, '\x6602', '{}');
INSERT INTO public.games VALUES ('01a2abb5-3b68-7185-b708-0571d7771d58', '2026-12-25 05:38:30.888389+00', '2026-12-25 05:38:30.888389+00', NULL, NULL, '2127-01-24 05:38:30.888389+00', '2127-01-24 05:38:30.888389+00', 0, 0, 1, NULL, NULL, NULL, 2, 3, 2, 0, 2, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, true, false, true, 'human', 'active', NULL, '01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '01a2abb5-2b7f-703d-81f1-6f14cd87aa79', NULL, '\x000000000000', '{"table": "7"}');
INSERT INTO public.games VALUES ('01a2abb5-3b76-7005-9fc4-a822947decd2', '2026-12-25 05:38:30.902005+00', '2026-12-25 05:38:30.902005+00', NULL, NULL, '2127-01-24 05:38:30.931077+00', '2127-01-24 05:38:30.931077+00', 0, 0, 3, NULL, NULL, NULL, 2, 2, 1, 2, 1, 0, 0, 3, NULL, NULL, NULL, NULL, NULL, false, false, false, 'bot', 'active', NULL, '01a2abb5-3b76-7005-9fc4-a822947decd2', NULL, NULL, '\x80100000', '{}');
INSERT INTO public.idempotency_keys VALUES ('\xffa2533a3b26fc56c8eeebbf83c4ccff75a51b7867d2e3b74755469747d2f27c', '\x74cd63a1826ae94c879c6c4cd1a4e43f92dc6fba73bb3ce029a2cd0f74968ec9', '01a2abb5-3cda-7155-b399-d8000ecce43b', '2126-12-26 05:38:31.258076+00');
INSERT INTO public.imports VALUES ('\xccad9331f4c3fd85ebfbb2d57dbe1b1e2d69922b9c1595982462a0d763f05b15', '01a2abb5-3b1f-72df-9e58-9ee27cef7d04');
INSERT INTO public.leaderboard_counts VALUES ('wins', 0, 0);
INSERT INTO public.leaderboard_counts VALUES ('wins', 1, 0);
INSERT INTO public.leaderboard_counts VALUES ('wins', 2, 2);
INSERT INTO public.leaderboard_entries VALUES ('wins', 1, 2, NULL);
INSERT INTO public.leaderboard_entries VALUES ('wins', 2, 2, NULL);
INSERT INTO public.ledger VALUES (true, 15, 'Asia/Tehran');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.842223+00', 1, 1, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.873335+00', 2, 2, 0, 2, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.883126+00', 3, 1, 2, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.892017+00', 4, 2, 0, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.900438+00', 5, 1, 0, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.909327+00', 6, 2, 0, 3, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.919186+00', 7, 1, 1, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.930954+00', 8, 2, 0, 1, 0, 1, false, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.942357+00', 9, 2, 2, 1, 0, 1, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.955752+00', 10, 1, 1, 0, 0, 1, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.967826+00', 11, 2, 0, 0, 0, 1, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.97967+00', 12, 1, 0, 0, 1, 1, false, true, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:26.991557+00', 13, 1, 1, 2, 1, 1, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.005185+00', 14, 2, 1, 3, 1, 1, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.017463+00', 15, 1, 1, 1, 3, 1, true, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.030399+00', 16, 1, 1, 2, 4, 1, true, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.045427+00', 17, 1, 2, 2, 5, 1, true, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.11939+00', 1, 2, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.132568+00', 2, 1, 0, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.143795+00', 3, 2, 0, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.154796+00', 4, 1, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.164563+00', 5, 2, 0, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.174104+00', 6, 1, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.183933+00', 7, 2, 0, 1, 0, 2, true, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.214425+00', 1, 1, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.225262+00', 2, 2, 0, 1, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.235265+00', 3, 1, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.245201+00', 4, 2, 0, 0, 0, 1, false, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', '2026-12-25 05:38:27.268694+00', 1, 1, 1, 1, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', '2026-12-25 05:38:27.278449+00', 2, 2, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', '2026-12-25 05:38:27.287909+00', 3, 1, 0, 1, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2d66-7097-85c9-46db6d7cd5aa', '2026-12-25 05:38:27.31291+00', 1, 1, 1, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2d66-7097-85c9-46db6d7cd5aa', '2026-12-25 05:38:27.322787+00', 2, 2, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2d95-7288-adbe-bf735a9bdf28', '2026-12-25 05:38:27.360601+00', 1, 1, 0, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2d95-7288-adbe-bf735a9bdf28', '2026-12-25 05:38:27.369964+00', 2, 2, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2dca-7193-9b7f-27ba0ef16aec', '2026-12-25 05:38:27.454549+00', 1, 1, 0, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2dca-7193-9b7f-27ba0ef16aec', '2026-12-25 05:38:27.477849+00', 2, 2, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', '2026-12-25 05:38:27.555372+00', 1, 1, 0, 1, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', '2026-12-25 05:38:27.564951+00', 2, 2, 1, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', '2026-12-25 05:38:27.57505+00', 3, 1, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.6138+00', 1, 1, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.618741+00', 2, 2, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.680058+00', 3, 1, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.68541+00', 4, 2, 0, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.744411+00', 5, 1, 0, 2, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.75098+00', 6, 2, 0, 1, 0, 1, false, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', '2026-12-25 05:38:27.754054+00', 7, 2, 0, 0, 0, 2, false, true, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', '2026-12-25 05:38:30.815735+00', 1, 1, 0, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', '2026-12-25 05:38:30.815735+00', 2, 2, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', '2026-12-25 05:38:30.815735+00', 3, 1, 0, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', '2026-12-25 05:38:30.815735+00', 4, 2, 0, 1, 0, 1, true, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2026-12-25 05:38:30.847467+00', 1, 1, 1, 0, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2026-12-25 05:38:30.857754+00', 2, 2, 0, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2026-12-25 05:38:30.868752+00', 3, 1, 0, 1, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', '2026-12-25 05:38:30.87789+00', 4, 2, 0, 0, 0, 1, false, true, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3b76-7005-9fc4-a822947decd2', '2026-12-25 05:38:30.914706+00', 1, 1, 0, 0, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3b76-7005-9fc4-a822947decd2', '2026-12-25 05:38:30.931077+00', 2, 2, 1, 1, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3bc2-7397-895b-e920a269bc0d', '2026-12-25 05:38:31.052374+00', 1, 1, 12, 25, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3bc2-7397-895b-e920a269bc0d', '2026-12-25 05:38:31.123774+00', 2, 2, 23, 26, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.153973+00', 1, 1, 0, 3, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.168607+00', 2, 2, 3, 6, 0, 0, false, false, 'h');
INSERT INTO public.moves VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.18059+00', 3, 1, 1, 6, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.192047+00', 4, 2, 6, 5, 0, 0, false, false, 'v');
INSERT INTO public.moves VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', '2026-12-25 05:38:31.203249+00', 5, 1, 4, 3, 0, 0, false, false, 'v');
INSERT INTO public.opening_totals VALUES ('2026-12-25', 2, 3, 1, 1, 'h', true, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 2, 3, 1, 1, 'h', true, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 2, 1, 0, 'h', true, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 1, 0, 'h', true, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 1, 0, 0, 'h', true, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 1, 0, 0, 'h', true, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 2, 2, 1, 1, 'v', false, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 2, 2, 1, 1, 'v', false, 'human', 1, 0, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 2, 2, 1, 2, 'v', false, 'human', 0, 0, 1);
INSERT INTO public.opening_totals VALUES ('infinity', 2, 2, 1, 2, 'v', false, 'human', 0, 0, 1);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 2, 2, 0, 1, 'v', false, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 2, 2, 0, 1, 'v', false, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 2, 1, 0, 'h', false, 'bot', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 2, 1, 0, 'h', false, 'bot', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 2, 2, 0, 2, 'v', false, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 2, 2, 0, 2, 'v', false, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 1, 0, 0, 'h', false, 'imported', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 1, 0, 0, 'h', false, 'imported', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('2026-12-25', 1, 1, 1, 0, 'h', false, 'human', 0, 1, 0);
INSERT INTO public.opening_totals VALUES ('infinity', 1, 1, 1, 0, 'h', false, 'human', 0, 1, 0);
INSERT INTO public.pair_totals VALUES (1, 2, '2026-12-25', 2, 3, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, 'infinity', 2, 3, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, '2026-12-25', 1, 2, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, 'infinity', 1, 2, 1, 0, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, '2026-12-25', 1, 1, 0, 1, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (1, 3, 'infinity', 1, 1, 0, 1, 0, true, 'human');
INSERT INTO public.pair_totals VALUES (2, 3, '2026-12-25', 2, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (2, 3, 'infinity', 2, 2, 1, 0, 0, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, '2026-12-25', 2, 2, 0, 1, 1, false, 'human');
INSERT INTO public.pair_totals VALUES (1, 2, 'infinity', 2, 2, 0, 1, 1, false, 'human');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 2, 3, 1, 0, 0, 5, 1, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (1, 'infinity', 2, 3, 1, 0, 0, 5, 1, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 2, 3, 0, 1, 0, 1, 5, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (2, 'infinity', 2, 3, 0, 1, 0, 1, 5, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 1, 0, 0, 2, 0, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 1, 0, 0, 2, 0, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 1, 2, 0, 1, 0, 0, 2, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (2, 'infinity', 1, 2, 0, 1, 0, 0, 2, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 1, 0, 1, 0, 0, 1, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 1, 0, 1, 0, 0, 1, true, true, true, 'human');
INSERT INTO public.player_totals VALUES (3, '2026-12-25', 1, 1, 1, 0, 0, 1, 0, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (3, 'infinity', 1, 1, 1, 0, 0, 1, 0, false, true, true, 'human');
INSERT INTO public.player_totals VALUES (3, '2026-12-25', 2, 2, 0, 1, 0, 0, 0, true, true, false, 'human');
INSERT INTO public.player_totals VALUES (3, 'infinity', 2, 2, 0, 1, 0, 0, 0, true, true, false, 'human');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 1, 2, 0, 1, 0, 0, 2, true, false, false, 'bot');
INSERT INTO public.player_totals VALUES (1, 'infinity', 1, 2, 0, 1, 0, 0, 2, true, false, false, 'bot');
INSERT INTO public.player_totals VALUES (1, '2026-12-25', 2, 2, 0, 1, 1, 0, 0, true, true, false, 'human');
INSERT INTO public.player_totals VALUES (1, 'infinity', 2, 2, 0, 1, 1, 0, 0, true, true, false, 'human');
INSERT INTO public.player_totals VALUES (2, '2026-12-25', 2, 2, 2, 0, 1, 0, 0, false, true, false, 'human');
INSERT INTO public.player_totals VALUES (2, 'infinity', 2, 2, 2, 0, 1, 0, 0, false, true, false, 'human');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (3, NULL, NULL, '2026-12-25 05:38:26.805186+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (2, 'omid/۴۳', 'امید‌علی "O''" 🎲', '2026-12-25 05:38:26.798169+00');
INSERT INTO public.players OVERRIDING SYSTEM VALUE VALUES (1, '42', 'سارا', '2026-12-25 05:38:26.785989+00');
INSERT INTO public.ratings VALUES (1, 1, '01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.045427+00', 1662.310894, 290.318964, 162.31089399999996, 2, 3);
INSERT INTO public.ratings VALUES (2, 1, '01a2abb5-2b7f-703d-81f1-6f14cd87aa79', '2026-12-25 05:38:27.045427+00', 1337.689106, 290.318964, -162.31089399999996, 2, 3);
INSERT INTO public.ratings VALUES (2, 2, '01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.183933+00', 1279.682801, 260.488763, -58.00630500000011, 1, 2);
INSERT INTO public.ratings VALUES (1, 2, '01a2abb5-2ca0-72d3-b56e-e48261594653', '2026-12-25 05:38:27.183933+00', 1720.317199, 260.488763, 58.00630500000011, 1, 2);
INSERT INTO public.ratings VALUES (1, 3, '01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.245201+00', 1569.031245, 236.840299, -151.28595400000017, 1, 1);
INSERT INTO public.ratings VALUES (3, 3, '01a2abb5-2cfc-7220-ba50-1d2121c729b0', '2026-12-25 05:38:27.245201+00', 1767.166716, 287.881915, 267.16671599999995, 1, 1);
INSERT INTO public.seats VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', 1, 1, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2b7f-703d-81f1-6f14cd87aa79', 2, 1, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', 2, 2, 1, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2ca0-72d3-b56e-e48261594653', 1, 2, 2, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', 1, 3, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', NULL, 4, 1, false, 'placed', 'Guest', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d37-736f-8b0f-72f27972c4dd', NULL, 4, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d66-7097-85c9-46db6d7cd5aa', 1, 5, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d66-7097-85c9-46db6d7cd5aa', 2, 5, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2db4-73ba-ab37-fc3793ab3db5', 1, 6, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2db4-73ba-ab37-fc3793ab3db5', 2, 6, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', 1, 7, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2dbf-7305-8dd3-e1cc293b9df9', 2, 7, 2, true, 'invited', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2dca-7193-9b7f-27ba0ef16aec', 1, 8, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2dca-7193-9b7f-27ba0ef16aec', 2, 8, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', 2, 9, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2cfc-7220-ba50-1d2121c729b0', 3, 3, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e54-71eb-a5c1-ecd1b17653e4', 3, 9, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e23-7117-aff7-e06c43f039cb', 1, 10, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e23-7117-aff7-e06c43f039cb', NULL, 10, 2, true, 'open', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', 1, 11, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2e93-70b1-b0cc-b23b1ef6368c', NULL, 11, 2, false, 'placed', NULL, 'hard');
INSERT INTO public.seats VALUES ('01a2abb5-2db0-726f-a1f4-0b0b4868c5d6', 1, 12, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2db0-726f-a1f4-0b0b4868c5d6', NULL, 12, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d95-7288-adbe-bf735a9bdf28', 1, 13, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-2d95-7288-adbe-bf735a9bdf28', 2, 13, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', NULL, 14, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b1f-72df-9e58-9ee27cef7d04', NULL, 14, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', NULL, 15, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b34-705e-8669-5f63c8b1fc1f', NULL, 15, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b68-7185-b708-0571d7771d58', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b68-7185-b708-0571d7771d58', 2, NULL, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b76-7005-9fc4-a822947decd2', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3b76-7005-9fc4-a822947decd2', NULL, NULL, 2, false, 'placed', NULL, 'expert');
INSERT INTO public.seats VALUES ('01a2abb5-3bc2-7397-895b-e920a269bc0d', NULL, NULL, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3bc2-7397-895b-e920a269bc0d', NULL, NULL, 2, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3c61-7348-94dd-f4daf2ba76f4', 2, NULL, 2, false, 'placed', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cb9-7249-8c34-f92b40eceaff', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cb9-7249-8c34-f92b40eceaff', 2, NULL, 2, true, 'invited', 'امید‌علی "O''" 🎲', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cbf-706b-948f-b91189227190', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cbf-706b-948f-b91189227190', NULL, NULL, 2, false, 'open', 'Joiner', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cd3-72b4-b05f-25f13d58a938', 1, NULL, 1, false, 'placed', 'سارا', NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cd3-72b4-b05f-25f13d58a938', NULL, NULL, 2, true, 'open', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cda-7155-b399-d8000ecce43b', NULL, NULL, 1, false, 'placed', NULL, NULL);
INSERT INTO public.seats VALUES ('01a2abb5-3cda-7155-b399-d8000ecce43b', NULL, NULL, 2, false, 'placed', NULL, NULL);
INSERT INTO public.standings VALUES (3, 1, 1, 0, 0, 1, 1767.166716, 287.881915, 0.060000858, '2026-12-25 05:38:27.245201+00', NULL);
INSERT INTO public.standings VALUES (1, 2, 2, 1, 0, 2, 1569.031245, 236.840299, 0.059999893, '2026-12-25 05:38:27.245201+00', NULL);
INSERT INTO public.standings VALUES (2, 2, 2, 1, 2, 2, 1279.682801, 260.488763, 0.059998921, '2026-12-25 05:38:27.183933+00', NULL);
INSERT INTO public.tokens VALUES ('\xc2ce8d3fb4a61548ec9db06c982deb21c766dbca3a63fe762c6b3359b32a02a3', 1, NULL, NULL, '2126-12-26 05:38:31.265708+00');
INSERT INTO public.tokens VALUES ('\x60ced683c5143279a112e38c646d59468f022868cf52c7df856628c6e5e52339', NULL, '01a2abb5-3c61-7348-94dd-f4daf2ba76f4', 2, '2126-12-26 05:38:31.271498+00');
INSERT INTO public.tokens VALUES ('\x268b4200127548fa380921c56dd336292359a18e5612605b63604e90ae787b0f', NULL, '01a2abb5-3c61-7348-94dd-f4daf2ba76f4', NULL, '2126-12-26 05:38:31.276701+00');
INSERT INTO public.webhooks VALUES ('01a2abb5-2b79-719a-a94a-05c16be16c3d', '2026-12-25 05:38:26.80941+00', 'http://127.0.0.1:18099/down', '\x4852f58c85ec94737f0b427339b374d72d06bff08b0d593edfdb4d878157c724', '{game.invited,game.aborted,game.rematch_offered}');
INSERT INTO public.webhooks VALUES ('01a2abb5-3b18-72f6-9e6c-2f56b796f00b', '2026-12-25 05:38:30.808758+00', 'http://127.0.0.1:18099/good', '\x58714e78a51d3f944cbe866775cb85cee33552e5061188f79aa94c2c749cc097', '{game.finished}');
SELECT pg_catalog.setval('public.players_key_seq', 35, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (webhook_id, id, game_id);
ALTER TABLE ONLY public.game_totals
    ADD CONSTRAINT game_totals_pkey PRIMARY KEY (day, box_rows, box_cols, kind, rated);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key_hash);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (identity);
ALTER TABLE ONLY public.leaderboard_counts
    ADD CONSTRAINT leaderboard_counts_pkey PRIMARY KEY (board, points);
ALTER TABLE ONLY public.leaderboard_entries
    ADD CONSTRAINT leaderboard_entries_pkey PRIMARY KEY (player, board);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_id, ply);
ALTER TABLE ONLY public.opening_totals
    ADD CONSTRAINT opening_totals_pkey PRIMARY KEY (box_rows, box_cols, day, orientation, "row", col, kind, rated);
ALTER TABLE ONLY public.pair_totals
    ADD CONSTRAINT pair_totals_pkey PRIMARY KEY (player, opponent, day, box_rows, box_cols, kind, rated);
ALTER TABLE ONLY public.player_totals
    ADD CONSTRAINT player_totals_pkey PRIMARY KEY (player, day, box_rows, box_cols, kind, rated, as_first, against_player);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_id_key UNIQUE (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, end_seq);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (game_id, seat);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE INDEX deliveries_by_age ON public.deliveries USING btree (created_at);
CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, next_attempt_at) WHERE (next_attempt_at IS NOT NULL);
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
CREATE INDEX player_totals_by_day ON public.player_totals USING btree (day) WHERE against_player;
CREATE INDEX ratings_by_time ON public.ratings USING btree (player, ended_at, end_seq);
CREATE INDEX seats_by_ending ON public.seats USING btree (player, end_seq) WHERE ((player IS NOT NULL) AND (end_seq IS NOT NULL));
CREATE UNIQUE INDEX seats_by_player ON public.seats USING btree (player, game_id) WHERE (player IS NOT NULL);
CREATE INDEX seats_in_play ON public.seats USING btree (player, game_id) WHERE ((player IS NOT NULL) AND (end_seq IS NULL));
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at);
CREATE INDEX tokens_by_game ON public.tokens USING btree (game_id) WHERE (game_id IS NOT NULL);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player) WHERE (player IS NOT NULL);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_player_fkey FOREIGN KEY (player) REFERENCES public.players(key);
