//! Smooth closed curves, from the few points that `assets/silhouettes.ron` gives for each.

use itertools::Itertools;
use serde::Deserialize;

pub type Point = (i32, i32);

#[derive(Deserialize)]
pub enum Stroke {
    Outline(Vec<Point>),
    Symmetric(Vec<Point>),
    Limb(Vec<(f32, f32, f32)>),
    Mirror,
}

/// The control points of a closed quadratic B-spline.
pub struct Curve(pub Vec<Point>);

impl Stroke {
    pub fn curve(&self, previous: Option<&Curve>) -> Curve {
        let flipped = |&(x, y): &Point| (-x, y);
        Curve(match self {
            Self::Outline(points) => points.clone(),
            Self::Symmetric(half) => {
                half.iter().copied().chain(half.iter().rev().map(flipped)).collect()
            }
            Self::Limb(spine) => side(spine, 1.0).chain(side(spine, -1.0).rev()).collect(),
            Self::Mirror => previous.iter().flat_map(|it| &it.0).map(flipped).collect(),
        })
    }
}

/// The points to the left of a spine, or with a `sign` of -1 to its right.
fn side(spine: &[(f32, f32, f32)], sign: f32) -> impl DoubleEndedIterator<Item = Point> {
    spine.iter().enumerate().map(move |(index, &(x, y, radius))| {
        let from = spine[index.saturating_sub(1)];
        let to = spine[(index + 1).min(spine.len() - 1)];
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let scale = sign * radius / (dx * dx + dy * dy).sqrt();
        ((x + dy * scale) as i32, (y - dx * scale) as i32)
    })
}

impl Curve {
    pub fn shift(&mut self, (dx, dy): Point) {
        self.0.iter_mut().for_each(|it| *it = (it.0 + dx, it.1 + dy));
    }

    /// The curve passes midway between each point and the next. After the first piece, SVG's `T`
    /// works each control point out from the last.
    pub fn path(&self) -> String {
        let half = |sum: i32| sum as f32 / 2.0;
        let midway = |a: &Point, b: &Point| format!("{} {}", half(a.0 + b.0), half(a.1 + b.1));
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else {
            return String::new();
        };
        let mut through = self.0.iter().circular_tuple_windows().map(|(a, b)| midway(a, b));
        let (start, second) = (midway(last, first), through.next().unwrap_or_default());
        format!("M{start}Q{} {} {second}T{}Z", first.0, first.1, through.format(" "))
    }
}
