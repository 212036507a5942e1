//! The whole tree of goals, from which the player chooses the one that the HUD follows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::{Context, ScreenChange, UiScreen};
use crate::config::Action;
use crate::content::Goal;
use crate::sim::InventoryAction;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{Request, Scene};

const WIDTH: u16 = 92;
const MAX_HEIGHT: u16 = 44;
const LIST_WIDTH: u16 = 36;
/// In a narrower panel the details are below the tree.
const MIN_WIDTH_FOR_COLUMNS: u16 = 64;
/// Deeper branches are drawn no further in.
const MAX_DEPTH: usize = 5;

struct TreeRow {
    goal: &'static Goal,
    /// How many branches lie between the goal and the trunk.
    depth: usize,
    starts_branch: bool,
}

pub struct AdvancementsScreen {
    rows: Vec<TreeRow>,
    list: List,
}

impl AdvancementsScreen {
    /// The goal that the HUD follows is selected.
    pub fn new(scene: &Scene) -> Self {
        let rows = tree(scene.world.content.goals());
        let followed = scene.player.goal(scene.world.content);
        let mut list = List::default();
        list.selected = rows.iter().position(|row| Some(row.goal) == followed).unwrap_or(0);
        Self { rows, list }
    }
}

/// Each goal is followed by its branches, and then by the child that carries its own line on: the one that is as
/// optional as itself, or of several such the last.
fn tree(goals: &'static [Goal]) -> Vec<TreeRow> {
    let mut children = vec![Vec::new(); goals.len()];
    let mut pending = Vec::new();
    for (index, goal) in goals.iter().enumerate().rev() {
        match goal.parent {
            Some(parent) => children[parent].push(index),
            None => pending.push((index, 0, false)),
        }
    }
    let mut rows = Vec::new();
    while let Some((index, depth, starts_branch)) = pending.pop() {
        let goal = &goals[index];
        rows.push(TreeRow { goal, depth, starts_branch });
        let heir = children[index].iter().copied().find(|&child| goals[child].is_optional == goal.is_optional);
        pending.extend(heir.map(|heir| (heir, depth, false)));
        let branches = children[index].iter().filter(|&&child| Some(child) != heir);
        pending.extend(branches.map(|&child| (child, (depth + 1).min(MAX_DEPTH), true)));
    }
    rows
}

fn row_line(&TreeRow { goal, depth, starts_branch }: &TreeRow, context: &Context) -> Line<'static> {
    let player = context.scene.player;
    let is_reached = |goal: &Goal| player.achieved.contains(&goal.name);
    let is_open = goal.parent.is_none_or(|parent| is_reached(&context.scene.world.content.goals()[parent]));
    let (mark, style) = match is_reached(goal) {
        true => ("● ", Style::from(theme::GOOD)),
        false if followed(context) == Some(goal) => ("► ", theme::KEY),
        false => ("○ ", Style::from(if is_open { theme::TEXT } else { theme::DIM })),
    };
    let lines = "│ ".repeat(depth - usize::from(starts_branch)) + if starts_branch { "├─" } else { "" };
    Line::from(vec![Span::styled(lines, theme::BORDER), Span::styled(format!("{mark}{}", goal.title), style)])
}

fn followed(context: &Context) -> Option<&'static Goal> {
    context.scene.status.survival?.goal
}

impl UiScreen for AdvancementsScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if input.action(&context.settings.keys) == Some(Action::Advancements) {
            return ScreenChange::Back;
        }
        let Some(row) = self.list.input(&input.as_navigation(&context.settings.keys), self.rows.len()) else {
            return ScreenChange::Stay;
        };
        let (goal, player) = (self.rows[row].goal, context.scene.player);
        let is_chosen = player.followed.as_ref() == Some(&goal.name);
        let chosen = Some(goal).filter(|_| !is_chosen && !player.achieved.contains(&goal.name));
        ScreenChange::Ask(Request::Do(InventoryAction::Follow(chosen)))
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let player = context.scene.player;
        let reached = self.rows.iter().filter(|row| player.achieved.contains(&row.goal.name)).count();
        let title = format!("Advancements: {reached} of {}", self.rows.len());
        let legend = text::legend(&[("Up/Down", "choose"), ("Enter", "follow"), ("Esc", "close")]);
        let area = panel::draw(buffer, &title, (WIDTH, MAX_HEIGHT), legend);
        let layout = match area.width >= MIN_WIDTH_FOR_COLUMNS {
            true => Layout::horizontal([LIST_WIDTH.into(), Constraint::Fill(1)]).spacing(2),
            false => Layout::vertical([Constraint::Fill(1); 2]),
        };
        let [names, details] = area.layout(&layout);
        self.list.draw_lazily(buffer, names, self.rows.len(), &|index| row_line(&self.rows[index], context));
        let Some(&TreeRow { goal, .. }) = self.rows.get(self.list.selected) else { return };
        let standing = match player.achieved.contains(&goal.name) {
            true => ("Reached", theme::GOOD),
            false if followed(context) == Some(goal) => ("The HUD follows this goal", theme::ACCENT),
            false if !player.is_vulnerable() => ("Goals count only in survival", theme::DIM),
            false => ("Enter has the HUD follow it", theme::DIM),
        };
        let paragraphs = [
            (goal.title.as_str(), theme::HEADING),
            (standing.0, standing.1.into()),
            ("\n", theme::PANEL),
            (&goal.text, theme::TEXT.into()),
            ("\n", theme::PANEL),
            (&goal.help, theme::DIM.into()),
        ];
        let lines = paragraphs.into_iter().flat_map(|(words, style)| {
            let wrapped = text::wrap(&text::with_keys(words, &context.settings.keys), details.width);
            wrapped.into_iter().map(move |line| Line::styled(line, style))
        });
        Paragraph::new(lines.collect::<Vec<_>>()).render(details, buffer);
    }
}
