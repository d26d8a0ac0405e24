//! The powers of classes, domains, schools and bloodlines.

use woundbook::rules::engine::catalog::Category;
use woundbook::rules::engine::classes::CLASSES;

use super::{assert_none, lines, load_rows, stocked};
use crate::support::{Game, game};

const BOTH: &str = "rules pathfinder
    add Ann hp=90 level=8 side=party ac=10 will=0 bab=0 str=10 dex=10 int=18 wis=14 melee=\"club +0 (1d6)\"
    add Foe hp=90 level=5 ac=10 ref=0 will=0 alignment=NE melee=\"club +0 (1d6)\"";

#[test]
fn each_power_goes_by_its_level() {
    let on_foe = [
        ("acid-dart 1", "hp 88"),
        ("fire-bolt 8", "hp 84"),
        ("storm-burst 4", "nonlethal 4, attacks.0.bonus -2"),
        ("force-missile 1", "hp 87"),
        ("force-missile 9", "hp 84"),
        ("heavenly-fire 6", "hp 85"),
        ("hellfire 3", "hp 84"),
        ("elemental-blast 3", "hp 84, conditions elemental-blast"),
        ("dazing-touch 4", "conditions -"),
        ("dazing-touch 5", "conditions dazed"),
        ("blinding-ray 4", "conditions dazzled"),
        ("blinding-ray 5", "conditions blinded"),
        ("touch-of-evil 2", "conditions sickened"),
        ("grave-touch 2", "conditions shaken"),
        ("gentle-rest 1", "conditions staggered"),
        ("vision-of-madness 6", "will -3"),
        ("aura-of-despair 8", "will -2"),
        ("touch-of-good 1", "will 1"),
        ("touch-of-destiny 7", "will 3"),
        ("protective-ward 5", "ac 12"),
        ("battle-rage 4", "attacks.0.damage 1d6+2"),
        ("destructive-aura 9", "attacks.0.damage 1d6+4"),
        ("divine-bond 5", "attacks.0.bonus 1"),
        ("divine-bond 11", "attacks.0.bonus 3"),
        ("dirge-of-doom 8", "conditions dirge-of-doom|shaken"),
        ("rebuke-death 4", "hp 90"),
    ];
    for (power, figures) in on_foe {
        let (name, level) = power.split_once(' ').unwrap();
        game(BOTH).play(&format!("cast {name} Foe by=Ann cl={level} dc=15 @attack=15 @damage=2,2,2 @save=2\n= Foe: {figures}"));
    }
}

#[test]
fn the_powers_that_last_run_their_course() {
    game(BOTH).play(
        "cast bleeding-touch Foe by=Ann cl=4 @attack=15
        ~ for 2 rounds
        cast cure-light-wounds Foe by=Foe cl=1
        = Foe: conditions -
        cast copycat by=Ann cl=3
        attack Foe Ann @attack=15 @chance=2
        = Ann: hp 90, conditions -
        damage Ann 93
        cast rebuke-death Ann by=Foe cl=6 @healing=2
        = Ann: hp 2
        cast hand-of-the-apprentice Foe by=Ann cl=1 @attack=6 @damage=5
        = Foe: hp 85",
    );
}

#[test]
fn a_block_gives_a_powers_level_element_and_uses() {
    let block = "Adept CR 5\nHuman evoker 6\nN Medium humanoid (human)\nAC 12\nhp 30 (6d6+6)\n\
        Special Attacks intense spells (+3 damage), grave touch (4/day)\n\
        Bloodline Spell-Like Abilities (CL 4th; concentration +6)\n5/day—elemental ray (1d6+2 cold)\n\
        Wizard Spells Prepared (CL 6th; concentration +9)\n3rd—fireball (DC 16)\n1st—magic missile\nBase Atk +3";
    stocked(BOTH, &[block]).play(
        "add Adept
        cast elemental-ray Ann by=Adept @attack=15 @damage=1
        ~ 3 cold
        use grave-touch Ann by=Adept @attack=15
        ~ shaken for 3 rounds
        = Adept: spells.elemental-ray.left 4, specials.grave-touch.left 3
        cast magic-missile Ann by=Adept @damage=1,1,1
        = Ann: hp 78
        cast fireball Ann,Foe by=Adept @damage=1,1,1,1,1,1 @save=1,20
        = Ann: hp 69
        = Foe: hp 86",
    );
}

#[test]
fn an_aligned_weapon_hurts_only_its_opposite() {
    let blow = "attack Ann Foe @attack=15 @damage=2,3,3";
    game(BOTH).play(&format!("cast holy-lance by=Ann cl=8\n~ for 4 rounds\n{blow}\n= Foe: hp 82"));
    let blow = "attack Ann Foe @attack=15 @damage=2";
    game(BOTH).play(&format!("cast scythe-of-evil by=Ann cl=8\n{blow}\n= Foe: hp 88"));
}

#[test]
fn a_quarry_is_easier_to_hit_and_heroics_guard_an_ally() {
    game(BOTH).play(
        "buff Ann quarry vs=Foe level=11\nattack Ann Foe @attack=15 @damage=2
        ~ 15+2
        buff Ann inspire-heroics level=15
        = Ann: ac 14, will 4
        damage Ann 20\ncast wholeness-of-body by=Ann cl=8
        = Ann: hp 78",
    );
}

const THREE: &str = r#"rules pathfinder
    add Ann hp=90 level=8 side=party ac=10 fort=0 ref=0 will=0 bab=0 cmb=0 cmd=10 speed=30 str=14 dex=10 con=16 int=18 wis=14 cha=16 melee="club +0 (1d6)"
    add Bo hp=90 level=8 side=party ac=10 fort=0 ref=0 will=0 bab=0 cmd=10 con=12 melee="club +0 (1d6)"
    add Foe hp=90 level=2 ac=10 fort=0 ref=0 will=0 cmb=0 cmd=10 speed=30 wis=10 alignment=NE melee="club +0 (1d6)" ranged="sling +0 (1d4)""#;

/// A power and its level, and then a script with `;` between its lines. A `cast` that names no spell is Ann's, of that power.
const POWERS: &str = r#"
    wooden-fist 6  set Ann melee="unarmed strike +0 (1d3)"; cast; = Ann: attacks.0.damage 1d3+3
    might-of-the-gods 8  cast; = Ann: conditions might-of-the-gods, attacks.0.bonus 0; wait 1; = Ann: conditions -
    touch-of-glory 5  cast Bo; use demoralize Foe by=Bo @contest=10; ~ 10+5
    agile-feet 1  cast; = Ann: conditions agile-feet
    liberation 1  cast hold-person Ann by=Foe cl=5 dc=15 @save=1; cast; attack Ann Foe @attack=15 @damage=2; = Foe: hp 88
    freedoms-call 8  condition Bo shaken; cast Bo; = Bo: will 0; wait 1; = Bo: will -2
    ward-against-death 8  cast Bo; cast finger-of-death Bo by=Foe cl=13 dc=20; = Bo: hp 90
    nimbus-of-light 9  set Foe type=undead con=none; cast Foe,Bo; = Foe: hp 81; = Bo: hp 90
    divine-presence 8  cast Bo; attack Foe Bo @attack=15 @save=15; ~ vs DC 16; = Bo: hp 90; attack Bo Foe @attack=2; = Bo: conditions -
    dimensional-hop 8  maneuver Foe Ann grapple @maneuver=19; cast @concentration=20; = Ann: conditions -
    dimensional-steps 8  maneuver Foe Bo grapple @maneuver=19; cast Bo; = Bo: conditions -
    elemental-wall 8  cast Foe choice=cold @damage=2,2; ~ 12 cold; use elemental-wall Foe by=Ann @damage=1,1; = Foe: hp 68
    grasp-of-the-dead 9  cast Foe @damage=1,1,1,1,1,1,1,1,1 @save=16; ~ vs DC 17; = Foe: hp 81, speed 0
    incorporeal-form 15  cast; attack Foe Ann @attack=15; = Ann: hp 90
    wings-of-heaven 9  cast; ~ for 1 minute
    bloodline-claws 6  cast; = Ann: attacks.0.damage 1d4+2
    bloodline-claws 11  cast choice=acid; attack Ann Foe with=claw @attack=15 @damage=6,3; ~ 3 acid; = Foe: hp 79
    draconic-breath 9  cast Foe choice=cold @damage=2,2,2,2,2,2,2,2,2 @save=17; = Foe: hp 81
    powerful-blow 8  cast; attack Ann Foe @attack=15 @damage=2; = Foe: hp 85; = Ann: conditions -
    surprise-accuracy 4  cast; attack Ann Foe @attack=8 @damage=2; = Foe: hp 88; = Ann: conditions -
    mighty-swing 12  cast; attack Ann Foe @attack=20 @damage=2,2; = Foe: hp 86; = Ann: conditions -
    strength-surge-rage 6  cast; maneuver Ann Foe trip @maneuver=4; = Foe: conditions prone; = Ann: conditions -
    guarded-stance 6  cast; ~ for 3 rounds; attack Foe Ann @attack=11; ~ vs AC 12
    rolling-dodge 5  cast; attack Foe Ann with=sling @attack=10; ~ vs AC 11
    renewed-vigor 8  damage Ann 20; cast @healing=2,2; = Ann: hp 77
    moment-of-clarity 2  buff Ann rage level=2; cast; = Ann: ac 10; wait 1; = Ann: ac 8
    knockback 2  cast Foe @maneuver=15; = Foe: hp 88
    intimidating-glare 2  cast Foe @contest=17 @duration=2; ~ shaken for 3 rounds
    terrifying-howl 8  cast Foe; = Foe: conditions -; condition Foe shaken; cast Foe @save=17 @duration=2; ~ vs DC 16; ~ panicked for 3 rounds
    fascinate 4  cast Foe @save=14; ~ vs DC 15; = Foe: conditions.1 fascinated; damage Foe 1; = Foe: conditions -
    bardic-suggestion 6  cast Foe; = Foe: conditions -; condition Foe fascinated; cast Foe @save=15; ~ vs DC 16; ~ for 6 hours
    inspire-competence 7  cast Bo; use demoralize Foe by=Bo @contest=10; ~ 10+3
    inspire-greatness 9  cast Bo @healing=3,3; = Bo: attacks.0.bonus 2, fort 1; ~ temporary hp 0 → 8
    soothing-performance 12  damage Bo 30; condition Bo sickened; cast Bo @healing=1,1,1; = Bo: hp 75, conditions -
    frightening-tune 14  cast Foe @save=19; ~ vs DC 20; = Foe: will -2
    ki-attack 4  cast; attack Ann Foe full @attack=15,15 @damage=2,2; = Foe: hp 86
    ki-dodge 4  cast; = Ann: ac 14; wait 1; = Ann: ac 10
    ki-speed 4  cast; = Ann: speed 50
    abundant-step 12  maneuver Foe Ann grapple @maneuver=19; cast @concentration=20; = Ann: conditions -
    fatiguing-fist 8  cast Foe @save=15; ~ vs DC 16; cast Foe @save=2; = Foe: conditions fatigued
    sickening-fist 8  cast Foe @save=2; cast Foe @save=2; ~ sickened for 2 minutes
    staggering-fist 12  cast Foe @save=2 @duration=3; ~ staggered for 4 rounds
    blinding-fist 16  cast Foe @save=2; = Foe: conditions blinded
    deafening-fist 16  cast Foe @save=2; = Foe: conditions deafened
    quivering-palm 15  cast Foe @save=18; ~ vs DC 19; = Foe: state dead
    hunters-bond 5  cast Bo choice=2; ~ for 2 rounds; = Bo: attacks.0.bonus 2, attacks.0.damage 1d6+2
    resiliency 6  damage Ann 92; cast; = Ann: hp -2, state ok; damage Ann 5; = Ann: state dying
    cackle-hex 5  cast evil-eye-hex Foe by=Ann cl=5 choice=ac @save=20; cast Foe; cast Foe; wait 2; = Foe: ac 8; wait 1; = Foe: ac 10
    cackle-hex 5  cast misfortune-hex Foe by=Ann cl=5 @save=2; cast Foe; wait 1; = Foe: conditions misfortune-hex; wait 1; = Foe: conditions -
    cackle-hex 5  cast evil-eye-hex Foe by=Ann cl=5 choice=ac @save=2; cast evil-eye-hex Foe by=Ann cl=5 choice=attacks @save=20; cast Foe; wait 1; = Foe: ac 8, attacks.0.bonus -2; wait 6; = Foe: ac 8, attacks.0.bonus 0; wait 1; = Foe: ac 10
    charm-hex 8  cast Foe @save=17; ~ vs DC 18; ~ for 4 rounds
    flight-hex 5  cast; ~ for 1 minute
    agony-hex 10  cast Foe @save=18; = Foe: conditions.1 nauseated; cast cackle-hex Foe by=Ann cl=10; ~ for 11 rounds; wait 1 @save=19; ~ vs DC 19; = Foe: conditions -
    retribution-hex 10  cast Foe @save=2; ~ for 4 rounds; attack Foe Bo @attack=15 @damage=5; = Foe: hp 88
    major-healing-hex 10  damage Bo 50; cast Bo @healing=1,1,1; = Bo: hp 53
    major-healing-hex 16  damage Bo 50; cast Bo @healing=1,1,1,1; = Bo: hp 60
    waxen-image-hex 10  cast Foe @save=2; = Foe: conditions sickened|staggered; wait 1; cast Foe choice=lie-down @save=2; = Foe: conditions prone
    challenge 4  set Ann features=order-of-the-lion; cast Foe; attack Foe Ann @attack=2; ~ vs AC 12
    mutagen 14  set Ann features=feral-mutagen; cast; ~ for 14 hours; = Ann: attacks.0.damage 1d6+4
    greater-mutagen 12  cast choice=dex-con; = Ann: abilities.dex 16, abilities.con 20, abilities.wis 12, abilities.cha 14, ac 17
    acid-bomb 3  cast Foe,Bo @attack=15 @damage=2,2 @save=15; = Foe: hp 82; = Bo: hp 87; wait 1 @damage=3; = Foe: hp 79
    concussive-bomb 7  cast Foe @attack=15 @damage=4,4,4,4 @save=16; ~ vs DC 17; = Foe: hp 70, conditions deafened
    explosive-bomb 2  cast Foe @attack=15 @damage=2; init Foe 20; init Ann 2; init Bo 1; start @damage=3; = Foe: hp 81
    force-bomb 8  cast Foe @attack=15 @damage=1,1,1,1 @save=2; = Foe: hp 82, conditions prone
    frost-bomb 2  cast Foe @attack=15 @damage=2 @save=2; = Foe: hp 84, conditions staggered
    frost-bomb 5  cast Foe @attack=20 @confirm=19 @damage=1,1,1,1 @save=19; ~ 4d6+8; = Foe: hp 78
    shock-bomb 2  cast Foe @attack=15 @damage=2 @duration=3; ~ dazzled for 3 rounds
    madness-bomb 12  cast Foe @attack=15 @damage=1,1,1,1,2; = Foe: hp 82, ability_damage.wis 2
    sticky-bomb 10  cast Foe @attack=15 @damage=1,1,1,1,1; wait 1; = Foe: hp 72
    smoke-bomb 2  cast Foe @attack=2; = Foe: hp 90, conditions fogbound
    stink-bomb 4  cast Foe @attack=2 @save=2 @duration=1; ~ nauseated for 2 rounds
    dispelling-bomb 6  cast shield by=Foe cl=1; cast Foe @attack=15 @resistance=15; = Foe: hp 90, conditions -
    bane-weapon 5  cast choice=undead; attack Ann Foe @attack=15 @damage=2; = Foe: hp 88; cast; attack Ann Foe @attack=8 @damage=2,1,1; = Foe: hp 82
    bane-weapon 12  set Foe type=undead con=none; cast choice=undead; attack Ann Foe @attack=8 @damage=2,1,1,1,1; = Foe: hp 82
    banner 10  cast Bo; save Bo will 15 tags=fear @save=10; ~ 10+3
    lions-call 2  cast Bo; = Bo: attacks.0.bonus 1; save Bo will 15 tags=fear @save=10; ~ 10+3
    for-the-king 8  cast Bo; = Bo: attacks.0.bonus 3, attacks.0.damage 1d6+3
    strategy 8  cast Bo choice=defense; = Bo: ac 12
    moment-of-triumph 15  cast; = Ann: ac 13, will 3, attacks.0.bonus 3
    shield-ally 4  cast; = Ann: ac 12, will 2
    shield-ally 12  cast Ann,Bo; = Ann: ac 14, will 4; = Bo: ac 12
    touch-of-flame 4  cast Foe @attack=15 @damage=2; ~ 4 fire
    touch-of-acid 1  cast Foe @attack=15 @damage=2; ~ 2 acid
    touch-of-electricity 6  cast Foe @attack=15 @damage=2; ~ 5 electricity
    wintry-touch 9  cast Foe @attack=15 @damage=2; ~ 6 cold
    deaths-touch 4  cast Foe @attack=15 @damage=4; set Foe type=undead con=none; cast Foe @healing=1; = Foe: hp 87
    flame-breath 2  cast Foe @damage=4,4 @save=14; = Foe: hp 86
    lightning-breath 2  cast Foe @damage=4,4 @save=13; = Foe: hp 82
    heat-aura-revelation 5  cast Foe @damage=4,4 @save=2; = Foe: hp 82; = Ann: conditions heat-aura-revelation
    spray-of-shooting-stars 3  cast Foe @damage=4,4,4 @save=2; = Foe: hp 78
    shard-explosion 4  cast Foe @damage=6,6 @save=2; = Foe: hp 78
    thunderburst 7  cast Foe @damage=1,1,1,1,1,1,1 @save=2; = Foe: hp 83, conditions deafened
    interstellar-void 10  cast Foe @damage=1,1,1,1,1,1,1,1,1,1 @save=17; = Foe: hp 80, conditions fatigued
    brain-drain 2  cast Foe @save=14; = Foe: hp 90; cast Foe @save=13 @damage=4,4; = Foe: hp 82
    life-leach 7  cast Foe @damage=4,4,4 @save=19; = Foe: hp 84; ~ temporary hp 0 → 6
    battlecry 10  cast Bo; ~ for 3 rounds; = Bo: will 2, attacks.0.bonus 2
    iron-skin 11  cast; damage Ann 14 type=slashing; = Ann: hp 86
    armor-of-bones 6  cast; = Ann: ac 14
    coat-of-many-stars 7  cast; = Ann: ac 16
    ice-armor 13  cast; damage Ann 10 type=slashing; = Ann: ac 18, hp 85
    air-barrier 15  cast; = Ann: ac 20
    cloak-of-darkness 11  cast; = Ann: ac 18
    wings-of-fire 7  cast; ~ for 1 minute
    life-link 1  damage Bo 7; cast Bo; init Bo 20; init Ann 2; init Foe 1; start; next; next; next; = Bo: hp 88; = Ann: hp 85
    energy-body 4  set Foe type=undead con=none; cast; attack Foe Ann @attack=15 @damage=1,2; = Foe: hp 84
    cruelty-fatigued 4  cast Foe @attack=15 @damage=2,2 @save=15; = Foe: hp 86, conditions -; cast Foe @attack=15 @save=14; = Foe: conditions fatigued
    cruelty-shaken 3  cast Foe @attack=15 @save=2; ~ shaken for 3 rounds
    cruelty-sickened 4  cast Foe @attack=15 @save=2; ~ sickened for 4 rounds
    cruelty-dazed 6  cast Foe @attack=15 @save=2; ~ dazed for 1 round
    cruelty-staggered 6  cast Foe @attack=15 @save=2; ~ staggered for 3 rounds
    cruelty-diseased 6  cast Foe @attack=15 @save=2; ~ filth fever
    cruelty-cursed 9  cast Foe @attack=15 @save=2; = Foe: will -4
    cruelty-exhausted 9  cast Foe @attack=15 @save=2; = Foe: conditions exhausted
    cruelty-frightened 9  cast Foe @attack=15 @save=2; ~ frightened for 4 rounds
    cruelty-nauseated 9  cast Foe @attack=15 @save=2; ~ nauseated for 3 rounds
    cruelty-blinded 12  cast Foe @attack=15 @save=2; ~ blinded for 12 rounds
    cruelty-deafened 12  cast Foe @attack=15 @save=2; ~ deafened for 12 rounds
    cruelty-paralyzed 12  cast Foe @attack=15 @save=2; ~ paralyzed for 1 round
    cruelty-stunned 12  cast Foe @attack=15 @save=2; ~ stunned for 3 rounds
    aura-of-cowardice 3  cast Foe; = Foe: will 0; save Foe will 15 tags=fear @save=10; ~ 10-4
    aura-of-cowardice 8  cast Foe; = Foe: will -2; save Foe will 15 tags=fear @save=10; ~ 10-4
    aura-of-vengeance 11  set Foe alignment=LG; cast Bo; attack Bo Foe @attack=7 @damage=2; = Foe: hp 77
    fiendish-boon 8  cast; = Ann: attacks.0.bonus 2
    vanishing-trick 4  cast; ~ for 4 rounds; attack Ann Foe @attack=2; = Ann: conditions -
    vanishing-trick 10  set Ann features=invisible-blade; cast; attack Ann Foe @attack=2; = Ann: conditions.1 invisible
    shadow-clone 6  cast @damage=1; attack Foe Ann @attack=15 @chance=2; = Ann: hp 90, conditions -
    flurry-of-stars 2  set Ann ranged="shuriken +0 (1d2)"; cast; attack Ann Foe with=shuriken full @attack=12,12,12 @damage=1,1,1; ~ 12-2; = Foe: hp 87
    ninja-smoke-bomb 6  set Ann features=choking-bomb; cast Foe @save=15 @duration=2; ~ staggered for 2 rounds
    gunslingers-dodge 1  cast; attack Foe Ann with=sling @attack=11; ~ vs AC 12
    pistol-whip 3  cast Foe @attack=15 @damage=3 @maneuver=15; = Foe: hp 85, conditions prone
    startling-shot 7  set Foe flat-footed=8; cast Foe; attack Bo Foe @attack=2; ~ vs AC 8
    targeting 7  cast Foe; cast Foe choice=head; = Foe: conditions prone|confused
    bleeding-shot 11  set Ann dex=18; cast Foe; wait 1; = Foe: hp 86
    menacing-shot 15  cast Foe @save=18; ~ vs DC 19; ~ panicked for 15 rounds
"#;

/// What a creature is, and then a script.
const TRAITS: &str = r#"
    subtypes=dwarf  save Bo fort 15 tags=poison @save=10; ~ 10+2; cast slow Bo by=Foe cl=5 dc=15 @save=10; ~ 10+2
    subtypes=dwarf  cast evil-eye-hex Bo by=Foe cl=1 @save=10; ~ 10+0
    subtypes=elf  cast hold-person Bo by=Foe cl=3 dc=15 @save=10; ~ 10+2
    subtypes=gnome  save Bo will 15 tags=illusion @save=10; ~ 10+2
    subtypes=halfling  save Bo will 15 tags=fear @save=10; ~ 10+2
    class=alchemist  save Bo fort 15 tags=poison @save=10; ~ 10+6
    class=bard  save Bo fort 15 tags=sonic @save=10; ~ 10+4
    class=druid  set Foe type=fey; cast slow Bo by=Foe cl=5 dc=15 @save=10; ~ 10+4
    class=fighter  save Bo will 15 tags=fear @save=10; ~ 10+2
    class=monk melee="unarmed strike +0 (1d6)"  save Bo will 15 tags=enchantment @save=10; ~ 10+2; set Foe dr=5/silver; attack Bo Foe @attack=15 @damage=6; = Foe: hp 84
    class=monk melee="unarmed strike +0 (1d6)"  set Foe dr=5/lawful; attack Bo Foe @attack=15 @damage=6; = Foe: hp 89
    level=14 class=paladin  set Foe dr=5/good; attack Bo Foe @attack=15 @damage=6; = Foe: hp 84
    level=14 class=antipaladin  set Foe dr=5/evil; attack Bo Foe @attack=15 @damage=6; = Foe: hp 84
    features=superstition  save Bo ref 15 tags=spell @save=10; ~ 10+0; buff Bo rage level=8; wait 2; save Bo will 15 tags=spell @save=10; ~ 10+4
    features=fearless-rage  buff Bo rage level=12; condition Bo shaken; = Bo: conditions rage
    features=internal-fortitude  buff Bo rage level=8; condition Bo nauseated; = Bo: conditions rage
    features=lame-curse  condition Bo fatigued; = Bo: conditions -
    features=wasting-curse  condition Bo sickened; = Bo: conditions -; save Bo fort 15 tags=disease @save=10; ~ 10+4
    features=unusual-anatomy  attack Foe Bo @attack=20 @confirm=15 @chance=25 @damage=2; = Bo: hp 88
"#;

/// A block's race and class, the lines that name its powers, and a script. It is called Npc, and has 16 in every score.
const BLOCKS: &str = r#"
    Human barbarian 8/fighter 4 | Special Attacks rage (20 rounds/day), rage powers (knockback, powerful blow +3, strength surge +8)  use powerful-blow by=Npc; = Npc: attacks.0.damage 1d6+3; use strength-surge by=Npc; maneuver Npc Bo trip @maneuver=2; = Bo: conditions prone
    Human barbarian 4 | Special Attacks rage (12 rounds/day), rage powers (renewed vigor [1d8+3 hp], superstition +3)  set Npc level=4; use rage by=Npc; save Npc ref 15 tags=spell @save=10; ~ 10+3; use renewed-vigor by=Npc; ! use renewed-vigor by=Npc => no use
    Human bard 9 | Special Attacks bardic performance 24 rounds/day (move action, dirge of doom, fascinate [DC 17], inspire courage +2, suggestion [DC 17])  use fascinate Bo by=Npc @save=2; ~ vs DC 17; use bardic-suggestion Bo by=Npc @save=2; use dirge Ann by=Npc; = Npc: specials.bardic-performance.left 22
    Human monk 8 | Special Attacks flurry of blows, stunning fist (8/day, DC 17) | SQ ki pool (7 points, magic), wholeness of body  use ki-dodge by=Npc; damage Npc 20; use wholeness by=Npc; = Npc: ac 14, hp 78, specials.ki-pool.left 4; use sickening-fist Bo by=Npc @save=2; = Npc: specials.stunning-fist.left 7
    Human monk 4 | SQ ki pool (5 points, magic)  set Bo dr=5/magic; attack Npc Bo @attack=15 @damage=6; = Bo: hp 84
    Human rogue 4/fighter 2 | SQ rogue talents (fast stealth, resiliency)  damage Npc 93; = Npc: state ok; damage Npc 2; = Npc: state dying; heal Npc 20; clear Npc resiliency; damage Npc 16; = Npc: state dying
    Human paladin 8 | Aura courage (10 ft.), resolve (10 ft.) | SQ divine bond (weapon +2, 1/day)  use divine-bond by=Npc choice=bonus anyway; cast charm-person Npc by=Ann cl=1 dc=15; ~ immune
    Human paladin 8 | SQ divine bond (mount)  ! use divine-bond by=Npc => divine
    Human antipaladin 8 | Aura cowardice (10 ft.), despair (10 ft.) | SQ cruelties (sickened, staggered), touch of corruption 7/day (4d6)  use cruelty-staggered Bo by=Npc @attack=15 @damage=1,1,1,1 @save=16; ~ staggered for 4 rounds; = Npc: specials.touch-of-corruption.left 6; use aura-of-cowardice Bo by=Npc; = Bo: hp 86, will -2
    Human witch 10 | Special Attacks hexes (agony, cackle, evil eye [-4, 6 rounds], slumber [10 rounds])  use evil-eye Bo by=Npc @save=2; use cackle Bo by=Npc; ~ for 7 rounds; = Bo: ac 6
    Human oracle 10 | SQ revelations (brain drain [3/day, 10d4], channel [4/day, 5d6], cloak of darkness [+6, 10 hours/day])  use brain-drain Bo by=Npc @save=18; ~ vs DC 18; = Npc: specials.brain-drain.left 2; use cloak by=Npc; = Npc: ac 16; damage Npc 20; use channel Npc by=Npc @healing=1,1,1,1,1; = Npc: hp 75
    Human alchemist 5 | Special Attacks bomb 8/day (3d6+3 fire, DC 15) | SQ discoveries (frost bomb, precise bombs [3 squares]), mutagen (+4/-2, +2 natural, 50 minutes)  use frost-bomb Bo by=Npc @attack=15 @damage=1,1,1 @save=2; ~ 6 cold; = Npc: specials.bomb.left 7; use mutagen by=Npc; ~ for 50 minutes
    Human inquisitor 6 | Special Attacks bane (6 rounds/day), judgment 2/day  use bane by=Npc; attack Npc Bo @attack=8 @damage=1,1,1; = Bo: hp 85
    Human cavalier 5/expert 3 | Special Attacks banner +2, challenge 2/day (+5, +2)  use challenge Bo by=Npc; attack Npc Bo @attack=15 @damage=1; = Bo: hp 84; = Npc: specials.challenge.left 1
    Human ninja 4 | SQ ki pool (5 points), ninja tricks (shadow clone, vanishing trick)  use vanishing by=Npc; ~ for 4 rounds; = Npc: specials.ki-pool.left 4
    Human gunslinger 3 | Special Attacks deeds (deadeye, gunslinger's dodge, pistol-whip), grit (1)  use pistol-whip Bo by=Npc; ! use gunslingers-dodge by=Npc => no use of grit
    Human sorcerer 7 | Special Attacks claws (2, 1d6+3, magic, 6 rounds/day)  use bloodline-claws by=Npc; = Npc: attacks.0.damage 1d6+3, specials.bloodline-claws.left 5
    Human cleric 8 | Special Attacks nimbus of light (8 rounds/day)  set Bo type=undead con=none; use nimbus Bo by=Npc; = Bo: hp 82
"#;

/// Plays each row, which `start` turns into a game and its script.
#[track_caller]
fn play_rows(table: &str, start: impl Fn(&str, &str) -> (Game, Vec<String>)) {
    load_rows();
    let faults = lines(table).filter_map(|(_, row)| {
        let (head, script) = row.trim().split_once("  ").unwrap();
        let (mut game, script) = start(head, script);
        let (line, fault) = script.iter().find_map(|it| Some((it, game.step(it).err()?)))?;
        Some(format!("{head}: `{line}`: {fault}\n{}", game.log()))
    });
    assert_none(&faults.collect::<Vec<_>>(), "rows fail");
}

fn steps(script: &str) -> Vec<String> {
    script.split("; ").map(str::to_owned).collect()
}

#[test]
fn each_class_power_has_its_figures() {
    play_rows(POWERS, |head, script| {
        let (name, level) = head.split_once(' ').unwrap();
        let is_spell =
            |rest: &str| rest.split(' ').nth(1).is_some_and(|it| Category::Spell.has(it));
        let filled = |line: String| match line.strip_prefix("cast").filter(|it| !is_spell(it)) {
            Some(rest) => format!("cast {name}{rest} by=Ann cl={level}"),
            None => line,
        };
        (game(THREE), steps(script).into_iter().map(filled).collect())
    });
}

#[test]
fn a_race_or_a_class_counts_by_itself() {
    play_rows(TRAITS, |head, script| (game(&format!("{THREE}\nset Bo {head}")), steps(script)));
}

#[test]
fn a_block_has_the_powers_that_it_only_names() {
    play_rows(BLOCKS, |head, script| {
        let (class, named) = head.split_once(" | ").unwrap();
        let block = format!(
            "Npc CR 5\n{class}\nNE Medium humanoid (human)\nAC 10\nhp 90\nFort +0, Ref +0, Will +0\n\
            Melee unarmed strike +0 (1d6)\n{}\nStr 16, Dex 16, Con 16, Int 16, Wis 16, Cha 16\nBase Atk +0; CMB +0; CMD 10",
            named.replace(" | ", "\n")
        );
        (stocked(THREE, &[&block]), steps(&format!("add Npc; {script}")))
    });
}

#[test]
fn every_power_of_a_class_has_an_entry() {
    load_rows();
    let kinds = [Category::Spell, Category::Modifier, Category::Ability, Category::Trait];
    let names = CLASSES.values().map(|it| &it.block).flat_map(|it| {
        it.powers.iter().chain(it.renamed.values()).chain(it.brings.iter().map(|it| &it.2))
    });
    let unknown = names.filter(|name| kinds.iter().all(|it| !it.has(name)));
    assert_none(&unknown.map(ToString::to_string).collect::<Vec<_>>(), "powers have no entry");
}
