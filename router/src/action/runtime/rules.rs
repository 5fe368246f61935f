//! Running the modifiers and triggers of an action and its bindings.

use smallvec::SmallVec;

use super::verdict::{Verdict, clamp};
use super::{Cause, Parts, value_of};
use crate::action::{
    ActionKind, Combine, Modifier, ModifierRule, Registry, Signal, Source, Trigger, TriggerInput, TriggerRole,
    TriggerRule, TriggerState,
};
use crate::handler::guard;
use crate::limits::MAX_MAGNITUDE;
use crate::state::Env;
use crate::{Time, Vec2};

struct RunningTrigger {
    rule: Box<dyn TriggerRule>,
    role: TriggerRole,
    /// The numbers of the actions that it names, for those that are declared.
    watched: SmallVec<[Option<usize>; 2]>,
}

/// The running modifiers and triggers of one binding or action.
#[derive(Default)]
pub(super) struct Gate {
    /// What it was made from. A change of maps that leaves this the same keeps the gate, and so a hold's progress.
    source: Option<Source>,
    modifier_defs: Vec<Modifier>,
    trigger_defs: Vec<Trigger>,
    modifiers: Vec<Box<dyn ModifierRule>>,
    triggers: Vec<RunningTrigger>,
    /// Its own input stands in for an explicit trigger, so that a chord alone does not fire on the other action alone.
    needs_input: bool,
    has_pulse: bool,
    /// For a binding's gate. An action knows itself whether it is held.
    held: bool,
}

impl Gate {
    pub(super) fn new(source: Option<&Source>, modifiers: &[Modifier], triggers: &[Trigger]) -> Gate {
        let start = |trigger: &Trigger| {
            let rule = trigger.start();
            RunningTrigger { role: rule.role(), rule, watched: SmallVec::new() }
        };
        let running: Vec<_> = triggers.iter().map(start).collect();
        Gate {
            source: source.cloned(),
            modifier_defs: modifiers.to_vec(),
            trigger_defs: triggers.to_vec(),
            modifiers: modifiers.iter().map(Modifier::start).collect(),
            needs_input: !running.iter().any(|trigger| trigger.role == TriggerRole::Explicit)
                && !triggers.iter().any(|trigger| matches!(trigger, Trigger::Combo { .. })),
            has_pulse: triggers.iter().any(|trigger| matches!(trigger, Trigger::Pulse(_))),
            triggers: running,
            held: false,
        }
    }

    pub(super) fn is_made_from(&self, source: Option<&Source>, modifiers: &[Modifier], triggers: &[Trigger]) -> bool {
        self.source.as_ref() == source && self.modifier_defs == modifiers && self.trigger_defs == triggers
    }

    /// Looks up the actions that its triggers name, and lists them.
    pub(super) fn resolve(&mut self, registry: &Registry, mut found: impl FnMut(usize)) {
        for (running, trigger) in self.triggers.iter_mut().zip(&self.trigger_defs) {
            let number = |name: &smol_str::SmolStr| registry.get(name).map(|declared| declared.id.index as usize);
            running.watched = trigger.watched().iter().map(number).collect();
            running.watched.iter().flatten().copied().for_each(&mut found);
        }
    }

    fn reshape(&mut self, signal: Signal, cause: Cause, now: Time) -> Signal {
        let is_gone = cause == Cause::Cancelled && signal == Signal::default();
        self.modifiers.iter_mut().fold(signal, |signal, modifier| {
            let apply = || {
                if is_gone {
                    modifier.reset();
                }
                Ok(modifier.apply(signal, now))
            };
            let bounded = |value: f32| if value.is_finite() { value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) } else { 0.0 };
            guard(|| "custom modifier", apply).unwrap_or_default().map(|v| Vec2::new(bounded(v.x), bounded(v.y)))
        })
    }

    /// Replaces the verdict's state, which is that of the bare input, with its triggers'.
    fn run_triggers(
        &mut self,
        verdict: &mut Verdict,
        was_held: bool,
        states: &[TriggerState],
        cause: Cause,
        now: Time,
    ) {
        let (held, has_edges) = (verdict.held, cause == Cause::Input);
        let (pressed, released) = (has_edges && held && !was_held, has_edges && !held && was_held);
        let own = if self.needs_input { verdict.state } else { TriggerState::None };
        let (mut explicit, mut has_explicit) = (own, self.needs_input);
        let (mut permitted, mut active) = (true, own != TriggerState::None);
        for trigger in &mut self.triggers {
            let state_of = |action: &Option<usize>| action.map_or(TriggerState::None, |action| states[action]);
            let others: SmallVec<[TriggerState; 16]> = trigger.watched.iter().map(state_of).collect();
            let update = || {
                if cause == Cause::Cancelled && !held {
                    trigger.rule.reset();
                }
                Ok(trigger.rule.update(&TriggerInput {
                    now,
                    value: verdict.signal.total(),
                    held,
                    pressed,
                    released,
                    others: &others,
                    has_edges,
                }))
            };
            let state = guard(|| "custom trigger", update).unwrap_or_default();
            let fires = state == TriggerState::Triggered;
            match trigger.role {
                TriggerRole::Explicit => (explicit, has_explicit) = (explicit.max(state), true),
                TriggerRole::Implicit => permitted &= fires,
                TriggerRole::Blocker => permitted &= !fires,
            }
            active |= trigger.role != TriggerRole::Blocker && state != TriggerState::None;
            verdict.fired |= fires;
        }
        verdict.pulse_released |= self.has_pulse && released;
        verdict.state = TriggerState::when(permitted && (!has_explicit || explicit == TriggerState::Triggered), active);
    }
}

/// What an action needs beyond the plain sum of its bindings.
#[derive(Default)]
pub(super) struct Rules {
    pub(super) kind: ActionKind,
    pub(super) combine: Combine,
    /// One for each binding, with whether it gives deltas.
    pub(super) bindings: Vec<(Gate, bool)>,
    pub(super) own: Gate,
    /// The actions whose triggers wait on this one.
    pub(super) dependents: Vec<usize>,
    /// The length of the longest chain of actions that it waits on.
    pub(super) depth: u8,
    /// As the slot's `level` and `last_held`, for the part that is an amount each second.
    pub(super) rate: Vec2,
    pub(super) last_held_rate: Vec2,
    /// Its entry among the timers.
    pub(super) scheduled: Option<Time>,
}

impl Rules {
    /// Each binding's modifiers, its triggers, the sum, the action's modifiers, its triggers.
    pub(super) fn judge(
        &mut self,
        parts: &[Parts],
        was_held: bool,
        states: &[TriggerState],
        cause: Cause,
        env: &Env,
    ) -> Verdict {
        let (kind, threshold) = (self.kind, &env.settings.threshold.squared());
        let (mut sum, mut best, mut has_triggers) = (Signal::default(), TriggerState::None, false);
        let (mut fired, mut had_delta, mut pulse_released) = (false, false, false);
        for ((gate, is_delta), &parts) in self.bindings.iter_mut().zip(parts) {
            let mut raw = Signal::default();
            *(if *is_delta { &mut raw.delta } else { &mut raw.level }) = value_of(parts);
            let mut verdict = Verdict::of(gate.reshape(raw, cause, env.now), kind, gate.held, threshold);
            let was_held = std::mem::replace(&mut gate.held, verdict.held);
            if !gate.triggers.is_empty() {
                has_triggers = true;
                gate.run_triggers(&mut verdict, was_held, states, cause, env.now);
            }
            (fired, had_delta) = (fired | verdict.fired, had_delta | verdict.had_delta);
            (best, pulse_released) = (best.max(verdict.state), pulse_released | verdict.pulse_released);
            let (next, strength) = (verdict.signal, |signal: Signal| kind.project(signal.total()).length_squared());
            sum = match self.combine {
                Combine::Sum => {
                    Signal { level: sum.level + next.level, rate: sum.rate + next.rate, delta: sum.delta + next.delta }
                }
                Combine::Strongest if strength(next) > strength(sum) => next,
                Combine::Strongest => sum,
            };
        }
        sum.level = clamp(sum.level, kind);
        let signal =
            self.own.reshape(sum.map(|value| kind.project(value)), cause, env.now).map(|value| kind.project(value));
        let mut verdict = Verdict { fired, pulse_released, ..Verdict::of(signal, kind, was_held, threshold) };
        verdict.had_delta |= had_delta;
        if has_triggers {
            verdict.state = best;
        }
        if !self.own.triggers.is_empty() {
            self.own.run_triggers(&mut verdict, was_held, states, cause, env.now);
            verdict.state = if has_triggers { verdict.state.min(best) } else { verdict.state };
        }
        verdict
    }

    fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.bindings.iter().map(|(gate, _)| gate).chain([&self.own])
    }

    pub(super) fn deadline(&self, now: Time) -> Option<Time> {
        let triggers = self.gates().flat_map(|gate| &gate.triggers);
        let deadline = |trigger: &RunningTrigger| guard(|| "custom trigger", || Ok(trigger.rule.deadline())).flatten();
        triggers.filter_map(deadline).filter(|&due| due > now).min()
    }

    pub(super) fn is_settling(&self) -> bool {
        let mut modifiers = self.gates().flat_map(|gate| &gate.modifiers);
        modifiers.any(|modifier| guard(|| "custom modifier", || Ok(modifier.is_settling())).unwrap_or(false))
    }
}
