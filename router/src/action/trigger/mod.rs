//! Triggers decide when a binding or an action fires.

mod blocked_by;
mod chord;
mod combo;
mod down;
mod hold;
mod hold_and_release;
mod pressed;
mod pulse;
mod released;
mod tap;

use std::sync::Arc;
use std::time::Duration;

use smol_str::SmolStr;

use super::Custom;
use super::validate::{check_count, require};
use crate::{Time, Vec2};

/// Decides when a binding or an action fires. Triggers act on `held`, and timed ones run on the clock, not on frames.
///
/// It is Triggered when no blocker blocks, every implicit trigger (chord, combo) is Triggered, and so is some explicit
/// one; otherwise it is Ongoing if any is active. With no explicit trigger and no combo, its own input must be active.
/// Time limits are inclusive, and a cancelled input fires nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Trigger {
    /// While held.
    Down,
    /// Once, at the press.
    Pressed,
    /// Once, at the release.
    Released,
    /// From this long after the press until the release.
    Hold(Duration),
    /// Once, at a release that comes at least this long after the press.
    HoldAndRelease(Duration),
    /// Once, at a release within this time of the press.
    Tap(Duration),
    /// Once, at the last of `count` taps, each `within` that time and at most `gap` after the one before.
    MultiTap { count: u32, within: Duration, gap: Duration },
    /// At the press, then at this interval while held.
    Pulse(Duration),
    /// Only while this other action of the same map is Triggered. Implicit.
    Chord(SmolStr),
    /// Never while this other action of the same map is Triggered. A blocker.
    BlockedBy(SmolStr),
    /// Once, when these actions of the same map have fired in order, each at most `gap` after the one before. Implicit.
    Combo { actions: Vec<SmolStr>, gap: Duration },
    /// The application's own.
    Custom(Custom<dyn TriggerRule>),
}

impl Trigger {
    /// The application's own rule, cloned for each use.
    ///
    /// ```
    /// # use input_router_core::{action::*, *};
    /// #[derive(Clone)]
    /// struct FullPull;
    ///
    /// impl TriggerRule for FullPull {
    ///     fn update(&mut self, input: &TriggerInput) -> TriggerState {
    ///         TriggerState::when(input.value.x >= 0.95, input.held)
    ///     }
    /// }
    ///
    /// let binding = Binding::pad_button(PadButton::RIGHT_TRIGGER).trigger(Trigger::custom(FullPull));
    /// ```
    pub fn custom(rule: impl TriggerRule + Clone + Send + Sync) -> Trigger {
        Trigger::Custom(Custom(Arc::new(move || Box::new(rule.clone()))))
    }

    /// The actions whose state it waits on.
    pub(super) fn watched(&self) -> &[SmolStr] {
        match self {
            Trigger::Chord(action) | Trigger::BlockedBy(action) => std::slice::from_ref(action),
            Trigger::Combo { actions, .. } => actions,
            _ => &[],
        }
    }

    pub(super) fn start(&self) -> Box<dyn TriggerRule> {
        match *self {
            Trigger::Down => Box::new(down::Down),
            Trigger::Pressed => Box::new(pressed::Pressed),
            Trigger::Released => Box::new(released::Released::default()),
            Trigger::Hold(time) => Box::new(hold::Hold::new(time)),
            Trigger::HoldAndRelease(time) => Box::new(hold_and_release::HoldAndRelease::new(time)),
            Trigger::Tap(within) => Box::new(tap::Taps::new(1, within, Duration::ZERO)),
            Trigger::MultiTap { count, within, gap } => Box::new(tap::Taps::new(count, within, gap)),
            Trigger::Pulse(interval) => Box::new(pulse::Pulse::new(interval)),
            Trigger::Chord(_) => Box::new(chord::Chord),
            Trigger::BlockedBy(_) => Box::new(blocked_by::BlockedBy),
            Trigger::Combo { ref actions, gap } => Box::new(combo::Combo::new(actions, gap)),
            Trigger::Custom(ref custom) => custom.0(),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self {
            Trigger::MultiTap { count, .. } => require(*count > 0, "a multi-tap needs a count of 1 or more"),
            Trigger::Pulse(interval) => require(interval.as_millis() > 0, "a pulse needs an interval of 1 ms or more"),
            Trigger::Combo { actions, .. } => check_count(actions.len(), "steps")
                .and(require(!actions.is_empty(), "a combo needs at least one action")),
            _ => Ok(()),
        }
    }
}

/// What a trigger, or a whole action, is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TriggerState {
    /// Nothing.
    #[default]
    None,
    /// Waiting to fire.
    Ongoing,
    /// Firing.
    Triggered,
}

impl TriggerState {
    /// `Triggered` if it fires, else `Ongoing` if it waits, else `None`.
    #[inline]
    pub const fn when(fires: bool, waits: bool) -> TriggerState {
        match (fires, waits) {
            (true, _) => TriggerState::Triggered,
            (_, true) => TriggerState::Ongoing,
            _ => TriggerState::None,
        }
    }
}

/// How a trigger combines with the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerRole {
    /// One of these must be Triggered.
    Explicit,
    /// All of these must be Triggered.
    Implicit,
    /// None of these may be Triggered.
    Blocker,
}

/// What a trigger decides on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TriggerInput<'a> {
    /// The present time.
    pub now: Time,
    /// The value, after the modifiers.
    pub value: Vec2,
    /// Whether it is held.
    pub held: bool,
    /// Whether it has just gone down. An input that a change of maps hands over is held without this.
    pub pressed: bool,
    /// Whether it has just been let go. A cancel is not that.
    pub released: bool,
    /// The states of the actions that the trigger names.
    pub(super) others: &'a [TriggerState],
    /// Whether the player or the clock caused this update, and not a cancel or a change of maps.
    pub(super) has_edges: bool,
}

/// How a [`Trigger`] works. If it panics, it gives `None`.
pub trait TriggerRule: 'static {
    /// Called when the input may have changed, at its deadline, and again at once after it gives `Triggered`, which is
    /// how a one-shot trigger fires once.
    fn update(&mut self, input: &TriggerInput) -> TriggerState;

    /// When it next needs an update though nothing changes. Only a time after the last update's counts.
    fn deadline(&self) -> Option<Time> {
        None
    }

    /// Its input was cancelled: forget it.
    fn reset(&mut self) {}

    /// How it combines with other triggers.
    fn role(&self) -> TriggerRole {
        TriggerRole::Explicit
    }
}

/// The first moment that is past an inclusive limit.
fn just_after(limit: Time) -> Time {
    limit + Duration::from_micros(1)
}

/// Runs a trigger on a button that toggles at these milliseconds, until `end`, and lists its changes of state.
#[cfg(test)]
fn timeline(trigger: Trigger, toggles: &[u64], end: u64) -> String {
    let (mut rule, mut held, mut state, mut changes) = (trigger.start(), false, TriggerState::None, Vec::new());
    let mut toggles = toggles.iter().map(|&ms| Time::from_millis(ms)).peekable();
    while let Some(now) = rule.deadline().into_iter().chain(toggles.peek().copied()).min() {
        if now > Time::from_millis(end) {
            break;
        }
        let mut edge = rule.deadline() != Some(now) && toggles.next().is_some();
        held ^= edge;
        for _ in 0..2 {
            let (pressed, released) = (edge && held, edge && !held);
            let next = rule.update(&TriggerInput {
                now,
                value: Vec2::ZERO,
                held,
                pressed,
                released,
                others: &[],
                has_edges: true,
            });
            if std::mem::replace(&mut state, next) != next {
                changes.push(format!("{} {next:?}", now.as_millis_f64()));
            }
            edge = false;
        }
    }
    changes.join(", ")
}
