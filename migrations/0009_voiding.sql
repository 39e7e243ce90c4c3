alter table games
    -- Whether a seat may not abort it, and loses on time at any ply.
    add column strict              boolean not null default false,
    add column rematch_declined_by smallint,
    add column voided_at           timestamptz,
    add column void_reason         text;

-- Each voiding takes a number from `ledger`, and so has its own place in the order of endings.
create table voidings (
    game_id uuid primary key,
    end_seq bigint not null unique
);

alter table game_totals add column voided bigint not null default 0;

-- A row that gives a voided game's change back. Its `end_seq` and `ended_at` are the voiding's.
alter table ratings add column voided boolean not null default false;

-- How many winning streaks of each length the player has had, so that the best is known again when
-- a win is voided. It is empty for wins from before this column, until a voiding or a rebuild needs it.
alter table standings add column streaks jsonb not null default '{}';

-- A player whose games have all been voided is on no leaderboard.
create or replace view leaderboard_due as
select entry.*
from (
    select 'wins' as board, player, wins::float8 as score, null::timestamptz as until from standings
    where wins + losses + draws > 0
    union all
    select 'rating', player, round(rating * 100) / 100, ranked_until from standings where ranked_until > now()
) as entry
where (select id from players where key = entry.player) is not null;
