//! The table of `summary`: for each file of answers, how often each verdict was given.

use crate::batch::write::value::Value;
use crate::batch::{Format, Summary};
use crate::error::Result;
use crate::grade::Verdict;
use crate::request::Field;

/// One row for each summary. Without `names` there is one, for the whole run.
pub(super) fn table(
    names: &[String],
    summaries: &[Summary],
    format: Format,
    has_errors: bool,
) -> Result<Vec<u8>> {
    let columns = [Field::Answers.as_str(), "questions"].into_iter();
    let columns =
        columns.chain(Verdict::ALL.map(Verdict::as_str)).chain(has_errors.then_some("errors"));
    let header: Vec<_> = columns.map(text).collect();
    let rows = summaries.iter().enumerate().map(|(at, summary)| {
        let counts =
            [summary.questions].into_iter().chain(summary.verdicts).chain([summary.errors]);
        let name = names.get(at).map_or(Value::Empty, |name| text(name));
        let counts = counts.map(|count| Value::Number(count.into()));
        [name].into_iter().chain(counts).take(header.len()).collect()
    });
    let lines: Vec<Vec<_>> = [header.clone()].into_iter().chain(rows).collect();
    let mut out = Vec::new();
    match format {
        Format::Text => write_aligned(&lines, &mut out),
        Format::Csv => write_delimited(&lines, b',', &mut out),
        Format::Tsv => write_delimited(&lines, b'\t', &mut out),
        Format::Json => {
            lines[1..].iter().try_for_each(|row| write_object(&header, row, &mut out))?
        }
    }
    Ok(out)
}

fn text(text: &str) -> Value<'_> {
    Value::Text(text.as_bytes().into())
}

fn write_aligned(lines: &[Vec<Value>], out: &mut Vec<u8>) {
    let word = |value: &Value| match value {
        Value::Empty => "-".into(),
        _ => String::from_utf8_lossy(&value.text()).replace(char::is_control, " "),
    };
    let lines: Vec<Vec<_>> = lines.iter().map(|line| line.iter().map(word).collect()).collect();
    let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    for line in &lines {
        out.extend(format!("{:1$}", line[0], widths[0]).bytes());
        for (count, width) in line.iter().zip(&widths).skip(1) {
            out.extend(format!("  {count:>width$}").bytes());
        }
        out.push(b'\n');
    }
}

fn write_delimited(lines: &[Vec<Value>], delimiter: u8, out: &mut Vec<u8>) {
    for line in lines {
        for (at, value) in line.iter().enumerate() {
            value.write_field(delimiter, out);
            out.push(if at + 1 < line.len() { delimiter } else { b'\n' });
        }
    }
}

fn write_object(keys: &[Value], values: &[Value], out: &mut Vec<u8>) -> Result<()> {
    for (at, (key, value)) in keys.iter().zip(values).enumerate() {
        out.push(if at == 0 { b'{' } else { b',' });
        key.write_json(out)?;
        out.push(b':');
        value.write_json(out)?;
    }
    out.extend_from_slice(b"}\n");
    Ok(())
}
