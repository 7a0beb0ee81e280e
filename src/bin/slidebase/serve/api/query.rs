//! A request's parameters.

use std::borrow::Cow;

use axum::http::Uri;
use slidebase::request::Options;

use super::parameters::{DETAILS, Parameter, ValueType};
use super::routes::Route;
use crate::serve::refusal::{Refusal, Result};

pub struct Query {
    pub options: Options,
    given: Vec<(&'static str, String)>,
}

impl Query {
    /// Rejects unknown parameters, so that a typo cannot silently change an answer.
    pub fn read(route: &Route, uri: &Uri) -> Result<Self> {
        let mut query = Self { options: Options::default(), given: Vec::new() };
        for (name, value) in pairs(uri) {
            query.add(find(route, &name)?, value.into_owned())?;
        }
        match route.required.iter().find(|parameter| query.get(parameter).is_none()) {
            Some(missing) => Err(parameter_error("missing", missing)),
            None => Ok(query),
        }
    }

    fn add(&mut self, parameter: &Parameter, value: String) -> Result<()> {
        let name = parameter.name;
        if self.get(parameter).is_some() {
            return Err(parameter_error("duplicate", parameter));
        }
        if parameter.kind == ValueType::Switch && value.parse::<bool>().is_err() {
            return Err(Refusal::bad_request(format!("{name}: write `true` or `false`")));
        }
        if parameter.is_option {
            self.options.set(name, &value)?;
        }
        self.given.push((name, value));
        Ok(())
    }

    pub fn get(&self, parameter: &Parameter) -> Option<&str> {
        self.given.iter().find(|(name, _)| *name == parameter.name).map(|(_, value)| &**value)
    }

    /// The value of a parameter that the route requires.
    pub fn text(&self, parameter: &Parameter) -> &str {
        self.get(parameter).unwrap_or_default()
    }

    pub fn is_on(&self, switch: &Parameter) -> bool {
        self.get(switch) == Some("true")
    }
}

/// Whether the query has `details=true`. This works even if the rest of the query is invalid.
pub fn wants_details(uri: &Uri) -> bool {
    pairs(uri).any(|(name, value)| name == DETAILS.name && value == "true")
}

fn pairs(uri: &Uri) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
    form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
}

/// Looks up a parameter by name. Underscores count as dashes: `keep_going` is `keep-going`.
fn find(route: &Route, name: &str) -> Result<&'static Parameter> {
    let dashed = name.replace('_', "-");
    route.parameters().find(|parameter| parameter.name == dashed).ok_or_else(|| {
        let known: Vec<_> = route.parameters().map(|parameter| parameter.name).collect();
        let known = known.join("`, `");
        Refusal::bad_request(format!("unknown parameter `{name:.40}`, expected one of `{known}`"))
    })
}

fn parameter_error(problem: &str, parameter: &Parameter) -> Refusal {
    Refusal::bad_request(format!("{problem} parameter `{}`", parameter.name))
}
