alter table tokens
    -- The app's own name for a member of its staff.
    add column staff text,
    drop constraint token_has_one_scope,
    add constraint token_has_one_scope check (
        num_nonnulls(player, game_id, staff) = 1 and (seat is null or game_id is not null)
    ) not valid;
create index tokens_by_staff on tokens (staff) where staff is not null;

-- 'infinity' lasts until it is lifted. One that has passed is cleared before a leaderboard is read.
alter table players add column suspended_until timestamptz;
create index players_suspended on players (suspended_until) where suspended_until is not null;

create or replace view leaderboard_due as
select entry.*
from (
    select 'wins' as board, player, wins::float8 as score, null::timestamptz as until from standings
    where wins + losses + draws > 0
    union all
    select 'rating', player, round(rating * 100) / 100, ranked_until from standings where ranked_until > now()
) as entry
where (select id is not null and suspended_until is null from players where key = entry.player);

-- How often a player has been taken off the leaderboards, or put back.
alter table ledger add column hidings bigint not null default 0;

create index players_by_name on players ((
left(translate(
    regexp_replace(normalize(name, nfkd), '[ \u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u200b-\u200f]', '', 'g'),
    'ABCDEFGHIJKLMNOPQRSTUVWXYZÆŒÞẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄЅІЈЉЊЋЏҐӘҒҚҢӨҰҮҺҲҶԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖØøŁłĐđıςƏ' ||
        U&'\064a\0649\06d2\0643\06aa\0629\06d5\06c1\06be\0671\0660\06f0\0661\06f1\0662\06f2\0663\06f3\0664\06f4\0665\06f5\0666\06f6\0667\06f7\0668\06f8\0669\06f9',
    'abcdefghijklmnopqrstuvwxyzæœþßαβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмнопрстуфхцчшщъыьэюяєѕіјљњћџґәғқңөұүһҳҷաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆoollddiσə' ||
        U&'\06cc\06cc\06cc\06a9\06a9\0647\0647\0647\0647\062700112233445566778899'
), 200) collate "C"
), key) where name is not null;

-- What the key and staff have done. `staff` is null for the key.
create table audit_log (
    id            bigint generated always as identity primary key,
    at            timestamptz not null default clock_timestamp(),
    staff         text,
    action        text not null,
    player        bigint,
    game_id       uuid,
    tournament_id uuid,
    reason        text
);
create index audit_log_by_staff on audit_log (staff, id) where staff is not null;
create index audit_log_by_player on audit_log (player, id) where player is not null;
create index audit_log_by_game on audit_log (game_id, id) where game_id is not null;
create index audit_log_by_tournament on audit_log (tournament_id, id) where tournament_id is not null;
