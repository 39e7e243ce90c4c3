//! Recognising a graph that has been seen before.
//!
//! Joints are named by their surroundings, not by their place on the board. So a mirror image, a
//! rotation, or the same chains laid out another way mostly get the same key.

use super::graph::{FIRST_JOINT, Graph, Link};

pub struct Shape {
    /// Graphs with the same key are the same game.
    pub key: u64,
    /// No two ends have the same name, which is what makes the key sound.
    names: Vec<u64>,
}

impl Shape {
    pub fn of(graph: &Graph) -> Self {
        let first = usize::from(FIRST_JOINT);
        let mut names = vec![0_u64; graph.end_count];
        let mut before = names.clone();
        for _ in 0..2 {
            names[..first].copy_from_slice(&[1, 2]);
            before.copy_from_slice(&names);
            for &Link { ends, coins } in &graph.links {
                let [one, other] = ends.map(usize::from);
                names[one] = names[one].wrapping_add(mix(before[other], coins));
                names[other] = names[other].wrapping_add(mix(before[one], coins));
            }
        }
        names[..first].copy_from_slice(&[1, 2]);
        for joint in first..names.len() {
            // Zero is a joint that is gone.
            while names[joint] != 0 && names[..joint].contains(&names[joint]) {
                names[joint] = mix(names[joint], -1);
            }
        }
        let mut shape = Self { key: 0, names };
        shape.key = graph.links.iter().fold(0, |key, link| key.wrapping_add(shape.name(*link)));
        shape
    }

    /// Links with the same name are the same move.
    pub fn name(&self, link: Link) -> u64 {
        let [one, other] = link.ends.map(|end| self.names[usize::from(end)]);
        mix(one.min(other).rotate_left(23) ^ one.max(other).wrapping_mul(ODD), link.coins)
    }
}

/// The golden ratio's bits.
const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

fn mix(name: u64, coins: i16) -> u64 {
    let fold = |bits: u64| {
        let product = u128::from(bits) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(name ^ u64::from(coins.cast_unsigned()) << 40 ^ ODD >> 7) ^ ODD >> 3)
}
