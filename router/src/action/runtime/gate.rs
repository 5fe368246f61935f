//! The running modifiers and triggers of one binding or action.

use super::Cause;
use super::verdict::Verdict;
use crate::action::{
    Modifier, ModifierRule, Registry, Signal, Source, Trigger, TriggerInput, TriggerRole, TriggerRule, TriggerState,
};
use crate::handler::guard;
use crate::limits::MAX_MAGNITUDE;
use crate::{Time, Vec2};

pub(super) struct RunningTrigger {
    rule: Box<dyn TriggerRule>,
    role: TriggerRole,
    /// The numbers of the actions that it names, for those that are declared.
    watched: Vec<Option<usize>>,
    /// Room for their states.
    others: Vec<TriggerState>,
}

#[derive(Default)]
pub(super) struct Gate {
    /// What it was made from. A change of maps that leaves this the same keeps the gate, and so a hold's progress.
    source: Option<Source>,
    modifier_defs: Vec<Modifier>,
    trigger_defs: Vec<Trigger>,
    pub(super) modifiers: Vec<Box<dyn ModifierRule>>,
    pub(super) triggers: Vec<RunningTrigger>,
    /// Its own input stands in for an explicit trigger, so that a chord alone does not fire on the other action alone.
    needs_input: bool,
    has_pulse: bool,
    /// For a binding's gate. An action knows itself whether it is held.
    pub(super) held: bool,
}

impl Gate {
    pub(super) fn new(source: Option<&Source>, modifiers: &[Modifier], triggers: &[Trigger]) -> Gate {
        let start = |trigger: &Trigger| {
            let rule = trigger.start();
            RunningTrigger {
                role: guard(|| "custom trigger", || Ok(rule.role())).unwrap_or(TriggerRole::Explicit),
                rule,
                watched: Vec::new(),
                others: vec![TriggerState::None; trigger.watched().len()],
            }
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

    pub(super) fn reshape(&mut self, signal: Signal, cause: Cause, now: Time) -> Signal {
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
    #[inline]
    pub(super) fn run_triggers(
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
            trigger.others.iter_mut().zip(&trigger.watched).for_each(|(state, action)| *state = state_of(action));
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
                    others: &trigger.others,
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

    /// The first time after `now` at which a trigger needs an update, or `NEVER`.
    #[inline]
    pub(super) fn deadline(&self, now: Time) -> Time {
        let deadline = |trigger: &RunningTrigger| guard(|| "custom trigger", || Ok(trigger.rule.deadline())).flatten();
        self.triggers.iter().filter_map(deadline).filter(|&due| due > now).fold(Time::NEVER, Time::min)
    }

    #[inline]
    pub(super) fn is_settling(&self) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| guard(|| "custom modifier", || Ok(modifier.is_settling())).unwrap_or(false))
    }
}
