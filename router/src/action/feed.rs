//! The single inputs that a binding is made of, and which way each pushes it.

use smallvec::{SmallVec, smallvec};
use smol_str::SmolStr;

use super::{Along, GestureSource, Source};
use crate::control::HOMES;
use crate::{Control, Direction, Key, PadAxis, PadButton, PadId};

/// A source of deltas. Each direction of one is an input of its own, so that wheel-up and wheel-down are dealt apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Impulse {
    Motion,
    RawMotion,
    Wheel,
    Tap,
    DoubleTap,
    LongPress,
    Swipe,
    Pinch,
    Pan,
}

/// One input, as bindings compete for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Feed {
    /// A key or mouse button.
    Digital(Control),
    Impulse(Impulse, Direction),
    PadButton(Option<PadId>, PadButton),
    PadAxis(Option<PadId>, PadAxis),
    Virtual(SmolStr),
}

/// How many feeds have a [`Feed::channel`].
pub(super) const CHANNELS: usize = HOMES + 4 * (Impulse::Pan as usize + 1);

impl Impulse {
    #[inline]
    pub(super) fn channel(self, direction: Direction) -> usize {
        HOMES + 4 * self as usize + direction as usize
    }
}

impl Feed {
    /// Its fixed number, if it is common enough to be found without a search.
    pub(super) fn channel(&self) -> Option<usize> {
        match *self {
            Feed::Digital(control) => control.home().map(usize::from),
            Feed::Impulse(impulse, direction) => Some(impulse.channel(direction)),
            _ => None,
        }
    }

    pub(super) fn pad(&self) -> Option<PadId> {
        match *self {
            Feed::PadButton(pad, _) | Feed::PadAxis(pad, _) => pad,
            _ => None,
        }
    }
}

impl Source {
    /// Its inputs, each with the direction in which it pushes the value. A scalar's positive direction is right.
    pub(super) fn inputs(&self) -> SmallVec<[(Feed, Direction); 4]> {
        use Direction::{Down, Left, Right, Up};
        let key = |key: Key| Feed::Digital(key.into());
        let impulses = |impulse, along| {
            let pairs: &[_] = match along {
                Along::Both => &[(Left, Left), (Right, Right), (Up, Up), (Down, Down)],
                Along::X => &[(Left, Left), (Right, Right)],
                Along::Y => &[(Down, Left), (Up, Right)],
                Along::Only(direction) => &[(direction, Right)],
            };
            pairs.iter().map(|&(from, to)| (Feed::Impulse(impulse, from), to)).collect()
        };
        match *self {
            Source::Key(only) => smallvec![(key(only), Right)],
            Source::Mouse(button) => smallvec![(Feed::Digital(button.into()), Right)],
            Source::PadButton { button, pad } => smallvec![(Feed::PadButton(pad, button), Right)],
            Source::PadAxis { axis, pad, .. } => smallvec![(Feed::PadAxis(pad, axis), Right)],
            Source::Keys1d { neg, pos } => smallvec![(key(neg), Left), (key(pos), Right)],
            Source::Keys2d { up, down, left, right } => {
                smallvec![(key(up), Up), (key(down), Down), (key(left), Left), (key(right), Right)]
            }
            Source::Stick { stick, pad } => {
                stick.axes().into_iter().zip([Right, Down]).map(|(axis, to)| (Feed::PadAxis(pad, axis), to)).collect()
            }
            Source::Dpad { pad } => {
                let buttons = [PadButton::DPAD_UP, PadButton::DPAD_DOWN, PadButton::DPAD_LEFT, PadButton::DPAD_RIGHT];
                buttons.into_iter().map(|button| Feed::PadButton(pad, button)).zip([Up, Down, Left, Right]).collect()
            }
            Source::Virtual(ref id) => smallvec![(Feed::Virtual(id.clone()), Right)],
            Source::MouseMotion { raw, along } => {
                impulses(if raw { Impulse::RawMotion } else { Impulse::Motion }, along)
            }
            Source::Wheel(along) => impulses(Impulse::Wheel, along),
            Source::Gesture(GestureSource::Tap) => impulses(Impulse::Tap, Along::Only(Right)),
            Source::Gesture(GestureSource::DoubleTap) => impulses(Impulse::DoubleTap, Along::Only(Right)),
            Source::Gesture(GestureSource::LongPress) => impulses(Impulse::LongPress, Along::Only(Right)),
            Source::Gesture(GestureSource::Swipe(direction)) => impulses(Impulse::Swipe, Along::Only(direction)),
            Source::Gesture(GestureSource::Pinch) => impulses(Impulse::Pinch, Along::X),
            Source::Gesture(GestureSource::Pan) => impulses(Impulse::Pan, Along::Both),
        }
    }
}
