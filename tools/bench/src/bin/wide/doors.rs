//! A key event through each way in.

use std::hint::black_box;

use input_router::platform::win32::{Decoder, Message};
use input_router::platform::winit::WinitBackend;
use input_router::recording::Recorder;
use input_router::*;
use input_router_bench::harness::Case;
use input_router_bench::ours::{Passer, router_with_two_handlers};
use input_router_bench::real_keys;

use crate::routing::{looped, taps};

fn case(door: &str, units: usize, run: impl FnMut() + 'static) -> Case {
    Case::new(format!("key through {door}"), "input-router", units, run)
}

pub fn cases() -> Vec<Case> {
    let units = taps().len();
    let mut cases = vec![looped("key through an instance", router_with_two_handlers(), taps())];

    let mut router = router_with_two_handlers();
    router.assign(Device::KEYBOARD, Player::P1);
    router.register(Layer::Game.for_player(Player::P1), Passer).detach();
    cases.push(looped("key through an instance with players", router, taps()));

    let mut router = router_with_two_handlers();
    let (recorder, events) = (Recorder::new("nowhere", std::io::sink(), &mut router, &mut ()), taps());
    cases.push(case("a recorder", units, move || {
        let _kept = &recorder;
        events.iter().for_each(|event| _ = router.dispatch(event.clone(), &mut ()));
    }));

    let (global, events) = (GlobalRouter::install(router_with_two_handlers()).unwrap(), taps());
    cases.push(case("the singleton", units, move || {
        black_box(&events).iter().for_each(|event| _ = global.dispatch(event.clone(), &mut ()));
    }));

    let ((sender, mut driver), mut router, events) = (bridge::channel(1024), router_with_two_handlers(), taps());
    cases.push(case("a sender", units, move || {
        events.iter().for_each(|event| sender.try_send(event.clone()).unwrap());
        assert_eq!(driver.drain(&mut router, &mut ()), units);
    }));

    let (mut backend, mut router, real) = (WinitBackend::new(), router_with_two_handlers(), real_keys::captured());
    cases.push(case("winit, with its text", units, move || {
        for [up, down] in &real.events {
            backend.window_event(&real.window, down, &mut router, &mut ());
            backend.window_event(&real.window, up, &mut router, &mut ());
        }
        router.frame(Clock::now(), &mut ());
    }));

    const WM_KEYDOWN: u32 = 0x100;
    const WM_KEYUP: u32 = 0x101;
    let (mut decoder, mut router) = (Decoder::new(), router_with_two_handlers());
    cases.push(case("the Win32 decoder", 20, move || {
        for scan_code in 0x10..0x1a {
            for (id, flags) in [(WM_KEYDOWN, 1), (WM_KEYUP, 0xc000_0001_u32)] {
                let message = Message { window: 1, id, wparam: 0x41, lparam: (flags | scan_code << 16) as isize };
                decoder.decode(black_box(message), &(), |kind| _ = router.dispatch(kind.into(), &mut ()));
            }
        }
    }));
    cases
}
