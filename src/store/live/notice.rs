//! What one instance tells the others of a change, and its form in a notification.

use crate::game::{GameId, MoveNotice, PlayerId, Time};
use crate::store::auth::tokens::SignOuts;
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use uuid::Uuid;

/// A short hash of a player's id. Two players may share one, which costs only a needless read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayerTag(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notice {
    pub game: GameId,
    /// 0 if nothing has changed, and the watchers of this game and these players must check their tokens.
    pub version: i64,
    pub players: [PlayerTag; 2],
    /// With this, an instance that has the version before needs no read.
    pub made: Option<(MoveNotice, SignOuts)>,
}

impl Notice {
    /// The player whose tokens have been revoked, if that is what this tells.
    pub fn signed_out(&self) -> Option<PlayerTag> {
        Some(self.players[0]).filter(|player| self.version == 0 && *player != PlayerTag::default())
    }
}

impl PlayerTag {
    /// FNV-1a, which is the same in every build. The default tag stands for no player.
    pub fn of(id: &PlayerId) -> Self {
        let hash = id
            .as_str()
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self(hash.max(1))
    }
}

pub(super) fn encode(notices: &[Notice]) -> String {
    let mut bytes = Vec::with_capacity(66 * notices.len());
    for Notice { game, version, players, made } in notices {
        bytes.extend(game.0.as_bytes());
        bytes.extend(version.to_be_bytes());
        bytes.extend(players.iter().flat_map(|tag| tag.0.to_be_bytes()));
        bytes.extend(made.map_or(u16::MAX, |(it, _)| it.edge_index).to_be_bytes());
        let numbers = made.map(|(it, sign_outs)| {
            [
                it.played_at.timestamp_micros(),
                it.deadline.timestamp_micros(),
                it.remaining_ms,
                sign_outs.0,
            ]
        });
        bytes.extend(numbers.into_iter().flatten().flat_map(i64::to_be_bytes));
    }
    BASE64_STANDARD_NO_PAD.encode(bytes)
}

/// As many notices as can be read.
pub(super) fn decode(text: &str) -> Vec<Notice> {
    let bytes = BASE64_STANDARD_NO_PAD.decode(text).unwrap_or_default();
    let mut rest = &bytes[..];
    std::iter::from_fn(|| next(&mut rest)).collect()
}

fn next(rest: &mut &[u8]) -> Option<Notice> {
    let game = GameId(Uuid::from_bytes(take(rest)?));
    let version = i64::from_be_bytes(take(rest)?);
    let players = [take(rest)?, take(rest)?].map(|bytes| PlayerTag(u32::from_be_bytes(bytes)));
    let made = match u16::from_be_bytes(take(rest)?) {
        u16::MAX => None,
        edge_index => {
            let [played_at, deadline, remaining_ms, sign_outs] =
                [take(rest)?, take(rest)?, take(rest)?, take(rest)?].map(i64::from_be_bytes);
            let (played_at, deadline) =
                (Time::from_timestamp_micros(played_at)?, Time::from_timestamp_micros(deadline)?);
            Some((
                MoveNotice { edge_index, played_at, deadline, remaining_ms },
                SignOuts(sign_outs),
            ))
        }
    };
    Some(Notice { game, version, players, made })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(*taken)
}
