//! What a body's headers say of it: its format, its compression and its charset.

use std::io::{BufReader, Read};

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_rw::DecodingReader;
use slidebase::batch::Format;

use crate::serve::refusal::{Refusal, Result};

pub struct Media {
    pub format: Format,
    pub is_gzip: bool,
    /// `None` leaves the bytes as they are: they are UTF-8, or no known charset is named.
    charset: Option<&'static Encoding>,
}

impl Media {
    pub fn of(headers: &HeaderMap) -> Result<Self> {
        let unsupported = |cause| Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause));
        let is_gzip = match &*lower_case(headers, header::CONTENT_ENCODING) {
            "" | "identity" => false,
            "gzip" | "x-gzip" => true,
            _ => return unsupported("send the body uncompressed, or compressed with gzip"),
        };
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
        Ok(Self { format, is_gzip, charset: charset.filter(|&charset| charset != UTF_8) })
    }

    /// The body as UTF-8. Bytes that are not valid in its charset are an error.
    pub fn decode<'a>(&self, body: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
        let Some(charset) = self.charset else { return Box::new(body) };
        Box::new(DecodingReader::new(
            BufReader::with_capacity(1 << 16, body),
            charset.new_decoder(),
        ))
    }
}

fn lower_case(headers: &HeaderMap, name: HeaderName) -> String {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or("").to_ascii_lowercase()
}
