//! Adding, naming, correcting, bringing and clearing away creatures.

use crate::support::game;

#[test]
fn a_copys_number_is_never_given_out_twice() {
    game(
        "add Cultist count=3 hp=7
        remove cultist3
        add Cultist hp=7
        = order Cultist 1|Cultist 2|Cultist 4
        = Cultist 2: tag 2
        ! add Nameless => needs hp=",
    );
}

#[test]
fn names_match_exactly_then_by_a_unique_prefix() {
    game(
        "add Zoë hp=20
        add \"Zoe the Elder\" hp=20
        add Zachary hp=20
        damage ZOE 1
        damage zoet 2
        damage za 3
        = Zoë: hp 19
        = Zoe the Elder: hp 18
        = Zachary: hp 17
        ! damage zo 1 => could be Zoë, Zoe the Elder
        ! damage Zachary,Quentin 1 => no creature `Quentin`
        ! set Zachary name=zoe => two creatures are called",
    );
}

#[test]
fn a_correction_changes_only_what_it_names() {
    game(
        "add Isa hp=30 ac=15 fort=3
        damage Isa 12
        condition Isa shaken
        set Isa fort=5 max=34
        = Isa: hp 18, max_hp 34, ac 15, fort 3, conditions shaken
        set Isa current=25
        = Isa: hp 25
        set Isa hp=40
        = Isa: hp 40, max_hp 40
        ! set Isa current=41 => above the maximum
        ! set Isa ac=1000001 => 1000000",
    );
}

#[test]
fn mending_takes_back_a_wound_with_its_shock() {
    game(
        "add Isa hp=30
        wound Isa left-arm serious slashing base=0 @shock=2
        mend Isa left-arm
        = Isa: wounds -, missing -, bleeding null, conditions -, max_hp 30
        ! mend Isa left-arm => not wounded",
    );
}

#[test]
fn clearing_the_foes_keeps_the_party_and_its_tags() {
    game(
        "add Goblin count=2
        add Isa hp=30 side=party
        clear-foes
        = order Isa
        = Isa: tag 3
        ! clear-foes => no foes",
    );
}

#[test]
fn bringing_copies_one_side_with_its_timers_on_this_clock() {
    let lair = game(
        "add Cultist count=2 hp=7
        add Isa hp=30 side=party
        wound cultist1 left-leg moderate bludgeoning
        wait 10d
        buff cultist2 bless for=5",
    );
    let mut campaign = game("add Cultist count=2 hp=7\nclear-foes\nwait 1y");
    campaign.stock.encounters.insert("lair".into(), lair.encounter);
    campaign.play(
        "bring lair
        = order Cultist 3|Cultist 4
        = Cultist 3: wounds.0.days_left 32, speed 15
        wait 4
        = Cultist 4: conditions bless
        wait 1
        = Cultist 4: conditions -
        bring lair side=party
        = Isa: side party
        ! bring lair side=party => Isa is already here",
    );
}

#[test]
fn the_limits_are_refused_at_once() {
    game(
        "! add Rat hp=1 count=10001 => at most 10000
        ! roll 1001d6 => 1
        ! add Rat hp=1000001 => 1000000
        = creatures -",
    );
}

#[test]
fn a_group_passes_over_the_dead_and_the_fled() {
    game(
        "add Cultist count=4 hp=7
        kill cultist1
        flee cultist2
        surrender cultist3
        damage foes 2
        = creatures.0.hp 7, creatures.1.hp 7, creatures.2.hp 5, creatures.3.hp 5
        damage cultist2 1
        = Cultist 2: hp 6",
    );
}

#[test]
fn no_command_stores_two_namesakes() {
    game(
        r#"add "Gob 0" hp=5
        add Gob hp=5
        add Gob hp=5
        = order Gob 0|Gob|Gob 2
        ! set gob0 name=gob => two creatures are called
        set gob0 name=Vashka
        ~ Vashka: renamed from Gob 0"#,
    );
}

#[test]
fn an_encounters_text_has_a_limit() {
    let notes = "x".repeat(99_000);
    game(&format!(
        "add Ann hp=5
        add Rat hp=1 count=700
        ! add X hp=1 count=2800 notes={notes} => at most 64 MB
        ! set all notes={notes} => at most 64 MB
        set Ann notes={notes}"
    ));
}
