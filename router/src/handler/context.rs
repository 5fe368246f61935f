//! What a handler can reach while it is called.

use std::ops::Deref;

use super::{HandlerId, Link, Remote};
use crate::router::Site;
use crate::{Control, DeviceId, Player, Seats, Settings, Time, Vec2, WindowId};

/// What a handler or listener can reach while it is called: the application, the state, and commands for the router.
///
/// It also has every method of [`Remote`]: `register`, `send`, `defer`, `modifiers` and `input`.
pub struct Context<'a, A = ()> {
    /// The application's state.
    pub app: &'a mut A,
    pub(crate) site: &'a Site<A>,
    pub(crate) link: &'a Link,
}

impl<A> Deref for Context<'_, A> {
    type Target = Remote<A>;

    #[inline]
    fn deref(&self) -> &Remote<A> {
        &self.site.remote
    }
}

impl<A: 'static> Context<'_, A> {
    /// The handler's own id.
    pub fn id(&self) -> HandlerId {
        self.link.info.id
    }

    /// The router's present time, which is that of the event.
    pub fn now(&self) -> Time {
        self.site.game.env.now
    }

    /// The window that the event came from.
    pub fn window(&self) -> WindowId {
        self.site.origin.window
    }

    /// The keyboard, mouse or touchscreen that the event came from.
    pub fn device(&self) -> DeviceId {
        self.site.origin.device
    }

    /// The players whose device it is: one, unless it is shared or nobody's.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<A> {
        self.site.origin.players.iter()
    }

    /// Which player holds which device.
    pub fn seats(&self) -> &Seats {
        &self.site.seats
    }

    /// Where the cursor really is, or `None` if it is outside the window.
    pub fn cursor(&self) -> Option<Vec2> {
        self.site.cursor.position
    }

    /// Whether the game holds this control right now, for the event's player. Edges are in [`Remote::input`].
    pub fn game_holds(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.site.game.states().any(|state| self.site.origin.players.contains(state.player) && state.held(control))
    }

    /// During a key-down, whether any handler [wants text](super::Handler::wants_text).
    pub fn wants_text(&self) -> bool {
        self.site.text_wanted.get()
    }

    /// The router's thresholds.
    pub fn settings(&self) -> &Settings {
        &self.site.game.env.settings
    }

    /// Releases this handler. Its answer to the current event still counts.
    pub fn release(&mut self) {
        self.link.release();
    }

    /// Cancels a press that this handler owns, once the current event is done.
    ///
    /// Everyone who was shown it gets a cancel, this handler too, and the rest of the press goes to nobody.
    pub fn cancel(&mut self, control: impl Into<Control>) {
        let (owner, control) = (self.id(), control.into());
        self.defer(move |router, app| router.cancel_owned(owner, control, app));
    }

    /// Asks for one call of [`Handler::wake`](super::Handler::wake) at this time, in place of any asked for before.
    ///
    /// From within `wake`, a time that has already come means the router's next call with a later time.
    pub fn wake_at(&mut self, time: impl Into<Option<Time>>) {
        let time = time.into();
        self.link.wake.set(time);
        self.site.game.env.wake_by(time);
    }

    /// Locks or frees the cursor for this handler's own mouse-look.
    ///
    /// While it has the lock, it alone is shown raw motion and no other region is hit. The lock ends when the handler
    /// is released or blocked, or the platform frees the cursor.
    pub fn lock_cursor(&mut self, locked: bool) {
        if locked || self.has_cursor_lock() {
            self.site.lock_holder.set(locked.then(|| self.id()));
        }
    }

    /// Whether the game or any handler has the cursor locked.
    pub fn is_cursor_locked(&self) -> bool {
        self.site.is_cursor_locked()
    }

    /// Whether this handler has the cursor locked.
    pub fn has_cursor_lock(&self) -> bool {
        self.site.lock_holder.get() == Some(self.id())
    }
}
