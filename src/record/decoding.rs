//! From a file's bytes to its text.

use super::bad;
use encoding_rs::{Decoder, DecoderResult, Encoding};
use std::io::{self, BufRead, BufReader, Read};

/// A file in UTF-8, with `\n` at the end of every line. Unreadable bytes are an error that holds a `BadRecord`.
pub struct Decoded<R> {
    bytes: BufReader<R>,
    /// `None` once the file has ended.
    decoder: Option<Decoder>,
    text: String,
    consumed: usize,
    line: usize,
    /// Whether the text so far ended with `\r`, whose `\n` may be still to come.
    follows_return: bool,
}

impl<R: Read> Decoded<R> {
    /// A byte-order mark overrules `encoding`.
    pub fn new(bytes: R, encoding: &'static Encoding) -> Self {
        let (bytes, decoder) = (BufReader::new(bytes), Some(encoding.new_decoder()));
        Self { bytes, decoder, text: String::new(), consumed: 0, line: 1, follows_return: false }
    }

    fn decode_more(&mut self, mut decoder: Decoder) -> io::Result<()> {
        let bytes = self.bytes.fill_buf()?;
        let (mut text, is_last) = (String::with_capacity(4 * bytes.len() + 16), bytes.is_empty());
        let (outcome, read) =
            decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        self.bytes.consume(read);

        let new = text.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(&text);
        // Old programs end a file with Ctrl-Z.
        let new = new.trim_end_matches('\u{1A}');
        self.text = if new.contains('\r') {
            new.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            new.to_owned()
        };
        self.consumed = 0;
        self.follows_return = text.ends_with('\r') || self.follows_return && text.is_empty();

        // No text has a NUL, but UTF-16 that is read as UTF-8 has many.
        let nul = self.text.find('\0');
        self.line += self.text[..nul.unwrap_or(self.text.len())].matches('\n').count();
        if nul.is_some() || matches!(outcome, DecoderResult::Malformed(..)) {
            let cause = format!(
                "is not {} text; name the file's encoding with --encoding or encoding=, such as windows-1256, \
                 windows-1252, gbk or utf-16le",
                decoder.encoding().name()
            );
            return Err(io::Error::other(bad(format!("line {}", self.line), cause)));
        }
        self.decoder = Some(decoder).filter(|_| !is_last);
        Ok(())
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.consumed == self.text.len()
            && let Some(decoder) = self.decoder.take()
        {
            self.decode_more(decoder)?;
        }
        let read = (&self.text.as_bytes()[self.consumed..]).read(buffer)?;
        self.consumed += read;
        Ok(read)
    }
}

/// The encoding that has this WHATWG label.
pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("must be the name of an encoding, such as utf-8, windows-1256, windows-1252 or gbk")
}
