//! What a blow counts as against damage reduction and regeneration: materials, magic and alignments.

use itertools::Itertools;

use crate::model::{
    Alignment, Attack, Circumstance, Encounter, Lasting, Rating, Reduction, Sheet, Slug,
};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::figures::Figures;

/// What damage reduction most often asks of a blow.
pub const COMMON: [&str; 9] = [
    "magic",
    "silver",
    "cold-iron",
    "adamantine",
    "good",
    "evil",
    "lawful",
    "chaotic",
    "ghost-touch",
];

/// The words that a rule asks of a weapon, though no table has a row for them.
const RARE: [&str; 10] = [
    "epic",
    "fencing",
    "masterwork",
    "natural",
    "splash",
    "light",
    "finesse",
    "one-handed",
    "two-handed",
    "improved-keen",
];

/// The enhancement bonus that gets through damage reduction in place of this quality.
pub fn enhancement_for(quality: &str) -> Option<i32> {
    match quality {
        "magic" => Some(1),
        "cold-iron" | "silver" => Some(3),
        "adamantine" => Some(4),
        "good" | "evil" | "lawful" | "chaotic" => Some(5),
        "epic" => Some(6),
        _ => None,
    }
}

/// The alignment that this quality's extra dice are for, as a holy weapon's are for the evil.
pub fn hurts(quality: &str) -> Option<&'static Slug> {
    Category::Weapon.get(quality)?.1.effects.iter().find_map(|effect| {
        let Lasting::If(Circumstance::Other(foe), _) = effect else { return None };
        let Circumstance::Is(word) = &**foe else { return None };
        Alignment::is_word(word).then_some(word)
    })
}

/// Holy and the other qualities that go by a foe's alignment.
pub fn aligned() -> impl Iterator<Item = &'static str> {
    Category::Weapon.own_names().into_iter().filter(|it| hurts(it).is_some())
}

/// The quality with all that it implies. A number is an enhancement bonus.
pub fn with_implied(quality: Slug) -> impl Iterator<Item = Slug> {
    let bonus = if quality == *"epic" { 1 } else { quality.parse().unwrap_or(0) };
    let earned = ["magic", "epic"].into_iter().filter(move |it| enhancement_for(it) <= Some(bonus));
    let implied = attack_notation::implied_qualities(&quality).iter().cloned();
    implied.chain(earned.map(Slug::new)).chain([quality])
}

/// All that an attack counts as, from the weapon and from its wielder.
pub fn of_attack(attacker: &Figures, attack: &Attack) -> Vec<Slug> {
    let innate = innate(&attacker.creature.sheet)
        .filter(|it| attack.is_natural() || !matches!(&**it, "magic" | "epic"));
    let granted = attacker.influences().iter().filter_map(|it| match it.effect {
        Lasting::Counts(all) => Some(all.iter().map(|name| it.origin.resolve(name).clone())),
        _ => None,
    });
    let bonus = attack.enhancement() + attacker.rating(Rating::Enhancement);
    let own = [
        (bonus > 0).then(|| Slug::new(&bonus.to_string())),
        attack.is_natural().then(|| "natural".into()),
        (attack.is_natural() && catalog::is_called(attack, "unarmed")).then(|| "unarmed".into()),
    ];
    let listed = attack.qualities.iter().cloned().chain(innate).chain(granted.flatten());
    listed.chain(own.into_iter().flatten()).flat_map(with_implied).collect()
}

/// What a creature's own body counts as, by its subtypes and its damage reduction.
pub fn innate(sheet: &Sheet) -> impl Iterator<Item = Slug> {
    let is_quality =
        |it: &&Slug| matches!(&***it, "good" | "evil" | "lawful" | "chaotic" | "incorporeal");
    let own_dr = sheet.defenses.dr.iter().flat_map(|dr| dr.unless.iter().flatten());
    let own_dr = own_dr.filter(|it| matches!(&***it, "magic" | "epic"));
    sheet.subtypes.iter().filter(is_quality).chain(own_dr).cloned()
}

/// Every quality that a rule knows.
pub fn in_rules() -> Vec<Slug> {
    let words = COMMON.into_iter().chain(RARE).chain(Category::Weapon.names()).map(Slug::new);
    words.chain(attack_notation::quality_names().cloned()).unique().collect()
}

/// Every quality that a weapon or a defence in the encounter has or asks for.
pub fn in_play(encounter: &Encounter) -> impl Iterator<Item = Slug> {
    encounter.creatures.iter().flat_map(|creature| {
        let Sheet { defenses, attacks, .. } = &*creature.sheet;
        let guards = defenses.dr.iter().chain(defenses.regeneration.iter().map(|it| &it.0));
        let owned = attacks.iter().flat_map(|it| &it.qualities).cloned();
        guards.flat_map(Reduction::qualities).chain(owned)
    })
}
