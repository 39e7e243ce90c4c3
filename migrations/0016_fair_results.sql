-- Whether it was resigned or lost on time before both seats had moved. Such a game counts as unrated.
-- Games that ended before this column keep their rating changes, so it is false for them.
alter table games add column forfeit boolean not null default false;

-- The games in which a player has offered a rematch since a game of theirs last began. An offer may
-- have been answered since.
create table rematch_offers (
    player  bigint not null,
    game_id uuid not null,
    primary key (player, game_id)
);
insert into rematch_offers
select player, game_id from games join seats on game_id = id and seat = rematch_offered_by
where player is not null;

-- Whether the `webhook-id` of an ending is made from what ended. A delivery from before this column may
-- have been sent under its own id already, and keeps that.
alter table deliveries add column has_derived_id boolean not null default false;
alter table deliveries alter column has_derived_id set default true;

-- Instances of format 1 did not know of `searches`, and left rows of games that wait no longer. Only
-- those instances used the index.
delete from searches where (select status from games where id = game_id) is distinct from 'waiting';
drop index games_searching;
