//! The router. Each file here adds one part of its work to [`InputRouter`].

mod bindings;
mod call;
mod chords;
mod clock;
mod deliver;
mod dispatch;
mod focus;
mod hover;
mod keys;
mod listeners;
mod pads;
mod playback;
mod players;
mod pointer;
mod presses;
mod route;
mod settle;
mod stack;
mod touch;
mod watch;

use std::cell::Cell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use dispatch::ANY;
pub use playback::{Playback, Standing};
pub(crate) use presses::Slot;
pub use route::{DropReason, Owner, Route};
pub use watch::{Answer, Note, Skip};

use crate::handler::Signals;
use crate::modifiers::ModifierKeys;
use crate::player::Players;
use crate::state::Game;
use crate::{Control, DeviceId, HandlerId, Input, KeyLabels, Modifiers, Remote, Seats, Settings, Time, Vec2, WindowId};

/// Routes each event through the editor, UI and game layers, and gathers what is left into frames.
///
/// `A` is the application's state, which handlers reach through their [`Context`](crate::Context). Keep the router
/// and `A` as sibling fields. There are three calls to make, in any order: [`dispatch`](Self::dispatch) for each
/// event, [`frame`](Self::frame) for each frame and, with a fixed time step, [`step`](Self::step) for each step.
///
/// ```
/// # use input_router_core::*;
/// let mut router = InputRouter::new();
/// let _dialog = router.register(Layer::Ui, from_fn(|event, _| {
///     Ok(Flow::consume_if(event.control() == Some(Code::Escape.into())))
/// }));
///
/// assert!(router.dispatch(Event::key_down(Code::Escape), &mut ()).is_taken());
/// assert_eq!(router.dispatch(Event::key_down(Code::Space), &mut ()), Route::Game);
///
/// let input = router.frame(Time::from_millis(16), &mut ());
/// assert!(input.pressed(Code::Space) && !input.pressed(Code::Escape));
/// ```
pub struct InputRouter<A = ()> {
    /// Lowest first, so that a newcomer usually moves few others.
    stack: Vec<stack::Entry<A>>,
    presses: presses::Presses,
    site: Site<A>,
    signals: Rc<Signals>,
    listeners: listeners::Listeners<A>,
    modifier_keys: ModifierKeys,
    key_labels: KeyLabels,
    pads: pads::Pads,
    focus: focus::Focus,
    hover: hover::Hover,
    last_used: players::LastUsed,
    muting: Option<playback::Muting>,
    /// Something lasting rules out the [usual](dispatch::USUAL) case. It may be left set when that is over.
    is_unusual: bool,
    /// Some handler has not yet been told that it is registered.
    has_newcomers: bool,
    /// Commands are being run, and any call that they make leaves new ones to the same loop.
    settling: bool,
    /// The present call is made for a handler or the router itself, and so would be made again in a replay.
    inside: bool,
    /// Released handlers whose names are still kept, for routes that mention them.
    retired: VecDeque<HandlerId>,
}

/// The part of a router that a handler may read while it is called.
pub(crate) struct Site<A> {
    pub(crate) game: Game,
    pub(crate) remote: Remote<A>,
    pub(crate) seats: Seats,
    /// Of the current event.
    pub(crate) origin: Origin,
    /// Of the current event, if it travels as a [`KnownKey`](crate::handler::KnownKey).
    pub(crate) logical_key: Option<char>,
    pub(crate) cursor: Cursor,
    /// Some handler may want text. It is made exact before each key-down.
    pub(crate) text_wanted: Cell<bool>,
    pub(crate) lock_holder: Cell<Option<HandlerId>>,
    watchers: watch::Watchers,
}

impl<A> Site<A> {
    #[inline]
    pub(crate) fn is_cursor_locked(&self) -> bool {
        self.cursor.locked_by_game || self.lock_holder.get().is_some()
    }
}

/// Where an event came from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub(crate) device: DeviceId,
    pub(crate) window: WindowId,
    pub(crate) players: Players,
}

impl Origin {
    const DEFAULT: Origin = Origin { device: DeviceId(0), window: WindowId(0), players: Players::DEFAULT };
}

/// The true cursor.
pub(crate) struct Cursor {
    pub(crate) position: Option<Vec2>,
    origin: Origin,
    /// The next move is measured from `position`. After a focus loss it is not.
    anchored: bool,
    /// The last move did not reach the game.
    moves_kept: bool,
    locked_by_game: bool,
}

impl Cursor {
    const UNKNOWN: Cursor =
        Cursor { position: None, origin: Origin::DEFAULT, anchored: false, moves_kept: false, locked_by_game: false };
}

impl<A: 'static> Default for InputRouter<A> {
    fn default() -> Self {
        InputRouter::new()
    }
}

impl<A: 'static> InputRouter<A> {
    /// A router with no handlers and the default settings. It starts focused.
    pub fn new() -> Self {
        InputRouter::with_settings(Settings::default())
    }

    /// A router with no handlers and these settings.
    pub fn with_settings(settings: Settings) -> Self {
        let remote = Remote::new();
        InputRouter {
            stack: Vec::new(),
            presses: presses::Presses::new(),
            signals: Rc::clone(&remote.shared.signals),
            site: Site {
                game: Game::new(settings, Rc::clone(&remote.shared.signals)),
                remote,
                seats: Seats::default(),
                origin: Origin::DEFAULT,
                logical_key: None,
                cursor: Cursor::UNKNOWN,
                text_wanted: Cell::new(false),
                lock_holder: Cell::new(None),
                watchers: watch::Watchers::default(),
            },
            listeners: listeners::Listeners::new(),
            modifier_keys: ModifierKeys::default(),
            key_labels: KeyLabels::default(),
            pads: pads::Pads::default(),
            focus: focus::Focus::Assumed,
            hover: hover::Hover::default(),
            last_used: players::LastUsed::default(),
            muting: None,
            is_unusual: false,
            has_newcomers: false,
            settling: false,
            inside: false,
            retired: VecDeque::new(),
        }
    }

    /// Its thresholds.
    pub fn settings(&self) -> &Settings {
        &self.site.game.env.settings
    }

    /// Changes its thresholds. Sticks are read with the new dead zone at once.
    pub fn set_settings(&mut self, settings: Settings) {
        let game = &mut self.site.game;
        let was_background = std::mem::replace(&mut game.env.settings, settings).background_input;
        game.deal_actions();
        game.env.wake_by(game.deadline());
        if settings.background_input != was_background && !self.is_focused() {
            self.site.remote.defer(Self::follow_background_setting);
        }
    }

    /// A handle that can register handlers and send events at any time, without borrowing the router.
    pub fn remote(&self) -> Remote<A> {
        self.site.remote.clone()
    }

    /// The latest time that it has been given.
    #[inline]
    pub fn now(&self) -> Time {
        self.site.game.env.now
    }

    /// The modifiers held now, whoever took their keys.
    #[inline]
    pub fn modifiers(&self) -> Modifiers {
        self.site.remote.modifiers()
    }

    /// The latest frame, again.
    pub fn input(&self) -> Input {
        self.site.remote.input()
    }

    /// Every open press with its owner, oldest first.
    pub fn presses(&self) -> impl Iterator<Item = (Control, Owner)> {
        self.presses.select(|_| true).into_iter().map(|slot| (self.presses[slot].control, self.presses[slot].owner))
    }
}

impl<A> Drop for InputRouter<A> {
    fn drop(&mut self) {
        let shared = &self.site.remote.shared;
        shared.closed.set(true);
        shared.links.take().values().for_each(|link| link.release());
        // A queued handler may hold a remote, which would keep the queue, and so itself, alive.
        drop(shared.commands.take());
    }
}

impl<A: 'static> fmt::Debug for InputRouter<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InputRouter")
            .field("now", &self.now())
            .field("handlers", &self.handlers().map(ToString::to_string).collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
