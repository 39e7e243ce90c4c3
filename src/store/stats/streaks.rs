//! Reading a player's results one by one, for the streaks that a voiding changes.

use crate::game::{Run, Streaks};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};

/// Most runs of wins are short, so pages begin small and double.
const FIRST_PAGE: i64 = 8;
const LARGEST_PAGE: i64 = 4096;

/// A player's finished games against other players, less those out of order and those voided up to the number `as_of`.
pub struct Results {
    pub player: PlayerKey,
    pub as_of: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Earlier,
    Later,
}

impl Results {
    /// The wins on either side of the game whose ending has this number.
    pub async fn run_around(&self, connection: &mut Connection, end_seq: i64) -> Result<Run> {
        let (mut before, mut after) = (0, 0);
        let count = |wins: &mut i32, won| {
            *wins += i32::from(won);
            won
        };
        self.walk(connection, end_seq, Direction::Earlier, |won| count(&mut before, won)).await?;
        let is_current =
            self.walk(connection, end_seq, Direction::Later, |won| count(&mut after, won)).await?;
        Ok(Run { before, after, is_current })
    }

    /// Works out all the player's streaks by reading every game. `all_wins` includes the wins that were out of order.
    pub async fn all_streaks(&self, connection: &mut Connection, all_wins: i32) -> Result<Streaks> {
        let (mut streaks, mut wins) = (Streaks::default(), 0);
        let add = |won| {
            streaks.add(won, wins);
            wins += i32::from(won);
            true
        };
        self.walk(connection, 0, Direction::Later, add).await?;
        streaks.add_out_of_order(all_wins - wins, wins);
        Ok(streaks)
    }

    /// Tells `go_on` whether each game beyond `from` was won, for as long as it returns true. Returns
    /// whether the games ran out.
    async fn walk(
        &self,
        connection: &mut Connection,
        mut from: i64,
        direction: Direction,
        mut go_on: impl FnMut(bool) -> bool,
    ) -> Result<bool> {
        let mut limit = FIRST_PAGE;
        loop {
            // `won` is null for a game that does not count.
            let page = sqlx::query!(
                r#"select s.end_seq as "end_seq!", (
                       select winner is not distinct from s.seat from games g
                       where id = s.game_id and status = 'finished' and not out_of_order
                         and (select player from seats where game_id = g.id and seat = 3 - s.seat) is not null
                         and (voided_at is null or (select end_seq from voidings where game_id = g.id) > $5)
                   ) as won
                   from (
                       (select * from seats where $3 and player = $1 and end_seq > $2 and end_seq < $5
                        order by end_seq limit $4)
                       union all
                       (select * from seats where not $3 and player = $1 and end_seq < $2
                        order by end_seq desc limit $4)
                   ) as s
                   order by abs(s.end_seq - $2)"#,
                self.player.0,
                from,
                direction == Direction::Later,
                limit,
                self.as_of,
            )
            .fetch_all(&mut *connection)
            .await?;
            if !page.iter().filter_map(|game| game.won).all(&mut go_on) {
                return Ok(false);
            }
            match page.last() {
                Some(last) if page.len() as i64 == limit => from = last.end_seq,
                _ => return Ok(true),
            }
            limit = LARGEST_PAGE.min(limit * 2);
        }
    }
}
