//! The universal monster rules, but for those of holding.

use woundbook::model::Special;
use woundbook::rules::engine::attack_notation;

use crate::after;
use crate::support::Game;

/// A game with this beast, which has a special that makes or changes an attack.
fn with_beast(figures: &str, name: &str, attack: &str) -> Game {
    let mut game = after(&format!("add Beast hp=60 size=large str=20 cmb=12 cmd=25 {figures}"));
    let attack = attack_notation::read(attack, None).unwrap().pop();
    let id = game.encounter.creatures.iter().find(|it| it.name() == "Beast").unwrap().id;
    let sheet = game.encounter.creatures.get_mut(id).unwrap().sheet_mut();
    sheet.specials.push(Special { attack, ..Special::named(name) });
    game
}

#[test]
fn a_powerful_charge_changes_only_a_charge() {
    with_beast(r#"melee="gore +9 (1d8+7)""#, "powerful-charge", "gore +11 (2d8+10)").play(
        "attack Beast Post @attack=10 @damage=1,1
        = Post: hp 192
        attack Beast Post charge @attack=10 @damage=1,1
        ~ 10+11
        = Post: hp 180",
    );
}

#[test]
fn a_pounce_rakes_as_a_hold_does_with_the_str_of_the_moment() {
    let figures = r#"features=pounce melee="bite +9 (1d8+5), 2 claws +9 (1d4+5)""#;
    with_beast(figures, "rake", "2 claws +9 (1d6+5)").play(
        "attack Beast Post full @attack=10,10,10,10,10 @damage=1,1,1,1,1
        = Post: hp 182
        attack Beast Post pounce @attack=10,10,10,10,10 @damage=1,1,1,1,1
        = Post: hp 152
        maneuver Beast Post grapple @maneuver=10
        buff Beast might str=4
        use rake Post by=Beast @attack=10,10 @damage=1,1
        = Post: hp 136",
    );
}

#[test]
fn sneak_attack_adds_itself_against_the_flanked_and_the_flat_footed() {
    after(
        r#"special Ann sneak-attack damage=2d6
        attack Ann Post @attack=10 @damage=1,1,1
        = Post: hp 195
        attack Ann Post flanking @attack=10 @damage=1,1,1
        = Post: hp 188
        attack Ann Post flat-footed @attack=19 @confirm=10 @damage=1,1,1,1
        = Post: hp 176
        attack Ann Post flanking concealment @attack=10 @chance=90 @damage=1,1,1
        = Post: hp 171
        set Post features=all-around-vision
        attack Ann Post flanking @attack=10 @damage=1,1,1
        ~ 10+12
        = Post: hp 166"#,
    );
}

#[test]
fn fortification_stops_a_critical_and_a_sneak_attack_with_one_roll() {
    after(
        r#"special Ann sneak-attack damage=2d6
        special Post fortification points=25
        attack Ann Post flanking @attack=19 @confirm=10 @chance=25 @damage=1,1,1,1
        = Post: hp 195
        attack Ann Post flanking @attack=19 @confirm=10 @chance=26 @damage=1,1,1,1
        = Post: hp 183"#,
    );
}

#[test]
fn a_specials_damage_follows_str_and_its_dc_its_own_ability() {
    after(
        r#"add Bull hp=90 size=large str=20 con=16 level=6 melee="gore +9 (1d8+7)"
        special Bull trample dc=18 damage=1d8+7
        special Bull breath-weapon dc=16 damage=1d6:fire
        buff Bull might str=4
        use trample Post by=Bull @save=2 @damage=1
        ~ DC 20
        = Post: hp 189
        buff Bull ague con=-4
        use breath-weapon Post by=Bull @save=2 @damage=1
        ~ DC 14
        = Post: hp 188"#,
    );
}

#[test]
fn a_rend_needs_both_claws_and_happens_once() {
    after(
        r#"add Troll hp=60 str=20 melee="2 claws +9 (1d6+5)"
        special Troll rend damage=1d6+7
        attack Troll Post full @attack=10,2 @damage=1
        = Post: hp 194
        attack Troll Post full @attack=10,10 @damage=1,1,1
        = Post: hp 174"#,
    );
}

#[test]
fn blood_rage_begins_on_the_turn_after_a_hurt() {
    after(
        r#"add Badger hp=20 ac=14 str=14 con=14 level=2 features=blood-rage melee="bite +4 (1d4+3)"
        init Ann 20 && init Badger 10 && init Post 1 && start
        damage Badger 1
        = Badger: ac 14
        next
        = Badger: ac 12, attacks.0.bonus 5, max_hp 22"#,
    );
}

#[test]
fn a_fear_aura_panics_or_else_shakes() {
    after(
        r#"special Ann fear-aura dc=15
        use fear-aura Post by=Ann @save=15
        = Post: conditions shaken
        clear Post shaken
        use fear-aura Post by=Ann @save=14
        = Post: conditions panicked"#,
    );
}

#[test]
fn a_curse_rides_a_hit() {
    after(
        r#"add Hag hp=30 melee="claw +9 (1d4 plus curse)"
        special Hag curse dc=15 condition=sickened
        attack Hag Post @attack=10 @save=14
        ~ Will
        = Post: conditions sickened"#,
    );
}

#[test]
fn an_ooze_splits_under_an_edge_until_it_is_small() {
    after(
        r#"add Jelly hp=25 ac=5 type=ooze features=split
        damage Jelly 6 type=bludgeoning
        = Jelly: hp 19
        damage Jelly 6 type=slashing
        = creatures.2.hp 9, creatures.3.hp 9
        damage Jelly2 6 type=slashing
        = creatures.3.hp 3, creatures.4 absent"#,
    );
}

#[test]
fn light_blinds_for_a_round_and_then_dazzles() {
    after(
        r#"set Post features=light-blindness
        init Ann 20 && init Post 10 && start
        use bright-light Ann,Post
        ~ blinded
        = Ann: attacks.0.bonus 12
        next
        next
        = Post: conditions in-bright-light|dazzled"#,
    );
}

#[test]
fn natural_invisibility_outlasts_an_attack() {
    after(
        r#"set Ann features=natural-invisibility
        attack Ann Post @attack=10
        attack Ann Post @attack=10
        ~ 10+14 = 24 vs AC 13"#,
    );
}

#[test]
fn negative_energy_affinity_turns_a_channel_about() {
    after(
        r#"set Post features=negative-energy-affinity
        damage Post 20
        special Ann channel-negative-energy dc=15 damage=1d6
        special Ann channel-positive-energy dc=15 damage=1d6
        use channel-negative-energy Post by=Ann @healing=6 @damage=6
        = Post: hp 186
        use channel-positive-energy Post by=Ann @damage=4 @save=2
        = Post: hp 182"#,
    );
}

#[test]
fn the_ferocious_fight_on_below_nothing() {
    after(
        r#"add Boar hp=10 con=16 features=ferocity melee="gore +9 (1d8)"
        init Ann 20 && init Boar 10 && init Post 1 && start
        damage Boar 13
        next
        attack Boar Post @attack=10 @damage=3
        = Post: hp 197
        = Boar: hp -4"#,
    );
}

#[test]
fn a_thrown_rock_has_half_as_much_str_again() {
    after(
        r#"add Giant hp=90 str=24 features=rock-throwing ranged="rock +6 (1d8+10)"
        buff Giant might str=4
        = Giant: attacks.0.damage 1d8+13"#,
    );
}

#[test]
fn poisonous_blood_answers_a_critical_with_an_edge() {
    after(
        r#"special Post poisonous-blood save=fort dc=15 abilities=str:2 negates
        attack Ann Post @attack=10 @save=2
        = Ann: ability_damage -
        attack Ann Post @attack=19 @confirm=10 @save=2
        = Ann: ability_damage str=2"#,
    );
}

#[test]
fn a_death_curse_goes_off_once_at_a_death_of_any_kind() {
    const CURSE: &str = "special Post death-curse save=will dc=20 condition=shaken when=felled";
    after(CURSE).play(
        "init Ann 20 && init Post 10 && start
        damage Post 209
        !~ goes off
        next @stabilize=1
        = Post: state dead
        ~ death curse goes off
        set Post ac=3
        !~ goes off",
    );
    after(CURSE).play("ability Post con 10\n= Post: state dead\n~ death curse goes off");
    assert_eq!(after(CURSE).play("damage Post 300").log().matches("goes off").count(), 1);
}

#[test]
fn morale_does_nothing_for_those_with_no_mind_to_affect() {
    after(
        "add Husk hp=30 ac=12 type=undead str=14 will=3 level=4
        add Bush hp=30 ac=12 type=plant str=14 will=3 level=4
        buff Husk,Bush,Post rage level=4
        = Husk: will 3, abilities.str 14, ac 10
        = Bush: will 3, hp 30
        = Post: will 2, abilities.str 14
        buff Husk cheer will=2 type=morale
        buff Husk charm will=1 type=luck
        = Husk: will 4",
    );
}

#[test]
fn the_round_in_which_a_rage_is_ended_counts_once_the_turn_has_begun() {
    const RAGING: &str = "init Post 20 && init Ann 10 && start\nnext\nbuff Ann rage level=4";
    after(RAGING).play("clear Ann rage\n~ fatigued for 2 rounds");
    after(RAGING).play("next\nclear Ann rage\n~ fatigued for 2 rounds");
    after(RAGING).play("next\nnext\nclear Ann rage\n~ fatigued for 4 rounds");
    after(RAGING).play("next\nnext\nend\n~ fatigued for 4 rounds");
    after("special Ann rage daily=2")
        .play(RAGING)
        .play("next\nnext\nnext\nnext\n~ fatigued for 4 rounds");
}

#[test]
fn lost_strength_weakens_a_rend_a_constriction_a_rake_and_a_powerful_charge() {
    crate::after(
        "add Troll\nadd Constrictor Snake\nadd Lion\nadd Minotaur
        ability Troll str 4\nability Constrictor str 4\nability Lion str 4\nability Minotaur str 4
        attack Troll Post full @attack=18,18,18\n~ rend, 1d6+4
        attack Minotaur Post charge @attack=18\n~ 2d6+3
        attack Lion Post pounce no-riders @attack=2,2,2,18,18\n~ 1d4+3
        maneuver Constrictor Post grapple @maneuver=19\n~ constrict, 1d4+1",
    );
}

#[test]
fn a_feature_heeds_the_conditions_of_its_owner() {
    crate::after(
        "special Ann destrachan-ears
        attack Ann Post @attack=10 @chance=1\n~ takes
        condition Ann deafened
        attack Ann Post @attack=10 @chance=1\n~ 50% miss chance",
    );
}
