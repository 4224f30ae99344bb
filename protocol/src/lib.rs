//! What crosses a thread, process or file in Tickreel.
