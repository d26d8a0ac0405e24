//! The one prompt: a line to type on, an optional list above it, and a preview of what it will do.

use std::any::TypeId;

use super::choice::{AsMade, Choice, Commentary};
use crate::text::reference::Article;
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::modals::{Modal, Next};
use crate::ui::preview::Preview;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, text, theme};

/// What a prompt's text and choice come to, or else what is wrong with them so far.
pub type Parsed<T> = Result<T, String>;

type Lister<T> = dyn Fn(&str, &UiState) -> Vec<Choice<T>> + Send;
type Parser<T> = dyn Fn(&str, Option<&T>, &UiState) -> Parsed<Next> + Send;
type Doer<T> = dyn Fn(&str, Option<&T>, &mut UiState) -> Parsed<Next> + Send;

/// `T` is what its choices stand for. [`Self::runs`] or [`Self::does`] opens it.
pub struct Prompt<T> {
    label: String,
    example: String,
    title: Option<String>,
    repeats: bool,
    is_a_form: bool,
    follows_up: bool,
    list: Box<Lister<T>>,
    read: Box<Parser<T>>,
    does: Option<Box<Doer<T>>>,
    commentary: Box<dyn Commentary<T>>,
    /// Tells the kinds of prompt apart, for ↑ to recall: each has a closure of a type of its own.
    kind: TypeId,
    field: TextField,
    choices: Vec<Choice<T>>,
    cursor: ListCursor,
    /// The choice that the arrows last moved the highlight to.
    picked: Option<T>,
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
        let read: Box<Parser<T>> = Box::new(|_, _, _| Ok(Next::Stay));
        let (label, list, kind) = (label.into(), Box::new(list), TypeId::of::<T>());
        Self {
            label,
            example,
            title,
            repeats,
            list,
            read,
            does,
            commentary: Box::new(AsMade),
            picked: None,
            is_a_form: false,
            follows_up: false,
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

    pub fn commentary(self, commentary: impl Commentary<T> + 'static) -> Self {
        Self { commentary: Box::new(commentary), ..self }
    }

    pub fn starting_from(self, field: TextField) -> Self {
        Self { field, ..self }
    }

    /// It stays open for another entry, until an empty one.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Each row opens a prompt of its own, after which the whole list is back.
    pub fn form(self) -> Self {
        Self { is_a_form: true, ..self }
    }

    /// It finishes what the prompt under it began: Esc goes back there, and its command closes both.
    pub fn following_up(self) -> Self {
        Self { follows_up: true, ..self }
    }

    /// `read` makes the command from the text and the highlighted choice. Every key previews it.
    pub fn runs<N: Into<Next>, F>(mut self, ui: &UiState, read: F) -> Next
    where
        F: Fn(&str, Option<&T>, &UiState) -> Parsed<N> + Send + 'static,
    {
        self.read = Box::new(move |text, choice, ui| read(text, choice, ui).map(N::into));
        self.kind = TypeId::of::<F>();
        self.retyped(ui);
        Next::Open(Box::new(self))
    }

    /// Enter does this, and the command that [`Self::runs`] makes is only previewed.
    pub fn on_accept<F>(self, does: F) -> Self
    where
        F: Fn(&str, Option<&T>, &mut UiState) -> Parsed<Next> + Send + 'static,
    {
        Self { does: Some(Box::new(does)), ..self }
    }

    /// For a prompt that does something else on Enter, and so previews nothing.
    pub fn does<F>(self, ui: &UiState, does: F) -> Next
    where
        F: Fn(&str, Option<&T>, &mut UiState) -> Parsed<Next> + Send + 'static,
    {
        self.on_accept(does).runs(ui, |_, _, _| Ok(Next::Stay))
    }

    fn typed(&self) -> (&str, Option<&T>) {
        (self.field.text().trim(), self.choices.get(self.cursor.index).map(|it| &it.value))
    }

    fn retyped(&mut self, ui: &UiState) {
        let (text, picked) = (self.typed().0, self.picked.as_ref());
        let mut choices = (self.list)(text, ui);
        // A choice that was picked with the arrows stays picked while the rest is typed.
        if let Some(picked) = picked.filter(|&it| choices.iter().all(|row| row.value != *it)) {
            choices.splice(0..0, self.commentary.kept(picked, text, ui));
        }
        let picked = choices.iter().position(|it| Some(&it.value) == picked);
        self.cursor.index = picked.or(choices.iter().position(|it| it.is_usual)).unwrap_or(0);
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
        let highlighted = self.choices.get(self.cursor.index);
        let words = highlighted.and_then(|it| self.commentary.example(it, ui));
        let title = words.map(|it| frame.keys.fill(&it)).or(self.title.clone());
        let (label, shown, example) =
            (&self.label, &self.choices, &*frame.keys.fill(&self.example));
        let fits = text::width(label) + text::width(example) + 4 <= frame.areas.bottom.width.into();
        // The example goes wherever it can be read whole.
        let (title, above, beside) = match title {
            Some(title) if shown.is_empty() && example.is_empty() => (String::new(), title, ""),
            None if !shown.is_empty() => (example.to_owned(), String::new(), ""),
            title if fits => (title.unwrap_or_default(), String::new(), example),
            Some(title) if !shown.is_empty() => (title, String::new(), example),
            title => (title.unwrap_or_default(), example.to_owned(), ""),
        };
        let mut area = frame.preview(&self.preview, ui);
        if self.field.text().is_empty() {
            area = frame.remark_over(area, &above, theme::FAINT);
        }
        let widest = shown.iter().map(|it| text::width(&it.shown.text)).max().unwrap_or(0);
        let row = |index: usize| self.commentary.row(&shown[index], ui);
        frame.rows(area, &title, (shown.len(), widest), Some(&mut self.cursor), row);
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
                self.picked = self.typed().1.cloned();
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

    fn is_behind(&mut self) -> bool {
        self.preview.has_pending_odds() || self.commentary.is_behind()
    }

    fn catch_up(&mut self, ui: &UiState) {
        match self.preview.has_pending_odds() {
            true => self.preview.work_out_odds(ui),
            false => self.commentary.catch_up(ui),
        }
    }

    fn resumed(&mut self, ui: &UiState) {
        if self.is_a_form {
            self.field = TextField::default();
        }
        self.retyped(ui);
    }

    fn article(&self, ui: &UiState) -> Option<Article> {
        self.commentary.article(self.choices.get(self.cursor.index)?, ui)
    }

    fn done(&mut self, ui: &UiState) -> Next {
        if self.follows_up {
            return Next::Close.instead();
        }
        if !self.repeats {
            return Next::Close;
        }
        self.field = TextField::default();
        self.retyped(ui);
        Next::Stay
    }
}
