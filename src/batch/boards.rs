//! The boards of some inputs, one at a time, for work that is no batch of answers.
