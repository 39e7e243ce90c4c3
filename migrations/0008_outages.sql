-- Each time that no instance could store a move for over two seconds.
create table outages (
    ended_at   timestamptz primary key,
    began_at   timestamptz not null,
    -- What each game in play gets back for it.
    credit_ms  bigint not null,
    -- Games are credited when they are next loaded. Those before this id have yet to be loaded
    -- for that purpose; null once all have been.
    sweep_from uuid
);

alter table games
    -- The time given to this game's clock, for outages and on request.
    add column credited_ms bigint not null default 0,
    -- It is owed the outages that ended after this, or if this is null after `created_at`.
    add column credited_to timestamptz;
