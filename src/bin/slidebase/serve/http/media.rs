//! What a body's headers say of it: its format and its charset.

use std::io::{self, BufRead, BufReader, Read};

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use slidebase::batch::Format;

use crate::serve::refusal::{Refusal, Result};

/// The most bytes that are decoded at a time.
const STEP: usize = 1 << 16;

pub struct Media {
    pub format: Format,
    /// `None` leaves the bytes as they are: they are UTF-8, or no known charset is named.
    charset: Option<&'static Encoding>,
}

impl Media {
    pub fn of(headers: &HeaderMap) -> Result<Self> {
        let unsupported = |cause| Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause));
        if !matches!(&*lower_case(headers, header::CONTENT_ENCODING), "" | "identity") {
            return unsupported("send the body uncompressed");
        }
        let content_type = lower_case(headers, header::CONTENT_TYPE);
        let mut parts = content_type.split(';').map(str::trim);
        let format = match parts.next().unwrap_or_default() {
            "text/csv" | "application/csv" => Format::Csv,
            "text/tab-separated-values" | "text/tsv" => Format::Tsv,
            kind if kind.contains("json") => Format::Json,
            kind if kind.starts_with("multipart/") => {
                return unsupported("send the file itself as the body, as curl --data-binary does");
            }
            _ => Format::Text,
        };
        let label = parts.find_map(|part| part.strip_prefix("charset=")).unwrap_or_default();
        let charset = Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes());
        Ok(Self { format, charset: charset.filter(|&charset| charset != UTF_8) })
    }

    /// The body, turned from its charset into UTF-8.
    pub fn decode<'a>(&self, body: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
        let Some(charset) = self.charset else { return Box::new(body) };
        let (body, decoder) = (BufReader::with_capacity(STEP, body), charset.new_decoder());
        // With a buffer of its own, the decoder always has room for a whole character.
        Box::new(BufReader::with_capacity(STEP, Decoded { body, decoder, has_ended: false }))
    }
}

fn lower_case(headers: &HeaderMap, name: HeaderName) -> String {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or("").to_ascii_lowercase()
}

/// Bytes that the charset does not have are an error, never a replacement character.
struct Decoded<R> {
    body: R,
    decoder: Decoder,
    has_ended: bool,
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended {
            let bytes = self.body.fill_buf()?;
            self.has_ended = bytes.is_empty();
            let (outcome, read, written) =
                self.decoder.decode_to_utf8_without_replacement(bytes, text, self.has_ended);
            self.body.consume(read);
            if let DecoderResult::Malformed(..) = outcome {
                let cause = format!("the text is not valid {}", self.decoder.encoding().name());
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
