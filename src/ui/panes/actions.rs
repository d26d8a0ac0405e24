//! What a creature can do, a line each, with its figures, its uses and the odds of what is due.

use itertools::Itertools;
use ratatui::style::Style;

use super::creature::Fit;
use crate::model::{Creature, CreatureId, Encounter};
use crate::rules::combat::repertoire::{self, Deed, Possibility};
use crate::rules::combat::turns;
use crate::text::capitalized;
use crate::text::repertoire as words;
use crate::ui::writer::Writer;
use crate::ui::{text, theme};

/// A list of spells has so many rows in a small pane.
const SPELL_ROWS: usize = 2;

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
        let figures = words::figures(encounter, what);
        write_wrapped(out, &figures, if fit.is_roomy { 4 } else { 1 });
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
            Deed::FullAttack(_) => "Full".into(),
            Deed::Attack(Some(index)) => match &user.sheet.attacks[index] {
                it if it.count() > 1 => format!("{} {}", it.count(), it.name),
                it => capitalized(&it.name),
            },
            _ => capitalized(&words::label(encounter, what)),
        };
        let style = if what.supply.is_ready() { theme::STRONG } else { theme::FAINT };
        let (figures, supply) = (words::figures(encounter, what), words::supply(what.supply));
        let rows = if fit.is_roomy {
            3
        } else if what.deed.is_attack() {
            2
        } else {
            1
        };
        write_row(out, (&label, style), &figures, &supply, rows);
    }
    // Only their names, so that no spell is parsed to draw a frame.
    let spell = |what: &&Possibility| {
        let left = what.supply.left.map(|it| format!(" x{it}")).unwrap_or_default();
        words::name(encounter, what) + &left
    };
    if !spells.is_empty() && !out.overflowed() {
        let ready = spells.iter().filter(|it| it.supply.is_ready()).map(spell).join(", ");
        let ready = if ready.is_empty() { "none left" } else { &ready };
        let rows = if fit.is_roomy { 4 * SPELL_ROWS } else { SPELL_ROWS };
        write_row(out, ("Spells", theme::STRONG), ready, "", rows);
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
    out.put(&text::fit(label, room), style).skip(1);
    let room = room.saturating_sub(out.column());
    let (first, rest) = match rows {
        1 => (text::fit(figures, room), ""),
        _ => text::break_at(figures, room),
    };
    let plain = if style == theme::FAINT { style } else { theme::PLAIN };
    out.put(&first, plain).right(aside, plain).down();
    write_wrapped(out, rest, rows - 1);
}

/// Cut with an ellipsis if it takes more than `rows`. A blank text takes none.
fn write_wrapped(out: &mut Writer, words: &str, rows: usize) {
    let (mut rest, room) = (words.trim(), out.width().saturating_sub(2));
    for left in (0..rows).rev() {
        if rest.is_empty() {
            break;
        }
        let line;
        (line, rest) = match text::break_at(rest, room) {
            (line, rest) if left > 0 && !line.is_empty() => (line, rest),
            _ => (text::fit(rest, room), ""),
        };
        out.skip(2).put(&line, theme::PLAIN).down();
    }
}
