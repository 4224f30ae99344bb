//! The mixer and the places its sound goes.
