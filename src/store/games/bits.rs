//! Numbers of 1 to 64 bits, laid end to end from the highest bit of each byte.

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// Its lowest `pending_bits` do not yet fill a byte.
    pending: u128,
    pending_bits: u32,
}

impl BitWriter {
    /// Appends the lowest `width` bits of `value`.
    pub fn write(&mut self, value: u64, width: u32) {
        self.pending = self.pending << width | u128::from(value & mask(width));
        self.pending_bits += width;
        while self.pending_bits >= 8 {
            self.pending_bits -= 8;
            self.bytes.push((self.pending >> self.pending_bits) as u8);
        }
    }

    /// The last byte is padded with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.write(0, 7);
        self.bytes
    }
}

/// Past the end it reads zeros.
pub struct BitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// Its lowest `pending_bits` are not yet read.
    pending: u128,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), pending: 0, pending_bits: 0 }
    }

    pub fn read(&mut self, width: u32) -> u64 {
        while self.pending_bits < width {
            self.pending = self.pending << 8 | u128::from(*self.bytes.next().unwrap_or(&0));
            self.pending_bits += 8;
        }
        self.pending_bits -= width;
        (self.pending >> self.pending_bits) as u64 & mask(width)
    }

    /// Reads a number in two's complement.
    pub fn read_signed(&mut self, width: u32) -> i64 {
        (self.read(width) << (64 - width)).cast_signed() >> (64 - width)
    }
}

const fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extremes_of_every_width_come_back() {
        let extremes =
            |width: u32| [i64::MIN, -1, 0, i64::MAX].map(|it| (it >> (64 - width), width));
        let numbers: Vec<_> = (1..=64).flat_map(extremes).chain([(-1, 3)]).collect();
        let mut writer = BitWriter::default();
        numbers.iter().for_each(|(value, width)| writer.write(value.cast_unsigned(), *width));
        let bytes = writer.into_bytes();
        assert_eq!((bytes.len(), bytes.last()), (4 * 2080 / 8 + 1, Some(&0b1110_0000)));
        let mut reader = BitReader::new(&bytes);
        for (value, width) in numbers {
            assert_eq!(reader.read_signed(width), value);
        }
    }
}
