//! The players' screen, at every size.

use std::sync::Arc;

use woundbook::players::Scene;
use woundbook::ui::{Appearance, Canvas, Drawable, Keymap, Screen, watch};

use super::sitting::Sitting;
use crate::display::Display;

/// The scene, and whether its save is out of reach.
struct Watching<'a>(Option<&'a Scene>, bool, Appearance);

impl Drawable for Watching<'_> {
    fn draw(&mut self, canvas: &mut Canvas) {
        watch::draw(
            canvas,
            self.0,
            self.1,
            &Arc::new(Keymap::default()).keys(Screen::Watch, false),
        );
    }

    fn appearance(&self) -> &Appearance {
        &self.2
    }
}

fn drawn(scene: Option<&Scene>, width: u16, height: u16) -> String {
    let mut view = Watching(scene, scene.is_none(), Appearance::default());
    let buffer = Display::new((width, height)).paint(&mut view).buffer;
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn skirmish(rats: usize) -> Sitting {
    let script = format!(
        "add Ida hp=40 ac=15 side=party
        add 赤鬼赤鬼赤鬼赤鬼赤鬼赤鬼赤鬼赤鬼 hp=30
        add Rat hp=4 count={rats}
        wound Ida left-leg moderate bludgeoning
        init Ida -50
        start"
    );
    Sitting::new(1, &script)
}

#[test]
fn it_says_as_much_as_there_is_room_for() {
    let scene = skirmish(13).scene();
    let (small, large) = (drawn(Some(&scene), 80, 24), drawn(Some(&scene), 160, 50));
    assert!(small.contains("40/40 hp") && !small.contains("Speed 15"), "{small}");
    assert!(large.contains("Left leg broken") && large.contains("Speed 15"), "{large}");
    assert!(drawn(None, 80, 24).contains("Waiting for the GM"));
}

#[test]
fn whoever_is_up_stays_in_sight_in_a_crowd() {
    let mut sitting = skirmish(40);
    for _ in 0..43 {
        assert!(drawn(Some(&sitting.scene()), 80, 24).contains('▶'));
        sitting.play("next");
    }
}

#[test]
fn no_size_is_too_small_or_too_large() {
    let scenes = [skirmish(3).scene(), Sitting::new(1, "").scene()];
    for width in (0..24).chain([40, 119, 120, 500]) {
        for height in (0..8).chain([15, 16, 17, 30, 200]) {
            for scene in [None, Some(&scenes[0]), Some(&scenes[1])] {
                assert_eq!(drawn(scene, width, height).is_empty(), width.min(height) == 0);
            }
        }
    }
}
