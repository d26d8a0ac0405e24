use proptest::prelude::*;
use woundbook::model::{Encounter, dialect};
use woundbook::text::recovery;

use super::{WARD, ward};
use crate::support::{Game, game};

#[test]
fn a_party_goes_through_three_fights_and_two_months() {
    let mut party = ward("supply Osk amaranth 2");
    party.stock.encounters.insert("den".into(), game("add Troll hp=60").encounter);
    party.play(
        "bring den\nstart\ncrit Mira total=20 damage=30 type=bludgeoning @location=1\nkill Troll\nend\nremove Troll
        tend Mira by=Osk\nrest 2w\n= Mira: hp 80, speed 15, wounds.0.days_left 21

        bring den\nstart\ncrit Osk total=25 damage=10 type=slashing base=6 @location=4 @shock=20
        use amaranth Osk\nafflict Mira filth-fever failed @duration=1\nend\nremove foes
        cast cure-serious-wounds Osk cl=5 @scar=15\nprosthetic Osk left-arm hook
        rest fit @save=2,19,19 @damage=1,1 @scar=1\n= Mira: speed 30, wounds -, afflictions -, ability_damage -
        rest 32d",
    );
    let saved = dialect().to_string(&party.encounter).unwrap();
    assert_eq!(dialect().from_str::<Encounter>(&saved).unwrap(), party.encounter);
    party.play("sit-out Mira\nbring den\nstart\n= Osk: hp 34, max_hp 34, missing left-arm, scars 1, supplies amaranth=1\nend");

    assert_eq!(party.encounter.clock.day(), 61);
    let [mira, osk] = [0, 1].map(|index| party.encounter.creatures.iter().nth(index).unwrap());
    assert_eq!(recovery::history(mira), ["Day 1: Right leg broken; closed on day 29"]);
    assert_eq!(
        recovery::history(osk),
        ["Day 15: Left arm severed; closed on day 15, scarred (-5)", "Left arm lost; wears a hook"]
    );
    assert_eq!(recovery::supplies(osk), ["Amaranth x1"]);
}

const TROUBLES: [&str; 9] = [
    "damage Mira 55",
    "damage Mira 9 nonlethal",
    "ability Mira str 7",
    "wound Mira torso mild bludgeoning damage=30",
    "wound Mira left-leg moderate bludgeoning damage=12",
    "afflict Mira filth-fever failed",
    "use troll-draught Mira",
    "tend Mira level=2 by=Osk",
    "option recovery simple",
];

/// Plays the same seed through the whole time and through its pieces.
fn compare(seed: u64, troubles: &[&str], verb: &str, unit: &str, pieces: &[u32]) -> [Encounter; 2] {
    let mut whole = Game::seeded(seed);
    whole.play(WARD).play(&troubles.join("\n"));
    let mut split = whole.clone();
    whole.play(&format!("{verb} {}{unit} anyway", pieces.iter().sum::<u32>()));
    // As one step, so that both meet the same dice.
    let pieces: Vec<_> =
        pieces.iter().map(|piece| format!("{verb} {piece}{unit} anyway")).collect();
    split.play(&pieces.join(" && "));
    [whole.encounter, split.encounter]
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_long_time_equals_the_same_time_in_pieces(
        seed: u64,
        troubles in proptest::sample::subsequence(&TROUBLES[..], 0..=TROUBLES.len()),
        (verb, unit, longest) in proptest::sample::select(&[("wait", "m", 20_000), ("rest", "d", 20)][..]),
        pieces in proptest::collection::vec(0..20_000_u32, 1..6),
    ) {
        let pieces: Vec<_> = pieces.iter().map(|piece| piece % longest + 1).collect();
        let [whole, split] = compare(seed, &troubles, verb, unit, &pieces);
        prop_assert_eq!(whole, split);
    }
}
