//! What one mention of a special says, and how that becomes its figures.

use super::entries::AS_PRINTED;
use super::terms::Detriment;
use crate::model::{Circumstance, Harm, Instant, Lasting, Slug, Span, Special};

#[derive(Default)]
pub struct Account {
    /// All but what it does.
    pub special: Special,
    pub findings: Vec<Consequence>,
    /// Whether a save halves the damage or negates it, where the words say.
    pub halves: Option<bool>,
    /// Its owner chooses when to use it.
    pub is_action: bool,
    /// A bonus to hit, and the number of attacks.
    pub bonus: Option<i32>,
    pub count: Option<u8>,
    /// The DC of the save that sheds negative levels.
    pub removal_dc: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consequence {
    pub effect: Effect,
    pub branch: Branch,
    /// It is only for those of whom this holds.
    pub only: Option<Circumstance>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Loss(Detriment),
    Condition(&'static Slug, Option<Span>),
    Penalty(Lasting, Option<Span>),
    Death,
}

/// After which result of the save something happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branch {
    #[default]
    Either,
    Fail,
    Pass,
}

impl Consequence {
    pub fn on_failure(effect: Effect) -> Self {
        Self { effect, branch: Branch::Fail, only: None }
    }

    pub fn harm(&self) -> Option<&Harm> {
        if let Effect::Loss(Detriment::Damage(harm)) = &self.effect { Some(harm) } else { None }
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.effect, Effect::Condition(..))
    }

    pub fn instants(&self) -> Vec<Instant> {
        let all = match self.effect.clone() {
            Effect::Loss(Detriment::Damage(harm)) => vec![Instant::Damage(harm)],
            Effect::Loss(Detriment::Abilities { abilities, dice, drains }) => {
                let sap = if drains { Instant::Drain } else { Instant::Weaken };
                abilities.into_iter().map(|it| sap(it, dice.clone().into())).collect()
            }
            Effect::Loss(Detriment::Levels(dice)) => vec![Instant::Enervate(dice.into())],
            Effect::Loss(Detriment::Bleed(dice)) => vec![Instant::Bleed(dice.into())],
            Effect::Condition(name, Some(span)) => vec![Instant::For(span, name.clone())],
            Effect::Condition(name, None) => vec![Instant::Gain(name.clone())],
            // One whose end is not known is left to the GM.
            Effect::Penalty(penalty, time) => {
                Vec::from_iter(time.map(|span| Instant::Under(span, vec![penalty])))
            }
            Effect::Death => vec![Instant::Die],
        };
        match &self.only {
            Some(only) => vec![Instant::If(only.clone(), all)],
            None => all,
        }
    }
}

impl Effect {
    /// How long it lasts, for the kinds that do.
    pub fn time_mut(&mut self) -> Option<&mut Option<Span>> {
        match self {
            Self::Condition(_, time) | Self::Penalty(_, time) => Some(time),
            Self::Loss(_) | Self::Death => None,
        }
    }

    /// Whether both are damage, both conditions, and so on.
    pub fn is_like(&self, other: &Self) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Self::Loss(one), Self::Loss(other)) => discriminant(one) == discriminant(other),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Account {
    pub fn has_damage(&self) -> bool {
        self.findings.iter().any(|it| it.harm().is_some())
    }
    /// Fills in what this leaves open from a reading that counts for less.
    pub fn take_in(&mut self, mut other: Self) {
        // A bracket has no room for a condition's time, or for its being negated by another save.

        if other.findings.iter().any(Consequence::is_condition) {
            self.findings.retain(|it| !it.is_condition());
        }
        for own in &mut self.findings {
            let same = other.findings.iter().find(|it| it.effect.is_like(&own.effect));
            own.branch =
                same.filter(|it| it.branch == Branch::Either).map_or(own.branch, |it| it.branch);
            if let (Effect::Loss(Detriment::Damage(harm)), Some(typed)) =
                (&mut own.effect, same.and_then(Consequence::harm))
                && harm.types.is_empty()
                && harm.amount == typed.amount
            {
                *harm = typed.clone();
            }
        }
        other.findings.retain(|it| {
            it.branch == Branch::Pass
                || !self.findings.iter().any(|own| own.effect.is_like(&it.effect))
        });
        self.findings.append(&mut other.findings);
        self.halves = self.halves.or(other.halves);
        self.is_action |= other.is_action;
        (self.bonus, self.count) = (self.bonus.or(other.bonus), self.count.or(other.count));

        let (own, other) = (std::mem::take(&mut self.special), other.special);
        self.special = Special {
            like: own.like.clone().filter(|it| it != AS_PRINTED).or(other.like).or(own.like),
            save: own.save.or(other.save),
            dc: own.dc.or(other.dc),
            points: own.points.or(other.points),
            lasts: own.lasts.or(other.lasts),
            course: own.course.or(other.course),
            called: own.called.or(other.called),
            only: own.only.or(other.only),
            size: own.size.or(other.size),
            daily: own.daily.or(other.daily),
            recharge: own.recharge.or(other.recharge),
            when: own.when.or(other.when),
            ac: own.ac.or(other.ac),
            hp: own.hp.or(other.hp),
            aura: own.aura || other.aura,
            wards: own.wards || other.wards,
            once: own.once || other.once,
            repeats: own.repeats.or(other.repeats),
            then: [own.then, other.then].concat(),
            area: if own.area.is_empty() { other.area } else { own.area },
            rides: if own.rides.is_empty() { other.rides } else { own.rides },
            tags: [own.tags, other.tags].concat(),
            effects: [own.effects, other.effects].concat(),
            ..own
        };
    }

    /// The first of each kind of effect has a field of its own, where the GM can correct it.
    pub fn into_special(self) -> Special {
        let has_damage = self.has_damage();
        let mut special = self.special;
        let (has_save, halves) = (special.save.is_some(), self.halves == Some(true));

        let (last_effects, usual_time) =
            (std::mem::take(&mut special.effects), special.lasts.clone());
        for mut finding in self.findings {
            if let Some(time @ None) = finding.effect.time_mut() {
                time.clone_from(&usual_time);
            }
            let is_plain = finding.only.is_none() && finding.branch != Branch::Pass;
            match (&finding.effect, finding.branch) {
                _ if !has_save => {}
                (Effect::Loss(Detriment::Damage(_)), Branch::Either) if is_plain => {
                    if special.damage.is_empty() && !halves {
                        special.saved.extend("printed dice".parse().map(Instant::Damage));
                    }
                }
                (Effect::Loss(Detriment::Abilities { .. }), Branch::Fail)
                    if halves && !has_damage =>
                {
                    special.saved.push(Instant::Halved(finding.instants()));
                }
                (_, Branch::Either | Branch::Pass) => special.saved.extend(finding.instants()),
                (_, Branch::Fail) => {}
            }
            if finding.branch != Branch::Pass && !(is_plain && place(&mut special, &finding.effect))
            {
                let first_time = special.lasts.as_ref().filter(|_| special.condition.is_some());
                share_time(&mut finding.effect, first_time);
                special.effects.extend(finding.instants());
            }
        }
        special.effects.extend(last_effects);
        special.repeats =
            special.repeats.take().filter(|_| special.saved.is_empty() && special.has_effect());
        let has_own_pass = special.saved.iter().any(|it| matches!(it, Instant::Damage(_)));
        special.negates =
            has_save && !special.damage.is_empty() && (self.halves == Some(false) || has_own_pass);
        special
    }
}

/// Whether the special had a field for the effect.
fn place(special: &mut Special, effect: &Effect) -> bool {
    match effect {
        Effect::Loss(Detriment::Damage(harm)) => special.damage.push(harm.clone()),
        Effect::Loss(Detriment::Abilities { abilities, dice, drains })
            if special.abilities.is_empty() || special.drains == *drains =>
        {
            special.drains = *drains;
            special.abilities.extend(abilities.iter().map(|&it| (it, dice.clone())));
        }
        Effect::Condition(name, time) if special.condition.is_none() => {
            (special.condition, special.lasts) = (Some((*name).clone()), time.clone());
        }
        _ => return false,
    }
    true
}

/// `Deafened and staggered for 1d6 rounds` is one roll.
fn share_time(effect: &mut Effect, first: Option<&Span>) {
    if let (Some(time), Some(Span::Of(amount, _))) = (effect.time_mut(), first)
        && time.as_ref() == first
        && amount.fixed().is_some_and(|it| it.count() > 0)
    {
        *time = "time rounds".parse().ok();
    }
}
