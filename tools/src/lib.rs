//! The tickreel program.
