alter table games
    -- The scores that the record of a game with only a result gave.
    add column reported_score_1 integer,
    add column reported_score_2 integer,
    -- Whether it was imported after a later game of one of its players. It then moves no rating and no streak.
    add column out_of_order boolean not null default false;

-- Format 2 counted games with only a result under the reasons that it had guessed for them.
create view guessed_reasons as
select end_seq, ended_at, box_rows, box_cols, rated and not forfeit as rated, kind,
       (reason = 'completed')::int as completed, (reason = 'resignation')::int as resignation,
       (reason = 'timeout')::int as timeout, (reason = 'agreement')::int as agreement
from games where result_only and voided_at is null;

insert into backfills (task, next, last)
select 'game_totals', 1, last_end_seq from ledger
where exists (select from game_totals where result_only_wins + result_only_draws > 0);
