//! A small table that is written all at once, such as the counts of `check --summary`.

use super::columns::Columns;
use super::invalid::write_object;
use crate::answer::ValueRef;
use crate::error::Result;
use crate::options::Format;

/// The first of the `lines` is the header.
pub(crate) fn write_table(lines: &[Vec<ValueRef>], format: Format) -> Result<Vec<u8>> {
    let (header, mut out) = (&lines[0], Vec::new());
    match format {
        Format::Text => write_aligned(lines, &mut out),
        Format::Csv | Format::Tsv => {
            let columns = Columns::new(header, if format == Format::Csv { b',' } else { b'\t' });
            lines.iter().for_each(|line| columns.write_line(line, None, &mut out));
        }
        Format::Json => {
            for line in &lines[1..] {
                write_object(&header.iter().cloned().zip(line.clone()).collect(), &mut out)?;
            }
        }
    }
    Ok(out)
}

/// Aligns the first column to the left, and the others to the right.
fn write_aligned(lines: &[Vec<ValueRef>], out: &mut Vec<u8>) {
    let word = |value: &ValueRef| match value {
        ValueRef::Absent => "-".into(),
        _ => String::from_utf8_lossy(&value.text()).replace(char::is_control, " "),
    };
    let lines: Vec<Vec<_>> = lines.iter().map(|line| line.iter().map(word).collect()).collect();
    let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    for line in &lines {
        out.extend(format!("{:1$}", line[0], widths[0]).bytes());
        for (word, width) in line.iter().zip(&widths).skip(1) {
            out.extend(format!("  {word:>width$}").bytes());
        }
        out.push(b'\n');
    }
}
