//! Paints the open dialogs. Their modals are above egui, so these are shapes and not widgets.

use egui::{Align2, Color32, FontId, Id, LayerId, Order, StrokeKind, Ui, vec2};

use super::theme;
use crate::editor::Playground;

/// `dimmed` leaves out the inspector, which is at its most interesting now.
pub fn show(ui: &Ui, app: &Playground, dimmed: egui::Rect) {
    let (painter, editor) =
        (ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("dialogs"))), &app.editor);
    for &kind in &editor.dialogs {
        let (wording, bounds) = (kind.wording(), theme::rect(kind.bounds(editor)));
        painter.rect_filled(dimmed, 0, Color32::from_black_alpha(110));
        painter.add(ui.visuals().window_shadow.as_shape(bounds, 8));
        painter.rect(bounds, 8, theme::RAISED, (1.0, theme::LINE), StrokeKind::Outside);
        let corner = bounds.min + vec2(18.0, 16.0);
        painter.text(corner, Align2::LEFT_TOP, wording.title, FontId::proportional(19.0), Color32::WHITE);
        let body = painter.layout(wording.body.to_owned(), theme::body(), theme::MUTED, bounds.width() - 36.0);
        painter.galley(corner + vec2(0.0, 32.0), body, theme::MUTED);

        for (index, label) in wording.buttons.into_iter().enumerate() {
            let button = kind.button(index, editor);
            let hovered =
                editor.dialogs.last() == Some(&kind) && app.router.cursor().is_some_and(|at| button.contains(at));
            let (fill, text) = if index == 1 { (theme::EDITOR, Color32::BLACK) } else { (theme::LINE, theme::TEXT) };
            let fill = fill.lerp_to_gamma(Color32::WHITE, if hovered { 0.2 } else { 0.0 });
            painter.rect_filled(theme::rect(button), 5, fill);
            painter.text(theme::pos(button.center()), Align2::CENTER_CENTER, label, theme::body(), text);
        }
    }
}
