-- Takes and frees the locks that a join or an ending needs beyond those of `update.sql`. A test fails if
-- a move or an ending writes a table that neither file names.
do $$ begin
    -- Its commit stores nothing, and must not hold the ledger while it waits for the disk.
    set local synchronous_commit = off;
    lock table players, seats, searches, lobby, late_changes, matchmade_aborts, rematch_offers, ledger,
               game_totals, opening_totals, player_totals, pair_totals, bot_totals, abort_totals, active_totals,
               standings, ratings, leaderboard_entries, leaderboard_counts,
               tournament_games, entrants, arena_meetings, arena_point_counts, arena_game_counts
        in row exclusive mode;
    perform from ledger for share;
end $$
