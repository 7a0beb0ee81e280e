//! Measuring a heuristic against the true distances.
