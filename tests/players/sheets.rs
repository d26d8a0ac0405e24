//! What the exported pages hold.

use pulldown_cmark::{Event, Options, Parser, Tag};
use woundbook::export::sheets::{Edition, Format};
use woundbook::rules::engine::anatomy::{Anatomy, PROFILES};
use woundbook::text::capitalized;

use super::sitting::Sitting;

fn wounded() -> Sitting {
    let script = "add Ida hp=40 ac=15 side=party notes=changeling
        wait 2d
        wound Ida left-leg moderate bludgeoning";
    Sitting::new(1, script)
}

#[test]
fn a_sheet_has_the_marked_box_the_penalties_and_the_dates() {
    let markdown = wounded().export(Format::Markdown, Edition::Gm);
    for line in [
        "|  | Right leg | Left leg | Right arm | Left arm | Torso | Head |",
        "| Moderate bludgeoning |  | X |  |  |  |  |",
        "| Left leg broken | moderate | 1/2 speed; no Dex to AC; -8 on 7 skills | Day 3 | Day 45 |",
        "Speed 15 (left leg -15)",
        "changeling",
        "- Ida's left leg takes a moderate wound",
    ] {
        assert!(markdown.contains(line), "no `{line}` in\n{markdown}");
    }
}

#[test]
fn a_treated_wound_is_listed_once() {
    let mut sitting = wounded();
    sitting.play("treat Ida left-leg bonus=40");
    for format in [Format::Markdown, Format::Html] {
        let page = sitting.export(format, Edition::Gm);
        assert_eq!(
            (page.matches("Left leg broken").count(), page.contains("broken, treated")),
            (1, true)
        );
    }
}

#[test]
fn markdown_has_a_grid_for_the_wounded_under_any_rules() {
    for (system, harm) in [
        ("opposed", "wound Ida left-leg lost severed"),
        ("old-school", "wound Ida chest hit struck"),
        ("vitality", "damage Ida 30"),
        ("physician", "crit Ida total=30 damage=9 type=slashing"),
    ] {
        let mut sitting = Sitting::new(1, &format!("rules {system}\nadd Ida hp=40 ac=10"));
        assert!(!sitting.export(Format::Markdown, Edition::Gm).contains("|---|"), "{system}");
        sitting.play(harm);
        assert!(sitting.export(Format::Markdown, Edition::Gm).contains("| X |"), "{system}");
    }
}

/// The class of the shape that is drawn for this part.
fn shade<'a>(html: &'a str, part: &str) -> Option<&'a str> {
    let before = html.split_once(&format!("<title>{part}</title></path>"))?.0;
    before.rsplit_once("<path class=\"")?.1.split('"').next()
}

#[test]
fn every_part_of_every_body_and_of_every_pair_of_them_is_drawn() {
    let pairs = PROFILES.keys().flat_map(|a| PROFILES.keys().map(move |b| (a, b)));
    // The general body's one `arm` has no place beside another body's left and right.
    for (upper, lower) in pairs.filter(|(a, b)| a == b || *a != "general" && *b != "general") {
        let body = if upper == lower { upper.to_string() } else { format!("{upper}+{lower}") };
        let sitting = Sitting::new(1, &format!("add Thing hp=9 body={body}"));
        let html = sitting.export(Format::Html, Edition::Gm);
        let thing = sitting.game.encounter.creatures.iter().next().unwrap();
        for part in Anatomy::of(&thing.sheet.body).parts {
            let name = capitalized(&part.name.spoken());
            assert_eq!(shade(&html, &name), Some("whole"), "{body}: {name}");
        }
    }
    let html = Sitting::new(1, "rules old-school\nadd Ida hp=40\nwound Ida left-eye hit struck")
        .export(Format::Html, Edition::Gm);
    assert_eq!((shade(&html, "Left eye"), shade(&html, "Torso")), (Some("light"), Some("whole")));
}

#[test]
fn each_changed_skill_has_its_reasons() {
    let mut sitting = wounded();
    sitting.play("condition Ida shaken");
    let markdown = sitting.export(Format::Markdown, Edition::Players);
    assert!(
        markdown.contains("Stealth -10 (shaken -2, left leg -8); Other skills -2 (shaken -2)"),
        "{markdown}"
    );
}

#[test]
fn the_web_page_shades_the_wounded_part_and_needs_no_other_file() {
    let html = wounded().export(Format::Html, Edition::Gm);
    assert!(html.contains(r#"aria-label="The body. Marked: left leg""#), "{html}");
    assert_eq!(
        (shade(&html, "Left leg"), shade(&html, "Right leg")),
        (Some("heavy"), Some("whole"))
    );
    assert_eq!(html.matches(">X</td>").count(), 1);
    assert!(["src=", "href=", "url(", "<script"].iter().all(|link| !html.contains(link)));
}

#[test]
fn there_is_a_blank_sheet_for_every_body() {
    let html = wounded().export(Format::Html, Edition::Blank);
    assert!(PROFILES.keys().all(|body| html.contains(&format!("<h2>{}</h2>", capitalized(body)))));
    assert_eq!(html.matches("<svg").count(), PROFILES.keys().len());
    assert!(!html.contains("Ida") && !html.contains(">X<"));
}

#[test]
fn users_text_stays_text() {
    let texts =
        ["<i>x</i> &amp;", "*a* _b_ `c` ~~d~~ $e$", "[a](b) | ![c](d) #", "1. a", "- a", "---"];
    for text in texts {
        let mut sitting = wounded();
        let id = sitting.game.encounter.ids()[0];
        let sheet = sitting.game.encounter[id].sheet_mut();
        (sheet.name, sheet.notes) = (text.into(), format!("{text}\n    {text}\n\u{1b}[2J"));
        sitting.log.iter_mut().flatten().flat_map(|it| &mut it.who).for_each(|who| {
            who.name = text.into();
        });

        let html = sitting.export(Format::Html, Edition::Gm);
        assert!(!html.contains("<i>") && !html.contains(" &amp;") && !html.contains('\u{1b}'));
        let markdown = sitting.export(Format::Markdown, Edition::Gm);
        let (mut read, mut lists) = (String::new(), 0);
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION)
        {
            match event {
                Event::Text(text) => read += &text,
                Event::Start(Tag::List(_)) => lists += 1,
                _ => read.push('\n'),
            }
        }
        // The line-up, the heading, the notes twice and the log twice.
        assert_eq!((read.matches(text).count(), lists), (6, 4), "{markdown}");
    }
}
