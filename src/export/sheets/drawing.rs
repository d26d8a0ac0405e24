//! A body as the paths of an SVG, shaded by its wounds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::curve::{Curve, Point, Stroke};
use crate::model::{Body, Slug};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::assets::asset;
use crate::text::tracker_sheet::{SheetColumn, TrackerSheet};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Silhouettes {
    bodies: BTreeMap<Slug, Silhouette>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Silhouette {
    /// The body whose upper half it has.
    #[serde(default)]
    above: Option<Slug>,
    waist: Point,
    neck: Point,
    shapes: Vec<(Vec<Slug>, Stroke)>,
}

static SILHOUETTES: LazyLock<Silhouettes> = LazyLock::new(|| asset!("silhouettes.ron"));

/// Room for the outlines, in the drawing's units.
const MARGIN: i32 = 6;

pub struct Drawing {
    pub view_box: String,
    /// For those who cannot see it: `The body. Marked: left leg`.
    pub description: String,
    pub shapes: Vec<Shape>,
}

pub struct Shape {
    pub name: String,
    pub shade: &'static str,
    pub path: String,
}

impl Drawing {
    pub fn of(tracker: &TrackerSheet) -> Self {
        let anatomy = Anatomy::of(&tracker.body);
        let column = |name: &Slug| tracker.parts.iter().find(|it| it.part == *name);
        let drawn = curves(&tracker.body).into_iter().filter_map(|(names, curve)| {
            let has = |name: &&Slug| column(name).is_some() || anatomy.part(name).is_some();
            Some((names.iter().find(has)?, curve))
        });
        let drawn = drawn.collect_vec();
        let shapes = drawn.iter().map(|(name, curve)| Shape {
            name: name.titled(),
            shade: match tracker.lost.contains(name) {
                true => "lost",
                false => column(name).map_or("whole", shade),
            },
            path: curve.path(),
        });
        let shapes = shapes.collect_vec();
        let marked =
            shapes.iter().filter(|it| it.shade != "whole").map(|it| it.name.to_lowercase());
        let description = match marked.unique().join(", ") {
            marked if marked.is_empty() => "The body, with no part marked".into(),
            marked => format!("The body. Marked: {marked}"),
        };
        let points = drawn.iter().flat_map(|(_, curve)| &curve.0);
        let span = |along: fn(&Point) -> i32| {
            let (least, most) =
                points.clone().map(along).minmax().into_option().unwrap_or_default();
            (least - MARGIN, most - least + 2 * MARGIN)
        };
        let ((left, width), (top, height)) = (span(|it| it.0), span(|it| it.1));
        Self { view_box: format!("{left} {top} {width} {height}"), description, shapes }
    }
}

/// The class that the style sheets colour a part by.
pub fn shade(part: &SheetColumn) -> &'static str {
    match part.band {
        _ if part.lost => "lost",
        None => "whole",
        Some(0) => "light",
        Some(1) => "heavy",
        Some(_) => "grave",
    }
}

type NamedCurves = Vec<(&'static [Slug], Curve)>;

/// Every shape that such a body might have, the hindmost first.
fn curves(body: &Body) -> NamedCurves {
    match (Silhouette::of(&body.profile), body.lower.as_deref().and_then(Silhouette::of)) {
        (Some(upper), Some(lower)) => upper.on(lower.neck, lower.whole()),
        (own, _) => own.map(Silhouette::whole).unwrap_or_default(),
    }
}

impl Silhouette {
    fn of(profile: &str) -> Option<&'static Self> {
        SILHOUETTES.bodies.get(profile).or(SILHOUETTES.bodies.get("humanoid"))
    }

    fn whole(&'static self) -> NamedCurves {
        let mut own = NamedCurves::new();
        for (names, stroke) in &self.shapes {
            own.push((names, stroke.curve(own.last().map(|it| &it.1))));
        }
        match self.above.as_deref().and_then(Self::of) {
            Some(upper) => upper.on(self.neck, own),
            None => own,
        }
    }

    /// Its upper half, standing at the `neck` of another body's shapes.
    fn on(&'static self, neck: Point, mut lower: NamedCurves) -> NamedCurves {
        let mut upper = self.whole();
        upper.retain(|(names, _)| !names.iter().any(|it| it.contains("leg") || it == "tail"));
        upper.iter_mut().for_each(|it| it.1.shift((neck.0 - self.waist.0, neck.1 - self.waist.1)));
        // Both halves have a torso. Any other part that both have is drawn on the upper.
        let is_above = |name: &Slug| name != "torso" && upper.iter().any(|it| it.0.contains(name));
        lower.retain(|(names, _)| !names.iter().any(is_above));
        lower.into_iter().chain(upper).collect()
    }
}
