alter table games
    -- Whether it is shown in the lobby while it waits.
    add column listed       boolean not null default false,
    -- How far from its player's rating a search began by looking.
    add column rating_range integer;

-- An index of the listed games that wait.
create table lobby (game_id uuid primary key);

-- The searcher's rating, and how far from it a partner's may be at `since`.
alter table searches
    add column rating       double precision not null default 1500,
    add column rating_range integer,
    add column since        timestamptz not null default now();
create index searches_by_rating on searches (terms, rating);

-- Recent changes to games that had ended before. A player's stream looks here for what it was not told.
create table late_changes (
    at      timestamptz not null,
    game_id uuid not null,
    primary key (at, game_id)
);

-- One row, which counts the times that a player's tokens were revoked. A move's commit reads it, and
-- its watchers need not look their tokens up again unless it has changed.
create table sign_outs (count bigint not null);
create unique index sign_outs_has_one_row on sign_outs ((true));
insert into sign_outs values (0);
