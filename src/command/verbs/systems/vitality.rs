//! Verbs of Vitality and Wound Points.

use crate::command::call;
use crate::command::signature::{Need, Verb};
use crate::command::verbs::care::treatment;
use crate::command::verbs::{BONUS, BY, NAME, TARGET};
use crate::model::{Health, Sparring};
use crate::rules::systems::vitality::{care, garrote, recovery, sparring};

pub const HEALTH: Need = Need::Rules("health vitality", |it| it.health == Health::Vitality);
pub const FULL_CONTACT: Need = Need::Rules("sparring full", |it| {
    it.health == Health::Vitality && it.sparring == Sparring::Full
});

pub const VERBS: &[Verb] = &[
    Verb::new("breathe", "Spend the round winning back advantage in a bout", |t, a| {
        sparring::breathe(t, a.actor()?)
    })
    .words(&[NAME])
    .needs(Need::Rules("sparring touch", |it| {
        it.health == Health::Vitality && it.sparring == Sparring::Touch
    })),
    Verb::new(
        "garrote",
        "Catch a target in a garrote and try to pin it, or tighten one",
        |t, a| {
            let target = a.get("target")?.creature()?;
            garrote::attack(t, a.actor()?, target, a.flag("follow-through"))
        },
    )
    .words(&[NAME, TARGET])
    .flags(&["follow-through"])
    .needs(HEALTH)
    .offered(Need::Creature("has no garrote", |_, it| garrote::weapon(&it.sheet.attacks).is_some()))
    .suggests(|encounter, it| super::on_each_foe(call!("garrote"), encounter, it)),
    Verb::new("exert", "The save for strenuous activity with Wound Points", |t, a| {
        recovery::exert(t, a.subject()?)
    })
    .words(&[NAME])
    .needs(HEALTH),
    Verb::new("resuscitate", "A DC 25 Heal check to bring back the newly dead", |t, a| {
        care::resuscitate(t, treatment(a, a.subject()?)?)
    })
    .words(&[NAME])
    .options(&[BY, BONUS])
    .needs(HEALTH)
    .treats(|_, it| {
        let revive = || call!("resuscitate").suggested("death", "resuscitate, DC 25");
        Vec::from_iter(it.status.dead.then(revive))
    }),
];
