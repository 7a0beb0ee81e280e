//! An object's fields, and the values deeper in it that a column's name is a path to.

use super::scan;
use crate::batch::read::columns::{Columns, Names, is_same_name};
use crate::batch::read::{Field, Settings};
use crate::batch::write::value::unescape;
use crate::error::Result;

pub(in crate::batch::read) struct Object<'a, 's> {
    fields: &'s [Field<'a>],
    /// Each path that leads somewhere, and the value there. They count as fields after the others.
    nested: Vec<(&'s str, &'a [u8])>,
}

impl<'a, 's> Object<'a, 's> {
    #[inline]
    pub fn new(fields: &'s [Field<'a>], settings: &'s Settings) -> Self {
        let options = settings.options;
        let names = [&options.start_column, &options.goal_column, &options.moves_column];
        let mut nested: Vec<(&str, _)> = Vec::new();
        for path in names.into_iter().flatten() {
            let is_new = member(fields, path).is_none() && nested.iter().all(|old| old.0 != path);
            if is_new && let Some(value) = follow(fields, path) {
                nested.push((path, value));
            }
        }
        Self { fields, nested }
    }

    #[inline]
    pub fn columns(&self, settings: &Settings) -> Result<Columns> {
        let name = |at: usize| match self.fields.get(at) {
            Some(field) => unescape(field.key),
            None => self.nested[at - self.fields.len()].0.as_bytes().into(),
        };
        Names { len: self.fields.len() + self.nested.len(), name }
            .columns(settings, settings.options.allows_missing())
    }

    /// A field's value as it was written.
    #[inline]
    pub fn value(&self, at: usize) -> &'a [u8] {
        self.fields.get(at).map_or_else(|| self.nested[at - self.fields.len()].1, |own| own.value)
    }
}

/// The value at a path such as `choices.0.text`. A key may hold dots: the longest comes first.
fn follow<'a>(members: &[Field<'a>], path: &str) -> Option<&'a [u8]> {
    member(members, path).or_else(|| {
        path.rmatch_indices('.').find_map(|(dot, _)| {
            let inner = member(members, &path[..dot]).filter(|json| b"{[".contains(&json[0]))?;
            let mut members = Vec::new();
            scan::members(inner, |key, value| members.push(Field { key, value })).ok()?;
            follow(&members, &path[dot + 1..])
        })
    })
}

/// The value of a key, spelt just so or else in any letter case; in a list, of a place from 0.
fn member<'a>(members: &[Field<'a>], name: &str) -> Option<&'a [u8]> {
    let found = if members.first()?.key.is_empty() {
        members.get(name.parse::<usize>().ok()?)
    } else {
        let exact = members.iter().rfind(|field| unescape(field.key) == name.as_bytes());
        exact.or_else(|| members.iter().find(|field| is_same_name(&unescape(field.key), name)))
    };
    found.map(|field| field.value)
}
