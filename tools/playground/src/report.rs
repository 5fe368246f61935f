//! `--report`: the state as lines of JSON, for the end-to-end test.

use std::collections::BTreeMap;

use input_router::{Owner, Player};
use serde_json::{Value, json};

use crate::editor::Playground;
use crate::rebinding;

/// Where the widgets are, so that the test need not know the layout.
#[derive(Default)]
pub struct Landmarks(BTreeMap<&'static str, egui::Rect>);

impl Landmarks {
    pub fn mark(&mut self, name: &'static str, rect: egui::Rect) {
        self.0.insert(name, rect);
    }
}

pub fn state(app: &mut Playground) -> Value {
    let bindings = app.editor.game_router.bindings(Player::P0);
    let labels = rebinding::places().map(|(title, place)| (title, bindings.label(&place).ok()));
    let (router, editor) = (&app.router, &app.editor);
    let point = <[f32; 2]>::from;
    let corners = |rect: egui::Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y];

    let mut landmarks: BTreeMap<_, _> = app.landmarks.0.iter().map(|(&name, &rect)| (name, corners(rect))).collect();
    let mut mark = |name, rect| landmarks.insert(name, corners(crate::ui::theme::rect(rect)));
    mark("scene", editor.camera.view);
    mark("game", router.get(&app.viewport).map(|viewport| viewport.bounds).unwrap_or_default());
    for &kind in &editor.dialogs {
        mark(kind.wording().name, kind.bounds(editor));
        mark(kind.wording().buttons[0], kind.button(0, editor));
    }
    let owners = router.presses().map(|(control, owner)| {
        let name = match owner {
            Owner::Handler(id) => router.handler_info(id).map(|handler| handler.name.to_string()).unwrap_or_default(),
            Owner::Game => "camera".to_owned(),
            Owner::Nobody => "nobody".to_owned(),
        };
        (control.to_string(), name)
    });
    json!({
        "landmarks": landmarks,
        "stack": router.handlers().map(|handler| handler.name.as_str()).collect::<Vec<_>>(),
        "held": owners.collect::<BTreeMap<_, _>>(),
        "cursor": router.cursor().map(point),
        "typing": router.wants_text(),
        "dialogs": editor.dialogs.iter().map(|kind| kind.wording().name).collect::<Vec<_>>(),
        "objects": editor.scene.objects.iter().map(|object| point(object.position)).collect::<Vec<_>>(),
        "selected": editor.scene.selection().map(|object| &object.name).collect::<Vec<_>>(),
        "gizmo": editor.scene.pivot().map(|pivot| point(editor.camera.to_screen(pivot))),
        "camera": point(editor.camera.center),
        "zoom": editor.camera.zoom,
        "player": point(editor.game.player),
        "jumps": editor.game.jumps,
        "ping": editor.game.ping.map(|(at, _)| point(at)),
        "bindings": BTreeMap::from(labels),
    })
}
