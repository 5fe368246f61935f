//! The singleton. There is one for the process, so each test takes its turn on a thread of its own.

use std::sync::Mutex;
use std::thread;

use input_router::*;

fn alone(test: impl FnOnce() + Send + 'static) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    thread::spawn(test).join().unwrap();
}

#[test]
fn it_belongs_to_the_thread_that_installed_it() {
    alone(|| {
        assert_eq!(GlobalRouter::<()>::get().unwrap_err(), GlobalError::NotInstalled);
        GlobalRouter::<()>::install(InputRouter::new()).unwrap();
        assert_eq!(GlobalRouter::<()>::install(InputRouter::new()).unwrap_err(), GlobalError::AlreadyInstalled);
        assert_eq!(GlobalRouter::<u8>::get().unwrap_err(), GlobalError::WrongApp { installed: "()", wanted: "u8" });
        let elsewhere =
            || (GlobalRouter::<()>::get().unwrap_err(), GlobalRouter::<()>::install(InputRouter::new()).unwrap_err());
        assert_eq!(thread::spawn(elsewhere).join().unwrap(), (GlobalError::OtherThread, GlobalError::OtherThread));
    });
}

#[test]
fn it_is_free_again_once_it_is_shut_down_or_its_thread_exits() {
    alone(|| {
        let first = GlobalRouter::<()>::install(InputRouter::new()).unwrap();
        first.dispatch(Event::key_down(Code::KeyW), &mut ()).unwrap();
        let mut instance = first.clone().shut_down().unwrap();
        assert!(instance.frame(Time::ZERO, &mut ()).held(Code::KeyW));
        assert_eq!(first.dispatch(Event::key_up(Code::KeyW), &mut ()), Err(GlobalError::NotInstalled));

        thread::spawn(|| drop(GlobalRouter::<u8>::install(InputRouter::new()).unwrap())).join().unwrap();
        GlobalRouter::<()>::install(instance).unwrap();
        assert_eq!(
            first.shut_down().unwrap_err(),
            GlobalError::NotInstalled,
            "a stale handle cannot end its successor"
        );
        assert!(GlobalRouter::<()>::get().unwrap().input().held(Code::KeyW));
    });
}

#[test]
fn a_handler_can_use_it_in_mid_dispatch() {
    #[derive(Default)]
    struct App {
        log: Vec<String>,
        tokens: Vec<Subscription>,
    }
    alone(|| {
        let (router, app) = (GlobalRouter::<App>::install(InputRouter::new()).unwrap(), &mut App::default());
        let opener = from_fn(|event, cx: &mut Context<App>| {
            if event.control() == Some(Code::KeyO.into()) {
                let global = GlobalRouter::<App>::get()?;
                cx.app.log.push(format!("{} {}", global.modifiers(), global.input().held(Code::ShiftLeft)));
                cx.app.log.push(format!("{:?}", global.dispatch(Event::text("hello"), &mut App::default())));
                cx.app.log.push(format!("{:?}", global.router().map(drop)));
                let field = from_fn(|event, cx: &mut Context<App>| {
                    cx.app.log.push(event.to_string());
                    Ok(Flow::Consume)
                });
                global.send(Event::text("first"));
                // Replacing the tokens releases this handler.
                cx.app.tokens = vec![global.register(Layer::Ui, field).erase()];
                global.send(Event::text("second"));
            }
            Ok(Flow::Pass)
        });
        app.tokens.push(router.register(Layer::Editor, opener).erase());
        router.dispatch(Event::key_down(Code::ShiftLeft), app).unwrap();
        router.frame(Time::ZERO, app).unwrap();
        router.dispatch(Event::key_down(Code::KeyO), app).unwrap();

        assert_eq!(app.log, ["Shift true", "Ok(Queued)", "Err(Busy)", "text \"second\""]);
        assert_eq!(router.step(Time::ZERO, app).unwrap().text(), "hellofirst");
        assert_eq!(router.router().unwrap().handlers().count(), 1);
    });
}

#[test]
fn all_of_an_instance_is_within_reach() {
    alone(|| {
        let global = GlobalRouter::<()>::install(InputRouter::new()).unwrap();
        let panel = global.register(Layer::Ui, from_fn(|_, _| Ok(Flow::Pass)));
        let jump: Action<bool> = {
            let mut router = global.router().unwrap();
            router.get_mut(&panel).unwrap().region = Some(Rect::new(0.0, 0.0, 9.0, 9.0));
            router.add_map("game", ActionMap::new().button("Jump", [Binding::key(Code::Space)])).unwrap();
            router.action("Jump").unwrap()
        };
        global.dispatch(Event::key_down(Code::Space), &mut ()).unwrap();
        global.dispatch(Event::pointer_move((1.0, 1.0)), &mut ()).unwrap();
        let input = global.frame(Clock::now(), &mut ()).unwrap();
        assert!(input.pressed(jump) && input.pointer_over_ui());
    });
}
