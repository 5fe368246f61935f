//! Where a handler stands, and what is known about it.

use std::fmt;

use smol_str::SmolStr;

use crate::{Player, WindowId};

/// The three stacks that an event visits, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    /// Tools and panels that sit over the running game.
    Editor,
    /// The game's menus, dialogs and on-screen controls.
    Ui,
    /// Handlers that see an event last, just before the polled state.
    Game,
}

impl Layer {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["editor", "ui", "game"][self as usize]
    }

    /// See [`Placement::priority`].
    pub fn priority(self, priority: i32) -> Placement {
        Placement::from(self).priority(priority)
    }

    /// See [`Placement::named`].
    pub fn named(self, name: &str) -> Placement {
        Placement::from(self).named(name)
    }

    /// See [`Placement::for_player`].
    pub fn for_player(self, player: Player) -> Placement {
        Placement::from(self).for_player(player)
    }

    /// See [`Placement::in_window`].
    pub fn in_window(self, window: WindowId) -> Placement {
        Placement::from(self).in_window(window)
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where to register a handler: a [`Layer`] alone, or for example `Layer::Ui.priority(5).named("tooltip")`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Placement {
    layer: Layer,
    priority: i32,
    name: Option<SmolStr>,
    player: Option<Player>,
    window: Option<WindowId>,
}

impl From<Layer> for Placement {
    fn from(layer: Layer) -> Placement {
        Placement { layer, priority: 0, name: None, player: None, window: None }
    }
}

impl Placement {
    /// Within a layer, higher priority goes first, then the newest handler. The default is 0.
    pub fn priority(self, priority: i32) -> Placement {
        Placement { priority, ..self }
    }

    /// Its name in routes and logs, in place of the handler's own.
    pub fn named(self, name: &str) -> Placement {
        Placement { name: Some(name.into()), ..self }
    }

    /// It is shown only this player's devices, and blocks only those.
    pub fn for_player(self, player: Player) -> Placement {
        Placement { player: Some(player), ..self }
    }

    /// It is shown only this window's input, and blocks only that.
    pub fn in_window(self, window: WindowId) -> Placement {
        Placement { window: Some(window), ..self }
    }

    pub(crate) fn describe(self, id: HandlerId, own_name: &str, blocking: bool) -> HandlerInfo {
        let Placement { layer, priority, name, player, window } = self;
        HandlerInfo { id, name: name.unwrap_or_else(|| own_name.into()), layer, priority, blocking, player, window }
    }
}

slotmap::new_key_type! {
    /// Identifies a handler within its router. No later handler gets the same one.
    pub struct HandlerId;
}

/// What is known about a registered handler.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandlerInfo {
    /// Its id.
    pub id: HandlerId,
    /// Its name.
    pub name: SmolStr,
    /// Its layer.
    pub layer: Layer,
    /// Its priority within the layer.
    pub priority: i32,
    /// Whether it consumes all that it is shown.
    pub blocking: bool,
    /// The one player that it is limited to.
    pub player: Option<Player>,
    /// The one window that it is limited to.
    pub window: Option<WindowId>,
}

/// `gizmo (editor)`, with any control character in the name escaped.
impl fmt::Display for HandlerInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name.escape_debug(), self.layer)
    }
}
