//! One mouse button or finger, followed from its down to its end.

use input_router_core::{Context, Control, Event, EventKind, Modifiers, MouseButton, Player, Vec2};

/// A held mouse button or finger.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    pub(crate) control: Control,
    pub(crate) landing: Vec2,
    pub(crate) position: Vec2,
    /// Two players can each hold a left button, or a finger of the same number.
    player: Option<Player>,
}

/// What an event did to a grip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Moved,
    Lifted,
    Cancelled,
}

impl Grip {
    /// The grip that this event begins, if it is the down of a mouse button or finger.
    pub(crate) fn begun_by<A: 'static>(event: &Event, cx: &Context<A>) -> Option<Grip> {
        let (control, position) = match event.kind {
            EventKind::PointerDown(click) => (click.button.into(), click.position),
            EventKind::TouchStart(touch) => (touch.id.into(), touch.position),
            _ => return None,
        };
        Some(Grip { control, landing: position, position, player: cx.players().next() })
    }

    pub(crate) fn is_mouse(&self) -> bool {
        matches!(self.control, Control::Mouse(_))
    }

    /// Those of its own player, whatever caused the present call.
    pub(crate) fn modifiers<A: 'static>(&self, cx: &Context<A>) -> Modifiers {
        cx.modifiers_of(cx.info().player.or(self.player).unwrap_or_default())
    }

    /// Whether it is a finger or the left button.
    pub(crate) fn is_primary(&self) -> bool {
        !self.is_mouse() || self.control == MouseButton::Left.into()
    }

    /// Takes in an event, if it is a follow-up of this press.
    pub(crate) fn follow<A: 'static>(&mut self, event: &Event, cx: &Context<A>) -> Option<Change> {
        let own = event.control() == Some(self.control);
        let change = match event.kind {
            EventKind::PointerMove(_) | EventKind::RawMotion(_) if self.is_mouse() => Change::Moved,
            EventKind::TouchMove(_) if own => Change::Moved,
            EventKind::PointerUp(_) | EventKind::TouchEnd(_) if own => Change::Lifted,
            EventKind::Cancel(_) if own => Change::Cancelled,
            _ => return None,
        };
        if cx.players().next() != self.player {
            return None;
        }
        self.position = event.position().unwrap_or(self.position);
        Some(change)
    }
}
