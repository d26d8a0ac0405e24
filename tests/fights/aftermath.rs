//! What the log of the wait after a fight tells.

use crate::after;

#[test]
fn the_hourly_check_of_the_stable_is_to_wake() {
    after("add Kit hp=10 con=14 level=1 side=party\ndamage Kit 12\ncast stabilize Kit cl=1").play(
        "wait 1h @stabilize=20
        ~ Kit's Con check to wake: 20
        !~ to stabilise",
    );
}

#[test]
fn a_rest_tells_what_a_poison_dealt_though_the_night_heals_it() {
    after("add Kit hp=30 con=14 str=14 fort=0 level=3 side=party\nafflict Kit spider-venom @save=1 @damage=1").play(
        "rest 1d @save=1,20 @damage=1
        ~ Kit takes 1 Str damage from spider venom",
    );
}
