//! Actions: gameplay asks for "Jump", and maps say which inputs mean it.
//!
//! Actions see only what reaches the game, so what the UI took never fires one.
//!
//! ```
//! use input_router_core::{Action, ActionMap, Binding, Code, Event, InputRouter, PadButton, Stick, Time, Vec2};
//!
//! let mut router = InputRouter::new();
//! let map = ActionMap::new()
//!     .button("Jump", [Binding::key(Code::Space), Binding::pad_button(PadButton::SOUTH)])
//!     .axis2d("Move", [Binding::wasd(), Binding::stick(Stick::Left)]);
//! router.add_map("on foot", map)?;
//! let jump: Action<bool> = router.action("Jump")?;
//! let walk: Action<Vec2> = router.action("Move")?;
//!
//! router.dispatch(Event::key_down(Code::KeyW), &mut ());
//! let input = router.frame(Time::from_millis(16), &mut ());
//! assert_eq!(input.value(walk), Vec2::new(0.0, 1.0));
//! assert!(!input.pressed(jump));
//! # Ok::<(), input_router_core::ActionError>(())
//! ```

mod binding;
mod catalog;
mod conflict;
mod custom;
mod describe;
mod error;
mod feed;
mod handle;
mod label;
mod levels;
mod map;
mod modifier;
mod place;
mod rebind;
mod registry;
mod runtime;
mod state;
mod trigger;
mod validate;

pub use binding::{Along, Binding, GestureSource, Source};
pub(crate) use catalog::Catalog;
pub use catalog::{MapSlot, SavedBindings};
pub use conflict::Conflict;
pub use custom::Custom;
pub use error::ActionError;
pub use handle::{Action, ActionId, ActionValue};
pub use label::{KeyLabels, Label};
pub use map::{ActionDef, ActionKind, ActionMap, Combine};
pub use modifier::{Modifier, ModifierRule, Signal};
pub use place::{BindingPlace, Part, Pressed};
pub use rebind::Bindings;
pub(crate) use registry::Registry;
pub(crate) use runtime::{Actions, Cause, Transition};
pub use state::{ActionEvent, ActionPhase, ActionState};
pub use trigger::{Trigger, TriggerInput, TriggerRole, TriggerRule, TriggerState};
