//! What one instance tells the others.

use crate::game::{GameId, MoveNotice, PlayerId};
use crate::store::auth::tokens::{Revocations, TokenHash};
use serde::{Deserialize, Serialize};

/// A short hash of a player's id. Two players may share one, which costs only a needless read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerTag(u32);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Notice {
    /// A game, its new version, its players, and the move if that is an ordinary one, which can be replayed.
    Changed(GameId, i64, [Option<PlayerTag>; 2], Option<(MoveNotice, Revocations)>),
    Revoked(TokenHash),
}

impl PlayerTag {
    /// FNV-1a, which is the same in every build.
    pub fn of(id: &PlayerId) -> Self {
        let hash = id
            .as_str()
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self(hash)
    }
}
