-- The last $3 rated games of the player $1 before the number $2, oldest first. Each has the player's rating
-- after it, the opponent's before it, and whether it had been voided by that number.
select own.ended_at as "at!", own.rating as "rating!", own.deviation as "deviation!", g.winner, s.seat as "seat!: i16",
       (select end_seq <= $2 from voidings where game_id = own.game_id) is true as "is_voided!",
       other.rating as "opponent_rating?", other.deviation as "opponent_deviation?", other.ended_at as "opponent_at?"
from (select * from ratings where player = $1 and end_seq < $2 and not voided order by end_seq desc limit $3) as own
cross join lateral (select winner from games where id = own.game_id offset 0) as g
cross join lateral (select seat from seats where game_id = own.game_id and num_nulls(nullif(player, $1)) = 1 offset 0) as s
left join lateral (
    select * from ratings
    where player = (select player from seats where game_id = own.game_id and seat = 3 - s.seat) and end_seq < own.end_seq
    order by end_seq desc limit 1
) as other on true
order by own.end_seq
