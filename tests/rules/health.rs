//! Hit points, and what stands between a blow and them.

use crate::support::game;

#[test]
fn hit_points_run_from_disabled_through_dying_to_dead() {
    game(
        "add Ann hp=9 con=13
        damage Ann 9
        = Ann: hp 0, state disabled, wounds -
        damage Ann 12
        = Ann: hp -12, state dying
        ~ Ann is dying
        !~ dead
        damage Ann 1
        = Ann: state dead
        ! damage Nobody 1 => Nobody",
    );
}
