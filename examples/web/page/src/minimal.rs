use input_router::platform::web::Browser;
use input_router::{ActionMap, Binding, Code, InputRouter, PadButton};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
pub fn count_jumps(element: HtmlElement) -> Result<(), JsError> {
    let mut router = InputRouter::new();
    let keys = [Binding::key(Code::Space), Binding::pad_button(PadButton::SOUTH)];
    router.add_map("game", ActionMap::new().button("Jump", keys))?;
    let jump = router.action::<bool>("Jump")?;

    let browser = Browser::new(router, 0)?; // 0 is the game's state
    browser.attach(&element)?.forget();
    browser.run(move |input, _router, jumps| {
        if input.pressed(jump) {
            *jumps += 1;
            element.set_inner_text(&format!("jumps: {jumps}"));
        }
    });
    Ok(())
}
