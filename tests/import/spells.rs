//! Lists of spells, and the spells in a creature's gear.

use woundbook::model::Ruleset;
use woundbook::rules::combat::roster;
use woundbook::text::stat_block;

use crate::with;

/// The lines that the program shows for these, beyond those of the bare creature.
fn shown(lines: &str) -> Vec<String> {
    let show = |lines| stat_block::lines(&Ruleset::default(), &roster::unhurt(with(lines).sheet));
    let bare = show("");
    show(lines).into_iter().filter(|it| !bare.contains(it)).collect()
}

#[test]
fn spell_like_abilities_have_their_rates_and_notes() {
    let lines = shown(
        "Spell-Like Abilities (CL 9th; concentration +12)\nConstant—see invisibility\n\
         At will—teleport, greater (self only)\n3/day—quickened hold person (DC 15)\n\
         1/week—commune (six questions, CL 12th)",
    );
    let wanted = [
        "Spell-like abilities (CL 9, concentration +12)",
        "Constant: see invisibility",
        "At will: greater teleport (self only)",
        "3/day: quickened hold person (DC 15)",
        "1/week: commune (CL 12, six questions)",
    ];
    assert_eq!(lines, wanted);
}

#[test]
fn prepared_spells_have_copies_and_known_ones_have_slots() {
    let lines = shown(
        "Cleric Spell-Like Abilities (CL 5th)\n6/day—fire bolt (1d6+2 fire)\n\
         Cleric Spells Prepared (CL 5th)\n3rd—summon monster IIID, blindness/deafnessAPG (2, DC 16)\n\
         0—light\nD Domain spell; Domains Fire\n\
         Bard Spells Known (caster level 2nd; concentration +4)\n1st (3/day)—sleep* (DC 13)\n\
         Alchemist extracts prepared (CL 1st)\n1st—shield (2)",
    );
    let wanted = [
        "Cleric spell-like abilities (CL 5)",
        "6/day: fire bolt (1d6+2 fire)",
        "Cleric spells prepared (CL 5)",
        "Level 3: summon monster III, blindness deafness (2, DC 16)",
        "Level 0: light",
        "Bard spells known (CL 2, concentration +4)",
        "Level 1 (3/day): sleep (DC 13)",
        "Alchemist extracts (CL 1)",
        "Level 1: shield (2)",
    ];
    assert_eq!(lines, wanted);
}

#[test]
fn potions_scrolls_and_wands_are_read_with_their_counts() {
    let lines = shown(
        "Combat Gear potions of resist energy (fire, 2), 3 scrolls of shield (CL 3rd), acid (2), \
         wand of sleep (CL 3rd, 20 charges), Potion of Restoration, Lesser (2); \
         Other Gear wand of light, oil of magic weapon, oil of magic weapon, scroll case, ring of protection +1",
    );
    let wanted = "Carries potion of resist energy (fire, 2), scroll of shield (CL 3, 3), wand of sleep \
                  (CL 3, 20 charges), potion of lesser restoration (2), wand of light (50 charges), \
                  oil of magic weapon (2)";
    assert_eq!(lines, ["Statistics", "Gear acid", wanted]);
}

#[test]
fn a_cut_metamagic_and_a_parted_letter_belong_to_their_spells() {
    let list = "Spells Prepared (CL 9th)\n5th—Fireball, Empow (DC 17), flame strik eD, Light";
    let spells = crate::with(list).sheet.spell_lists.remove(0).spells;
    let read: Vec<_> = spells.iter().map(|it| (&*it.name, it.dc)).collect();
    assert_eq!(read, [("empowered-fireball", Some(17)), ("flame-strike", None), ("light", None)]);
}
