//! One key with its modifiers, as text.

use std::fmt;
use std::str::FromStr;

use input_router_core::{Code, Key, KeyEvent, Modifiers, NameError};

use crate::layout;

/// The modifier that `Primary` stands for in a [`Shortcut`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primary {
    /// Ctrl, as on Windows and Linux.
    Ctrl,
    /// Command, as on Apple's systems.
    Command,
}

impl Primary {
    /// That of the system that the program was built for. On the web it is Ctrl, whatever the visitor uses.
    pub const NATIVE: Primary = if cfg!(target_vendor = "apple") { Primary::Command } else { Primary::Ctrl };
}

/// A key with exactly these modifiers, parsed from text such as `Primary+Shift+S`, in any letter case.
///
/// | Part | Names |
/// |---|---|
/// | Modifier | `Primary` (or `Mod`, `CmdOrCtrl`), `Ctrl` (`Control`), `Alt` (`Option`), `Shift`, `Meta` (`Cmd`, `Command`, `Super`, `Win`) |
/// | Character | `S`, `1`, `/`: the key that has it without Shift on the player's layout. `?` is an error: write `Shift+/`. `+` is also the `=` key, with or without Shift |
/// | Physical key | Any W3C code (`F5`, `Space`, `KeyW`), or `Esc`, `Del`, `Return`, `Up`, `Down`, `Left`, `Right` |
///
/// ```
/// # use input_router_handlers::*;
/// let save: Shortcut = "shift+primary+s".parse()?;
/// assert_eq!(save.to_string(), "Primary+Shift+S");
/// assert_eq!(save.label(Primary::Command), "Shift+Cmd+S");
/// # Ok::<(), ShortcutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    primary: bool,
    modifiers: Modifiers,
    key: Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Named {
    /// In lower case.
    Character(char),
    Physical(Key),
}

/// How well a key fits a shortcut, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    StandIn,
}

/// `None` is the primary modifier.
const MODIFIERS: [(&str, Option<Modifiers>); 13] = [
    ("Primary", None),
    ("Mod", None),
    ("CmdOrCtrl", None),
    ("Ctrl", Some(Modifiers::CTRL)),
    ("Control", Some(Modifiers::CTRL)),
    ("Alt", Some(Modifiers::ALT)),
    ("Option", Some(Modifiers::ALT)),
    ("Shift", Some(Modifiers::SHIFT)),
    ("Meta", Some(Modifiers::META)),
    ("Cmd", Some(Modifiers::META)),
    ("Command", Some(Modifiers::META)),
    ("Super", Some(Modifiers::META)),
    ("Win", Some(Modifiers::META)),
];

const SHORT_NAMES: [(&str, Code); 7] = [
    ("Esc", Code::Escape),
    ("Del", Code::Delete),
    ("Return", Code::Enter),
    ("Up", Code::ArrowUp),
    ("Down", Code::ArrowDown),
    ("Left", Code::ArrowLeft),
    ("Right", Code::ArrowRight),
];

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

impl Shortcut {
    /// Whether this key, with these modifiers held, is the shortcut.
    ///
    /// A character is matched on the layout. Where the layout is not Latin or not known, and for digits, the key at
    /// that character's place on a US keyboard matches too.
    pub fn matches(&self, key: KeyEvent, held: Modifiers, primary: Primary) -> bool {
        self.fit(key, held, primary).is_some()
    }

    /// For a menu: `Ctrl+S`, or `Cmd+S` where Command is primary.
    pub fn label(&self, primary: Primary) -> String {
        let text = Shortcut { primary: false, modifiers: self.modifiers_with(primary), ..*self }.to_string();
        match primary {
            Primary::Ctrl => text,
            Primary::Command => text.replace("Meta+", "Cmd+").replace("Alt+", "Option+"),
        }
    }

    pub(crate) fn fit(&self, key: KeyEvent, held: Modifiers, primary: Primary) -> Option<Fit> {
        let wanted = self.modifiers_with(primary);
        let is_equals = || layout::stand_in(key).or(layout::printed(key)) == Some('=');
        let (exact, stands_in) = match self.key {
            // Many layouts have the plus above it, and people zoom in with or without reaching for Shift.
            Named::Character('+') if (held == wanted || held == wanted | Modifiers::SHIFT) && is_equals() => {
                (false, true)
            }
            _ if held != wanted => return None,
            Named::Physical(own) => {
                let (acts_as, is_enter) = (key.acts_as(), own == Code::Enter && key.key == Code::NumpadEnter);
                (key.key == own && acts_as != Code::Unidentified, acts_as == own || is_enter)
            }
            Named::Character(own) => (layout::printed(key) == Some(own), layout::stand_in(key) == Some(own)),
        };
        exact.then_some(Fit::Exact).or(stands_in.then_some(Fit::StandIn))
    }

    fn modifiers_with(&self, primary: Primary) -> Modifiers {
        match (self.primary, primary) {
            (false, _) => self.modifiers,
            (true, Primary::Ctrl) => self.modifiers | Modifiers::CTRL,
            (true, Primary::Command) => self.modifiers | Modifiers::META,
        }
    }
}

impl FromStr for Shortcut {
    type Err = ShortcutError;

    fn from_str(text: &str) -> Result<Shortcut, ShortcutError> {
        let text = text.trim();
        // The last character is never a separator, so that `Ctrl++` is Ctrl and the plus key.
        let separator = text.strip_suffix('+').unwrap_or(text).rfind('+');
        let key = text[separator.map_or(0, |at| at + 1)..].trim();
        let (mut primary, mut modifiers) = (false, Modifiers::empty());
        for name in separator.into_iter().flat_map(|at| text[..at].split('+')).map(str::trim) {
            let unknown = || NameError::new("modifier", name, MODIFIERS.map(|(known, _)| known));
            let repeated = match look_up(&MODIFIERS, name).ok_or_else(|| ShortcutError::Unknown(unknown()))? {
                None => std::mem::replace(&mut primary, true),
                Some(modifier) => {
                    let repeated = modifiers.contains(modifier);
                    modifiers |= modifier;
                    repeated
                }
            };
            if repeated {
                return Err(ShortcutError::RepeatedModifier(name.to_owned()));
            }
        }
        Ok(Shortcut { primary, modifiers, key: key.parse()? })
    }
}

impl FromStr for Named {
    type Err = ShortcutError;

    fn from_str(name: &str) -> Result<Named, ShortcutError> {
        if let Some(character) = name.parse().ok().filter(|&character| !char::is_control(character)) {
            return match layout::unshifted(character).filter(|_| character != '+') {
                Some(key) => Err(ShortcutError::NeedsShift { symbol: character, key }),
                None => Ok(Named::Character(layout::lowercase(character))),
            };
        }
        if name.is_empty() || name.ends_with('+') || look_up(&MODIFIERS, name).is_some() {
            return Err(ShortcutError::NoKey);
        }
        let key = look_up(&SHORT_NAMES, name).map_or_else(|| name.parse(), |code| Ok(code.into()));
        match key.map_err(ShortcutError::Unknown)? {
            key if Modifiers::of_key(key).is_empty() => Ok(Named::Physical(key)),
            _ => Err(ShortcutError::NoKey),
        }
    }
}

/// Text that parses back to the same shortcut.
impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.primary {
            f.write_str("Primary+")?;
        }
        if !self.modifiers.is_empty() {
            write!(f, "{}+", self.modifiers)?;
        }
        match self.key {
            Named::Character(character) => character.to_ascii_uppercase().fmt(f),
            Named::Physical(key) => key.fmt(f),
        }
    }
}

/// Why text is not a usable shortcut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShortcutError {
    /// It is empty, or ends in a modifier or a separator.
    NoKey,
    /// A key or modifier has no such name.
    Unknown(NameError),
    /// It names a symbol that takes Shift, though platforms tell only what a key is without that.
    NeedsShift {
        /// The symbol, such as `?`.
        symbol: char,
        /// The key that has it on a US layout, such as `/`.
        key: char,
    },
    /// It has this modifier twice.
    RepeatedModifier(String),
    /// The same [`Shortcuts`](crate::Shortcuts) already has it.
    Taken(Shortcut),
}

impl fmt::Display for ShortcutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ShortcutError::NoKey => f.write_str("a shortcut must end in a key that is no modifier, as \"Ctrl+S\" does"),
            ShortcutError::Unknown(error) => error.fmt(f),
            ShortcutError::NeedsShift { symbol, key } => {
                write!(f, "{symbol} takes Shift, and is on different keys in different layouts; write Shift+{key}")
            }
            ShortcutError::RepeatedModifier(name) => write!(f, "the shortcut has the modifier {name:?} twice"),
            ShortcutError::Taken(shortcut) => write!(f, "the shortcut {shortcut} is already in use"),
        }
    }
}

impl std::error::Error for ShortcutError {}
