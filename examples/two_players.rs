//! Two players join by pressing a button, each drives their own actions, and a pad gets its seat back.

use input_router::handlers::Lobby;
use input_router::{
    Action, ActionError, ActionMap, Binding, Clock, Code, Event, InputRouter, Layer, PadAxis, PadButton, PadId,
    PadInfo, Player, Stick, Vec2,
};

fn main() -> Result<(), ActionError> {
    let mut router = InputRouter::new();
    router.add_map("game", ActionMap::new().axis2d("Move", [Binding::wasd(), Binding::stick(Stick::Left)]))?;
    let walk: Action<Vec2> = router.action("Move")?;

    let play = |title: &str, router: &mut InputRouter, events: &[Event]| {
        println!("{title}");
        for event in events {
            router.dispatch(event.clone(), &mut ());
        }
        let input = router.frame(Clock::now(), &mut ());
        for player in [Player::P0, Player::P1] {
            let waiting = if router.seats().is_waiting_for_pad(player) { ", waiting for their pad" } else { "" };
            println!("  {player} moves {}{waiting}", input.player(player).value(walk));
        }
    };
    let plug_in = |pad| Event::pad_connect(pad, PadInfo::new("Red pad", "serial 17"));
    let push = |pad| Event::pad_axis(pad, PadAxis::LEFT_X, 1.0);

    let lobby = router.register(Layer::Ui, Lobby::new(2).on_change(|change, _| println!("  {change:?}")));
    let joins = [Event::key_down(Code::KeyS), plug_in(PadId(0)), Event::pad_button(PadId(0), PadButton::SOUTH, 1.0)];
    play("the presses that join do nothing else", &mut router, &joins);
    lobby.release();

    play("each has their own actions", &mut router, &[Event::key_down(Code::KeyW), push(PadId(0))]);
    play("the pad is unplugged", &mut router, &[Event::pad_disconnect(PadId(0))]);
    play("it returns under another number", &mut router, &[plug_in(PadId(3)), push(PadId(3))]);
    Ok(())
}
