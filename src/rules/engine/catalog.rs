//! Named bundles of effects: conditions, traits, feats, weapons, gear and spells.

use super::spellbook::{self, Spellbook};
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::assets::{Asset, Rows, rows};
use super::validate::{
    Checked, check_attack, check_condition, check_course, check_figures, check_instant,
    check_lasting,
};
use crate::model::{
    Amount, Attack, Circumstance, Course, Duration, Harm, Instant, Lasting, Ongoing, PartKind,
    Save, School, Share, Sheet, Slug, Span, Test, words,
};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definition {
    pub effects: Vec<Lasting>,
    /// A weapon whose effects this one shares.
    pub like: Option<Slug>,
    /// What `cast` or `use` does to each creature named. The caster or the user is the other creature.
    pub used: Vec<Instant>,
    /// What happens when its time runs out.
    pub ends: Vec<Instant>,
    /// For the reference: figures and rules that no effect carries.
    pub note: String,
    /// The conditions, from the least, through which repeats of this one escalate.
    pub ladder: Vec<Slug>,
    /// Each repeat of this condition counts in full.
    pub stacks: bool,
    /// A condition that does not count while this one does.
    pub replaces: Option<Slug>,
    /// Such as `fear`. Immunity to one keeps it off, and a bonus against one helps the save.
    #[serde(alias = "immunity")]
    pub tags: Vec<Slug>,
    /// It fills an area, which is worse for a swarm.
    pub area: bool,
    /// The wait between two uses.
    pub recharge: Option<Span>,
    /// How long it lasts unless the GM says otherwise.
    pub lasts: Option<Span>,
    /// It is a condition that only keeps count for another entry, so no list and no log shows it.
    pub unlisted: bool,
    /// It ends when the creature falls unconscious.
    pub while_awake: bool,
    /// It ends with a night's rest.
    pub until_rest: bool,
    /// A trait that helps allies: against this tag, within so many feet, and with these effects on the save.
    pub lends: Option<(Slug, u16, Vec<Lasting>)>,
    /// It ends with the fight.
    pub for_the_fight: bool,
    /// The spells that it cancels, spending itself to do so.
    pub counters: Vec<Slug>,
    /// It passes over any creature of whom this does not hold.
    pub only: Option<Circumstance>,
    /// The forms that it can take. The GM is asked, and a script gets the first. One that is a
    /// number is its points.
    pub choices: Vec<Slug>,
    /// The number that it counts, unless a stat block prints one.
    pub points: Option<Amount>,
    /// Its points only mark a first time, so they are not shown.
    pub uncounted: bool,
    /// The save that it allows.
    pub save: Option<Save>,
    /// A special's DC and damage, where the block prints none.
    pub dc: Option<Amount>,
    pub damage: Vec<Harm>,
    /// As the fields of the same names in a special.
    pub condition: Option<Slug>,
    pub aura: bool,
    pub wards: bool,
    /// As a rider it is the attacker's choice, which `no-riders` declines. As a condition, its
    /// `again` is never due.
    pub optional: bool,
    /// It allows spell resistance.
    pub sr: bool,
    /// It helps: nobody saves against it, and with no names it is on the caster.
    pub harmless: bool,
    /// It is help that one cannot give oneself, so the menu asks whom it is for.
    pub for_another: bool,
    /// It has no words, so nothing that hampers speech can spoil it.
    pub silent: bool,
    /// So many rays or missiles are dealt out in turn among those named.
    pub shots: Option<Amount>,
    /// It affects so many Hit Dice of creatures in all, or so many hit points.
    pub hit_dice: Option<Amount>,
    pub hit_points: Option<Amount>,
    pub picks: Picks,
    /// While it lasts, its caster can `use` it on others, as often as its points allow.
    pub lingers: bool,
    /// Such a use is due on each of its caster's turns.
    pub recurs: bool,
    /// What each such use does, where that is not what `used` does.
    pub again: Vec<Instant>,
    /// Its form is chosen anew at each such use, and not before there is someone to use it on.
    pub rechooses: bool,
    /// It is cast on, or befalls, one attack of which this holds. The GM is asked, and a script gets the first.
    pub weapon: Option<Circumstance>,
    /// It affects no more than so many of those named.
    pub most: Option<Amount>,
    /// When it is spent on one creature, it ends for all.
    pub as_one: bool,
    /// Immunity to its name, or to a condition that it gives, is no help. Its tags still count.
    pub ignores_immunity: bool,
    /// It changes nothing that the program keeps, so it only runs its timer and shows its note.
    pub told: bool,
    /// It calls creatures, which the GM names from the library as it is cast. Without `lasts`, they stay.
    pub summons: bool,
    /// How a modifier is taken as an action, if it is one. A special that has this is a class feature,
    /// whose dice go by its owner's level.
    pub taken: Option<Taken>,
    /// The special of its owner's from which this modifier takes a use for each round of a fight.
    pub upkeep: Option<Slug>,
    /// Without uses of its own, it takes so many of this other special's.
    pub draws: Option<(u16, Slug)>,
    /// Its first form is for those of whom this holds, and its second for the rest. The GM is asked
    /// only when both kinds are named, and a script that makes no choice has it fall on all.
    pub either: Option<Circumstance>,
    /// Its points are added, once, to the damage of each of its owner's spells with this tag.
    pub intensifies: Option<Slug>,
    /// Anybody may have this item, so it is offered without being on the sheet.
    pub common: bool,
    /// A feat that is taken for one weapon: `weapon-focus-longsword`.
    pub chosen: bool,
    /// How often it works in a day, where that is limited.
    pub daily: Option<u16>,
    /// Each creature named takes one of the day's uses, as each drinks a dose.
    pub dosed: bool,
    /// What must hold of its user, with the attack that is being made.
    pub by: Option<Circumstance>,
    /// The rules apply it by themselves, and it is no action.
    pub passive: bool,
    /// Its `used` is only the usual effect, and gives way to any that a block prints.
    pub usual: bool,
    /// The attacks that carry it, unless a block names others.
    pub rides: Vec<Slug>,
    /// How much of its user's Str is in its damage, where the printed bonus does not show that.
    pub strength: Option<Share>,
    /// The condition that it leaves on whoever its user has hold of. A weapon does so with a pin.
    pub while_held: Option<Slug>,
    /// The times that it gives add to what is left of the same condition. A condition that has
    /// this, and does not stack, is one whose times and points add up.
    pub extends: bool,
    /// It rolls a failed save of this kind again.
    pub rerolls: Option<Save>,
    /// A quality of magic weapons, which a `shock` or a `vicious bite` does not have by its name.
    pub enchantment: bool,
    pub tactic: Tactic,
    /// A spell's level, or the base attack bonus that a critical feat needs.
    pub level: i32,
    /// The kind of part that a prosthetic replaces, unless it can replace any.
    pub fits: Option<PartKind>,
    /// The attack that a prosthetic makes, before its wearer's base attack bonus and Str.
    pub attack: Option<Attack>,
    /// What `treat` does for a creature under this condition. The healer is the other creature.
    pub treated: Vec<Instant>,
    /// The time that passes first when it is used or treated, which a fight does not have.
    pub takes: Option<Duration>,
    /// It is refused, in these words, for a creature of whom this does not hold.
    pub needs: Option<(Circumstance, String)>,
    /// It goes on one injury of which this holds. The GM is asked, and a script gets the first.
    pub wound: Option<Circumstance>,
}

words! {
    /// Who is affected by a spell that has not enough Hit Dice or hit points for all.
    #[derive(Default)]
    pub enum Picks {
        #[default]
        WeakestFirst,
        /// Each for whom there is still room, in the order named.
        AsNamed,
        /// The first however strong, and then the others until one is too strong.
        OneAtLeast,
    }
}

words! {
    /// Anybody can take a stance. The others are class features, which go by their owner's level.
    pub enum Taken { Stance, OnItself, OnAllies, AgainstFoe }
}

/// The tag of a spell that nothing suppresses, and that dispel magic cannot end.
pub const UNYIELDING: &str = "unyielding";

/// How a way of attacking is taken up. Its entry's effects count for the attack that has it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tactic {
    /// Its user needs one of these features.
    pub needs: Vec<Slug>,
    pub rolls: Rolls,
    /// It counts only for the first roll.
    pub first_only: bool,
    /// It goes with a maneuver too.
    pub maneuvers: bool,
    /// Its figures rest on the base attack bonus, which has to be known.
    pub by_bab: bool,
    /// It costs nothing, and so is taken whenever it can be.
    pub automatic: bool,
    /// The flag that comes with it, and those that rule it out.
    pub with: Option<Slug>,
    pub not_with: Vec<Slug>,
    /// It takes a use of the first of these specials that its user has.
    pub spends: Vec<Slug>,
    /// The modifier that its user takes first.
    pub gains: Option<Slug>,
}

words! {
    /// Whether something goes with a single attack or with a full one.
    #[derive(Default)]
    pub enum Rolls { #[default] Either, Single, Full }
}

pub type Entry = (&'static Slug, &'static Definition);

words! {
    /// What the entries of a table are.
    pub enum Category {
        Condition,
        /// A condition that a fumble, a weapon or a remedy leaves, and that `condition` does not offer.
        Aftermath,
        Modifier,
        Trait,
        Feat,
        Ability,
        Weapon,
        Armour,
        Item,
        Remedy,
        Prosthetic,
        Spell,
        Maneuver,
        /// A way of attacking, which is a flag of `attack`.
        Tactic,
    }
}

/// One table of entries. A rule system adds its own with [`catalog!`].
pub struct CatalogTable(pub Category, pub &'static Asset<Rows<Definition>>);
inventory::collect!(CatalogTable);

macro_rules! catalog {
    ($($kind:ident $path:literal),+ $(,)?) => {$(
        const _: () = {
            use $crate::rules::engine::catalog::{Definition, Category, CatalogTable};
            $crate::rules::engine::assets::rows!(static TABLE: Definition = $path, |_, it| it.check());
            inventory::submit!(CatalogTable(Category::$kind, &TABLE));
        };
    )+};
}
pub(crate) use catalog;

catalog!(Condition "pathfinder/conditions", Modifier "pathfinder/modifiers", Trait "pathfinder/traits");
catalog!(Ability "pathfinder/specials", Aftermath "pathfinder/aftermaths", Maneuver "pathfinder/maneuvers");
catalog!(Aftermath "pathfinder/forms", Item "pathfinder/alchemy", Item "pathfinder/wondrous", Ability "pathfinder/monster-abilities");
catalog!(Feat "pathfinder/feats", Tactic "pathfinder/tactics", Weapon "pathfinder/weapons");
catalog!(
    Spell "pathfinder/abjuration",
    Spell "pathfinder/conjuration",
    Spell "pathfinder/divination",
    Spell "pathfinder/enchantment",
    Spell "pathfinder/evocation",
    Spell "pathfinder/illusion",
    Spell "pathfinder/necromancy",
    Spell "pathfinder/transmutation",
    Spell "pathfinder/more-spells",
    Spell "pathfinder/spell-like",
    Spell "pathfinder/class-powers",
    Spell "pathfinder/more-class-powers",
    Spell "spells",
);
rows!(pub static AFFLICTIONS: Course = "pathfinder/afflictions", |_, it| check_course(it));

type Index = FxHashMap<&'static str, &'static Asset<Rows<Definition>>>;

impl Category {
    /// The table that has each name. Hashed, because exact odds look up every trait of a creature
    /// thousands of times.
    fn index(self) -> &'static Index {
        const KINDS: usize = <Category as strum::VariantArray>::VARIANTS.len();
        static INDEXES: [OnceLock<Index>; KINDS] = [const { OnceLock::new() }; KINDS];
        INDEXES[self as usize].get_or_init(|| {
            let volumes = inventory::iter::<CatalogTable>()
                .filter(|it| it.0 == self)
                .sorted_by_key(|it| it.1.path);
            volumes.flat_map(|it| it.1.keys().map(|name| (&**name, it.1))).collect()
        })
    }

    /// The GM's imported spells, where that is what this holds.
    fn spellbook(self) -> Option<&'static Spellbook> {
        if self == Self::Spell { spellbook::current() } else { None }
    }

    /// An imported spell with the name of a condition, a modifier or a special would be taken for it.
    fn imported(self, name: &str) -> Option<Entry> {
        self.spellbook().filter(|_| !is_taken(name))?.entry(name)
    }

    pub fn get(self, name: &str) -> Option<Entry> {
        self.index().get(name).map_or_else(|| self.imported(name), |it| it.get_key_value(name))
    }

    pub fn has(self, name: &str) -> bool {
        self.index().contains_key(name) || self.imported(name).is_some()
    }

    /// Whether the entry gives this field, which is found without parsing it.
    fn gives(self, name: &str, field: &str, is_given: fn(&Definition) -> bool) -> bool {
        self.index().get(name).is_some_and(|table| table.gives(name, field, is_given))
    }

    /// The names in the rule tables, without the GM's imported spells.
    pub fn own_names(self) -> Vec<&'static str> {
        self.index().keys().copied().sorted_unstable().collect()
    }

    pub fn names(self) -> Vec<&'static str> {
        let imported = self.spellbook().into_iter().flat_map(Spellbook::names);
        let imported = imported.filter(|it| !self.index().contains_key(it) && !is_taken(it));
        self.index().keys().copied().chain(imported).sorted_unstable().collect()
    }

    pub fn entries(self) -> impl Iterator<Item = Entry> + Clone {
        self.names().into_iter().filter_map(move |name| self.get(name))
    }
}

fn is_taken(name: &str) -> bool {
    use Category::*;
    [Condition, Modifier, Aftermath, Ability].iter().any(|it| it.index().contains_key(name))
}

/// The school that the spell's tags name, or else the one whose table has it.
pub fn school(spell: &str) -> Option<School> {
    let table = Category::Spell.index().get(spell).and_then(|it| it.path.rsplit('/').next());
    let tags = Category::Spell.get(spell)?.1.tags.iter().map(|it| &**it);
    tags.chain(table).find_map(|it| it.parse().ok())
}

/// Whether the entry is one of Pathfinder's own, and not that of another book.
pub fn is_pathfinders(category: Category, name: &str) -> bool {
    category.index().get(name).is_some_and(|it| it.path.starts_with("pathfinder/"))
}

/// The condition or modifier of this name.
pub fn ongoing(name: &str) -> Option<Entry> {
    [Category::Condition, Category::Modifier, Category::Aftermath, Category::Spell]
        .iter()
        .find_map(|it| it.get(name))
}

/// The form of this entry that a stat block's note names: `1d6+3 cold`.
pub fn form_in<'a>(entry: &'a Definition, note: &str) -> Option<&'a Slug> {
    let note = Slug::new(note);
    entry.choices.iter().find(|it| it.parse::<u16>().is_err() && has_words(&note, it))
}

/// Whether this condition is one to show.
pub fn is_listed(name: &str) -> bool {
    Category::Aftermath.get(name).is_none_or(|it| !it.1.unlisted)
}

/// Whether the points of this condition mean something to the GM.
pub fn is_counted(name: &str) -> bool {
    ongoing(name).is_none_or(|it| !it.1.uncounted)
}

/// Whether this word is the name of the condition or the spell, one of its tags, or its school.
/// Every spell goes by `"spell"`.
pub fn goes_by(name: &str, word: &str) -> bool {
    let is_spell = || Category::Spell.has(name) && !Category::Modifier.has(name);
    name == word
        || ongoing(name).is_some_and(|(_, it)| it.tags.iter().any(|tag| tag == word))
        || (is_spell()
            && (word == "spell" || school(name).is_some_and(|it| word == <&str>::from(it))))
}

/// Whether what suppresses this word suppresses the condition.
pub fn yields_to(ongoing: &Ongoing, word: &str) -> bool {
    [&ongoing.name, &ongoing.origin().source].iter().any(|name| goes_by(name, word))
        && !goes_by(&ongoing.name, UNYIELDING)
}

/// The feat or special ability of exactly this name.
pub fn feature(name: &str) -> Option<Entry> {
    Category::Feat.get(name).or_else(|| Category::Ability.get(name))
}

pub fn gear(name: &str) -> Option<Entry> {
    Category::Armour.get(name).or_else(|| Category::Item.get(name))
}

pub fn gear_names() -> Vec<&'static str> {
    [Category::Armour.names(), Category::Item.names()].concat()
}

/// Everything that `buff` can name: the modifiers, and the spells that have lasting effects.
/// It parses no spell.
pub fn buffs() -> Vec<&'static str> {
    let lasts = |name: &&str| Category::Spell.gives(name, "effects", |it| !it.effects.is_empty());
    let spells = Category::Spell.own_names().into_iter().filter(lasts);
    let spells = spells.filter(|name| !Category::Modifier.has(name));
    Category::Modifier.names().into_iter().chain(spells).collect()
}

/// Whether the spell only runs its timer and shows its note. It parses no spell.
pub fn is_told(spell: &str) -> bool {
    !Category::Spell.index().contains_key(spell)
        || Category::Spell.gives(spell, "told", |it| it.told)
}

/// Everything that `use` can name.
pub fn usable() -> impl Iterator<Item = Entry> + Clone {
    let all = [Category::Item, Category::Armour, Category::Ability, Category::Remedy]
        .into_iter()
        .flat_map(Category::entries);
    let features = Category::Modifier.entries();
    let features = features.filter(|(_, it)| it.taken.is_some_and(|it| it != Taken::Stance));
    all.filter(|(_, it)| !it.used.is_empty() || it.condition.is_some()).chain(features)
}

/// Whether these words stand in the attack's name, in the singular or the plural.
pub fn is_called(attack: &Attack, words: &str) -> bool {
    has_words(&Slug::new(&attack.name), words)
}

/// Whether the attack has this quality, or is named for it: a `keen rapier`.
pub fn is_or_has(attack: &Attack, quality: &str) -> bool {
    attack.has(quality) || is_called(attack, quality)
}

/// What the weapon's magic, or else its fine make, adds to an attack roll.
pub fn craft_bonus(weapon: &Attack) -> i32 {
    weapon.enhancement.max(["mwk", "masterwork"].iter().any(|it| is_or_has(weapon, it)).into())
}

/// Whether this word is in the attack's name, or is one of its types, qualities or riders.
pub fn describes(attack: &Attack, word: &str) -> bool {
    is_or_has(attack, word)
        || attack.types.iter().any(|&kind| word == <&str>::from(kind))
        || attack.has_rider(word)
        || (attack.nonlethal && word == "nonlethal")
}

fn has_words(name: &str, words: &str) -> bool {
    name.match_indices(words).any(|(at, _)| {
        let (before, after) = (&name[..at], &name[at + words.len()..]);
        let after = after.strip_prefix('s').unwrap_or(after);
        (before.is_empty() || before.ends_with('-')) && (after.is_empty() || after.starts_with('-'))
    })
}

/// What bears on this one attack: its weapon, ammunition and qualities, and the feats taken for it.
/// Exact odds ask for this thousands of times, so it looks names up and scans no table.
pub fn of_attack(sheet: &Sheet, attack: &Attack) -> Vec<Entry> {
    static CHOSEN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let feats = Category::Feat.own_names().into_iter();
        let chosen = feats.filter(|name| Category::Feat.gives(name, "chosen", |it| it.chosen));
        chosen.filter_map(|name| Category::Feat.get(name)).collect()
    });
    static MOST_WORDS: LazyLock<usize> = LazyLock::new(|| {
        Category::Weapon.names().iter().map(|it| it.split('-').count()).max().unwrap_or(0)
    });
    let name = Slug::new(&attack.name);
    let starts = std::iter::once(0).chain(name.match_indices('-').map(|(at, _)| at + 1));
    let runs = starts.flat_map(|start| {
        let joints = name[start..].match_indices('-').map(move |(at, _)| start + at);
        joints.chain([name.len()]).take(*MOST_WORDS).map(move |end| start..end)
    });
    let runs =
        runs.flat_map(|run| [Some(&name[run.clone()]), name[run].strip_suffix('s')]).flatten();
    let riders = attack.riders.iter().filter_map(|rider| Category::Weapon.get(&Slug::new(rider)));
    let named = runs
        .chain(attack.qualities.iter().map(|it| if it.ends_with("-bane") { "bane" } else { &**it }))
        .filter_map(|it| Category::Weapon.get(it));
    let is_weapon = !attack.is_natural() && !attack.guessed && !attack.touch;
    let named = named.filter(|(quality, it)| {
        !it.enchantment || is_weapon || attack.enhancement > 0 || !has_words(&name, quality)
    });
    let tactics = attack.qualities.iter().filter_map(|it| Category::Tactic.get(it));
    let own = named.chain(riders).chain(tactics).sorted_by_key(|(name, _)| *name);
    let own = own.flat_map(|entry| {
        std::iter::once(entry)
            .chain(entry.1.like.as_ref().and_then(|like| Category::Weapon.get(like)))
    });
    let feats = sheet.features.iter().filter_map(|feature| {
        let taken_for = |(feat, _): &Entry| {
            let weapon = feature.strip_prefix(&***feat);
            weapon.is_some_and(|weapon| match weapon.strip_prefix('-') {
                Some(weapon) => has_words(&name, weapon),
                None => weapon.is_empty() && is_favorite(sheet, attack),
            })
        };
        CHOSEN.iter().copied().find(taken_for)
    });
    let mut all: Vec<Entry> = Vec::new();
    for entry in own.chain(feats) {
        if all.iter().all(|known| known.0 != entry.0) {
            all.push(entry);
        }
    }
    all
}

/// A feat that names no weapon is for the weapon of choice, or else for the first attack.
fn is_favorite(sheet: &Sheet, attack: &Attack) -> bool {
    match sheet.features.iter().find_map(|it| it.strip_prefix("weapon-of-choice-")) {
        Some(weapon) if !sheet.attacks.is_empty() => is_called(attack, weapon),
        _ => sheet.attacks.first().is_none_or(|first| first.name == attack.name),
    }
}

impl Definition {
    pub fn check(&self) -> Checked {
        check_figures([self.level])?;
        check_lasting(&self.effects)?;
        self.lends.iter().try_for_each(|it| check_lasting(&it.2))?;
        self.while_held.iter().chain(&self.tactic.gains).try_for_each(check_condition)?;
        self.attack.iter().try_for_each(check_attack)?;
        check_instant(self.used.iter().chain(&self.ends).chain(&self.again).chain(&self.treated))
    }

    /// The entry of something that the rules do not know.
    pub fn unknown() -> &'static Self {
        static UNKNOWN: LazyLock<Definition> = LazyLock::new(Definition::default);
        &UNKNOWN
    }

    /// Whether using it calls for a skill check or an attack roll, for which a player can give a total.
    pub fn takes_total(&self) -> bool {
        fn is_check(effect: &Instant) -> bool {
            matches!(
                effect,
                Instant::Check { test: Some(Test::Skill(_)), .. }
                    | Instant::Attack { total: None, .. }
            ) || effect.inner().into_iter().any(is_check)
        }
        self.used.iter().any(is_check)
    }

    /// The least caster level at which a spell can be cast.
    pub fn least_level(&self) -> i32 {
        (2 * self.level - 1).max(1)
    }

    /// A spell's DC from the least able caster who can cast it, as from a scroll.
    pub fn least_dc(&self) -> i32 {
        10 + self.level + self.level / 2
    }

    /// How many steps up its ladder the condition `name` takes a creature.
    pub fn rungs(&self, name: &Slug) -> usize {
        self.ladder.iter().position(|rung| rung == name).map_or(0, |index| index + 1)
    }
}
