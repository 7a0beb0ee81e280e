//! The calls of rayon that the library makes, done in order on the calling thread.
//!
//! WebAssembly has no other thread, and rayon's scheduler would be a twentieth of the module. If the
//! library comes to use another call, the module fails to compile until it is added here.

use std::convert::Infallible;
use std::iter::Sum;
use std::ops::Range;
use std::slice::{Chunks, ChunksMut, Iter};

pub mod prelude {
    pub use crate::{IntoParallelIterator, ParallelSlice};
}

pub struct ThreadPool;

impl ThreadPool {
    pub fn install<T>(&self, job: impl FnOnce() -> T) -> T {
        job()
    }
}

#[derive(Default)]
pub struct ThreadPoolBuilder;

impl ThreadPoolBuilder {
    pub fn new() -> Self {
        Self
    }

    pub fn num_threads(self, _: usize) -> Self {
        self
    }

    pub fn build(self) -> Result<ThreadPool, Infallible> {
        Ok(ThreadPool)
    }
}

pub fn current_thread_index() -> Option<usize> {
    None
}

pub trait ParallelSlice<T> {
    fn par_iter(&self) -> Serial<Iter<'_, T>>;
    fn par_chunks(&self, len: usize) -> Serial<Chunks<'_, T>>;
    fn par_chunks_mut(&mut self, len: usize) -> Serial<ChunksMut<'_, T>>;
}

impl<T> ParallelSlice<T> for [T] {
    fn par_iter(&self) -> Serial<Iter<'_, T>> {
        Serial(self.iter())
    }

    fn par_chunks(&self, len: usize) -> Serial<Chunks<'_, T>> {
        Serial(self.chunks(len))
    }

    fn par_chunks_mut(&mut self, len: usize) -> Serial<ChunksMut<'_, T>> {
        Serial(self.chunks_mut(len))
    }
}

pub trait IntoParallelIterator {
    type Item;

    fn into_par_iter(self) -> Serial<impl Iterator<Item = Self::Item>>;
}

impl IntoParallelIterator for Range<usize> {
    type Item = usize;

    fn into_par_iter(self) -> Serial<impl Iterator<Item = usize>> {
        Serial(self)
    }
}

impl<A: Iterator, B: Iterator, C: Iterator> IntoParallelIterator
    for (Serial<A>, Serial<B>, Serial<C>)
{
    type Item = (A::Item, B::Item, C::Item);

    fn into_par_iter(self) -> Serial<impl Iterator<Item = Self::Item>> {
        self.0.zip(self.1).zip(self.2).map(|((a, b), c)| (a, b, c))
    }
}

/// A plain iterator, with the methods of a parallel one.
pub struct Serial<I>(I);

impl<I: Iterator> IntoIterator for Serial<I> {
    type Item = I::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self.0
    }
}

impl<T, I: Iterator<Item = T>> Serial<I> {
    pub fn with_max_len(self, _: usize) -> Self {
        self
    }

    pub fn step_by(self, step: usize) -> Serial<impl Iterator<Item = T>> {
        Serial(self.0.step_by(step))
    }

    pub fn enumerate(self) -> Serial<impl Iterator<Item = (usize, T)>> {
        Serial(self.0.enumerate())
    }

    pub fn zip<U>(
        self,
        other: impl IntoIterator<Item = U>,
    ) -> Serial<impl Iterator<Item = (T, U)>> {
        Serial(self.0.zip(other))
    }

    pub fn map<U>(self, each: impl FnMut(T) -> U) -> Serial<impl Iterator<Item = U>> {
        Serial(self.0.map(each))
    }

    pub fn map_init<S, U>(
        self,
        init: impl Fn() -> S,
        each: impl Fn(&mut S, T) -> U,
    ) -> Serial<impl Iterator<Item = U>> {
        let mut state = init();
        self.map(move |item| each(&mut state, item))
    }

    pub fn filter_map<U>(self, each: impl Fn(T) -> Option<U>) -> Serial<impl Iterator<Item = U>> {
        Serial(self.0.filter_map(each))
    }

    pub fn find_map_first<U>(mut self, each: impl Fn(T) -> Option<U>) -> Option<U> {
        self.0.find_map(each)
    }

    pub fn for_each(self, each: impl Fn(T)) {
        self.0.for_each(each);
    }

    pub fn reduce(self, identity: impl Fn() -> T, join: impl Fn(T, T) -> T) -> T {
        self.0.fold(identity(), join)
    }

    pub fn sum<S: Sum<T>>(self) -> S {
        self.0.sum()
    }

    pub fn collect<C: FromIterator<T>>(self) -> C {
        self.0.collect()
    }
}
