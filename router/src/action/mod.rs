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
mod check;
mod conflict;
mod custom;
mod describe;
mod error;
mod evaluator;
mod handle;
mod kind;
mod label;
mod levels;
mod map;
mod modifier;
mod place;
mod registry;
mod single_input;
mod state;
mod trigger;
mod validate;

pub use binding::{Along, Binding, GestureSource, Source};
pub(crate) use catalog::Catalog;
pub use catalog::MapSlot;
pub use conflict::Conflict;
pub use custom::Custom;
pub use error::ActionError;
pub(crate) use evaluator::{Cause, Evaluator, Transition};
pub use handle::{Action, ActionId};
pub use kind::ActionKind;
pub use label::{KeyLabels, Label};
pub use map::{ActionDef, ActionMap, Combine, SavedBindings};
use modifier::RunningModifier;
pub use modifier::{Modifier, ModifierRule, Signal};
pub use place::{BindingPlace, Part, Pressed};
pub(crate) use place::{exchange, input_at};
pub(crate) use registry::Registry;
pub use state::{ActionEvent, ActionPhase, ActionState, ActionValue};
use trigger::RunningTrigger;
pub use trigger::{Trigger, TriggerInput, TriggerRole, TriggerRule, TriggerState};
pub(crate) use validate::watched_by;

pub use crate::bindings::Bindings;
