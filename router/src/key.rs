//! Physical keys.

use std::fmt;
use std::str::FromStr;

use keyboard_types::Code;

use crate::NameError;
use crate::key_table::CODES;

/// A physical key, whatever the layout prints on it.
///
/// As text it is its W3C code (`KeyW`, in any letter case), or `Unidentified:N` for a key that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A key with a W3C code.
    Known(Code),
    /// Any other key, by the platform's own number, so that no two keys collide.
    Unknown(u32),
}

impl Key {
    /// Every key that has a W3C code.
    pub fn all_known() -> impl Iterator<Item = Code> {
        CODES.iter().map(|&(code, _)| code)
    }
}

impl From<Code> for Key {
    fn from(code: Code) -> Key {
        Key::Known(code)
    }
}

impl PartialEq<Code> for Key {
    fn eq(&self, code: &Code) -> bool {
        *self == Key::Known(*code)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Known(code) => code.fmt(f),
            Key::Unknown(number) => write!(f, "Unidentified:{number}"),
        }
    }
}

impl FromStr for Key {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Key, NameError> {
        let known = |name: &str| CODES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        if let Some(code) = name.parse().ok().or_else(|| known(name).map(|&(code, _)| code)) {
            return Ok(Key::Known(code));
        }
        if let Some((prefix, number)) = name.split_once(':')
            && prefix.eq_ignore_ascii_case("Unidentified")
            && let Ok(number) = number.parse()
        {
            return Ok(Key::Unknown(number));
        }
        // People write `W`, `1`, `Up` and `Shift` for `KeyW`, `Digit1`, `ArrowUp` and `ShiftLeft`.
        let completions = [format!("Key{name}"), format!("Digit{name}"), format!("Arrow{name}"), format!("{name}Left")];
        Err(match completions.iter().find_map(|completion| known(completion)) {
            Some(&(_, meant)) => NameError::suggesting("key", name, Some(meant)),
            None => NameError::new("key", name, CODES.iter().map(|&(_, name)| name)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back_from_its_name_in_any_case() {
        assert_eq!(Key::all_known().count(), 216);
        for key in Key::all_known().map(Key::from).chain([Key::Unknown(0), Key::Unknown(u32::MAX)]) {
            assert_eq!(key.to_string().parse(), Ok(key));
            assert_eq!(key.to_string().to_lowercase().parse(), Ok(key));
        }
    }

    #[test]
    fn a_wrong_name_suggests_the_right_one() {
        let message = |name: &str| name.parse::<Key>().unwrap_err().to_string();
        assert_eq!(message("w"), r#"unknown key "w"; did you mean "KeyW"?"#);
        assert_eq!(message("Spcae"), r#"unknown key "Spcae"; did you mean "Space"?"#);
        assert_eq!(message("Banana"), r#"unknown key "Banana""#);
    }
}
