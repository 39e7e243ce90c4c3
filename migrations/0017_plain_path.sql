-- It counts every commit that revokes tokens, also for a seat that a player has taken from a guest.
alter table sign_outs rename to revocations;
alter index sign_outs_has_one_row rename to revocations_has_one_row;

-- An erasure that is under way had left these for later.
delete from tokens t
where exists (select from erasures join seats s using (player) where (s.game_id, s.seat) = (t.game_id, t.seat));
