//! What is read from the paragraph of a special ability.

use woundbook::model::{Special, dialect};

use crate::one;

/// The figures of the paragraph's special, as RON without its name, text, area and quotes.
fn read(paragraph: &str) -> String {
    let block = format!(
        "Marsh Lurker CR 3\nNE Medium aberration\nAC 15\nhp 30\n\
         Melee bite +5 (1d6+2), 2 claws +5 (1d4+2 plus 1d6 acid), tail slap +0 (1d6+1)\n\
         Special Abilities\n{paragraph}"
    );
    let special = one(&block).sheet.specials.remove(0);
    assert!(paragraph.ends_with(&special.text));
    let bare = Special { text: String::new(), area: String::new(), guessed: false, ..special };
    let ron = dialect().to_string(&bare).unwrap().replace('"', "");
    ron[..ron.len() - 1].split_once(',').map_or("", |it| it.1).to_owned()
}

#[track_caller]
fn check(table: &[(&str, &str)]) {
    let wrong = table.iter().filter(|(paragraph, figures)| read(paragraph) != *figures);
    let wrong: Vec<_> = wrong.map(|(it, _)| format!("{it}\n  => {}", read(it))).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn a_save_halves_negates_or_leaves_what_the_words_say() {
    check(&[
        (
            "Scald (Su) Creatures nearby take 4d6 points of fire damage (Reflex DC 15 half).",
            "save:Ref,dc:15,damage:[4d6 fire]",
        ),
        (
            "Scald (Su) Each foe must make a Reflex save (DC 15) or take 2d6 fire damage.",
            "save:Ref,dc:15,damage:[2d6 fire],negates:true",
        ),
        (
            "Jolt (Su) The target takes 1d8 points of electricity damage and must succeed at a DC 13 Fortitude save or be stunned for 1 round.",
            "save:Fort,dc:13,damage:[1d8 electricity],negates:true,condition:stunned,lasts:1 round,saved:[Damage(printed dice)]",
        ),
        (
            "Din (Ex) Those in the cone take 3d6 points of sonic damage and are deafened and dazed for 1d4 rounds. A successful DC 16 Fortitude save halves the damage and negates both conditions.",
            "save:Fort,dc:16,damage:[3d6 sonic],condition:deafened,lasts:1d4 rounds,effects:[For(time rounds,dazed)]",
        ),
        (
            "Dread (Su) A foe must succeed on a DC 14 Will save or be frightened for 1 minute. On a successful save, it is shaken for 1 round.",
            "save:Will,dc:14,condition:frightened,lasts:1 minute,saved:[For(1 round,shaken)]",
        ),
        (
            "Leer (Su) A foe must make a DC 14 Will save. Creatures with 4 or fewer Hit Dice that fail are panicked for 2 rounds.",
            "save:Will,dc:14,effects:[If(AtMost(hit-dice,4),[For(2 rounds,panicked)])]",
        ),
    ]);
}

#[test]
fn each_kind_of_harm_is_read() {
    check(&[
        (
            "Sap (Su) A victim that fails a DC 12 Will save suffers 1d4 points of Wisdom drain and gains one negative level.",
            "save:Will,dc:12,abilities:{Wis:1d4},drains:true,effects:[Enervate(1)]",
        ),
        (
            "Doom (Su) The target must make a DC 20 Fortitude save or die. This is a death effect.",
            "save:Fort,dc:20,effects:[Die],tags:[death]",
        ),
        (
            "Torpor (Su) A foe must succeed at a DC 15 Will save or be affected as if by a slow spell. This effect lasts for 1d6 rounds.",
            "save:Will,dc:15,condition:slow,lasts:1d6 rounds",
        ),
        (
            "Roar (Su) Foes must make a DC 15 Fortitude save or be permanently deafened and shaken for 2 rounds. This is a sonic effect, and other lurkers are immune to this effect.",
            "save:Fort,dc:15,condition:deafened,lasts:permanent,effects:[For(2 rounds,shaken)],tags:[sonic]",
        ),
        (
            "Stony Gaze (Su) Turn to stone permanently, range 30 feet, Fortitude DC 15 negates.",
            "like:gaze,save:Fort,dc:15,condition:petrified,aura:true",
        ),
    ]);
}

#[test]
fn limits_tags_and_exemptions_are_read() {
    check(&[
        (
            "Wail (Su) Three times per day, but no more than once every 1d4 rounds, a marsh lurker can wail. Living creatures other than demons must save (Will DC 14) or become shaken for 1 hour. This is a sonic fear effect. A creature that saves is immune to that lurker's wail for 24 hours.",
            "save:Will,dc:14,condition:shaken,lasts:1 hour,only:All([Living,Not(Is(demon))]),tags:[sonic,fear,mind-affecting],daily:3,recharge:1d4 rounds,wards:true",
        ),
        (
            "Reek (Ex) Any creature that begins its turn within 10 feet must make a DC 12 Fortitude save to avoid being sickened for 1 round. It can attempt a new save once per minute.",
            "save:Fort,dc:12,condition:sickened,lasts:1 round,aura:true",
        ),
    ]);
}

#[test]
fn the_words_say_when_it_happens() {
    check(&[
        (
            "Numb (Ex) A creature struck by a marsh lurker's tail must make a DC 13 Fortitude save or be staggered for 1 round.",
            "save:Fort,dc:13,condition:staggered,lasts:1 round,rides:[tail]",
        ),
        (
            "Maim (Ex) When a marsh lurker confirms a critical hit with its bite, the target takes 1d4 points of bleed damage.",
            "effects:[Bleed(1d4)],rides:[bite],when:Crits",
        ),
        (
            "Slime (Ex) Anyone who hits a marsh lurker with an unarmed strike or natural weapon takes 1d4 points of acid damage.",
            "damage:[1d4 acid],when:Touched",
        ),
        (
            "Last Gasp (Su) When a marsh lurker is slain, it bursts, dealing 2d6 points of cold damage to adjacent creatures.",
            "damage:[2d6 cold],when:Felled",
        ),
        (
            "Spit (Ex) As a standard action, a marsh lurker can make a ranged touch attack that deals 2d4 points of acid damage.",
            "like:ranged-touch,damage:[2d4 acid]",
        ),
    ]);
}

#[test]
fn no_harm_is_made_of_what_befalls_the_creature_itself_or_is_only_mentioned() {
    let harmless = [
        "Mend (Su) A marsh lurker heals 2d8 points of damage whenever a creature dies near it.",
        "Dry Skin (Ex) A marsh lurker takes 1d6 points of Constitution damage each hour on land.",
        "Salt Sores (Ex) A pinch of salt deals 1d6 points of damage to a marsh lurker.",
        "Sun Shy (Ex) A marsh lurker caught in sunlight is staggered for 1 round.",
        "Steady (Ex) A marsh lurker cannot be stunned, and gains a +4 bonus on Will saves.",
        "Scavenger (Ex) A creature that is paralyzed or prone provokes an attack from a marsh lurker.",
        "Ram (Ex) A marsh lurker deals 4d6 points of damage to structures.",
        "Acid (Ex) A marsh lurker's claws deal an extra 1d6 points of acid damage on a hit.",
        "Return (Su) A slain marsh lurker reforms in 2d4 days.",
    ];
    check(&harmless.map(|it| (it, "")));
}

#[test]
fn an_affliction_is_read_in_each_of_its_formats() {
    check(&[
        (
            "Poison (Ex) Tail—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d4 acid and 1 Con drain plus nauseated for 1 round; cure 2 consecutive saves.",
            "course:(kind:Poison,save:Fort,dc:14,every:1r,times:4,cure:2,effects:[Damage(1d4 acid),Drain(Con,1),For(1 round,nauseated)]),rides:[tail]",
        ),
        (
            "Disease (Ex) Fen ague: Bite or claw—injury; save Fortitude DC 12, onset 1d3 days, frequency 1 day, effect 1d2 Str and Dex damage, cure 1 save.",
            "course:(kind:Disease,save:Fort,dc:12,onset:(1d3,1d),every:1d,cure:1,effects:[Weaken(Str,1d2),Weaken(Dex,1d2)]),called:fen-ague,rides:[bite,claw]",
        ),
        (
            "Bog Curse (Su) Bite—contact; save Will DC 15; frequency 1/week; effect 1d4 Cha drain.",
            "course:(kind:Curse,save:Will,dc:15,every:1w,effects:[Drain(Cha,1d4)]),rides:[bite]",
        ),
        (
            "Poison (Ex): Bite, Fortitude DC 11, initial damage 1d4 Dex, secondary damage 2d4 Dex.",
            "course:(kind:Poison,save:Fort,dc:11,every:1m,times:2,effects:[Weaken(Dex,1d4)],later:[Weaken(Dex,2d4)]),rides:[bite]",
        ),
    ]);
}

#[test]
fn what_befalls_others_or_a_weapon_is_not_dealt_to_the_target() {
    check(&[
        (
            "Gob (Ex) It deals 4d6 points of acid damage (Reflex DC 15 half) to the target and 1d6 points of acid damage to any creatures next to it.",
            "save:Ref,dc:15,damage:[4d6 acid]",
        ),
        (
            "Pitch (Ex) Whenever a creature strikes a marsh lurker with a weapon, that weapon takes 2d6 points of fire damage unless the attacker makes a DC 14 Fortitude save.",
            "save:Fort,dc:14,effects:[Smash(weapon,2d6 fire)],only:Armed,when:Struck",
        ),
    ]);
}

#[test]
fn a_wait_and_a_typical_number_of_uses_are_limits() {
    check(&[(
        "Surge (Su) A marsh lurker must wait 1d4 rounds between surges. It can surge a number of times per day equal to its Wisdom modifier (typically 3).",
        "daily:3,recharge:1d4 rounds",
    )]);
}

#[test]
fn the_area_is_a_shape_or_a_reach_and_no_other_distance() {
    let area = |words: &str| {
        let paragraph = format!("Quake (Ex) {words} must make a DC 12 Reflex save or fall prone.");
        crate::with(&format!("Special Abilities\n{paragraph}")).sheet.specials.remove(0).area
    };
    assert_eq!(area("When it jumps 10 feet, creatures within 1,000 feet"), "1000 ft.");
    assert_eq!(
        area("It picks a spot within 60 feet, and creatures in a 5-foot burst"),
        "5-ft. burst"
    );
    assert_eq!(area("Any creature that is 6 feet tall"), "");
}

#[test]
fn a_penalty_is_read_only_with_its_save_and_its_time() {
    check(&[
        (
            "Murk (Su) A foe must make a DC 13 Will save or take a -2 penalty on attack rolls, Reflex saves, and AC for 1 minute.",
            "save:Will,dc:13,effects:[Under(1 minute,[Modify(-2,[Attack,Ref,Ac])])]",
        ),
        (
            "Murk (Su) A foe must make a DC 13 Will save or be befuddled for 3 rounds. During this time, the victim takes a -1 penalty on skill checks.",
            "save:Will,dc:13,effects:[Under(3 rounds,[Modify(-1,[Skills])])]",
        ),
        (
            "Murk (Su) A foe must make a DC 13 Will save or take a -2 penalty on attacks against the lurker for 1 hour.",
            "save:Will,dc:13",
        ),
        (
            "Murk (Su) A foe must make a DC 13 Will save or take a -2 penalty on attack rolls.",
            "save:Will,dc:13",
        ),
        ("Fury (Ex) A marsh lurker takes a -2 penalty to AC for 1 minute.", ""),
    ]);
}

#[test]
fn what_holds_only_in_some_case_is_left_out() {
    check(&[
        (
            "Zap (Su) A marsh lurker can spark, dealing 1d4 points of fire damage to all foes. Alternatively, it can loose a bolt. Creatures in its way take 5d4 points of fire damage (Reflex DC 12 half).",
            "damage:[1d4 fire]",
        ),
        (
            "Sting (Su) A foe takes 1d4 points of cold damage. On a critical hit, the foe must make a DC 12 Will save or be dazed for 1 round.",
            "damage:[1d4 cold]",
        ),
        (
            "Etch (Ex) A foe takes 1d4 points of acid damage. Armor that it wears is ruined unless it makes a DC 12 Reflex save.",
            "damage:[1d4 acid]",
        ),
        (
            "Boom (Su) Foes must make a DC 12 Fortitude save or be shaken for 1 round. Those within 10 feet who fail are also stunned for 1 round.",
            "save:Fort,dc:12,condition:shaken,lasts:1 round",
        ),
        (
            "Glare (Su) Evil creatures must make a DC 12 Will save or be dazzled for 1 round.",
            "save:Will,dc:12,condition:dazzled,lasts:1 round,only:Is(evil)",
        ),
        (
            "Wither (Su) A foe takes 8d6 points of cold damage. A DC 18 Fortitude save reduces the damage to 2d6.",
            "save:Fort,dc:18,damage:[8d6 cold],negates:true,saved:[Damage(2d6 cold)]",
        ),
        (
            "Gnaw (Ex) When a marsh lurker maintains a pin, its victim takes 1d2 points of Constitution damage.",
            "abilities:{Con:1d2},when:Pins",
        ),
    ]);
}

#[test]
fn a_harm_that_is_no_condition_is_read_with_its_time() {
    check(&[
        (
            "Jinx (Su) A foe must make a DC 14 Will save or roll twice and take the worse result on every d20 for 1 minute.",
            "save:Will,dc:14,effects:[Under(1 minute,[Has(Unlucky)])]",
        ),
        (
            "Hush (Su) A foe must make a DC 14 Will save or be unable to speak for 3 rounds.",
            "save:Will,dc:14,effects:[Under(3 rounds,[Rated(SpellFailure,100)])]",
        ),
        (
            "Tinder Curse (Su) A foe that fails a DC 14 Will save gains vulnerability to fire.",
            "save:Will,dc:14,effects:[Under(permanent,[Vulnerable(Fire)])]",
        ),
        (
            "Qualm (Su) A foe must make a DC 14 Will save or take a -4 penalty on saves against fear for 1 hour.",
            "save:Will,dc:14,effects:[Under(1 hour,[If(Against(fear),[Modify(-4,[Saves])])])]",
        ),
        (
            "Gloom Aura (Su) A foe in the aura must make a DC 14 Will save or be shaken for as long as it remains in the aura.",
            "save:Will,dc:14,condition:shaken,lasts:1 round,aura:true",
        ),
    ]);
}

#[test]
fn what_follows_the_main_effect_is_read() {
    check(&[
        (
            "Spray (Ex) Each foe takes 4d6 acid damage (Reflex DC 15 half). One that fails takes 2d6 acid damage on the following round.",
            "save:Ref,dc:15,damage:[4d6 acid],effects:[Under(1 round,[When(TurnBegins,[Damage(2d6 acid)])])]",
        ),
        (
            "Sip (Su) A foe must make a DC 14 Fortitude save or take 1d4 Con drain. With each sip, the lurker gains 5 temporary hit points.",
            "save:Fort,dc:14,abilities:{Con:1d4},drains:true,effects:[Other([Temporary(5,1 hour)])]",
        ),
        (
            "Slime (Ex) A lurker's claws deal 1d6 acid damage. Foes that strike a lurker with a natural weapon take 2d4 acid damage.",
            "damage:[2d4 acid],when:Touched",
        ),
        (
            "Pop (Ex) A lurker that is slain bursts, dealing 2d6 fire damage to all creatures nearby (Reflex DC 12 half).",
            "save:Ref,dc:12,damage:[2d6 fire],when:Felled",
        ),
    ]);
}
