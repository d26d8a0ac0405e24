//! One entry of a rule table: a named bundle of effects, and how it is played.

use std::sync::LazyLock;

use serde::Deserialize;

use super::validate::{
    Checked, check_attack, check_condition, check_figures, check_instant, check_lasting,
};
use crate::model::{
    Amount, Attack, Circumstance, Duration, Harm, Instant, Lasting, PartKind, Save, Share, Slug,
    Span, Test, words,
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
    /// How its caster's concentration bears on that time.
    pub concentration: Option<Concentration>,
    /// Its time is divided among those named, in steps of this length.
    pub divided: Option<Duration>,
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
    /// A special's DC and damage, where the block prints none. A spell's DC is that of the creatures
    /// that it conjures, in place of its caster's. A class's power has its own, by its owner's figures.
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
    /// It ends when a creature resists it.
    pub ends_if_resisted: bool,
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
    /// Its points are touches, held as a charge: a miss takes none, and any other spell loses the rest.
    pub touches: bool,
    /// Such a use is due on each of its caster's turns.
    pub recurs: bool,
    /// What each such use does, where that is not what `used` does.
    pub again: Vec<Instant>,
    /// Its form is chosen anew at each such use, and not before there is someone to use it on.
    pub rechooses: bool,
    /// The forms that use it up, so that it lingers no longer.
    pub spent_by: Vec<Slug>,
    /// What the log says of one whom it kills.
    pub remains: String,
    /// It is cast on, or befalls, one attack of which this holds. The GM is asked, and a script gets the first.
    pub weapon: Option<Circumstance>,
    /// Its points add to that weapon's own enhancement bonus, and are cut to keep the sum at +5.
    pub enhances: bool,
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
    /// The special of its owner's from which this modifier or performance takes a use for each round of a fight.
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
    pub enum Concentration {
        /// The spell ends when its caster stops, and `lasts` is the longest that it can be kept up.
        Throughout,
        /// `lasts` runs from when its caster stops.
        First,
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
            )
        }
        self.used.iter().any(|it| it.has(is_check))
    }

    /// Whether it is delivered by a melee touch, and so can be held as a charge.
    pub fn is_touch(&self) -> bool {
        self.used.iter().any(Instant::touches)
    }

    /// Whether it is a class's power that is only played as a spell is. It takes no concentration,
    /// and disturbs no other spell.
    pub fn is_supernatural(&self) -> bool {
        self.tags.iter().any(|it| it == "supernatural")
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
