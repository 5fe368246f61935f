//! Bindings that `web-sys` lacks, or has in a form that rounds, copies strings or cannot catch.

use js_sys::{Array, Function, JsString};
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, HtmlElement};

#[wasm_bindgen]
extern "C" {
    /// A `MouseEvent`, with its fractions.
    pub(super) type Mouse;
    #[wasm_bindgen(method, getter = clientX)]
    pub(super) fn client_x(this: &Mouse) -> f32;
    #[wasm_bindgen(method, getter = clientY)]
    pub(super) fn client_y(this: &Mouse) -> f32;
    #[wasm_bindgen(method, getter = movementX)]
    pub(super) fn movement_x(this: &Mouse) -> Option<f32>;
    #[wasm_bindgen(method, getter = movementY)]
    pub(super) fn movement_y(this: &Mouse) -> Option<f32>;
    #[wasm_bindgen(method, getter = wheelDeltaX)]
    pub(super) fn wheel_delta_x(this: &Mouse) -> Option<f32>;
    #[wasm_bindgen(method, getter = wheelDeltaY)]
    pub(super) fn wheel_delta_y(this: &Mouse) -> Option<f32>;
    #[wasm_bindgen(method, getter = pointerType)]
    pub(super) fn pointer_type(this: &Mouse) -> JsValue;

    /// An `HTMLElement`.
    pub(super) type Node;
    #[wasm_bindgen(method, js_name = focus)]
    fn focus_with(this: &Node, options: &JsValue);
    #[wasm_bindgen(method, catch, js_name = requestPointerLock)]
    pub(super) fn request_pointer_lock(this: &Node) -> Result<Option<Thenable>, JsValue>;
    #[wasm_bindgen(method, getter = shadowRoot)]
    pub(super) fn shadow_root(this: &Node) -> Option<Root>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn value(this: &Node) -> String;
    #[wasm_bindgen(method, setter)]
    pub(super) fn set_value(this: &Node, value: &str);

    /// A document or a shadow root.
    pub(super) type Root;
    #[wasm_bindgen(method, getter = activeElement)]
    pub(super) fn active_element(this: &Root) -> Option<HtmlElement>;
    #[wasm_bindgen(method, getter = pointerLockElement)]
    pub(super) fn pointer_lock_element(this: &Root) -> Option<HtmlElement>;

    pub(super) type Thenable;
    #[wasm_bindgen(method)]
    pub(super) fn then(this: &Thenable, fulfilled: &JsValue, rejected: &JsValue);

    /// The result of `getLayoutMap`.
    pub(super) type LayoutMap;
    #[wasm_bindgen(method, catch)]
    pub(super) fn get(this: &LayoutMap, code: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    pub(super) fn layout_map() -> Result<Thenable, JsValue>;

    pub(super) type Gamepad;
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = getGamepads)]
    pub(super) fn gamepads() -> Result<Array, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn id(this: &Gamepad) -> JsString;
    #[wasm_bindgen(method, getter)]
    pub(super) fn connected(this: &Gamepad) -> bool;
    #[wasm_bindgen(method, getter)]
    pub(super) fn buttons(this: &Gamepad) -> Array;
    #[wasm_bindgen(method, getter)]
    pub(super) fn axes(this: &Gamepad) -> Array;

    pub(super) type GamepadButton;
    #[wasm_bindgen(method, getter = value)]
    pub(super) fn level(this: &GamepadButton) -> f32;

    type Style;
    #[wasm_bindgen(method, js_name = getPropertyValue)]
    fn property(this: &Style, name: &str) -> JsValue;
    #[wasm_bindgen(js_name = parseFloat)]
    fn parse_float(text: &JsValue) -> f32;

    #[wasm_bindgen(js_name = String)]
    pub(super) fn describe(value: &JsValue) -> String;

    #[wasm_bindgen(thread_local_v2, js_namespace = Function, js_name = prototype)]
    pub(super) static DO_NOTHING: Function;
}

thread_local! {
    pub(super) static TOUCH: JsValue = "touch".into();
}

/// A computed length in pixels, or zero.
pub(super) fn length(style: &CssStyleDeclaration, name: &str) -> f32 {
    parse_float(&style.unchecked_ref::<Style>().property(name)).max(0.0)
}

/// Focuses an element without scrolling it into view, which would move it under the pointer.
pub(super) fn focus(element: &HtmlElement) {
    let options = js_sys::Object::new();
    _ = js_sys::Reflect::set(&options, &"preventScroll".into(), &JsValue::TRUE);
    element.unchecked_ref::<Node>().focus_with(&options);
}
