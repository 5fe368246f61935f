//! Running commands from the keyboard.

use input_router_core::{Context, Flow, Handler, Key, KeyEvent, Reply};

use crate::{Primary, Shortcut, ShortcutError, layout};

/// Runs a closure for each [`Shortcut`], and keeps that whole press from those below.
///
/// While any handler wants text, it leaves that handler the keys that type or edit: all but F1 to F12 and chords with
/// Ctrl or Meta, and of those chords the ones on A, C, V, X, Y, Z and the caret's keys.
///
/// ```
/// # use input_router_core::*;
/// # use input_router_handlers::*;
/// let (mut router, mut frame) = (InputRouter::<u32>::new(), 0);
/// let shortcuts = Shortcuts::new().on("Primary+R", |cx| *cx.app = 0)?.repeating("Right", |cx| *cx.app += 1)?;
/// let _shortcuts = router.register(Layer::Editor, shortcuts);
///
/// router.dispatch(Event::key_down(Code::ArrowRight), &mut frame);
/// assert_eq!(frame, 1);
/// # Ok::<(), ShortcutError>(())
/// ```
#[must_use = "a handler does nothing until it is registered"]
pub struct Shortcuts<A> {
    commands: Vec<Command<A>>,
    primary: Primary,
    /// The key that last ran a command, and which. Only that key's repeats can run it again.
    last: Option<(Key, usize)>,
}

struct Command<A> {
    shortcut: Shortcut,
    repeats: bool,
    run: Run<A>,
}

type Run<A> = Box<dyn FnMut(&mut Context<A>)>;

impl<A: 'static> Default for Shortcuts<A> {
    fn default() -> Self {
        Shortcuts::new()
    }
}

impl<A: 'static> Shortcuts<A> {
    /// None yet, with the [native](Primary::NATIVE) primary modifier.
    pub fn new() -> Self {
        Shortcuts { commands: Vec::new(), primary: Primary::NATIVE, last: None }
    }

    /// Adds one that runs once for each press. It fails if the text is no shortcut, or one that is already here.
    pub fn on(self, shortcut: &str, run: impl FnMut(&mut Context<A>) + 'static) -> Result<Self, ShortcutError> {
        self.add(shortcut, false, Box::new(run))
    }

    /// As [`on`](Self::on), but it also runs at each repeat of the key, as undo does.
    pub fn repeating(self, shortcut: &str, run: impl FnMut(&mut Context<A>) + 'static) -> Result<Self, ShortcutError> {
        self.add(shortcut, true, Box::new(run))
    }

    /// Sets what `Primary` stands for, as a web page does once it knows that it runs on a Mac.
    pub fn primary(self, primary: Primary) -> Self {
        Shortcuts { primary, ..self }
    }

    fn add(mut self, shortcut: &str, repeats: bool, run: Run<A>) -> Result<Self, ShortcutError> {
        let shortcut = shortcut.parse()?;
        if self.commands.iter().any(|command| command.shortcut == shortcut) {
            return Err(ShortcutError::Taken(shortcut));
        }
        self.commands.push(Command { shortcut, repeats, run });
        Ok(self)
    }

    fn find(&self, key: KeyEvent, cx: &Context<A>) -> Option<usize> {
        let held = cx.modifiers();
        if cx.wants_text() && layout::is_typing(key, held) {
            return None;
        }
        let fit =
            |(index, command): (usize, &Command<A>)| Some((command.shortcut.fit(key, held, self.primary)?, index));
        self.commands.iter().enumerate().filter_map(fit).min().map(|(_, index)| index)
    }
}

impl<A: 'static> Handler<A> for Shortcuts<A> {
    fn key_down(&mut self, key: KeyEvent, cx: &mut Context<A>) -> Reply {
        let found = self.find(key, cx).map(|index| (key.key, index));
        if !key.repeat {
            self.last = found;
        }
        let Some((_, index)) = found.filter(|_| found == self.last) else { return Ok(Flow::Pass) };
        let command = &mut self.commands[index];
        if command.repeats || !key.repeat {
            (command.run)(cx);
        }
        Ok(Flow::Consume)
    }
}
