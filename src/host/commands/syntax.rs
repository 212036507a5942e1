//! What a command's forms say: its usage text, how many words it takes, and which slot the next word fills.

use super::CommandSpec;

/// The slot of a form that takes a block or a tag to look for.
pub(super) const FILTER: &str = "FILTER";

impl CommandSpec {
    /// Each form with the name in front.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| format!("{} {form}", self.name).trim_end().to_owned())
    }

    pub(super) fn usage(&self) -> String {
        self.spellings().collect::<Vec<_>>().join(", or ")
    }

    pub(super) fn summary(&self) -> String {
        format!("{}: {}", self.usage(), self.about)
    }

    /// Like [`Self::summary`], with only the forms in which something may follow `given`, if there are any.
    pub(super) fn summary_after(&self, given: &[&str]) -> String {
        let forms = self.forms.iter().zip(self.spellings());
        let open: Vec<String> = forms.filter_map(|(form, spelling)| next_slot(form, given).map(|_| spelling)).collect();
        if open.is_empty() { self.summary() } else { format!("{}: {}", open.join(", or "), self.about) }
    }

    /// Whether the command may end in free text.
    pub(super) fn takes_text(&self) -> bool {
        self.forms.iter().any(|form| form.ends_with("...]"))
    }

    /// What comes after `given` in each form that they fit.
    pub(super) fn slots_after(&self, given: &[&str]) -> impl Iterator<Item = &'static str> {
        self.forms.iter().filter_map(move |form| next_slot(form, given))
    }

    /// Whether any form has this many words.
    pub(super) fn takes(&self, count: usize) -> bool {
        self.forms.iter().any(|form| {
            let words: Vec<&str> = form.split_whitespace().collect();
            words.get(count).map_or(words.len() == count || form.ends_with("...]"), |next| next.starts_with('['))
        })
    }
}

fn next_slot<'a>(form: &'a str, given: &[&str]) -> Option<&'a str> {
    let slots: Vec<&str> = form.split_whitespace().map(|slot| slot.trim_matches(['[', ']'])).collect();
    let is_number = |word: &str| word.starts_with('~') || word.parse::<f64>().is_ok();
    let fits = |(word, &slot): (&&str, &&str)| {
        if slot.contains('|') || is_free_text(slot) || matches!(slot, "PLAYER" | "TARGET") {
            true
        } else if slot.starts_with(|first: char| first.is_ascii_lowercase()) {
            word.eq_ignore_ascii_case(slot)
        } else {
            is_number(word) == (is_coordinate(slot) || matches!(slot, "N" | "RADIUS" | "HEIGHT"))
        }
    };
    if !given.iter().zip(&slots).all(fits) {
        return None;
    }
    slots.get(given.len()).or(slots.last().filter(|slot| is_free_text(slot))).copied()
}

pub(super) fn is_coordinate(slot: &str) -> bool {
    slot.starts_with(['X', 'Y', 'Z']) || slot == "PITCH"
}

pub(super) fn is_free_text(slot: &str) -> bool {
    slot.ends_with("...")
}
