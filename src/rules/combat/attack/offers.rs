//! The flags that a creature can give an attack, each with what it would change.

use std::borrow::Cow;

use super::situation::FLAGS;
use super::tactics;
use crate::dice::Dice;
use crate::model::{Attack, Creature, Rating, Ruleset, Slug, Stat};
use crate::rules::engine::catalog::{Category, Entry, Rolls};
use crate::rules::figures::{Figures, Guard};

/// One flag of `attack`. Each figure is what it adds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    pub flag: Slug,
    /// It is a way of attacking, and not a fact about where the two stand.
    pub is_tactic: bool,
    /// One that is `Full` makes the attack a full one.
    pub rolls: Rolls,
    pub attack: i32,
    pub damage: Dice,
    /// To the attacker's own AC.
    pub ac: i32,
    /// Further rolls of a full attack.
    pub shots: i32,
    /// To the target's AC, and its miss chance in percent.
    pub cover: i32,
    pub miss: i32,
    /// The day's uses that are left, where they are limited.
    pub left: Option<usize>,
    /// What it does besides.
    pub note: &'static str,
}

/// The tactics that the creature can use with this attack, those of its own feats first, and then
/// the flags that can bear on such an attack.
pub fn offers(creature: &Creature, rules: &Ruleset, attack: &Attack) -> Vec<Offer> {
    let user = Figures::of(creature, rules);
    let mut own: Vec<_> = Category::Tactic.entries().collect();
    own.retain(|&it| !it.1.tactic.automatic && tactics::suits(&user, it, attack));
    own.sort_by_key(|it| it.1.tactic.needs.is_empty());
    let own = own.into_iter().map(|tactic| of_tactic(&user, attack, tactic));
    // A block whose figures have the feat in them already gains nothing from its flag.
    let own =
        own.filter(|it| it.attack != 0 || it.damage != Dice::default() || !it.note.is_empty());

    let flags = FLAGS.iter().filter(|(_, it)| it.bears_on(attack.kind, Some(creature)));
    let flags = flags.map(|(name, it)| Offer {
        flag: name.clone(),
        attack: it.attack,
        ac: ac(&Figures::of(&under(creature, it.gains.as_ref()), rules)) - ac(&user),
        cover: it.cover,
        miss: it.miss,
        ..Offer::default()
    });
    own.chain(flags).collect()
}

fn ac(figures: &Figures) -> i32 {
    figures.ac(Guard::default()).value()
}

/// The creature as it would be under this modifier.
fn under<'a>(creature: &'a Creature, modifier: Option<&Slug>) -> Cow<'a, Creature> {
    modifier.into_iter().fold(Cow::Borrowed(creature), |mut creature, name| {
        let ongoing = tactics::modifier(&creature.sheet, name);
        creature.to_mut().status.ongoing.push(ongoing);
        creature
    })
}

fn of_tactic(user: &Figures, attack: &Attack, tactic: Entry) -> Offer {
    let how = &tactic.1.tactic;
    let flag = how.with.as_ref().and_then(|it| FLAGS.get(it));
    let creature =
        under(user.creature, how.gains.as_ref().or(flag.and_then(|it| it.gains.as_ref())));
    let made = tactics::taken(user, Cow::Borrowed(attack), [tactic].into_iter());
    let (before, after) =
        (user.wielding(attack), Figures::facing(&creature, user.rules, Some(&made), None));
    let change = |figure: &dyn Fn(&Figures) -> i32| figure(&after) - figure(&before);
    let dice = after.sized_damage(attack).unwrap_or_default().unmodified();
    let more = Dice::default().and(&dice.times(after.rating(Rating::ExtraDice)));
    Offer {
        flag: tactic.0.clone(),
        is_tactic: true,
        rolls: how.rolls,
        attack: change(&|it| it.attack_bonus(attack, 0, 0).value())
            + flag.map_or(0, |it| it.attack),
        damage: more.plus(change(&|it| it.damage_bonus(attack).value())),
        ac: change(&ac),
        shots: change(&|it| it.bonus_to(Stat::Shots).value()),
        left: tactics::limit(user, tactic).and_then(|it| it.left(&user.creature.status)),
        note: &tactic.1.note,
        ..Offer::default()
    }
}
