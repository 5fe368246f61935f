//! Which keys the browser still acts on.

use super::DomKey;
use crate::{Code, Modifiers, Route};

/// What became of a key-down.
#[derive(Clone, Copy)]
pub(crate) struct KeyUse {
    /// Its route, or its text's if a handler took that.
    pub(crate) route: Route,
    pub(crate) bound: bool,
    /// The field that input methods write to has focus.
    pub(crate) typing: bool,
}

/// Whether to keep the browser from acting on a key: only if the application uses it, or it would scroll the page.
pub(crate) fn prevents_default(dom: &DomKey, used: KeyUse) -> bool {
    let modifiers = dom.modifiers();
    let is_shortcut = modifiers.intersects(Modifiers::CTRL | Modifiers::META);
    if used.typing {
        // Only the default action can finish an accent or read the clipboard. Both come back as text.
        let is_v = dom.key.eq_ignore_ascii_case("v") || !dom.key.is_ascii() && dom.physical() == Code::KeyV;
        if dom.key == "Dead" || is_shortcut && is_v {
            return false;
        } else if dom.text().is_some() {
            // It has been routed, and would come back a second time.
            return true;
        }
    }
    let is_function_key = dom.key.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    let taken = match used.route {
        // A dialog blocks every key, and reloading and zooming must still work while it is open.
        Route::Blocked(_) => !is_function_key && !is_shortcut,
        route => route.is_taken(),
    };
    let scrolls = matches!(dom.key, " " | "PageUp" | "PageDown" | "Home" | "End") || dom.key.starts_with("Arrow");
    taken || used.bound || scrolls && !modifiers.intersects(Modifiers::ALT | Modifiers::META)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Flow, InputRouter, Layer, from_fn};

    const UNUSED: KeyUse = KeyUse { route: Route::Game, bound: false, typing: false };
    const NONE: Modifiers = Modifiers::empty();

    fn prevents(key: &str, flags: Modifiers, used: KeyUse) -> bool {
        prevents_default(&DomKey { key, flags, ..DomKey::default() }, used)
    }

    fn some_handler() -> crate::HandlerId {
        InputRouter::<()>::new().register(Layer::Ui, from_fn(|_, _| Ok(Flow::Pass))).id()
    }

    #[test]
    fn an_unused_key_keeps_its_default_unless_it_scrolls() {
        assert!(!prevents("F5", NONE, UNUSED) && !prevents("Tab", NONE, UNUSED) && !prevents("q", NONE, UNUSED));
        assert!(prevents(" ", NONE, UNUSED) && prevents("ArrowDown", NONE, UNUSED) && prevents("End", NONE, UNUSED));
        assert!(!prevents("ArrowLeft", Modifiers::ALT, UNUSED), "Alt+Left goes back");
    }

    #[test]
    fn a_bound_or_consumed_key_loses_its_default() {
        assert!(prevents("F5", NONE, KeyUse { bound: true, ..UNUSED }));
        assert!(prevents("s", Modifiers::CTRL, KeyUse { route: Route::Consumed(some_handler()), ..UNUSED }));
    }

    #[test]
    fn merely_blocking_leaves_the_browser_its_own_keys() {
        let blocked = KeyUse { route: Route::Blocked(some_handler()), ..UNUSED };
        assert!(!prevents("F5", NONE, blocked) && !prevents("r", Modifiers::CTRL, blocked));
        assert!(prevents("Tab", NONE, blocked) && prevents("F", Modifiers::SHIFT, blocked));
    }

    #[test]
    fn while_typing_characters_come_once_and_accents_and_pastes_get_through() {
        assert!(prevents("q", NONE, KeyUse { typing: true, ..UNUSED }));
        let consumed = KeyUse { route: Route::Consumed(some_handler()), bound: true, typing: true };
        assert!(!prevents("Dead", NONE, consumed) && !prevents("v", Modifiers::META, consumed));
    }
}
