//! How fast it moves.

use super::{Derived, Figures, Influence, Modifier};
use crate::model::{Lasting, Movement, Pace, Rating, Stat};

impl<'a> Figures<'a> {
    /// Factors multiply and flat losses follow. What is left rounds down to 5 feet, and is at
    /// least 5 unless something forbids the movement.
    pub fn speed(&self, movement: Movement) -> Option<Derived<'a>> {
        let granted = self.pick(|it| match *it {
            Lasting::Moves(how, feet) if how == movement => Some(feet),
            _ => None,
        });
        let base = granted.chain(self.creature.sheet.speeds.get(&movement).copied()).max()?;
        let general =
            self.modifiers(&[Stat::Speed]).map(|it| Modifier { by: it.by.min(base), ..it });
        let particular = match movement {
            Movement::Land => &[Stat::LandSpeed][..],
            Movement::Fly => &[Stat::FlySpeed],
            _ => &[],
        };
        let flat = Self::stacked(0, general.chain(self.modifiers(particular))).changes;
        let stride = self.rules.attack_roll().stride();
        let mut speed = Derived::new(base);
        for &(source, by) in flat.iter().filter(|(_, by)| *by > 0) {
            speed = speed.with(source, by);
        }
        let mut exact = f64::from(speed.value());
        let mut step = |speed: Derived<'a>, source, change: &dyn Fn(f64) -> f64| {
            exact = change(exact);
            let feet =
                if exact == 0.0 { 0 } else { (exact as i32 / stride * stride).max(stride.max(2)) };
            let by = (feet - speed.value()).min(0);
            speed.with(source, by)
        };
        let slows = |pace| match pace {
            Pace::All => true,
            Pace::Afoot => movement != Movement::Fly,
            Pace::Flight => movement == Movement::Fly,
            Pace::Walk => movement == Movement::Land,
            Pace::Swim => movement == Movement::Swim,
        };
        for it in self.influences.iter().filter(|_| movement == Movement::Land) {
            if let Lasting::Rated(Rating::TopSpeed, most) = it.effect {
                let most = f64::from(self.measure(most, it.origin));
                speed = step(speed, it.source, &|feet| feet.min(most));
            }
        }
        for &Influence { source, effect, .. } in &self.influences {
            if let &Lasting::Slow(pace, kept, of) = effect
                && slows(pace)
            {
                speed = step(speed, source, &|feet| feet * f64::from(kept) / f64::from(of.max(1)));
            }
        }
        for &(source, by) in flat.iter().filter(|(_, by)| *by < 0) {
            speed = step(speed, source, &|feet| (feet + f64::from(by)).max(feet.min(1.0)));
        }
        Some(speed)
    }
}
