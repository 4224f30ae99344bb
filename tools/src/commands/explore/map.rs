//! The places that play has reached, and the quickest known way to each.
//!
//! A place is a marker, or a cell of values of one watch since a marker. Cells start fine and merge
//! as they multiply, so a game need not say what a big step is.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use tickreel::internal::protocol::Watch;
use tickreel::internal::protocol::event::Control;
use tickreel::{Random, WatchValue};

use crate::journey::Journey;

/// The most cells of one watch since one marker, and the most markers that are told apart.
const MAX_CELLS: usize = 1024;
const MAX_MARKERS: usize = 256;
/// Trying from a place that takes this many ticks to reach costs about twice what a near one does.
const FAR: f32 = 2000.0;

/// Something that a try came to.
pub(super) struct Sighting {
    pub(super) tick: u64,
    /// The last marker before it, or the one that it is.
    pub(super) marker: Arc<str>,
    pub(super) watch: Option<Watch>,
    /// What the game was reading then.
    pub(super) controls: Arc<[Control]>,
}

#[derive(Clone)]
pub(super) struct Place {
    /// It is reached after `tick` of this.
    pub(super) journey: Arc<Journey>,
    pub(super) tick: u64,
    pub(super) controls: Arc<[Control]>,
    /// How many tries have started here or passed through, and the number of the last.
    visits: u32,
    last_try: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Numbers([i64; 3]),
    Text(String),
}

/// The places of one watch since one marker.
struct Region {
    /// How wide a cell is.
    grain: f64,
    places: BTreeMap<Cell, Place>,
}

#[derive(Default)]
pub(super) struct Map {
    /// By marker and watch. A marker itself has no watch.
    regions: BTreeMap<(Arc<str>, Option<String>), Region>,
    /// How many seconds each marker took to find.
    markers: BTreeMap<Arc<str>, f32>,
    /// The least and the most of each of a watch's numbers.
    extents: BTreeMap<String, Vec<(f64, f64)>>,
    pub(super) controls: Vec<Control>,
    pub(super) tries: u64,
}

impl Place {
    /// Rarely visited places are the edge of what is known.
    fn promise(&self) -> f32 {
        1.0 / ((1.0 + self.visits as f32).powi(2) * (1.0 + self.tick as f32 / FAR))
    }
}

impl Region {
    fn cell(&self, value: Option<&WatchValue>) -> Cell {
        let mut cell = [0; 3];
        match value {
            Some(text) if text.numbers().len() == 0 => return Cell::Text(text.to_string()),
            Some(value) => {
                for (index, number) in cell.iter_mut().zip(value.numbers()) {
                    *index = (number / self.grain).floor() as i64;
                }
            }
            None => {}
        }
        Cell::Numbers(cell)
    }

    fn visit(&mut self, cell: Cell, place: Place) {
        let is_full = self.places.len() >= MAX_CELLS && matches!(cell, Cell::Text(_));
        match self.places.get_mut(&cell) {
            Some(known) => {
                let again = known.last_try == place.last_try;
                let visits = known.visits + if again { 0 } else { place.visits };
                let last_try = known.last_try.max(place.last_try);
                if place.tick < known.tick {
                    *known = place;
                }
                known.visits = visits;
                known.last_try = last_try;
            }
            None if is_full => {}
            None => _ = self.places.insert(cell, place),
        }
    }

    fn coarsen(&mut self) {
        self.grain *= 2.0;
        for (cell, place) in std::mem::take(&mut self.places) {
            match cell {
                Cell::Numbers(cell) => self.visit(Cell::Numbers(cell.map(|at| at >> 1)), place),
                text => self.visit(text, place),
            }
        }
    }
}

impl Map {
    /// Adds what one try saw, `seconds` into the search.
    pub(super) fn add(&mut self, journey: &Arc<Journey>, sightings: Vec<Sighting>, seconds: f32) {
        self.tries += 1;
        for sighting in sightings {
            let mut marker = sighting.marker;
            if self.markers.len() < MAX_MARKERS {
                self.markers.entry(marker.clone()).or_insert(seconds);
            } else if !self.markers.contains_key(&marker) {
                marker = "".into();
            }
            if let Some(watch) = sighting.watch.as_ref().filter(|it| !it.name.is_empty()) {
                self.extend(watch);
            }
            let name = sighting.watch.map(|watch| watch.name.to_string());
            let region = self.regions.entry((marker, name)).or_insert(Region {
                grain: 1.0 / 1024.0,
                places: BTreeMap::new(),
            });
            let place = Place {
                journey: journey.clone(),
                tick: sighting.tick,
                controls: sighting.controls,
                visits: 1,
                last_try: self.tries,
            };
            region.visit(
                region.cell(sighting.watch.as_ref().map(|it| &it.value)),
                place,
            );
            while region.places.len() > MAX_CELLS {
                region.coarsen();
            }
        }
    }

    /// A place to go on from. A region counts as its best place does, whatever its size.
    pub(super) fn choose(&mut self, random: &mut Random) -> Option<Place> {
        let best = |region: &Region| {
            region
                .places
                .values()
                .map(Place::promise)
                .fold(0.0, f32::max)
        };
        let region = weighted(self.regions.values_mut(), random, |region| best(region))?;
        let place = weighted(region.places.values_mut(), random, |place| place.promise())?;
        place.visits += 1;
        Some(place.clone())
    }

    /// At most `count` ways, to the edge of every region in turn.
    pub(super) fn best_journeys(&self, count: usize) -> Vec<Journey> {
        let mut ranked = Vec::new();
        for region in self.regions.values() {
            let mut places: Vec<_> = region.places.values().collect();
            places.sort_by_key(|place| (place.visits, std::cmp::Reverse(place.tick)));
            ranked.extend(places.into_iter().take(count).enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let best = ranked.into_iter().take(count);
        best.map(|(_, place)| place.journey.first(place.tick + 1))
            .collect()
    }

    /// What has been reached, for a person.
    pub(super) fn report(&self, out: &mut String) {
        let mut markers: Vec<_> = self.markers.iter().filter(|it| !it.0.is_empty()).collect();
        markers.sort_by(|a, b| a.1.total_cmp(b.1));
        for (text, seconds) in &markers {
            _ = writeln!(out, "  marker {text:?}, after {seconds:.1} s");
        }
        for (name, extents) in &self.extents {
            let spans = extents
                .iter()
                .map(|(least, most)| format!(", {} to {}", *least as f32, *most as f32));
            _ = writeln!(out, "  watch {name:?}{}", String::from_iter(spans));
        }
        if markers.is_empty() && self.extents.is_empty() {
            *out += "  no markers or watches, so it played blind: see `cx.mark` and `cx.watch`\n";
        }
    }

    fn extend(&mut self, watch: &Watch) {
        let extents = self.extents.entry(watch.name.to_string()).or_default();
        extents.resize(watch.value.numbers().len(), (f64::NAN, f64::NAN));
        for ((least, most), number) in extents.iter_mut().zip(watch.value.numbers()) {
            *least = least.min(number);
            *most = most.max(number);
        }
    }
}

/// One of `items`, with a chance in proportion to its weight.
fn weighted<T>(
    items: impl Iterator<Item = T>,
    random: &mut Random,
    weight: impl Fn(&T) -> f32,
) -> Option<T> {
    let mut total = 0.0;
    let takes_over = |item: &T| {
        let weight = weight(item);
        total += weight;
        random.unit() * total <= weight
    };
    items.filter(takes_over).last()
}
