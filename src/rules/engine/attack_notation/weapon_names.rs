//! What the name of an attack implies, from `assets/weapons.ron`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use crate::model::{Attack, AttackKind, DamageType, PartKind, Share, Slug, Wielded, folded};
use crate::rules::engine::assets::table;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armory {
    weapons: Vec<Weapon>,
    endings: BTreeMap<String, Slug>,
    qualities: BTreeMap<Slug, Vec<Slug>>,
    untyped: Vec<Slug>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Weapon {
    names: Vec<Slug>,
    types: Vec<DamageType>,
    wielded: Wielded,
    #[serde(default)]
    kind: AttackKind,
    #[serde(default)]
    touch: bool,
    /// It is light, or can be used with Weapon Finesse all the same.
    #[serde(default)]
    finesse: bool,
    #[serde(default)]
    nonlethal: bool,
    /// How much Str is in its damage at range, where that is not all of it.
    #[serde(default)]
    strength: Option<Share>,
    #[serde(default)]
    qualities: Vec<Slug>,
}

table!(static ARMORY: Armory = "weapons", |_| Ok(()));

static BY_NAME: LazyLock<HashMap<String, &Weapon>> = LazyLock::new(|| {
    let names = |weapon: &'static Weapon| weapon.names.iter().map(move |n| (folded(n), weapon));
    ARMORY.weapons.iter().flat_map(names).collect()
});

/// The most words in a noun.
const LONGEST_NOUN: usize = 3;

/// Fills in all that follows from the attack's name.
pub fn identify(attack: &mut Attack, kind: Option<AttackKind>) -> Result<(), String> {
    let whole = Slug::new(&attack.name);
    let padded = format!("-{whole}-");
    let named = ARMORY.qualities.iter().filter(|(words, _)| padded.contains(&format!("-{words}-")));
    attack.qualities = named.flat_map(|(_, qualities)| qualities).unique().cloned().collect();

    // A `mace of the claw` and a `mace (claw)` are maces.
    let head = attack.name.split('(').next().and_then(|name| name.split(" of ").next());
    let head = Slug::new(head.unwrap_or_default());
    let known = last_named(&head).or_else(|| last_named(&whole));
    attack.guessed = known.is_none();

    let weapon = known.or_else(|| by_ending(&head));
    attack.kind = kind.or(weapon.map(|weapon| weapon.kind)).unwrap_or_default();
    let Some(weapon) = weapon else {
        attack.types = vec![match attack.kind {
            AttackKind::Melee => DamageType::Bludgeoning,
            AttackKind::Ranged => DamageType::Piercing,
        }];
        // Weapons are listed one by one; only natural attacks come in numbers.
        if attack.count.is_some() {
            attack.wielded = Wielded::Natural(PartKind::Arm);
        }
        return Ok(());
    };
    if attack.bonuses.is_empty() && !matches!(weapon.wielded, Wielded::Natural(_)) {
        return Err("a weapon needs an attack bonus, as in longsword +5 (1d8+3)".into());
    }
    attack.types.clone_from(&weapon.types);
    attack.wielded = weapon.wielded;
    attack.touch = weapon.touch;
    attack.nonlethal = weapon.nonlethal;
    attack.qualities.extend(weapon.qualities.iter().cloned());
    Ok(())
}

/// Whether Weapon Finesse works with it. An unknown weapon in one hand has the benefit of the doubt.
pub fn is_finesse(attack: &Attack) -> bool {
    let known = || last_named(&Slug::new(&attack.name));
    attack.is_natural() || known().map_or(attack.wielded == Wielded::OneHanded, |it| it.finesse)
}

/// How much Str goes into a shot or a throw with it, if it is a known weapon.
pub fn share_at_range(attack: &Attack) -> Option<Share> {
    last_named(&Slug::new(&attack.name)).map(|it| it.strength.unwrap_or(Share::Whole))
}

/// What else a blow with this quality counts as, as mithral counts as silver.
pub fn implied_qualities(quality: &Slug) -> &'static [Slug] {
    ARMORY.qualities.get(quality).map_or(&[], Vec::as_slice)
}

/// Every quality that a weapon's name can give it, and the words that do.
pub fn quality_names() -> impl Iterator<Item = &'static Slug> {
    ARMORY.qualities.iter().flat_map(|(words, all)| all.iter().chain([words]))
}

/// Whether the weapon is made for one hand, however many hold it.
pub fn is_one_handed(attack: &Attack) -> bool {
    last_named(&Slug::new(&attack.name)).is_some_and(|it| it.wielded == Wielded::OneHanded)
}

/// Whether dice of this kind cost hit points without having a damage type.
pub fn is_untyped(kind: &Slug) -> bool {
    kind.is_empty() || ARMORY.untyped.contains(kind)
}

fn last_named(name: &Slug) -> Option<&'static Weapon> {
    last_noun(name, &BY_NAME)
}

/// Looks a name up among folded nouns. English puts the noun last, so a `rock hammer` is a hammer;
/// the longest noun that ends there wins, in the singular or the plural.
pub fn last_noun<T: Copy>(name: &Slug, nouns: &HashMap<String, T>) -> Option<T> {
    let words = name.split('-').collect_vec();
    let mut spans = (1..=words.len())
        .rev()
        .flat_map(|end| (end.saturating_sub(LONGEST_NOUN)..end).map(move |start| start..end));
    spans.find_map(|span| {
        let name = words[span].concat();
        let forms = [Some(&*name), name.strip_suffix('s'), name.strip_suffix("es")];
        forms.into_iter().find_map(|form| nouns.get(form?).copied())
    })
}

fn by_ending(name: &Slug) -> Option<&'static Weapon> {
    let name = name.trim_end_matches('s');
    let (_, like) = ARMORY.endings.iter().find(|(ending, _)| name.ends_with(*ending))?;
    last_named(like)
}
