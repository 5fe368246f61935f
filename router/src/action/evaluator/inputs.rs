//! The evaluator's inputs: what is held, who it was dealt to, and what each binding reads of it.

use std::collections::BTreeSet;
use std::mem;
use std::time::Duration;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::actions::Actions;
use super::rules::{Cause, is_firing};
use super::running::Transition;
use super::wiring::{Claim, Deal, NO_RANK, Reading, Wiring};
use crate::action::single_input::{Impulse, SingleInput};
use crate::action::{ActionKind, ActionState, Catalog};
use crate::button::End;
use crate::limits::MAX_NOTCHES;
use crate::{
    Cadence, Code, Control, Direction, Gesture, Intent, KeyEvent, Modifiers, PadId, Player, Settings, Time, Vec2,
    axial_dead_zone, radial_dead_zone,
};

const ONE: Vec2 = Vec2::new(1.0, 0.0);

/// An input that is not at rest.
#[derive(Clone)]
struct Held {
    input: SingleInput,
    pad: Option<PadId>,
    value: Vec2,
    deal: Deal,
    /// The button actions that got it while it was held, and ignore it until it is let go.
    ignored_by: SmallVec<[u32; 4]>,
    /// The presses that hold a key besides the first.
    extra_presses: u32,
}

/// One player's actions. It holds no reference and reads no clock, so a clone goes on exactly as the original would.
#[derive(Clone, Default)]
pub(crate) struct Evaluator {
    settings: Settings,
    wiring: Wiring,
    /// In the order of their inputs and pads.
    held: Vec<Held>,
    actions: Actions,
    /// The cursor's and the mouse's own motion. They are read once for each frame or step, because a mouse can report
    /// thousands of times a second.
    unread_motion: [Vec2; 2],
    /// The part of a notch that the wheel has turned since it last pressed a button.
    wheel_remainder: Vec2,
}

/// Inputs that have a level.
impl Evaluator {
    /// A key or mouse button goes down.
    #[inline]
    pub(crate) fn press(&mut self, control: Control, modifiers: Modifiers, now: Time) {
        self.hold(control, 1.0, modifiers, Cause::Input, now);
    }

    /// A press that began while it was blocked is dealt, as after a change of maps.
    pub(crate) fn hand_over(&mut self, control: Control, value: f32, modifiers: Modifiers, now: Time) {
        self.hold(control, value, modifiers, Cause::Redealt, now);
    }

    #[inline]
    fn hold(&mut self, control: Control, value: f32, modifiers: Modifiers, cause: Cause, now: Time) {
        let Some(input) = SingleInput::of(control) else { return };
        // A modifier key is not held "with" itself.
        let own = if let Control::Key(key) = control { Modifiers::of_key(key) } else { Modifiers::empty() };
        match self.place_of(&input, control.pad()) {
            Ok(place) if control.pad().is_none() => self.held[place].extra_presses += 1,
            place => self.set(place, (input, control.pad()), ONE * value, modifiers - own, cause, now),
        }
    }

    #[inline]
    pub(crate) fn release(&mut self, control: Control, end: End, now: Time) {
        let Some(input) = SingleInput::of(control) else { return };
        let cause = if end == End::Up { Cause::Input } else { Cause::Cancelled };
        match self.place_of(&input, control.pad()) {
            Ok(place) if self.held[place].extra_presses > 0 => self.held[place].extra_presses -= 1,
            place => self.set(place, (input, control.pad()), Vec2::ZERO, Modifiers::empty(), cause, now),
        }
    }

    /// A pad's button or axis has a new value.
    pub(crate) fn set_level(&mut self, control: Control, value: f32, cause: Cause, now: Time) {
        self.hold(control, value, Modifiers::empty(), cause, now);
    }

    pub(crate) fn write_virtual(&mut self, id: &SmolStr, value: Vec2, cause: Cause, now: Time) {
        let input = SingleInput::Virtual(id.clone());
        self.set(self.place_of(&input, None), (input, None), value, Modifiers::empty(), cause, now);
    }

    #[inline]
    fn place_of(&self, input: &SingleInput, pad: Option<PadId>) -> Result<usize, usize> {
        self.held.binary_search_by(|held| held.input.cmp(input).then(held.pad.cmp(&pad)))
    }

    #[inline]
    fn set(
        &mut self,
        place: Result<usize, usize>,
        (input, pad): (SingleInput, Option<PadId>),
        value: Vec2,
        modifiers: Modifiers,
        cause: Cause,
        now: Time,
    ) {
        if place.map_or(Vec2::ZERO, |place| self.held[place].value) == value {
            return;
        }
        let place = place.unwrap_or_else(|place| {
            let deal = Deal { modifiers, rank: NO_RANK, is_chorded: false };
            self.held.insert(
                place,
                Held { input, pad, value: Vec2::ZERO, deal, ignored_by: SmallVec::new(), extra_presses: 0 },
            );
            place
        });
        // Until it is far enough in to be a press, who gets it is still open.
        let was_engaged = self.is_engaged(&self.held[place]);
        self.held[place].value = value;
        if !was_engaged {
            self.deal_held(place, true, |_| cause == Cause::Redealt);
        } else if !self.is_engaged(&self.held[place]) {
            self.held[place].ignored_by.clear();
        }
        self.write(place, cause);
        if value == Vec2::ZERO {
            self.held.remove(place);
        }
        // Others may be about to be cancelled with it.
        if cause != Cause::Cancelled {
            self.evaluate(now);
        }
    }

    #[inline]
    fn is_engaged(&self, held: &Held) -> bool {
        let is_axis = matches!(held.input, SingleInput::PadAxis(_));
        let level = if is_axis { axial_dead_zone(held.value.x, self.settings.dead_zone).abs() } else { held.value.x };
        self.settings.threshold.is_held(level, true) || matches!(held.input, SingleInput::Digital(_)) && level > 0.0
    }

    /// An unmet chord hides its input from nobody.
    #[inline]
    fn deal(&self, input: &SingleInput, pad: Option<PadId>, modifiers: Modifiers, chords_count: bool) -> Deal {
        let are_chords_met = |claim: &Claim| {
            let mut chords = self.actions.running[claim.action as usize]
                .rules_of(claim.binding as usize)
                .flat_map(|rules| rules.chords());
            chords_count && chords.all(|&action| is_firing(action, &self.actions.states))
        };
        let is_met = |claim: &&Claim| {
            claim.accepts(modifiers) && self.wiring.reads(claim, pad) && (!claim.has_chords || are_chords_met(claim))
        };
        let best = self.wiring.claims(input).iter().find(is_met);
        Deal {
            modifiers,
            rank: best.map_or(NO_RANK, |best| best.rank),
            is_chorded: best.is_some_and(|best| best.has_chords),
        }
    }

    /// A button to which it `is_new` ignores it, so that one press never acts in two contexts. An axis reads it at
    /// once, so that walking continues.
    #[inline]
    fn deal_held(&mut self, place: usize, chords_count: bool, is_new: impl Fn(u32) -> bool) {
        let held = &self.held[place];
        let deal = self.deal(&held.input, held.pad, held.deal.modifiers, chords_count);
        let is_button = |action: u32| self.actions.running[action as usize].kind == ActionKind::Button;
        let actions = self.wiring.claims(&held.input).iter().map(|claim| claim.action);
        let mut ignored_by: SmallVec<_> =
            actions.filter(|&action| is_new(action) && is_button(action) && self.is_engaged(held)).collect();
        ignored_by.sort_unstable();
        (self.held[place].deal, self.held[place].ignored_by) = (deal, ignored_by);
    }

    #[inline]
    fn gets(&self, claim: &Claim, held: &Held) -> bool {
        claim.gets(held.deal)
            && self.wiring.reads(claim, held.pad)
            && held.ignored_by.binary_search(&claim.action).is_err()
    }

    /// Writes a held input to the bindings that want it.
    #[inline]
    fn write(&mut self, place: usize, cause: Cause) {
        let held = &self.held[place];
        for claim in self.wiring.claims(&held.input) {
            let (action, binding) = (claim.action as usize, claim.binding as usize);
            let mut parts = self.actions.running[action].bindings[binding].parts;
            let own = if self.gets(claim, held) { held.value } else { Vec2::ZERO };
            let strongest = || Vec2::strongest(self.on_each_pad(claim, &held.input).map(|(_, value)| ONE * value)).x;
            let (right, up, down) = (Direction::Right as usize, Direction::Up as usize, Direction::Down as usize);
            match claim.reading {
                Reading::Direct => parts[claim.part as usize] = own.x,
                Reading::Vector => (parts[right], parts[up]) = own.into(),
                Reading::PadButton => parts[claim.part as usize] = strongest(),
                Reading::PadAxis(scale) => {
                    parts[right] = axial_dead_zone(strongest(), self.settings.dead_zone) * scale + 0.0
                }
                Reading::Stick(stick) => {
                    (parts[right], parts[down]) = self.read_stick(claim, stick.axes().map(SingleInput::PadAxis)).into()
                }
            }
            if mem::replace(&mut self.actions.running[action].bindings[binding].parts, parts) != parts {
                self.actions.postpone(action, cause);
            }
        }
    }

    /// An input's value on each pad from which this claim gets it.
    fn on_each_pad(&self, claim: &Claim, input: &SingleInput) -> impl Iterator<Item = (Option<PadId>, f32)> {
        let same_input = self.held[self.held.partition_point(|held| held.input < *input)..]
            .iter()
            .take_while(move |held| held.input == *input);
        same_input.filter(|held| self.gets(claim, held)).map(|held| (held.pad, held.value.x))
    }

    fn read_stick(&self, claim: &Claim, axes: [SingleInput; 2]) -> Vec2 {
        let read = |pad| {
            axes.each_ref().map(|axis| {
                self.on_each_pad(claim, axis).find(|&(other, _)| other == pad).map_or(0.0, |(_, value)| value)
            })
        };
        let sticks = axes.iter().flat_map(|axis| self.on_each_pad(claim, axis)).map(|(pad, _)| read(pad).into());
        radial_dead_zone(Vec2::strongest(sticks), self.settings.dead_zone)
    }
}

/// Deltas. Each presses its actions and lets go at once.
impl Evaluator {
    /// Adds a delta, y down, to the bindings that win it, for the kinds of action that `takes` it.
    fn push(&mut self, impulse: Impulse, delta: Vec2, modifiers: Modifiers, takes: impl Fn(ActionKind) -> bool) {
        for along in [Vec2::new(delta.x, 0.0), Vec2::new(0.0, delta.y)].into_iter().filter(|&along| along != Vec2::ZERO)
        {
            let input = SingleInput::Impulse(impulse, Direction::of(along));
            let deal = self.deal(&input, None, modifiers, true);
            for claim in self.wiring.claims(&input).iter().filter(|claim| claim.gets(deal)) {
                let running = &mut self.actions.running[claim.action as usize];
                if takes(running.kind) {
                    running.bindings[claim.binding as usize].parts[claim.part as usize] += (along.x + along.y).abs();
                    self.actions.postpone(claim.action as usize, Cause::Input);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn move_mouse(&mut self, cursor: Vec2, raw: Vec2, now: Time) {
        self.unread_motion = [self.unread_motion[0] + cursor, self.unread_motion[1] + raw];
        if self.wiring.gates_motion {
            self.read_motion(now);
        }
    }

    fn read_motion(&mut self, now: Time) {
        for (impulse, delta) in
            [Impulse::Motion, Impulse::RawMotion].into_iter().zip(mem::take(&mut self.unread_motion))
        {
            self.push(impulse, delta, Modifiers::empty(), |_| true);
        }
        self.evaluate(now);
    }

    pub(crate) fn scroll(&mut self, notches: Vec2, modifiers: Modifiers, now: Time) {
        self.push(Impulse::Wheel, notches, modifiers, |kind| kind != ActionKind::Button);
        self.evaluate(now);
        // A trackpad scrolls in slivers and a fast wheel in several notches at once; a button wants one press a notch.
        let across = whole_notches(&mut self.wheel_remainder.x, notches.x);
        let down = whole_notches(&mut self.wheel_remainder.y, notches.y);
        for (count, notch) in [(across, Vec2::new(across.signum(), 0.0)), (down, Vec2::new(0.0, down.signum()))] {
            for _ in 0..(count.abs() as u16).min(MAX_NOTCHES) {
                self.push(Impulse::Wheel, notch, modifiers, |kind| kind == ActionKind::Button);
                self.evaluate(now);
            }
        }
    }

    pub(crate) fn forget_wheel(&mut self) {
        self.wheel_remainder = Vec2::ZERO;
    }

    pub(crate) fn gesture(&mut self, gesture: Gesture, now: Time) {
        let (impulse, delta) = match gesture {
            Gesture::Tap { .. } => (Impulse::Tap, ONE),
            Gesture::LongPress { .. } => (Impulse::LongPress, ONE),
            Gesture::Swipe { direction, .. } => (Impulse::Swipe, direction.unit()),
            Gesture::Pinch { scale, .. } => (Impulse::Pinch, ONE * scale.ln()),
            // This also spares a cancelled pan from evaluating actions before all the cancels are in.
            Gesture::Pan { delta: Vec2::ZERO, .. } => return,
            Gesture::Pan { delta, .. } => (Impulse::Pan, delta),
        };
        if matches!(gesture, Gesture::Tap { count, .. } if count % 2 == 0) {
            self.push(Impulse::DoubleTap, ONE, Modifiers::empty(), |_| true);
        }
        self.push(impulse, delta, Modifiers::empty(), |_| true);
        self.evaluate(now);
    }
}

/// Adds a turn to what is left over from earlier ones in the same direction, and takes out the whole notches.
fn whole_notches(remainder: &mut f32, turn: f32) -> f32 {
    /// Ten tenths of a notch are a notch, whatever the rounding.
    const SLACK: f32 = 1e-4;
    let total = if *remainder * turn < 0.0 { turn } else { *remainder + turn };
    let whole = (total + SLACK.copysign(total)).trunc();
    *remainder = total - whole;
    whole
}

/// The maps.
impl Evaluator {
    /// Wires the actions anew, and deals them what is held.
    pub(crate) fn rewire(&mut self, catalog: &Catalog, player: Player, settings: &Settings, now: Time) {
        // What came before the change belongs to the old maps.
        self.read_motion(now);
        let before = self.holdings();
        (self.settings, self.wiring) = (*settings, Wiring::default());
        let (registry, in_force) = (catalog.registry(), catalog.in_force(player));
        let mut by_action = in_force.chunk_by(|a, b| a.number == b.number).peekable();
        self.actions.running.resize_with(registry.actions.len(), Default::default);
        for (action, (running, declared)) in self.actions.running.iter_mut().zip(&registry.actions).enumerate() {
            let maps = by_action.next_if(|maps| maps[0].number == action).unwrap_or_default();
            let all = maps.iter().flat_map(|map| map.bindings.iter().map(|binding| (binding, map.rank)));
            let (bindings, ranks): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
                all.filter(|(binding, _)| binding.source.feeds(declared.kind)).unzip();
            running.rewire(declared, maps.first(), &bindings, registry);
            (0..bindings.len()).for_each(|nth| self.wiring.add(action, running, nth, bindings[nth], ranks[nth]));
        }
        self.wiring.finish();
        self.actions.reschedule(|action| catalog.depth_of(&registry.actions[action].name));
        for place in 0..self.held.len() {
            self.deal_held(place, self.held[place].deal.is_chorded, |action| !before.contains(&(place, action)));
        }
        (0..self.held.len()).for_each(|place| self.write(place, Cause::Redealt));
        for &(_, action) in before.difference(&self.holdings()) {
            self.actions.postpone(action as usize, Cause::Cancelled);
        }
        self.evaluate(now);
    }

    /// The place of each held input, with each action that reads it.
    fn holdings(&self) -> BTreeSet<(usize, u32)> {
        let claims =
            self.held.iter().enumerate().flat_map(|(place, held)| {
                self.wiring.claims(&held.input).iter().map(move |claim| (place, held, claim))
            });
        claims
            .filter(|(_, held, claim)| self.gets(claim, held))
            .map(|(place, _, claim)| (place, claim.action))
            .collect()
    }

    /// Whether any binding in force reads this control.
    pub(crate) fn is_bound(&self, control: Control) -> bool {
        SingleInput::of(control)
            .is_some_and(|input| self.wiring.claims(&input).iter().any(|claim| self.wiring.reads(claim, control.pad())))
    }

    pub(crate) fn reads_wheel(&self) -> bool {
        let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
        directions
            .into_iter()
            .any(|direction| !self.wiring.claims(&SingleInput::Impulse(Impulse::Wheel, direction)).is_empty())
    }

    /// Whether a key is the game's with these modifiers, and not a command for its host. A modifier whose own key is
    /// bound, as Ctrl is for crouching, makes no command.
    pub(crate) fn has_use_for(&self, key: KeyEvent, held: Modifiers) -> bool {
        use Code::{AltLeft, AltRight, ControlLeft, ControlRight, MetaLeft, MetaRight};
        let bound = [ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight]
            .into_iter()
            .filter(|&code| self.is_bound(code.into()));
        let (held, in_play) =
            (held - key.modifier(), bound.map(|code| Modifiers::of_key(code.into())).collect::<Modifiers>());
        let claims = self.wiring.claims(&SingleInput::Digital(key.key.into()));
        claims.iter().any(|claim| claim.accepts(held) && key.intent(held - in_play - claim.with) == Intent::Plain)
    }
}

/// Time and results.
impl Evaluator {
    /// Whether cancels wait to be [evaluated](Self::evaluate).
    #[inline]
    pub(crate) fn has_stale(&self) -> bool {
        self.actions.has_stale()
    }

    #[inline]
    pub(crate) fn evaluate(&mut self, now: Time) {
        self.actions.evaluate(now, self.settings.threshold);
    }

    #[inline]
    pub(crate) fn deadline(&self) -> Option<Time> {
        self.actions.deadline()
    }

    /// Returns how many ran.
    pub(crate) fn run_timers(&mut self, now: Time) -> usize {
        let count = self.actions.postpone_due(now);
        self.evaluate(now);
        count
    }

    /// Whether [`catch_up`](Self::catch_up) has anything to do.
    #[inline]
    pub(crate) fn is_behind(&self) -> bool {
        self.unread_motion != [Vec2::ZERO; 2] || self.actions.is_settling()
    }

    /// Evaluates what follows frames and steps, not events.
    pub(crate) fn catch_up(&mut self, now: Time) {
        self.actions.postpone_settling();
        self.read_motion(now);
    }

    /// Brings to rest every trigger and modifier that is running on without its input, such as half a double tap.
    pub(crate) fn interrupt(&mut self, now: Time) {
        // Motion that is still unread would set them going again.
        self.read_motion(now);
        self.forget_presses();
        for action in 0..self.actions.running.len() {
            if self.actions.running[action].has_rules {
                self.actions.postpone(action, Cause::Cancelled);
            }
        }
    }

    /// Leaves nothing for [`take_press`](Self::take_press).
    pub(crate) fn forget_presses(&mut self) {
        self.actions.running.iter_mut().for_each(|running| running.pressed_at = None);
    }

    /// Whether the action was pressed within this time and that press has not been taken before.
    pub(crate) fn take_press(&mut self, action: usize, within: Duration, now: Time) -> bool {
        let pressed_at = self.actions.running.get_mut(action).map(|running| &mut running.pressed_at);
        pressed_at.is_some_and(|pressed_at| pressed_at.take_if(|then| *then <= now && now - *then <= within).is_some())
    }

    /// Whether to keep the transitions for listeners.
    pub(crate) fn report(&mut self, is_heard: bool) {
        self.actions.transitions = is_heard.then(|| self.actions.transitions.take().unwrap_or_default());
    }

    pub(crate) fn is_reporting(&self) -> bool {
        self.actions.transitions.is_some()
    }

    #[inline]
    pub(crate) fn has_transitions(&self) -> bool {
        self.actions.transitions.as_ref().is_some_and(|transitions| !transitions.is_empty())
    }

    pub(crate) fn take_transitions(&mut self) -> impl Iterator<Item = Transition> {
        self.actions.transitions.iter_mut().flat_map(|transitions| transitions.drain(..))
    }

    /// Brings a snapshot's actions up to date. Returns whether any shows something that must be cleared next time.
    pub(crate) fn publish(&mut self, cadence: Cadence, elapsed: Duration, to: &mut Vec<ActionState>) -> bool {
        self.actions.publish(cadence, elapsed, to)
    }
}
