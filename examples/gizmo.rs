//! A gizmo that moves a box in the application's scene: Ctrl snaps, and Escape puts the box back.

use input_router::handlers::DragTool;
use input_router::{Code, Event, InputRouter, Layer, MouseButton, Vec2};

struct Scene {
    pixels_per_metre: f32,
    box_at: Vec2,
}

fn main() {
    let gizmo = DragTool::in_world(
        |scene: &Scene, screen| Some(screen / scene.pixels_per_metre),
        // The target is where the box was. A cancel reports no delta, so the next closure rolls back too.
        |scene, at| (scene.box_at.distance(at) < 0.5).then_some(scene.box_at),
        |drag, cx| {
            let to = *drag.target + drag.delta();
            cx.app.box_at = if drag.modifiers.ctrl() { Vec2::new(to.x.round(), to.y.round()) } else { to };
        },
    );
    let mut scene = Scene { pixels_per_metre: 100.0, box_at: Vec2::new(1.0, 1.0) };
    let mut router = InputRouter::new();
    let _gizmo = router.register(Layer::Editor.named("gizmo"), gizmo);

    for (what, event) in [
        ("grab the box", Event::pointer_down(MouseButton::Left, (100.0, 100.0))),
        ("drag it", Event::pointer_move((340.0, 180.0))),
        ("hold Ctrl", Event::key_down(Code::ControlLeft)),
        ("press Escape", Event::key_down(Code::Escape)),
        ("let go", Event::pointer_up(MouseButton::Left, (340.0, 180.0))),
        ("click elsewhere", Event::pointer_down(MouseButton::Left, (340.0, 180.0))),
    ] {
        let route = router.dispatch(event, &mut scene);
        println!("{what:<16} box at {:.1}  {}", scene.box_at, router.explain(route));
    }
}
