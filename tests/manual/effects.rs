//! The reference of effects, made from the comments on the types that a house rule can hold.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use syn::{Attribute, Expr, Fields, GenericArgument, Item, Lit, Meta, PathArguments, Type};

use super::generated::{check, table};

/// A row of a table, from which every other type is reached.
const ROOT: &str = "Definition";

/// The types that are written as text, which the page explains by hand.
const NOTATIONS: [&str; 5] = ["Amount", "Harm", "Span", "Dice", "Duration"];

/// Every enum, struct and alias that is declared under `path`, by name.
fn declared(path: &Path, all: &mut BTreeMap<String, Item>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|it| declared(&it.unwrap().path(), all));
    }
    for item in syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items {
        let item = match item {
            Item::Macro(it) if it.mac.path.is_ident("words") => it.mac.parse_body().unwrap(),
            other => other,
        };
        let name = match &item {
            Item::Enum(it) => &it.ident,
            Item::Struct(it) => &it.ident,
            Item::Type(it) => &it.ident,
            _ => continue,
        };
        all.insert(name.to_string(), item);
    }
}

fn comment(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|it| match &it.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    let text = |line: &Expr| match line {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => text.value().trim().to_owned(),
        _ => String::new(),
    };
    lines.map(text).join(" ")
}

struct Reference {
    declared: BTreeMap<String, Item>,
    /// The types that have been named so far, in that order.
    named: Vec<String>,
}

impl Reference {
    fn new() -> Self {
        let mut all = BTreeMap::new();
        for path in ["src/model", "src/rules/engine/definition.rs"] {
            declared(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path), &mut all);
        }
        Self { declared: all, named: [ROOT, "Lasting", "Instant"].map(String::from).into() }
    }

    /// A type as a GM writes it.
    fn shape(&mut self, kind: &Type) -> String {
        let last = match kind {
            Type::Path(it) => it.path.segments.last().unwrap(),
            Type::Tuple(it) => {
                return format!("({})", it.elems.iter().map(|it| self.shape(it)).join(", "));
            }
            _ => return "…".into(),
        };
        let mut inner = Vec::new();
        if let PathArguments::AngleBracketed(it) = &last.arguments {
            for argument in &it.args {
                let GenericArgument::Type(kind) = argument else { continue };
                inner.push(self.shape(kind));
            }
        }
        let (name, inner) = (last.ident.to_string(), inner.join(": "));
        match (&*name, self.declared.get(&name).cloned()) {
            ("Vec", _) => format!("[{inner}]"),
            ("BTreeMap", _) => format!("{{{inner}}}"),
            ("Option", _) => format!("{inner}?"),
            ("Box", _) => inner,
            ("Slug", _) => "\"name\"".into(),
            ("String", _) => "\"text\"".into(),
            ("bool", _) => "true".into(),
            _ if NOTATIONS.contains(&&*name) => name,
            (_, Some(Item::Type(alias))) => self.shape(&alias.ty),
            (_, Some(_)) => {
                self.named.extend((!self.named.contains(&name)).then(|| name.clone()));
                name
            }
            (_, None) => "N".into(),
        }
    }

    fn members(&mut self, fields: &Fields) -> Vec<String> {
        let member = |field: &syn::Field| match &field.ident {
            Some(name) => format!("{name}: {}", self.shape(&field.ty)),
            None => self.shape(&field.ty),
        };
        fields.iter().map(member).collect()
    }

    /// Its comment, and each of its words or fields with its own.
    fn entries(&mut self, name: &str) -> (String, Vec<(String, String)>) {
        match self.declared[name].clone() {
            Item::Enum(it) => {
                let entry = |variant: &syn::Variant| {
                    let members = self.members(&variant.fields).join(", ");
                    let members = if members.is_empty() { members } else { format!("({members})") };
                    (format!("{}{members}", variant.ident), comment(&variant.attrs))
                };
                (comment(&it.attrs), it.variants.iter().map(entry).collect())
            }
            Item::Struct(it) => {
                let comments = it.fields.iter().map(|field| comment(&field.attrs));
                (comment(&it.attrs), self.members(&it.fields).into_iter().zip(comments).collect())
            }
            _ => Default::default(),
        }
    }
}

/// Words that explain themselves are listed together, and each of the others has a row.
fn listing(entries: Vec<(String, String)>) -> String {
    let (bare, explained): (Vec<_>, Vec<_>) = entries.into_iter().partition(|it| it.1.is_empty());
    let rows = explained.iter().map(|(word, comment)| format!("`{word}` | {comment}"));
    let rows = (!explained.is_empty()).then(|| table("Write | Means", rows));
    let lead = if rows.is_some() { "Also " } else { "" };
    let words = bare.iter().map(|(word, _)| format!("`{word}`")).join(", ");
    rows.into_iter().chain((!bare.is_empty()).then(|| format!("{lead}{words}.\n"))).join("\n")
}

#[test]
fn the_reference_of_effects_has_every_word() {
    let (mut reference, mut page, mut done) = (Reference::new(), String::new(), 0);
    while let Some(name) = reference.named.get(done).cloned() {
        let (comment, entries) = reference.entries(&name);
        let is_effect = ["Lasting", "Instant"].contains(&&*name);
        let unexplained = entries.iter().find(|it| is_effect && it.1.is_empty());
        assert_eq!(unexplained, None, "an effect needs a comment for the reference");
        let comment = if comment.is_empty() { comment } else { comment + "\n\n" };
        write!(page, "### {name}\n\n{comment}{}\n", listing(entries)).unwrap();
        done += 1;
    }
    let typed = <woundbook::model::Gauge as strum::VariantNames>::VARIANTS;
    let comments = reference.entries("Gauge").1.into_iter().map(|it| it.1);
    let gauges = listing(typed.iter().map(|it| it.to_string()).zip(comments).collect());
    check("docs/effects.md", &[("words", page), ("gauges", gauges)]);
}

#[test]
fn the_manual_lists_every_replacement_that_an_error_can_name() {
    #[derive(Deserialize)]
    struct Replacements {
        tables: BTreeMap<String, String>,
        words: BTreeMap<String, String>,
    }
    let Replacements { tables, words } =
        ron::from_str(include_str!("../../assets/replacements.ron")).unwrap();
    // An effect that took up an old word would give an old house rule a new meaning, with no error.
    let is_taken = |it: &&String| ron::from_str::<woundbook::model::Instant>(it).is_ok();
    assert_eq!(words.keys().find(is_taken), None);
    let files = tables.iter().map(|(old, new)| format!("`{old}.ron` | `{new}.ron`"));
    let words = words.iter().map(|(old, new)| format!("`{old}` | `{new}`"));
    let list = table("In 0.2.0 | Now, for example", files.chain(words));
    for page in ["docs/settings.md", "CHANGELOG.md"] {
        check(page, &[("replacements", list.clone())]);
    }
}
