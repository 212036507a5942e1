//! The timing diagram: a row for each probe, with a column for each game tick.

use ratatui::text::{Line, Span};

use crate::ui::ProbeTrace;
use crate::ui::widgets::{text, theme};

const LABEL_WIDTH: u16 = 10;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// `columns` is the width of the window, of which the diagram takes a little over half.
pub fn lines(traces: &[ProbeTrace], columns: u16, plain: bool) -> Vec<Line<'static>> {
    let length = usize::from((columns * 2 / 5).min(80));
    let line = |trace: &ProbeTrace| {
        let shown = &trace.samples[trace.samples.len().saturating_sub(length)..];
        let label = text::shortened(trace.label.trim_start_matches("Redstone "), LABEL_WIDTH);
        let mut line =
            Line::from(format!(" {label:0$} {1}", usize::from(LABEL_WIDTH), " ".repeat(length - shown.len())));
        line.extend(shown.iter().map(|&sample| column(sample, plain)));
        line.push_span(Span::styled(format!(" {:>2} ", trace.strength), theme::KEY));
        line
    };
    traces.iter().map(line).collect()
}

fn column(sample: Option<u8>, plain: bool) -> Span<'static> {
    match sample {
        None => Span::styled("~", theme::DIM),
        Some(0) => Span::styled("_", theme::DIM),
        Some(strength) if plain => Span::raw(format!("{strength:X}")),
        Some(strength) => Span::styled(BARS[usize::from(strength / 2) % BARS.len()].to_string(), theme::BAD),
    }
}
