//! What a creature can do, a line each, with its figures, its uses and the odds of what is due.

use itertools::Itertools;
use ratatui::style::Style;

use super::creature::Fit;
use crate::model::{Creature, CreatureId, Encounter, Special};
use crate::rules::combat::powers::Power;
use crate::rules::combat::repertoire::{self, Deed, Possibility};
use crate::rules::combat::turns;
use crate::rules::figures::Figures;
use crate::text::repertoire as words;
use crate::text::{capitalized, powers};
use crate::ui::writer::Writer;
use crate::ui::{text, theme};

/// A list of specials or spells is as long as it takes, up to this. The pane scrolls.
const LIST_ROWS: usize = 200;

/// Whether any of it has odds that go by its targets, which take a while to work out.
pub fn has_slow_odds(id: CreatureId, due: &[Possibility]) -> bool {
    due.iter().any(|it| it.by == id && matches!(it.deed, Deed::Special(_)))
}

pub fn write_due(out: &mut Writer, encounter: &Encounter, due: &[&Possibility], fit: Fit) {
    for what in due {
        let side = encounter[what.by].status.side;
        let foes = encounter.creatures.iter().filter(|it| it.status.side != side);
        let foes = foes.filter(|it| turns::takes_turns(it)).map(|it| it.id);
        let targets = foes.take(if fit.has_odds { 8 } else { 0 }).collect_vec();
        let odds = words::odds(encounter, what, &targets);
        let supply = Some(words::supply(what.supply)).filter(|it| !it.is_empty());
        let label = capitalized(&words::label(encounter, what));
        let aside = odds.into_iter().chain(supply).join(" · ");
        // Its figures have a line of their own, so that nothing moves when the odds come.
        out.put(&text::fit(&label, out.width()), theme::NOTICE.bold());
        if out.column() + 1 + text::width(&aside) > out.width() {
            out.down();
        }
        out.right(&aside, theme::NOTICE).down();
        if fit.is_roomy || !matches!(what.deed, Deed::Maintain(..) | Deed::Escape) {
            write_wrapped(out, &words::figures(encounter, what), if fit.is_roomy { 4 } else { 1 });
        }
    }
}

/// Its attacks, specials and spells. What anybody can do is left to the menu.
pub fn write(
    out: &mut Writer,
    encounter: &Encounter,
    user: &Creature,
    due: &[&Possibility],
    fit: Fit,
) {
    let own = repertoire::own(encounter, user.id);
    let (spells, others): (Vec<_>, Vec<_>) =
        own.iter().partition(|it| matches!(it.deed, Deed::Spell(_)));
    let is_shown = |what: &&&Possibility| match what.deed {
        _ if due.iter().any(|it| it.deed == what.deed) => false,
        Deed::Attack(None) => encounter.active() == Some(user.id),
        // One line stands for a routine where rows are few, and one weapon needs no second line.
        Deed::Attack(Some(index)) => fit.is_roomy || !has_company(user, index),
        Deed::FullAttack(index) => has_company(user, index),
        _ => true,
    };
    for what in others.iter().filter(is_shown) {
        if out.overflowed() {
            return;
        }
        let label = match what.deed {
            Deed::FullAttack(_) => "Full attack".into(),
            Deed::Attack(Some(index)) => match &user.sheet.attacks[index] {
                it if it.count() > 1 => format!("{} {}", it.count(), it.name),
                it => capitalized(&it.name),
            },
            _ => capitalized(&words::label(encounter, what)),
        };
        let style = if what.supply.is_ready() { theme::STRONG } else { theme::FAINT };
        let (figures, supply) = (words::figures(encounter, what), words::supply(what.supply));
        // A special that the rules do not know has its block's words, which begin with its name.
        let figures = figures.strip_prefix(&label.to_lowercase()).unwrap_or(&figures).trim_start();
        write_row(out, (&label, style), figures, &supply, if fit.is_roomy { 4 } else { 2 });
    }
    if !spells.is_empty() && !out.overflowed() {
        write_row(
            out,
            ("Spells", theme::STRONG),
            &spells_left(encounter, user, &spells),
            "",
            LIST_ROWS,
        );
    }
    let has_row = |special: &&Special| {
        let mut all = others.iter().chain(due);
        all.any(|it| matches!(&it.deed, Deed::Special(name) | Deed::Modifier(name) if *name == special.name))
    };
    let rest = user.sheet.specials.iter().filter(|it| !has_row(it)).collect_vec();
    if !rest.is_empty() && !out.overflowed() {
        let figures = Figures::of(user, &encounter.rules);
        let mut told =
            rest.into_iter().map(|it| powers::with_figures(&Power::of_special(it), &figures));
        write_row(out, ("Also", theme::STRONG), &told.join(", "), "", LIST_ROWS);
    }
}

/// `fireball x2, haste; at will: light`. It has only their names, so that no spell is parsed for it.
fn spells_left(encounter: &Encounter, user: &Creature, spells: &[&Possibility]) -> String {
    let told = |what: &&Possibility| match what.supply.left {
        Some(left @ 2..) => format!("{} x{left}", words::name(encounter, what)),
        _ => words::name(encounter, what),
    };
    let ready = spells.iter().copied().filter(|it| it.supply.is_ready());
    // A player's character has no list, only the spells that it has cast before.
    let is_counted =
        |it: &&Possibility| it.supply.left.is_some() || user.sheet.spell_lists.is_empty();
    let (counted, free): (Vec<_>, Vec<_>) = ready.partition(is_counted);
    match [counted, free].map(|it| it.iter().map(told).join(", ")) {
        [counted, free] if counted.is_empty() && free.is_empty() => "none left".into(),
        [counted, free] if free.is_empty() => counted,
        [counted, free] if counted.is_empty() => format!("at will: {free}"),
        [counted, free] => format!("{counted}; at will: {free}"),
    }
}

/// Whether this attack's routine has another weapon in it.
fn has_company(user: &Creature, index: usize) -> bool {
    let all = &user.sheet.attacks;
    let routine = (all[index].kind, all[index].routine);
    all.iter().filter(|it| (it.kind, it.routine) == routine).count() > 1
}

/// The label, the figures after it in at most `rows`, and the aside at the right of the first.
fn write_row(
    out: &mut Writer,
    (label, style): (&str, Style),
    figures: &str,
    aside: &str,
    rows: usize,
) {
    let room =
        out.width().saturating_sub(if aside.is_empty() { 0 } else { text::width(aside) + 1 });
    out.put(&text::fit(label, room), style).skip(2);
    let room = room.saturating_sub(out.column());
    // Figures that ran on past an aside would be read with it.
    let is_below = !aside.is_empty() && text::width(figures) > room;
    let (first, rest) = if is_below { ("", figures) } else { text::break_at(figures, room) };
    let plain = if style == theme::FAINT { style } else { theme::PLAIN };
    out.put(first, plain).right(aside, plain).down();
    write_wrapped(out, rest, rows - 1);
}

/// Cut with an ellipsis if it takes more than `rows`. A blank text takes none.
fn write_wrapped(out: &mut Writer, words: &str, rows: usize) {
    let (mut rest, room) = (words.trim(), out.width().saturating_sub(2));
    for left in (0..rows).rev() {
        if rest.is_empty() || out.overflowed() {
            break;
        }
        let line;
        (line, rest) = match text::break_at(rest, room) {
            (line, rest) if left > 0 && !line.is_empty() => (line.into(), rest),
            _ => (text::fit(rest, room), ""),
        };
        out.skip(2).put(&line, theme::PLAIN).down();
    }
}
