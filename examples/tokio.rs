//! A thread sends events, the driver routes them, and a task hears the actions.

use std::error::Error;
use std::time::Duration;

use input_router::{ActionDef, ActionMap, ActionPhase, Binding, Code, Event, InputRouter, Trigger, bridge};

fn main() -> Result<(), Box<dyn Error>> {
    let mut router = InputRouter::new();
    let charge =
        ActionDef::button("Charge", [Binding::key(Code::KeyF)]).trigger(Trigger::Hold(Duration::from_millis(100)));
    router.add_map("game", ActionMap::new().button("Jump", [Binding::key(Code::Space)]).action(charge))?;

    let (sender, mut driver) = bridge::channel(1024);
    let (mut actions, state) = (bridge::actions(&mut router, 256), driver.watch());

    // A device's reader needs no runtime. The driver stops when the last sender is gone.
    let reader = std::thread::spawn(move || {
        sender.blocking_send(Event::key_down(Code::Space))?;
        sender.blocking_send(Event::key_up(Code::Space))?;
        // No event follows this one for a while, so the driver wakes by itself when the hold is due.
        sender.blocking_send(Event::key_down(Code::KeyF))?;
        std::thread::sleep(Duration::from_millis(200));
        sender.blocking_send(Event::pointer_move((40.0, 25.0)))
    });

    let runtime = tokio::runtime::Builder::new_multi_thread().enable_time().build()?;
    let listener = runtime.spawn(async move {
        while let Some(event) = actions.next().await {
            match event {
                Ok(event) if event.phase == ActionPhase::Triggered => println!("{} fired", event.name),
                Ok(_) => {}
                Err(missed) => println!("{missed}"),
            }
        }
    });

    // The router is not `Send`, so it is driven here rather than in a spawned task.
    runtime.block_on(driver.run(&mut router, &mut ()));
    drop(router);
    runtime.block_on(listener)?;
    reader.join().expect("the reader panicked")?;
    println!("the cursor ended at {}", state.borrow().position());
    Ok(())
}
