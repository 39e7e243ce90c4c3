-- An erasure that is under way had left these for later.
delete from tokens t
where exists (select from erasures join seats s using (player) where (s.game_id, s.seat) = (t.game_id, t.seat));

-- The version at which each kind of event last happened, from which a player's stream reads its events.
-- They are null for what happened before these columns, which no stream has still to be told.
alter table games
    add column started_version bigint,
    add column turn_version bigint,
    add column ended_version bigint,
    add column voided_version bigint,
    add column rematch_offer_version bigint;

-- The version that each change made. The rows matter only to streams that are open.
truncate late_changes;
alter table late_changes add column version bigint not null;
create index late_changes_by_game on late_changes (game_id);
