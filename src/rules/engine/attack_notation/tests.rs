use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::DamageType::{Bludgeoning, Electricity, Piercing, Slashing};
use crate::model::{PartKind, Slug, Wielded};

fn one(text: &str) -> Attack {
    read(text, None).unwrap().into_iter().exactly_one().unwrap()
}

#[test]
fn reads_every_way_of_printing_a_line() {
    for (text, plain) in [
        ("longsword +5 (1d8+3/19–20)", "longsword +5 (1d8+3/19-20)"),
        ("2 slams +10 (1d8+6 plus grab)", "2 slams +10 (1d8+6 plus grab)"),
        ("+1 axe +12/+7 (3d6+7/×3 plus 1d6 fire)", "+1 axe +12/+7 (3d6+7/x3 plus 1d6 fire)"),
        ("gore +7 (1d8) and bite –1 (1) or kick +2", "gore +7 (1d8), bite -1 (1) or kick +2"),
        ("2 +1 claws +12 melee* (1d6 + 6);", "2 +1 claws +12 (1d6+6)"),
        ("Bite (Wolf) +11 (2d6+7/20/x2) and", "Bite (Wolf) +11 (2d6+7)"),
        ("Longbow, Composite (Str +2) +4 (1d8/3)", "Longbow, Composite (Str +2) +4 (1d8/x3)"),
        ("ball and chain+3/-2(2d4, 19-20 x3)", "ball and chain +3/-2 (2d4/19-20/x3)"),
        ("sting +3 (1d4 plus poison/18- 20)", "sting +3 (1d4/18-20 plus poison)"),
        ("bite +4 (1d6+1d6 acid) plus trip", "bite +4 (1d6 plus 1d6 acid and trip)"),
        (
            "bite +4 (1d6 plus 2 Str, grab, and 1 cold)",
            "bite +4 (1d6 plus 1 cold and 2 Str and grab)",
        ),
        ("claw +1 (1d4) bite +0 (1d6", "claw +1 (1d4), bite +0 (1d6)"),
        ("tongue +9 melee touch (grab)", "tongue +9 touch (grab)"),
        ("whip +9 (1d3-1 nonlethal)", "whip +9 (1d3-1 nonlethal)"),
        ("Tentacle +6 x2 (1d6/x19-20)", "2 Tentacle +6 (1d6/19-20)"),
        ("swarm (2d6 plus distraction)", "swarm (2d6 plus distraction)"),
        ("+3 (1d3 fire damage)", "attack +3 (1d3 fire)"),
    ] {
        let attacks = read(text, None).unwrap();
        assert_eq!(line(&attacks), plain);
        assert_eq!(read(plain, None).unwrap(), attacks, "{text}");
    }
}

#[test]
fn a_name_implies_types_and_hands() {
    use Wielded::{Natural, OneHanded, TwoHanded};
    for (name, types, wielded, guessed) in [
        ("mwk longsword", &[Slashing][..], OneHanded, false),
        ("Great Sword", &[Slashing], TwoHanded, false),
        ("+1 ghost touch rapier", &[Piercing], OneHanded, false),
        ("heavy mace of the claw", &[Bludgeoning], OneHanded, false),
        ("2 bites", &[Bludgeoning, Piercing, Slashing], Natural(PartKind::Head), false),
        ("2 hooves", &[Bludgeoning], Natural(PartKind::Leg), false),
        ("tail slap", &[Bludgeoning], Natural(PartKind::Tail), false),
        ("moonblade", &[Slashing], OneHanded, true),
        ("ladle", &[Bludgeoning], OneHanded, true),
    ] {
        let attack = one(&format!("{name} +1 (1d6)"));
        assert_eq!((&*attack.types, attack.wielded, attack.guessed), (types, wielded, guessed));
    }
    assert_eq!(one("touch +2 (2d8 electricity)").types, [Electricity]);
    assert!(one("incorporeal touch +2 (1d6)").touch);
}

#[test]
fn a_name_carries_magic_and_materials() {
    let attack = one("+2 holy cold iron longbow (+3 Str) +9 (1d8+5)");
    assert_eq!((attack.enhancement, attack.kind), (2, AttackKind::Ranged));
    assert_eq!(attack.qualities, ["cold-iron", "holy", "good"].map(Slug::new));
}

#[test]
fn each_kind_numbers_its_own_routines() {
    let text = "club +1 (1d6), bite +0 (1) or rock +2 ranged (1d4) or slam +1 (1d4)";
    let attacks = read(text, Some(AttackKind::Melee)).unwrap();
    assert_eq!(attacks.iter().map(|attack| attack.routine).collect_vec(), [0, 0, 0, 1]);
    assert_eq!(attacks[2].kind, AttackKind::Ranged);
}

#[test]
fn refuses_with_the_cause() {
    for (text, cause) in [
        ("", "is not an attack"),
        ("longsword", "`longsword` is not an attack"),
        ("longsword (1d8)", "needs an attack bonus"),
        ("bite +1 (1d6/1-20)", "threat range"),
        ("bite +1 (1d6/18-19)", "threat range"),
        ("bite +1 (1d6/x11)", "multiplier must be from 1 to 10"),
        ("bite +1 (1d6+)", "is not damage"),
        ("bite +1 (1d)", "is not damage"),
        ("bite +1 (1d0)", "at least one side"),
        ("bite +1, 1d6+2", "dice belong in parentheses"),
        ("0 bites +1 (1d6)", "from 1 to 100"),
        ("bite +9999999999 (1d6)", "at most 1000000"),
    ] {
        let error = read(text, None).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_within_limits_or_refused(
        text in r"(bite|axe| or | and | plus |1d6|fire|19-20|[-+/x×(), ]|[0-9]{1,8}|\PC){0,30}",
    ) {
        for attack in read_each(&text, None).into_iter().flatten() {
            prop_assert!((2..=20).contains(&attack.threat()));
            prop_assert!(notation(&attack).contains(&attack.name));
        }
    }
}
