//! The one prompt: a line to type on, an optional list above it, and a preview of what it will do.

use std::any::TypeId;

use crate::command::Candidate;
use crate::text::reference::{self, Article};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::modals::{Modal, Next};
use crate::ui::preview::Preview;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, text, theme};

/// A row of a prompt's list, and the value that it stands for.
#[derive(Clone)]
pub struct Choice<T> {
    pub shown: Candidate,
    pub value: T,
    /// The name of the article that [`KeyAction::Rule`] opens on it.
    rule: Option<String>,
}

impl<T> Choice<T> {
    pub fn new(text: impl ToString, detail: impl ToString, value: T) -> Self {
        let shown = Candidate { text: text.to_string(), detail: detail.to_string() };
        Self { shown, value, rule: None }
    }

    /// A row for something that the rules call by this name.
    pub fn named(name: &str, detail: impl ToString, value: T) -> Self {
        Self::new(name, detail, value).about(name)
    }

    pub fn about(self, rule: &str) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    pub fn starts_with(&self, typed: &str) -> bool {
        self.shown.text.starts_with(&typed.to_lowercase())
    }
}

/// What a prompt's text and choice come to, or else what is wrong with them so far.
pub type Read<T> = Result<T, String>;

type Lister<T> = dyn Fn(&str, &UiState) -> Vec<Choice<T>> + Send;
type Reader<T> = dyn Fn(&str, Option<&T>, &UiState) -> Read<Next> + Send;
type Doer<T> = dyn Fn(&str, Option<&T>, &mut UiState) -> Read<Next> + Send;

/// `T` is what its choices stand for. [`Self::runs`] or [`Self::does`] opens it.
pub struct Prompt<T> {
    label: String,
    example: String,
    title: Option<String>,
    repeats: bool,
    list: Box<Lister<T>>,
    read: Box<Reader<T>>,
    does: Option<Box<Doer<T>>>,
    /// Tells the kinds of prompt apart, for ↑ to recall: each has a closure of a type of its own.
    kind: TypeId,
    field: TextField,
    choices: Vec<Choice<T>>,
    cursor: ListCursor,
    preview: Preview,
}

impl Prompt<()> {
    pub fn new(label: impl Into<String>) -> Self {
        Self::among(label, [])
    }
}

impl<T: Clone + PartialEq + Send + 'static> Prompt<T> {
    /// With a list that is narrowed by its rows' first letters.
    pub fn among(label: impl Into<String>, rows: impl IntoIterator<Item = Choice<T>>) -> Self {
        let rows = Vec::from_iter(rows);
        Self::listing(label, move |text, _| {
            rows.iter().filter(|it| it.starts_with(text)).cloned().collect()
        })
    }

    /// With a list that is made again from the text at each key.
    pub fn listing(
        label: impl Into<String>,
        list: impl Fn(&str, &UiState) -> Vec<Choice<T>> + Send + 'static,
    ) -> Self {
        let (example, title, repeats, does, field, choices, cursor, preview) = Default::default();
        let read: Box<Reader<T>> = Box::new(|_, _, _| Ok(Next::Stay));
        let (label, list, kind) = (label.into(), Box::new(list), TypeId::of::<T>());
        Self {
            label,
            example,
            title,
            repeats,
            list,
            read,
            does,
            kind,
            field,
            choices,
            cursor,
            preview,
        }
    }

    /// Shown in the empty prompt. It names a key as [`crate::ui::Keys::fill`] reads it.
    pub fn example(self, example: impl Into<String>) -> Self {
        Self { example: example.into(), ..self }
    }

    /// Heads the choices, where there is more to say than the example.
    pub fn title(self, title: impl Into<Option<String>>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub fn starting_from(self, field: TextField) -> Self {
        Self { field, ..self }
    }

    /// It stays open for another entry, until an empty one.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// `read` makes the command from the text and the highlighted choice. Every key previews it.
    pub fn runs<N: Into<Next>, F>(mut self, ui: &UiState, read: F) -> Next
    where
        F: Fn(&str, Option<&T>, &UiState) -> Read<N> + Send + 'static,
    {
        self.read = Box::new(move |text, choice, ui| read(text, choice, ui).map(N::into));
        self.kind = TypeId::of::<F>();
        self.retyped(ui);
        Next::Open(Box::new(self))
    }

    /// For a prompt that does something else on Enter, and so previews nothing.
    pub fn does<F>(self, ui: &UiState, does: F) -> Next
    where
        F: Fn(&str, Option<&T>, &mut UiState) -> Read<Next> + Send + 'static,
    {
        Self { does: Some(Box::new(does)), ..self }.runs(ui, |_, _, _| Ok(Next::Stay))
    }

    fn typed(&self) -> (&str, Option<&T>) {
        (self.field.text().trim(), self.choices.get(self.cursor.index).map(|it| &it.value))
    }

    fn retyped(&mut self, ui: &UiState) {
        let (text, choice) = self.typed();
        let choices = (self.list)(text, ui);
        // A choice that was picked with the arrows stays picked while the rest is typed.
        let picked = choice.filter(|_| self.cursor.index > 0);
        self.cursor.index = choices.iter().position(|it| Some(&it.value) == picked).unwrap_or(0);
        self.choices = choices;
        self.refresh(ui);
    }

    fn refresh(&mut self, ui: &UiState) {
        let (text, choice) = self.typed();
        self.preview = match (self.read)(text, choice, ui) {
            _ if text.is_empty() && choice.is_none() => Preview::default(),
            Ok(next) => Preview::of_next(next, ui),
            Err(mistake) => Preview::advice(&mistake),
        };
    }
}

impl<T: Clone + PartialEq + Send + 'static> Modal for Prompt<T> {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (label, example) = (&self.label, &*frame.keys.fill(&self.example));
        let shown: Vec<_> = self.choices.iter().map(|choice| choice.shown.clone()).collect();
        let fits = text::width(label) + text::width(example) + 4 <= frame.areas.bottom.width.into();
        // The example goes wherever it can be read whole.
        let (title, above, beside) = match self.title.clone() {
            Some(title) if shown.is_empty() && example.is_empty() => (String::new(), title, ""),
            None if !shown.is_empty() => (example.to_owned(), String::new(), ""),
            title if fits => (title.unwrap_or_default(), String::new(), example),
            title => (title.unwrap_or_default(), example.to_owned(), ""),
        };
        let mut area = frame.preview(&self.preview, ui);
        if self.field.text().is_empty() {
            area = frame.remark_over(area, &above, theme::FAINT);
        }
        frame.choices(area, &title, &shown, Some(&mut self.cursor));
        frame.input(label, &self.field, beside);
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let (text, choice) = self.typed();
        match action {
            KeyAction::Accept if self.repeats && text.is_empty() => return Next::Close,
            KeyAction::Accept => {
                ui.entered.insert(self.kind, self.field.text().to_owned());
                let next = match &self.does {
                    Some(does) => does(text, choice, ui),
                    None => (self.read)(text, choice, ui),
                };
                return ui.unless_refused(next);
            }
            KeyAction::Move(-1) if self.choices.is_empty() && !self.field.takes_lines => {
                self.field =
                    TextField::new(ui.entered.get(&self.kind).cloned().unwrap_or_default());
                self.retyped(ui);
            }
            KeyAction::Move(by) => {
                self.cursor.move_by(*by, self.choices.len());
                self.refresh(ui);
            }
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn edited(&mut self, ui: &mut UiState) {
        self.retyped(ui);
    }

    fn article(&self, _: &UiState) -> Option<&'static Article> {
        reference::find(self.choices.get(self.cursor.index)?.rule.as_ref()?, &[])
    }

    fn done(&mut self, ui: &UiState) -> Next {
        if !self.repeats {
            return Next::Close;
        }
        self.field = TextField::default();
        self.retyped(ui);
        Next::Stay
    }
}
