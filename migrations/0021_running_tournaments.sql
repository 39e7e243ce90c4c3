alter table games add column first_move_seconds integer;

alter table tournaments
    add column first_move_seconds integer,
    add column check_in_seconds   integer,
    -- How often its ranks have changed since its end.
    add column revision           integer not null default 0,
    -- These two are set at the end. The digest tells whether a later voiding has changed a rank.
    add column winner_keys        bigint[],
    add column ranks_digest       text;

alter table entrants
    -- Null beside `withdrawn` stands for 'request'.
    add column withdrawn_because text,
    add column checked_in        boolean not null default false,
    -- Whether they have checked in, moved or resigned, or were following a game of theirs when it ended.
    -- Whoever was in a tournament that had started before this column counts as having come.
    add column has_come          boolean not null default true,
    add column following_until   timestamptz,
    -- 1 puts a player who never came below all others, and 2 a disqualified one below those.
    add column demotion          integer not null default 0;
alter table entrants alter column has_come set default false;
update entrants set has_come = false where tournament_id in (select id from tournaments where status = 'open');
update entrants e set withdrawn_because = 'no_show'
from pairings p join games g on g.id = p.game_id
where g.reason = 'timeout' and g.ply < 2 and e.withdrawn
  and e.tournament_id = p.tournament_id and e.seed = case g.winner when 1 then p.seed_2 else p.seed_1 end;

-- An arena is in the order of merit: the half points, less 2^24 for each step of demotion. The column
-- `half_points` of `arena_point_counts` and `arena_game_counts` holds that too, and they count every demoted player.
drop index entrants_by_rank;
create index entrants_by_rank on entrants (tournament_id, ((demotion << 24) - half_points), games, player);
create index entrants_not_come on entrants (tournament_id) where not has_come and demotion = 0;
create index pairings_by_game on pairings (game_id);

-- Whom the organiser has removed. Their own token cannot enter them again.
create table removals (
    tournament_id uuid not null,
    player        bigint not null,
    primary key (tournament_id, player)
);

-- Tournaments that must be looked at again. With `disqualified`, that player's games have yet to be voided.
create table tournament_tasks (
    tournament_id uuid not null,
    id            bigint generated always as identity,
    disqualified  bigint,
    reason        text,
    primary key (tournament_id, id)
);
insert into tournament_tasks (tournament_id) select id from tournaments where status = 'finished';
