//! Recognising a graph that has been seen before.
//!
//! Joints are named by their surroundings, not by their place on the board. So a mirror image, a
//! rotation, or the same chains laid out another way mostly get the same key.

use super::graph::{FIRST_JOINT, Link};

/// The golden ratio's bits.
const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Room for the work, so that a key allocates nothing.
#[derive(Default)]
pub struct Shapes {
    names: Vec<[u64; 2]>,
}

impl Shapes {
    /// Graphs with the same key are the same game. `marked` has a bit for each of the first 64 ends
    /// that differs from the others in a way that `links` do not show.
    pub fn key(&mut self, links: &[Link], end_count: usize, marked: u64) -> u64 {
        const FIRST: usize = FIRST_JOINT as usize;
        self.names.clear();
        self.names.resize(end_count, [0; 2]);
        let names = &mut self.names[..];
        let mark = |end: usize| if end < 64 { marked >> end & 1 } else { 0 };
        for &Link { ends, coins } in links {
            let [one, other] = ends.map(usize::from);
            let kind =
                |end: usize| stir((coins as u64) << 3 | mark(end) << 2 | end.min(FIRST) as u64);
            names[one][0] = names[one][0].wrapping_add(kind(other));
            names[other][0] = names[other][0].wrapping_add(kind(one));
        }
        names[..FIRST].copy_from_slice(&[[1, 0], [2, 0]]);
        for &Link { ends, coins } in links {
            let [one, other] = ends.map(usize::from);
            names[one][1] = names[one][1].wrapping_add(stir(names[other][0] ^ coins as u64));
            names[other][1] = names[other][1].wrapping_add(stir(names[one][0] ^ coins as u64));
        }
        names[..FIRST].copy_from_slice(&[[1, 0], [2, 0]]);

        // No two ends may have the same name, which is what makes the key sound.
        let mut maybe_taken = 0_u128;
        for joint in FIRST..end_count {
            let [near, far] = names[joint];
            if near == 0 {
                continue;
            }
            let mut name = stir(near.wrapping_add(far).wrapping_add(mark(joint)));
            while maybe_taken >> (name >> 57) & 1 == 1
                && names[..joint].iter().any(|it| it[0] == name)
            {
                name = stir(name);
            }
            maybe_taken |= 1 << (name >> 57);
            names[joint][0] = name;
        }
        links.iter().fold(0, |key, link| {
            let [one, other] = link.ends.map(|end| names[usize::from(end)][0]);
            key.wrapping_add(stir(
                stir(one.min(other).rotate_left(23) ^ link.coins as u64) ^ one.max(other),
            ))
        })
    }
}

fn stir(bits: u64) -> u64 {
    let product = u128::from(bits ^ ODD >> 7) * u128::from(ODD);
    product as u64 ^ (product >> 64) as u64
}
