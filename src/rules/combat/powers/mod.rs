//! Spells, specials and items: one path from using one to what it does to each creature.

mod bestowing;
pub mod casting;
pub mod charges;
mod choices;
pub mod class_features;
mod components;
pub mod concentration;
mod defiance;
mod dispelling;
mod distractions;
pub mod exceptions;
pub mod guesses;
mod intensity;
pub mod items;
mod lingering;
mod outlook;
mod playing;
mod reach;
mod recall;
pub mod resistance;
mod shadows;
mod shielding;
mod sides;
mod specials;
pub mod spell_lists;
pub mod talents;
mod terms;
mod turning;
pub mod uses;

use std::convert::Infallible;
use std::rc::Rc;

pub use bestowing::bestow;
pub use choices::choose_form;
pub use defiance::defy;
pub use dispelling::{dismiss, dispel, unravel};
pub use lingering::{likely_targets, linger, spend_charges};
pub use outlook::{Outlook, outlook_of_special, outlook_of_spell};
pub use playing::{activate, apply};
pub use recall::recall;
pub use shadows::mimic;
pub use shielding::ward;
pub use specials::{
    carry_on, ongoing_action, printed, printed_effects, riders, set_off, use_ongoing, use_power,
};
pub use terms::{Terms, terms_of_spell};

use super::effects::Cause;
use crate::model::{
    Ability, AfflictionKind, Attack, Circumstance, DamageType, Duration, Figure, Gauge, Harm,
    Instant, Measure, Metamagic, Origin, Save, Sheet, Slug, Special, Stat, Test,
};
use crate::rules::engine::catalog::{self, Category, Definition, Entry};
use crate::rules::figures::Figures;
use uses::Limit;

/// A spell, a special or an item, with the figures that it is played by.
pub struct Power {
    pub name: Slug,
    pub rules: &'static Definition,
    /// Those of the stat block, and where it has none those of the entry.
    pub figures: Special,
    pub is_spell: bool,
    pub metamagic: Vec<Metamagic>,
    /// The spell that a special is played as, by way of which it meets no spell resistance.
    pub as_spell: Option<&'static Slug>,
    /// The spell's own energy, and the one that a stat block puts in its place.
    energy: Option<(DamageType, DamageType)>,
}

impl Power {
    pub fn of((name, rules): Entry) -> Self {
        Self::filled(Special::named(name), rules)
    }

    pub fn of_special(special: &Special) -> Self {
        let entry = catalog::feature(special.entry());
        let spell = special.like.as_ref().filter(|_| entry.is_none() && !special.has_effect());
        let spell = spell.and_then(|it| Category::Spell.get(it));
        let mut power =
            Self::filled(special.clone(), entry.or(spell).map_or(Definition::unknown(), |it| it.1));
        if let Some((name, _)) = spell {
            // Its points are its caster level, and not what the spell counts.
            (power.as_spell, power.figures.points) = (Some(name), special.points.clone());
        }
        power
    }

    /// The creature's special, feature or piece of gear of this name.
    pub fn owned(sheet: &Sheet, name: &str) -> Option<Self> {
        let entry = || catalog::feature(name).or_else(|| catalog::gear(name)).map(Self::of);
        sheet.special(name).map(Self::of_special).or_else(entry)
    }

    /// The spell of this name, with any metamagic that the name begins with.
    pub fn spell(name: &str) -> Self {
        let (mut name, mut metamagic) = (name, Vec::new());
        while let Some((kind, rest)) = Metamagic::split(name).filter(|_| !Category::Spell.has(name))
        {
            metamagic.push(kind);
            name = rest;
        }
        let rules = Category::Spell.get(name).map_or(Definition::unknown(), |it| it.1);
        let school = catalog::school(name).map(|it| Slug::new(it.into()));
        let tags = school.into_iter().chain(["spell".into()]).collect();
        let figures = Special { tags, ..Special::named(name) };
        Self { is_spell: true, metamagic, ..Self::filled(figures, rules) }
    }

    /// The spell as a stat block's `note` has it: `lightning bolt (cold)` is a cold spell.
    fn with_note(mut self, note: &str) -> Self {
        const FILLER: [&str; 7] = ["deals", "does", "damage", "instead", "of", "version", "only"];
        let energy = |word: &str| word.parse().ok().filter(|it: &DamageType| it.is_energy());
        let own = self.figures.tags.iter().find_map(|it| energy(it));
        let note = Slug::new(note);
        let words = note.split('-').filter(|it| !FILLER.contains(it));
        let printed =
            words.map(energy).collect::<Option<Vec<_>>>().and_then(|it| it.first().copied());
        self.energy = own.zip(printed).filter(|_| self.rules.choices.is_empty());
        if let Some((own, printed)) = self.energy {
            self.figures.tags.retain(|it| it != <&str>::from(own));
            self.figures.tags.push(Slug::new(printed.into()));
        }
        self
    }

    /// The type that it deals where its entry has this one.
    pub fn deals(&self, usual: DamageType) -> DamageType {
        self.energy.filter(|it| it.0 == usual).map_or(usual, |it| it.1)
    }

    /// Whatever the rules know by this name.
    pub fn named(name: &str) -> Self {
        match Category::Modifier
            .get(name)
            .filter(|_| !Category::Spell.has(name))
            .or_else(|| catalog::feature(name))
            .or_else(|| Category::Remedy.get(name))
        {
            Some(entry) => Self::of(entry),
            None if Category::Spell.has(name) => Self::spell(name),
            None => Self::filled(Special::named(name), Definition::unknown()),
        }
    }

    fn filled(mut own: Special, rules: &'static Definition) -> Self {
        // A printed limit stands in for both of the usual ones.
        if own.daily.is_none() && own.recharge.is_none() {
            (own.daily, own.recharge) = (rules.daily, rules.recharge.clone());
        }
        if own.damage.is_empty() {
            own.damage.clone_from(&rules.damage);
        }
        if own.rides.is_empty() {
            own.rides.clone_from(&rules.rides);
        }
        own.tags.extend(
            rules.tags.iter().filter(|it| !own.tags.contains(it)).cloned().collect::<Vec<_>>(),
        );
        let figures = Special {
            save: own.save.or(rules.save.filter(|_| own.course.is_none())),
            condition: own.condition.or(rules.condition.clone()),
            lasts: own.lasts.or(rules.lasts.clone()),
            points: own.points.or(rules.points.clone()),
            aura: own.aura || rules.aura,
            wards: own.wards || rules.wards,
            ..own
        };
        Self {
            name: figures.name.clone(),
            rules,
            figures,
            is_spell: false,
            metamagic: Vec::new(),
            as_spell: None,
            energy: None,
        }
    }

    /// Whether it is cast with the mind on it, as a spell-like ability is and a hex or a deed is not.
    fn takes_thought(&self) -> bool {
        let is_mundane = catalog::is_class_power(&self.name)
            && self.rules.tags.iter().any(|it| it == catalog::UNYIELDING);
        !self.rules.is_supernatural() && !is_mundane
    }

    /// Whether it is meant for the dead.
    pub fn is_for_the_dead(&self) -> bool {
        self.rules.used.iter().any(Instant::raises)
            || self.rules.only == Some(Circumstance::Is("dead".into()))
    }

    /// Whether it is a remedy or a piece of gear that is more often for its user than for a foe.
    pub fn is_helpful_item(&self) -> bool {
        let strikes = |it: &Instant| it.attacks() || matches!(it, Instant::Maneuver { .. });
        let entry = catalog::gear(&self.name).or_else(|| Category::Remedy.get(&self.name));
        entry.is_some_and(|it| std::ptr::eq(it.1, self.rules))
            && self.rules.save.is_none()
            && !self.rules.used.iter().any(strikes)
    }

    /// Whether its entry says what it does, and takes only figures from the stat block.
    pub fn is_scripted(&self) -> bool {
        !self.rules.used.is_empty() || !self.rules.effects.is_empty()
    }

    /// Whether the rules can do more with it than roll its save.
    pub fn is_played(&self) -> bool {
        match self.is_spell {
            true => !self.rules.told && (self.is_scripted() || !self.rules.again.is_empty()),
            false => {
                self.as_spell.is_some() || !self.rules.used.is_empty() || self.figures.has_effect()
            }
        }
    }

    /// The save that its DC is for: its own, its affliction's, or the first among its effects.
    pub fn save(&self) -> Option<Save> {
        let first = |effect: &Instant| {
            effect.find(&|it| match it {
                Instant::Check { test: Some(Test::Save(save)), .. } => Some(*save),
                _ => None,
            })
        };
        let Special { save, course, dc, effects, .. } = &self.figures;
        let inner = || dc.and_then(|_| effects.iter().chain(&self.rules.used).find_map(first));
        save.or(course.as_ref().map(|it| it.save)).or_else(inner)
    }

    pub fn limit(&self) -> Limit {
        let Special { daily, recharge, shares, .. } = &self.figures;
        Limit {
            pool: shares.as_ref().unwrap_or(&self.name).clone(),
            most: *daily,
            every: Duration::DAY,
            recharge: recharge.clone(),
        }
    }

    /// The level that it goes by in this creature's hands.
    fn level(&self, sheet: &Sheet) -> i32 {
        let caster = || sheet.known(Figure::CasterLevel).filter(|_| self.as_spell.is_some());
        match self.rules.taken.is_some() || self.as_spell.is_some() {
            true => class_features::printed_level(sheet, &self.name)
                .or_else(caster)
                .unwrap_or_else(|| class_features::likely_level(sheet, &self.name)),
            false => sheet.figure(Figure::Level),
        }
    }

    /// A class feature's damage at this level. Its user gives any other figure.
    fn damage_at(&self, level: i32, user: Option<&Figures>) -> Vec<Harm> {
        let figure = |it: Measure| match it.gauge {
            Gauge::Level => Ok::<_, Infallible>(level),
            gauge => Ok(user.map_or(0, |it| it.creature.gauge(gauge))),
        };
        let sized = |harm: &Harm| {
            let Ok(dice) = harm.amount.dice(figure, |_| None);
            Harm { amount: dice.into(), ..harm.clone() }
        };
        self.figures.damage.iter().map(sized).collect()
    }

    /// The DC on its user's sheet: the printed one, or else what its Hit Dice and scores make it.
    fn printed_dc(&self, user: &Figures) -> i32 {
        let sheet = &user.creature.sheet;
        let usual = || match &self.rules.dc {
            Some(dc) => user.measure(dc, &Origin { level: self.level(sheet), ..Origin::default() }),
            None => 10 + sheet.figure(Figure::Level) / 2 + sheet.modifier(user.vigor()),
        };
        self.figures.dc.or(self.figures.course.as_ref().map(|it| it.dc)).unwrap_or_else(usual)
    }

    /// The ability that its DC rests on: the one that its text names, or else its entry's.
    fn dc_ability(&self, user: &Figures) -> Option<Ability> {
        let Special { text, course, dc, .. } = &self.figures;
        let mut before = text.rsplit("-based").skip(1).filter_map(|it| it.rsplit(' ').next());
        let named = before.find_map(|word| word.get(..3)?.to_lowercase().parse().ok());
        let usual = || match (&self.rules.dc, course) {
            (Some(dc), _) => dc.ability(),
            (_, Some(course)) if course.kind == AfflictionKind::Curse => Some(Ability::Cha),
            _ => (course.is_some() || dc.is_none() || self.rules.save.is_some())
                .then_some(Ability::Con),
        };
        named.or_else(usual).map(|it| if it == Ability::Con { user.vigor() } else { it })
    }

    /// How far its user's present scores have moved its DC.
    pub fn dc_shift(&self, user: &Figures) -> i32 {
        self.dc_ability(user).map_or(0, |ability| user.shift(ability))
            + user.bonus_to(Stat::Dcs).value()
    }

    pub fn dc(&self, user: &Figures) -> i32 {
        self.printed_dc(user) + self.dc_shift(user)
    }

    /// Its damage, with any change in its user's Str where the printed bonus comes from that.
    pub fn damage(&self, user: &Figures) -> Vec<Harm> {
        let mut all = match self.rules.taken {
            Some(_) => self.damage_at(self.level(&user.creature.sheet), Some(user)),
            None => self.figures.damage.clone(),
        };
        let Some(harm) = all.first_mut().filter(|_| user.shift(Ability::Str) != 0) else {
            return all;
        };
        let is_physical =
            harm.types.first().map_or(self.rules.strength.is_some(), |it| it.physical().is_some());
        if let Some(dice) = harm.amount.fixed().filter(|_| is_physical) {
            let has_str = dice.bonus() != 0 || user.creature.sheet.modifier(Ability::Str) == 0;
            let share =
                user.printed_share(dice.bonus()).or(self.rules.strength.filter(|_| has_str));
            harm.amount = dice.clone().plus(share.map_or(0, |it| user.change_in(it))).into();
        }
        all
    }

    /// The cause of what it does in this creature's hands.
    pub fn cause<'a>(self, user: &Figures, outer: &Cause<'a>) -> Cause<'a> {
        let (level, dc) = (self.level(&user.creature.sheet), self.dc(user));
        if let Some(name) = self.as_spell {
            let mut spell = Self { as_spell: Some(name), ..Self::spell(name) };
            (spell.figures.lasts, spell.figures.text) = (self.figures.lasts, self.figures.text);
            return outer.playing(Rc::new(spell), Some(user.creature.id), level, dc);
        }
        let damage = self.damage(user);
        let mut cause = outer.playing(Rc::new(self), Some(user.creature.id), level, dc);
        cause.origin.damage = damage;
        cause
    }

    /// As [`Self::cause`], where nothing but its user has led to it.
    pub fn own_cause(self, user: &Figures) -> Cause<'static> {
        self.cause(user, &Cause { other: Some(user.creature.id), ..Cause::default() })
    }

    /// Whether it names this attack among those that carry it.
    pub fn rides(&self, attack: &Attack) -> bool {
        self.figures
            .rides
            .iter()
            .any(|it| it == <&str>::from(attack.kind) || catalog::is_called(attack, it))
    }

    /// Whether it goes with this attack, as one that names none does with all.
    pub fn suits(&self, attack: &Attack) -> bool {
        self.figures.rides.is_empty() || self.rides(attack)
    }
}
